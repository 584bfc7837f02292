//! Puts right two ways of typing a command line whose meaning is clear.

use std::ffi::OsString;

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
    let takes_value = |word: &str| {
        let is_named = |flag: &&clap::Arg| {
            let short = flag.get_short().map(|short| format!("-{short}"));
            flag.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long))
                || short.as_deref() == Some(word)
        };
        root.get_arguments().find(is_named).is_some_and(|flag| flag.get_action().takes_values())
    };
    let mut index = 1;
    while let Some(flag) = words
        .get(index)
        .and_then(|word| word.to_str())
        .filter(|word| word.starts_with('-') && *word != "--")
    {
        index += 1 + usize::from(takes_value(flag));
    }
    // After a flag, the name of a file that exists has always meant that file.
    let is_command = |word: &OsString| {
        root.find_subcommand(word).is_some() && !std::path::Path::new(word).is_file()
    };
    if words.get(index).is_some_and(is_command) {
        words[1..=index].rotate_right(1);
    }
}
