//! Whether the trouble is in what the program prints, and not in what it works out.

use super::{Found, Inquiry, Probed};
use crate::judge::check::trial::{Trial, number};
use crate::judge::mistakes::{AnswerKind, Claim, small_stack};
use crate::stacks::patterns::Pattern;
use crate::words::clipped;

pub const EXTRA: &str = "extra-output";

const STACKS: usize = 10;

pub fn constant(inquiry: &mut Inquiry) -> Probed {
    let (lab, output) = (&mut inquiry.lab, &inquiry.smallest.run.output);
    let has_been_right = lab
        .examiner
        .log()
        .iter()
        .filter(|(_, verdict)| *verdict == crate::judge::check::trial::Verdict::Ac)
        .count();
    let kind =
        if lab.task.word_in(output).is_some() { AnswerKind::Words } else { AnswerKind::Totals };
    let mut right_answers = vec![];
    // Words repeat by chance, so they need more stacks.
    let stacks = if kind == AnswerKind::Words || has_been_right > 0 { 3 * STACKS } else { STACKS };
    for index in 0..stacks {
        let coins = match index % 2 {
            0 => lab.deal(Pattern::Uniform, 1 + index),
            _ => small_stack(lab.task, 2 + index, &mut lab.random)?,
        };
        let trial = lab.try_stack(&coins)?;
        if !trial.run.finished() || trial.run.output != *output {
            return Ok(Found::Nothing);
        }
        right_answers.push(Claim::of(&coins, trial.expected().into()).printed(lab.task, kind));
    }
    if right_answers.iter().all(|answer| *answer == right_answers[0])
        || inquiry.original.run.output != *output
    {
        return Ok(Found::Nothing);
    }
    let (printed, fix) = match output.as_str() {
        "" => (
            "nothing".to_owned(),
            "Check that it reaches its print, and flushes or closes what it writes.",
        ),
        _ => (
            format!("`{}`", clipped(output, 30)),
            "Check that it reads the coins, and that it prints a cell which it has filled.",
        ),
    };
    Ok(Found::Hint(
        "constant-output",
        format!("It printed {printed} for each of {stacks} different stacks. {fix}"),
    ))
}

pub fn extra(inquiry: &mut Inquiry) -> Probed {
    let (lab, failure) = (&mut inquiry.lab, inquiry.smallest);
    let output = failure.run.output.as_str();
    let is_bare = output.parse::<i128>().is_ok() || lab.task.word_in(output).is_some();
    if is_bare || output.is_empty() || failure.case.games.len() > 1 {
        return Ok(Found::Nothing);
    }
    // One stack could have the right number in it by chance.
    let mut trials = vec![failure.clone()];
    for index in 0..STACKS {
        let coins = lab.deal(Pattern::Uniform, 6 + index);
        trials.push(lab.try_stack(&coins)?);
    }
    let is_answer = |trial: &Trial, word: &str| {
        number(word) == Some(trial.expected().into())
            || lab.examiner.accepts(word, trial.coins(), trial.expected())
    };
    let always_last =
        trials.iter().all(|trial| trial.last_word().is_some_and(|word| is_answer(trial, word)));
    let lacking =
        trials.iter().filter(|trial| !trial.words().any(|word| is_answer(trial, word))).count();
    let is_one_word = failure.words().eq([output]);
    if is_one_word && !(always_last && output.ends_with(".0")) {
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
    Ok(Found::Hint(EXTRA, message))
}
