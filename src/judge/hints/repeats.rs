//! Whether the same stack always gets the same answer.

use std::time::Duration;

use super::{Found, Inquiry, Probed, stack_in_words};
use crate::judge::check::trial::{Trial, Verdict};
use crate::words::clipped;

const REPEATS: usize = 6;

/// A generator that is seeded by the clock repeats itself for a second.
const CLOCK_TICK: Duration = Duration::from_millis(1_050);
const TICKS: usize = 4;

pub fn at_once(inquiry: &mut Inquiry) -> Probed {
    for failure in [inquiry.smallest, inquiry.original] {
        // A file's own layout, or another game beside it, could be what made the difference.
        let is_plain = failure.case.file.is_none() && failure.case.games.len() == 1;
        let first =
            if is_plain { failure.clone() } else { inquiry.lab.try_stack(failure.coins())? };
        let repeats = if failure.run.cpu_time < Duration::from_millis(200) { REPEATS } else { 1 };
        for _ in 0..repeats {
            if let Some(found) = difference(&first, &inquiry.lab.try_stack(failure.coins())?) {
                return Ok(found);
            }
        }
    }
    Ok(Found::Nothing)
}

pub fn later(inquiry: &mut Inquiry) -> Probed {
    let coins = inquiry.smallest.coins();
    let first = inquiry.lab.try_stack(coins)?;
    for _ in 0..TICKS {
        std::thread::sleep(CLOCK_TICK);
        if let Some(found) = difference(&first, &inquiry.lab.try_stack(coins)?) {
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
        Found::Hint("nondeterministic", message)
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
pub fn several_games(inquiry: &mut Inquiry) -> Probed {
    let games = &inquiry.smallest.case.games;
    for game in games {
        if games.len() == 1 || inquiry.lab.try_stack(&game.coins)?.verdict != Verdict::Ac {
            return Ok(Found::Nothing);
        }
    }
    let message = format!(
        "It is right on each of these {} games alone, and fails when they share an input. Reset \
         your tables and sums for each game, and print one total on each line.",
        games.len()
    );
    Ok(Found::Hint("several-games", message))
}
