//! Whether the program is right up to a power of two, and wrong just past it.

use super::{Found, Inquiry};
use crate::failure::Result;
use crate::judge::examine::trial::Trial;
use crate::stacks::patterns::Pattern;
use crate::words::grouped;
use crate::{Position, Solver};

pub const OVERFLOW: &str = "overflow";

/// The powers of two at which types end, with the widths of those types.
const EDGES: [(u32, u32); 6] = [(7, 8), (8, 8), (15, 16), (16, 16), (31, 32), (32, 32)];

/// Stacks tried on each side of an edge.
const STACKS: usize = 3;

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let failure = inquiry.smallest;
    let magnitude = crate::game::magnitude(failure.coins());
    // If small values do not mend it at this size, the values are not the cause.
    let small = inquiry.deal(Pattern::Small, failure.coins().len());
    if magnitude < 1 << EDGES[0].0 || !gives_total(&inquiry.examiner.try_stack(&small)?, inquiry) {
        return Ok(Found::Nothing);
    }

    for (power, width) in EDGES.into_iter().filter(|(power, _)| magnitude >= 1 << power) {
        let edge = 1_i64 << power;
        let seen = if one_coin_shows(inquiry, edge)? {
            format!(
                "It was right with a coin of {}, and wrong with one of {} (2^{power}). That is \
                 the edge of a {width}-bit type, so a coin",
                grouped(edge - 1),
                grouped(edge)
            )
        } else if a_sum_shows(inquiry, edge)? {
            format!(
                "It was right while the coins added up to less than {} (2^{power}), and wrong on \
                 stacks that passed that. That is the edge of a {width}-bit type, so a sum",
                grouped(edge)
            )
        } else if a_lead_shows(inquiry, edge)? {
            format!(
                "It was right while neither player could lead by {} (2^{power}), and wrong on a \
                 stack where one does. That is the edge of a {width}-bit type, so a lead",
                grouped(edge)
            )
        } else {
            continue;
        };
        return Ok(Found::Hint(OVERFLOW, format!("{seen} probably overflows one.")));
    }
    Ok(Found::Nothing)
}

fn gives_total(trial: &Trial, inquiry: &Inquiry) -> bool {
    trial
        .last_word()
        .is_some_and(|word| inquiry.task.accepts(word, trial.coins(), trial.expected()))
}

/// Whether the program is right on a stack. None if there is no such stack, or no answer.
fn is_right_on(inquiry: &Inquiry, coins: &[i64]) -> Result<Option<bool>> {
    if !inquiry.task.limits.allow(coins) {
        return Ok(None);
    }
    let trial = inquiry.examiner.try_stack(coins)?;
    Ok(trial.run.stopped.is_none().then(|| gives_total(&trial, inquiry)))
}

/// Whether it is right with a top coin just short of an edge, and wrong with one at it.
fn one_coin_shows(inquiry: &Inquiry, edge: i64) -> Result<bool> {
    for top in [edge, edge - 1].repeat(STACKS) {
        let mut coins = inquiry.deal(Pattern::Small, 7);
        coins.iter_mut().for_each(|small| *small = inquiry.task.limits.nearest(small.abs() + 1));
        coins[0] = top;
        if is_right_on(inquiry, &coins)? != Some(top < edge) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether it is right on sums just short of an edge, and wrong on some that are past it.
///
/// Two overflows can cancel, so not every large sum need fail. One that does must be right
/// again with every coin made smaller, which changes little else.
fn a_sum_shows(inquiry: &Inquiry, edge: i64) -> Result<bool> {
    const QUARTERS_OF_THE_EDGE: [i64; 6] = [5, 7, 9, 11, 13, 15];
    let mut failures = 0;
    for quarters in QUARTERS_OF_THE_EDGE {
        let coins = with_sum(inquiry, edge, edge / 4 * quarters);
        if failures < 2 && is_right_on(inquiry, &coins)? == Some(false) {
            let smaller =
                Vec::from_iter(coins.iter().map(|coin| inquiry.task.limits.nearest(coin / 5)));
            if is_right_on(inquiry, &smaller)? != Some(true) {
                return Ok(false);
            }
            failures += 1;
        }
    }
    for _ in 0..STACKS {
        let coins = with_sum(inquiry, edge, edge - 1);
        if failures < 2 || is_right_on(inquiry, &coins)? != Some(true) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the failing stack has a lead just past an edge, and is right once its coins are halved.
fn a_lead_shows(inquiry: &Inquiry, edge: i64) -> Result<bool> {
    let (task, coins) = (inquiry.task, inquiry.smallest.coins());
    let game = task.game(coins)?;
    let limit = task.rules().next_limit(1, 1);
    let positions = Vec::from_iter((1..=coins.len()).map(|left| Position { left, limit }));
    let totals = Solver::new().totals(&game, &positions)?;
    let leads =
        game.sums().skip(1).zip(totals).map(|(sum, total)| 2 * i128::from(total) - i128::from(sum));
    let greatest = leads.map(i128::abs).max().unwrap_or(0);
    if !(i128::from(edge)..2 * i128::from(edge)).contains(&greatest) {
        return Ok(false);
    }
    // Shrinking may have left coins so small that halving them would change the game.
    let is_large = coins.iter().any(|coin| coin.abs() > 100);
    let halved = Vec::from_iter(coins.iter().map(|coin| task.limits.nearest(coin / 2)));
    Ok(is_large && edge > 1 << 8 && is_right_on(inquiry, &halved)? == Some(true))
}

/// A stack of about this sum, if the limits allow one, whose every coin is below the edge.
///
/// The sum lies in the top coins, so that the first player's total is large too.
fn with_sum(inquiry: &Inquiry, edge: i64, sum: i64) -> Vec<i64> {
    let largest = (*inquiry.task.limits.values.end()).min(edge - 1);
    let light = inquiry.deal(Pattern::Small, 6);
    let mut missing = sum
        - light.iter().map(|coin| coin.abs()).sum::<i64>()
        - inquiry.random.borrow_mut().within(0..=3);
    let mut coins = Vec::new();
    while missing > 0 && largest > 0 && coins.len() <= inquiry.task.most_coins() {
        let coin = missing.min(largest - inquiry.random.borrow_mut().within(0..=largest / 16));
        coins.push(coin);
        missing -= coin;
    }
    [coins, light].concat()
}
