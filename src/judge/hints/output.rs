//! Whether the trouble is in what the program prints, and not in what it works out.

use super::{Found, Inquiry};
use crate::failure::Result;
use crate::judge::examine::trial::{Trial, number};
use crate::judge::problem::mistakes::{AnswerKind, Claim};
use crate::stacks::patterns::Pattern;
use crate::words::clipped;

pub const EXTRA_OUTPUT: &str = "extra-output";
pub const FLOAT_RESULT: &str = "float-result";

const STACKS: usize = 10;

pub fn constant(inquiry: &Inquiry) -> Result<Found> {
    let output = &inquiry.smallest.run.output;
    let kind =
        if inquiry.task.word_in(output).is_some() { AnswerKind::Words } else { AnswerKind::Totals };
    let mut right_answers = vec![];
    // Words repeat by chance, so many stacks are needed.
    let stacks = 3 * STACKS;
    for index in 0..stacks {
        let coins = match index % 2 {
            0 => inquiry.deal(Pattern::Uniform, 1 + index),
            _ => inquiry.small_stack(2 + index)?,
        };
        let trial = inquiry.examiner.try_stack(&coins)?;
        if !trial.run.finished() || !trial.words().eq(inquiry.smallest.words()) {
            return Ok(Found::Nothing);
        }
        right_answers.push(Claim::of(&coins, trial.expected().into()).printed(inquiry.task, kind));
    }
    if right_answers.iter().all(|answer| *answer == right_answers[0])
        || inquiry.original.run.output != *output
    {
        return Ok(Found::Nothing);
    }
    if output.is_empty() {
        let message = format!(
            "It printed nothing for any of {stacks} different stacks. Check that it reaches its \
             print, and flushes or closes what it writes.{}",
            unused_method(inquiry)
        );
        return Ok(Found::Hint("constant-output", message));
    }
    let verb = if inquiry.examiner.examinee.is_method() { "returned" } else { "printed" };
    let message = format!(
        "It {verb} `{}` for each of {stacks} different stacks. Check that it reads the coins, and \
         that its answer comes from a cell which it has filled.",
        clipped(output, 30)
    );
    Ok(Found::Hint("constant-output", message))
}

/// A file that only defines functions is silent if we do not know which one to call.
fn unused_method(inquiry: &Inquiry) -> &'static str {
    let is_whole_program = inquiry.examiner.file().is_some_and(|file| file.method.is_none());
    if is_whole_program {
        " If it is written for LeetCode, keep the site's own name for its method, such as \
         `stoneGameII`, with the coins as its only parameter."
    } else {
        ""
    }
}

/// A whole number that is written as `9.0` or `4.9e+07`.
fn float(inquiry: &Inquiry, output: &str) -> Found {
    let is_python = inquiry.examiner.examinee.is_python();
    let fix = if is_python {
        "In Python, `/` always gives a float, and so does any sum with `inf` in it."
    } else {
        "The total is held in a floating-point type."
    };
    let output = clipped(output, 30);
    if inquiry.examiner.examinee.is_method() {
        let message = format!("It returns the float {output}, and the site wants an int. {fix}");
        return Found::Hint(FLOAT_RESULT, message);
    }
    let message = format!("It printed `{output}`, and a judge wants a plain integer. {fix}");
    Found::Hint(EXTRA_OUTPUT, message)
}

pub fn extra(inquiry: &Inquiry) -> Result<Found> {
    let failure = inquiry.smallest;
    let output = failure.run.output.as_str();
    let is_bare = output.parse::<i128>().is_ok() || inquiry.task.word_in(output).is_some();
    if is_bare || output.is_empty() || failure.case.games.len() > 1 {
        return Ok(Found::Nothing);
    }
    // One stack could have the right number in it by chance.
    let mut trials = vec![failure.clone()];
    for index in 0..STACKS {
        let coins = inquiry.deal(Pattern::Uniform, 6 + index);
        trials.push(inquiry.examiner.try_stack(&coins)?);
    }
    let is_answer = |trial: &Trial, word: &str| {
        number(word) == Some(trial.expected().into())
            || inquiry.task.accepts(word, trial.coins(), trial.expected())
    };
    let always_last =
        trials.iter().all(|trial| trial.last_word().is_some_and(|word| is_answer(trial, word)));
    let lacking =
        trials.iter().filter(|trial| !trial.words().any(|word| is_answer(trial, word))).count();
    let is_one_word = failure.words().eq([output]);
    if is_one_word && always_last && output.ends_with(".0") {
        return Ok(float(inquiry, output));
    }
    if is_one_word || inquiry.examiner.examinee.is_method() {
        return Ok(Found::Nothing);
    }

    let tried = trials.len();
    let rest = match lacking {
        0 if always_last => {
            "The right number is in the output, at its end. Print it alone, as a plain integer."
                .to_owned()
        }
        0 => format!(
            "The right number was somewhere in the output on all {tried} stacks tried. Print it \
             alone, as a plain integer."
        ),
        _ => format!(
            "Remove the rest, but there is another bug too: on {lacking} of {tried} stacks the \
             right answer was nowhere in the output."
        ),
    };
    let message = format!(
        "It printed `{}`, and a judge wants the answer and nothing else. {rest}",
        clipped(output, 40)
    );
    Ok(Found::Hint(EXTRA_OUTPUT, message))
}
