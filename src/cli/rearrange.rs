//! Puts right some ways of typing a command line whose meaning is clear.

use std::ffi::OsString;

use crate::judge::host::build::Submission;

/// Joins the numbers of `--coins 1 3 1 7 2` into the one word that the flag takes.
pub fn join_coins(words: &mut Vec<OsString>) {
    let ours = words.iter().take_while(|word| *word != "--" && *word != "check");
    let Some(first) = ours.into_iter().position(|word| word == "--coins").map(|flag| flag + 1)
    else {
        return;
    };
    let is_coins = |word: &&OsString| {
        let word = word.to_string_lossy();
        let digits = word.trim_matches(|mark| "[]{}(),;+-".contains(mark));
        digits.starts_with(|first: char| first.is_ascii_digit())
            && !word.contains(char::is_alphabetic)
    };
    let length = words[first..].iter().take_while(is_coins).count();
    if length > 1 {
        let joined = words[first..first + length].join(" ".as_ref());
        words.splice(first..first + length, [joined]);
    }
}

/// Moves the command of `xoinc --rules X analyze FILE` to the front, where it belongs.
pub fn command_first(words: &mut [OsString], root: &clap::Command) {
    let index = 1 + leading_flags(words.get(1..).unwrap_or_default(), root);
    // After a flag, the name of a file that exists has always meant that file.
    let is_command = |word: &OsString| {
        root.find_subcommand(word).is_some() && !std::path::Path::new(word).is_file()
    };
    if words.get(index).is_some_and(is_command) {
        words[1..=index].rotate_right(1);
    }
}

/// In the words after `check`, moves a source file behind the flags that follow it.
///
/// The flags after a command stay its own. Returns a warning if one of them looks like ours.
pub fn source_file_last(words: &mut [OsString], check: &clap::Command) -> Option<String> {
    let start = leading_flags(words, check);
    let program =
        words.get_mut(start..).filter(|program| program.len() > 1 && program[0] != "--")?;
    if !matches!(Submission::of(&program[..1]), Ok(Submission::Command(_))) {
        program.rotate_left(1);
        return None;
    }
    let is_ours = |word: &&str| flag_named(word.split('=').next().unwrap_or(word), check).is_some();
    let flag = program.iter().filter_map(|word| word.to_str()).find(is_ours)?;
    Some(format!(
        "{flag} comes after the command, so it goes to your program; to give it to xoinc, put it \
         first"
    ))
}

/// How many of the first words are flags and their values.
fn leading_flags(words: &[OsString], command: &clap::Command) -> usize {
    let mut index = 0;
    let is_flag = |word: &&str| word.starts_with('-') && *word != "--";
    while let Some(word) = words.get(index).and_then(|word| word.to_str()).filter(is_flag) {
        let takes_value =
            flag_named(word, command).is_some_and(|flag| flag.get_action().takes_values());
        index += 1 + usize::from(takes_value);
    }
    index
}

fn flag_named<'a>(word: &str, command: &'a clap::Command) -> Option<&'a clap::Arg> {
    command.get_arguments().find(|flag| {
        let is_long = flag.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long));
        is_long || flag.get_short().is_some_and(|short| word == format!("-{short}"))
    })
}
