//! Whether the program uses files of other names than the judge's.

use std::path::Path;

use super::{Found, HintKind, Inquiry};
use crate::failure::Result;
use crate::game::presets::{JUDGE_INPUT, JUDGE_OUTPUT};
use crate::judge::examine::trial::{Trial, number};
use crate::judge::host::run::protocol::RunRequest;
use crate::judge::problem::task::Task;
use crate::judge::regex;
use crate::words::clipped;

const MOST_NAMES_TRIED: usize = 6;

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let failure = inquiry.smallest;
    let mut wanted = None;
    let mut fed = None;
    // The evidence that it wants a file is that it behaves differently when it has one.
    for name in suspected_inputs(inquiry) {
        let request = RunRequest { aliases: vec![name.clone()], ..inquiry.examiner.request() };
        let trial = inquiry.examiner.experiment(&request, failure.coins())?;
        let gives_right_answer =
            |text: &str| inquiry.task.accepts(text, trial.coins(), trial.expected());
        let is_right = trial.is_right()
            || trial.run.other_files.iter().any(|(_, text)| gives_right_answer(text));
        let is_mended = is_right || (trial.run.finished() && !failure.run.finished());
        let was_right_elsewhere =
            failure.run.other_files.iter().any(|(_, text)| gives_right_answer(text));
        if is_mended
            && !was_right_elsewhere
            && !inquiry.examiner.try_stack(failure.coins())?.is_right()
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
    Ok(Found::Hint(HintKind::WrongFileName, format!("{seen}. The judge has no such file. {fix}")))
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
    text += &format!(" {}", inquiry.program_text());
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
