//! The two known mistakes that show only on large stacks: a cap on takes, and rounding.

use super::recurrences::ENOUGH_TELLING;
use super::{Found, Inquiry, LikelyMistake};
use crate::Rules;
use crate::failure::Result;
use crate::judge::examine::trial::Trial;
use crate::judge::problem::mistakes::{Slip, large};
use crate::stacks::patterns::Pattern;

const LARGE_STACKS: usize = 12;

/// The model of a cap is quadratic, and is run for every cap.
const LARGE_MAX_COINS: usize = 2_000;

/// Stops running large stacks as soon as neither mistake can explain an answer.
pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let smallest = inquiry.smallest;
    let size = inquiry.task.size(LARGE_MAX_COINS).max(smallest.coins().len());
    let may_be_capped = inquiry.task.rules() == Rules::XOINC
        && size.max(inquiry.original.coins().len()) <= LARGE_MAX_COINS;
    // A cap of 2 is `fixed-limit-2`, and no game reaches a take of two thirds of its stack.
    let largest_cap = if may_be_capped { 2 * smallest.coins().len() / 3 } else { 0 };
    let mut caps: Vec<usize> = (3..=largest_cap).collect();
    let (mut rounds, mut telling) = (true, 0);
    for index in 0..LARGE_STACKS + 2 {
        let coins = inquiry.deal([Pattern::Uniform, Pattern::Heavy][index % 2], size);
        let trial = match index {
            0 => smallest,
            1 => inquiry.original,
            _ => &inquiry.examiner.try_stack(&coins)?,
        };
        caps.retain(|&cap| trial.number() == Some(large::capped(trial.coins(), cap).into()));
        rounds &= looks_rounded(trial);
        telling += usize::from(trial.number() != Some(trial.expected().into()));
        if caps.is_empty() && !rounds {
            return Ok(Found::Nothing);
        }
    }

    let found = |name, message, slips| {
        Ok(Found::Mistakes(vec![LikelyMistake { name, message, change: "", slips }]))
    };
    if telling < ENOUGH_TELLING {
        return Ok(Found::Nothing);
    } else if let Some(cap) = caps.first() {
        let seen = format!("Your answers are those of a player who never takes more than {cap}.");
        let message = format!("{seen} {}", large::CAPPED_TAKE_FIX);
        return found(
            large::CAPPED_TAKE,
            message,
            &[Slip::Size, Slip::Expression, Slip::Statement][..],
        );
    }
    // Rounding leaves small sums alone, however many coins there are.
    for _ in 0..ENOUGH_TELLING {
        let coins = inquiry.deal(Pattern::Small, size);
        let trial = inquiry.examiner.try_stack(&coins)?;
        if trial.number() != Some(trial.expected().into()) {
            return Ok(Found::Nothing);
        }
    }
    found(
        large::LOST_PRECISION,
        large::LOST_PRECISION_FIX.to_owned(),
        &[Slip::Type, Slip::Expression],
    )
}

/// Rounding depends on the order of operations, so no one model matches every program.
/// Its signature is an answer that is close, and has lost its low digits or bits.
fn looks_rounded(trial: &Trial) -> bool {
    trial.number().is_some_and(|got| {
        let close = got.abs_diff(trial.expected().into())
            <= u128::from(trial.expected().unsigned_abs()) / 1_000;
        let six_digits = got.unsigned_abs().to_string().trim_end_matches('0').len() <= 6;
        let single = got as f32 as i128 == got;
        let double = got.abs() > 1 << 53 && got as f64 as i128 == got;
        close && (six_digits || single || double)
    })
}
