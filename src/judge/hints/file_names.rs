//! Whether the program uses files of other names than the judge's.

use std::path::Path;

use super::{Found, Inquiry};
use crate::failure::Result;
use crate::game::presets::{JUDGE_INPUT, JUDGE_OUTPUT};
use crate::judge::examine::run::Io;
use crate::judge::examine::trial::{Trial, number};
use crate::judge::examine::verdict::Verdict;
use crate::judge::problem::task::Task;
use crate::judge::regex;
use crate::words::clipped;

pub const WRONG_IO: &str = "wrong-io";
pub const WRONG_FILE_NAME: &str = "wrong-file-name";

const MOST_NAMES_TRIED: usize = 6;

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let failure = inquiry.smallest;
    let mut wanted = None;
    let mut fed = None;
    // The evidence that it wants a file is that it behaves differently when it has one.
    for name in suspected_inputs(inquiry) {
        let with_file = inquiry.examiner.with(|it| it.aliases = vec![name.clone()]);
        let trial = with_file.run_stack(failure.coins())?;
        let gives_right_answer =
            |text: &str| inquiry.task.accepts(text, trial.coins(), trial.expected());
        let is_right = trial.is_right()
            || trial.run.other_files.iter().any(|(_, text)| gives_right_answer(text));
        let is_mended = is_right || (trial.run.finished() && !failure.run.finished());
        let was_right_elsewhere =
            failure.run.other_files.iter().any(|(_, text)| gives_right_answer(text));
        if is_mended
            && !was_right_elsewhere
            && !inquiry.examiner.run_stack(failure.coins())?.is_right()
        {
            (wanted, fed) = (Some(name), Some(trial));
            break;
        }
    }
    let written = answer_file(inquiry.task, fed.as_ref().unwrap_or(failure));

    let seen = match (&wanted, written) {
        (Some(input), Some(output)) => {
            format!("It reads {input} and writes its answer to {output}")
        }
        (Some(input), None) => {
            format!("It reads {input}: it works differently when the stack is put there")
        }
        (None, Some(output)) => format!("It wrote its answer to {output}"),
        (None, None) => return Ok(Found::Nothing),
    };
    let fix = format!("Use {JUDGE_INPUT} and {JUDGE_OUTPUT}, or standard input and output.");
    Ok(Found::Hint(WRONG_FILE_NAME, format!("{seen}. The judge has no such file. {fix}")))
}

/// Whether it needs the kind of input and output that `--io` has ruled out.
pub fn other_kind(inquiry: &Inquiry) -> Result<Found> {
    let Some(allowed) = inquiry.examiner.setting.io else { return Ok(Found::Nothing) };
    if inquiry.smallest.wrong_games.is_empty() {
        return Ok(Found::Nothing);
    }
    let has_answered = |trial: &Trial| trial.last_word().is_some();
    let with_both = inquiry.examiner.with(|it| it.io = None).run(&inquiry.smallest.case)?;
    let is_slow_either_way = inquiry.smallest.verdict == Verdict::Tle
        && with_both.run.cpu_time > inquiry.examiner.setting.limits.time / 2;
    if is_slow_either_way {
        return Ok(Found::Nothing);
    }
    if !with_both.is_right() && (has_answered(inquiry.smallest) || !has_answered(&with_both)) {
        return Ok(Found::Nothing);
    }
    let message = match allowed {
        Io::File => format!(
            "It works with standard input or output. With --io file, it must read {JUDGE_INPUT} \
             and write {JUDGE_OUTPUT}, as `freopen` or `open` does."
        ),
        Io::Stdio => format!(
            "It works with {JUDGE_INPUT} or {JUDGE_OUTPUT}. With --io stdio, it must use standard \
             input and output."
        ),
    };
    Ok(Found::Hint(WRONG_IO, message))
}

/// A file that holds something like an answer, when the usual places hold none.
fn answer_file(task: &Task, trial: &Trial) -> Option<String> {
    let has_answer = trial.words().any(|word| number(word).is_some());
    let is_answer = |text: &str| number(text).is_some() || task.word_in(text).is_some();
    let file = trial.run.other_files.iter().find(|(_, text)| !has_answer && is_answer(text))?;
    Some(clipped(&file.0, 60))
}

/// File names in its messages and its code, and the partners of the files that it wrote.
fn suspected_inputs(inquiry: &Inquiry) -> Vec<String> {
    let run = &inquiry.smallest.run;
    let mut text = run.errors.clone();
    for (name, _) in &run.other_files {
        text += &format!(" {}", Path::new(name).with_extension("in").display());
    }
    let examinee = &inquiry.examiner.examinee;
    text.push(' ');
    text += examinee.file.as_ref().map_or(&examinee.named_text, |file| &file.submitted);
    let mut names = Vec::new();
    for found in regex(r"(?-u)[\w-]+\.(?i:in|inp|txt|dat|input)(?:\.txt)?\b").find_iter(&text) {
        let name = found.as_str().to_owned();
        // `System.in` is Java's standard input.
        if !names.contains(&name) && ![JUDGE_INPUT, "System.in"].contains(&name.as_str()) {
            names.push(name);
        }
    }
    names.truncate(MOST_NAMES_TRIED);
    names
}
