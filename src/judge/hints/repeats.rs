//! Whether the same stack always gets the same answer.

use super::{Found, Inquiry, stack_in_words, undefined};
use crate::failure::Result;
use crate::judge::examine::parallel::side_by_side;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::problem::plan::MOST_SMALL_COINS;
use crate::stacks::patterns::Pattern;
use crate::words::clipped;

/// How often a small stack is run, and how often a large one.
const RUNS: u32 = 4;
const RUNS_IF_LARGE: u32 = 2;

const VARIED_COINS: usize = 9;

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let examiner = inquiry.examiner;
    // On equal coins, an order that changes from run to run would not show.
    for coins in [inquiry.smallest.coins(), &inquiry.deal(Pattern::Uniform, VARIED_COINS)] {
        let runs = if coins.len() <= MOST_SMALL_COINS { RUNS } else { RUNS_IF_LARGE };
        let trials = side_by_side(examiner.width, &Vec::from_iter(0..runs), |&shuffle| {
            examiner.with(|it| it.shuffle = shuffle).run_stack(coins)
        });
        let trials = trials.into_iter().collect::<Result<Vec<_>>>()?;
        if let Some(changes) = trials.iter().find_map(|trial| difference(&trials[0], trial)) {
            // Undefined behaviour would be the reason for it, and comes with a line.
            return match undefined::experiment(inquiry)? {
                Found::Nothing => Ok(changes),
                reason => Ok(reason),
            };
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
pub fn together(inquiry: &Inquiry) -> Result<Found> {
    let games = &inquiry.smallest.case.games;
    if games.len() == 1 {
        return Ok(Found::Nothing);
    }
    for game in games {
        if inquiry.examiner.run_stack(&game.coins)?.verdict != Verdict::Ac {
            return Ok(Found::Nothing);
        }
    }
    if !inquiry.examiner.examinee.is_method() {
        let message = format!(
            "It is right on each of these {} games alone, and fails when they share an input. \
             Reset your tables and sums for each game, and print one total on each line.",
            games.len()
        );
        return Ok(Found::Hint("several-games", message));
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
    Ok(Found::Hint("stale-state", message))
}
