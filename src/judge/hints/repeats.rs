//! Whether the same stack always gets the same answer.

use std::time::Duration;

use super::{Found, HintKind, Inquiry, stack_in_words};
use crate::failure::Result;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::regex;
use crate::stacks::patterns::{Pattern, Random};
use crate::words::clipped;

const REPEATS: usize = 6;
const VARIED_COINS: usize = 9;

/// A generator that is seeded by the clock repeats itself for a second.
const CLOCK_TICK: Duration = Duration::from_millis(1_050);
const TICKS: usize = 4;

pub fn at_once(inquiry: &Inquiry) -> Result<Found> {
    // On equal coins, an order that changes from run to run would not show.
    let task = inquiry.examiner.task;
    let varied = Pattern::Uniform.deal(task.size(VARIED_COINS), &task.limits, &mut Random::new(3));
    let varied = inquiry.examiner.try_stack(&varied)?;
    for failure in [inquiry.smallest, inquiry.original, &varied] {
        // A file's own layout, or another game beside it, could be what made the difference.
        let is_plain = failure.case.file.is_none() && failure.case.games.len() == 1;
        let first =
            if is_plain { failure.clone() } else { inquiry.examiner.try_stack(failure.coins())? };
        let repeats = if failure.run.cpu_time < Duration::from_millis(200) { REPEATS } else { 1 };
        for _ in 0..repeats {
            if let Some(found) = difference(&first, &inquiry.examiner.try_stack(failure.coins())?) {
                return Ok(found);
            }
        }
    }
    Ok(Found::Nothing)
}

/// This has to wait, so it is only for programs that may seed a generator by the clock.
pub fn later(inquiry: &Inquiry) -> Result<Found> {
    let seeding = regex(r"\bs?rand(?:om)?\b|\bRandom\b|\btime\s*\(\s*(?:0|NULL|nullptr)?\s*\)");
    if !seeding.is_match(&inquiry.program_text()) {
        return Ok(Found::Nothing);
    }
    let coins = inquiry.smallest.coins();
    let first = inquiry.examiner.try_stack(coins)?;
    for _ in 0..TICKS {
        std::thread::sleep(CLOCK_TICK);
        if let Some(found) = difference(&first, &inquiry.examiner.try_stack(coins)?) {
            return Ok(found);
        }
    }
    Ok(Found::Nothing)
}

fn difference(first: &Trial, second: &Trial) -> Option<Found> {
    let both_ended = first.run.stopped.is_none() && second.run.stopped.is_none();
    // A program may print its running time beside its answer.
    let [first_words, second_words] = [first, second].map(|trial| trial.words().count());
    let is_chatty = first_words > 1 && second_words > 1;
    let answer = |trial: &'_ Trial| trial.run.finished().then(|| trial.run.output.clone());
    (both_ended && !is_chatty && answer(first) != answer(second)).then(|| {
        let (stack, first, second) =
            (stack_in_words(first.coins()), outcome_in_words(first), outcome_in_words(second));
        let message = format!(
            "On {stack} it {first} in one run, and {second} in another. Look for a variable with \
             no starting value, an index out of range, random numbers, or the order of a set."
        );
        Found::Hint(HintKind::Nondeterministic, message)
    })
}

fn outcome_in_words(trial: &Trial) -> String {
    match trial.run.output.as_str() {
        _ if !trial.run.finished() => "crashed".to_owned(),
        "" => "printed nothing".to_owned(),
        output => format!("printed {}", clipped(output, 30)),
    }
}

/// A case of several games that fails, though each passes alone.
pub fn together(inquiry: &Inquiry) -> Result<Found> {
    let games = &inquiry.smallest.case.games;
    if games.len() == 1 {
        return Ok(Found::Nothing);
    }
    for game in games {
        if inquiry.examiner.try_stack(&game.coins)?.verdict != Verdict::Ac {
            return Ok(Found::Nothing);
        }
    }
    if inquiry.examiner.submission.method().is_none() {
        let message = format!(
            "It is right on each of these {} games alone, and fails when they share an input. \
             Reset your tables and sums for each game, and print one total on each line.",
            games.len()
        );
        return Ok(Found::Hint(HintKind::SeveralGames, message));
    }
    let earlier = match &games[..] {
        [first, _] => stack_in_words(&first.coins),
        _ => format!("{} others", games.len() - 1),
    };
    let message = format!(
        "It is right on {} alone, but not when it has been called on {earlier} before. The site \
         runs all its tests in one process, so a memo in a class attribute, a static field, a \
         global or a default argument is still full from the last test. Make a new one, or clear \
         it, at the start of your method.",
        stack_in_words(inquiry.smallest.coins())
    );
    Ok(Found::Hint(HintKind::StaleState, message))
}
