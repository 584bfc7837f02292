//! Whether the program is right up to a power of two, and wrong just past it.

use super::{Found, Inquiry, Lab, Probed};
use crate::judge::trial::Trial;
use crate::stacks::patterns::Pattern;
use crate::words::grouped;

const NAME: &str = "overflow";

/// The powers of two at which types end, with the widths of those types.
const EDGES: [(u32, u32); 6] = [(7, 8), (8, 8), (15, 16), (16, 16), (31, 32), (32, 32)];

/// Stacks tried on each side of an edge.
const STACKS: usize = 3;

pub fn probe(inquiry: &mut Inquiry) -> Probed {
    let (lab, failure) = (&mut inquiry.lab, inquiry.smallest);
    let magnitude = crate::game::magnitude(failure.coins());
    // If small values do not mend it at this size, the values are not the cause.
    let small = lab.deal(Pattern::Small, failure.coins().len());
    if magnitude < 1 << EDGES[0].0 || !gives_total(&lab.try_stack(&small)?, lab) {
        return Ok(Found::Nothing);
    }

    for (power, width) in EDGES.into_iter().filter(|(power, _)| magnitude >= 1 << power) {
        let edge = 1_i64 << power;
        let wider = if width == 32 {
            "a 64-bit type, such as long long or long"
        } else {
            "a wider type, such as int or long"
        };
        let seen = if splits(lab, |lab, past| with_top_coin(lab, edge - 1 + i64::from(past)))? {
            format!(
                "It was right with a coin of {}, and wrong with one of {} (2^{power}). That is the edge of a {width}-bit type, so a coin",
                grouped(edge - 1),
                grouped(edge)
            )
        } else if splits(lab, |lab, past| with_sum(lab, edge, past))? {
            format!(
                "It was right while the coins added up to less than {} (2^{power}), and wrong once a total passed that. That is the edge of a {width}-bit type, so a sum",
                grouped(edge)
            )
        } else {
            continue;
        };
        return Ok(Found::Hint(NAME, format!("{seen} probably overflows one. Use {wider}.")));
    }
    Ok(Found::Nothing)
}

fn gives_total(trial: &Trial, lab: &Lab) -> bool {
    trial
        .last_word()
        .is_some_and(|word| lab.examiner.accepts(word, trial.coins(), trial.expected()))
}

/// Whether the program is right on stacks just short of an edge, and wrong on those past it.
fn splits(lab: &mut Lab, deal: impl Fn(&mut Lab, bool) -> Option<Vec<i64>>) -> Probed<bool> {
    for is_past in [true, false].repeat(STACKS) {
        let Some(coins) = deal(lab, is_past) else { return Ok(false) };
        let trial = lab.try_stack(&coins)?;
        if trial.run.stopped.is_some() || gives_total(&trial, lab) == is_past {
            return Ok(false);
        }
    }
    Ok(true)
}

fn with_top_coin(lab: &mut Lab, coin: i64) -> Option<Vec<i64>> {
    let mut coins = lab.deal(Pattern::Small, 7);
    coins.iter_mut().for_each(|small| *small = lab.task.limits.nearest(small.abs() + 1));
    coins[0] = coin;
    lab.task.limits.allow(&coins).then_some(coins)
}

/// Short of the edge, the sum almost reaches it, and lies in the top coins so that the first
/// player's total comes close too. Past it, that total is beyond the edge.
fn with_sum(lab: &mut Lab, edge: i64, is_past: bool) -> Option<Vec<i64>> {
    let limits = &lab.task.limits;
    let largest = (*limits.values.end()).min(edge - 1);
    let target = if is_past { 3 * edge - edge / 4 } else { edge - 1 };
    let mut coins = lab.deal(Pattern::Small, 6);
    let mut missing =
        target - coins.iter().map(|coin| coin.abs()).sum::<i64>() - lab.random.within(0..=3);
    let mut heavy = Vec::new();
    while missing > 0 && largest > 0 && heavy.len() < lab.task.most_coins() {
        heavy.push(missing.min(largest - lab.random.within(0..=largest / 16)));
        missing -= heavy[heavy.len() - 1];
    }
    coins.splice(..0, heavy);
    (missing <= 0 && limits.allow(&coins)).then_some(coins)
}
