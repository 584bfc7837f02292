//! Whether the program is right up to some count of coins, and fails from there.

use super::{Found, Inquiry};
use crate::failure::Result;
use crate::stacks::patterns::Pattern;
use crate::words::{count, grouped};

/// Most wrong recurrences need a dozen coins or so to show, so a small count tells nothing.
const LEAST_TELLING_SIZE: usize = 20;

const PATTERNS: [Pattern; 3] = [Pattern::Small, Pattern::Uniform, Pattern::Heavy];

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let mut failing = inquiry.examiner.fewest_faulty_coins().min(inquiry.smallest.coins().len());
    if failing < LEAST_TELLING_SIZE {
        return Ok(Found::Nothing);
    }
    let fails = |pattern, size| -> Result<bool> {
        Ok(inquiry.examiner.try_stack(&inquiry.deal(pattern, size))?.is_faulty())
    };
    let any_fails = |size| -> Result<bool> {
        Ok(fails(Pattern::Small, size)? || fails(Pattern::Uniform, size)?)
    };

    // Shrinking has usually found the count already.
    let mut passing = if any_fails(failing - 1)? { 0 } else { failing - 1 };
    while passing + 1 < failing {
        let middle = passing.midpoint(failing);
        if any_fails(middle)? {
            failing = middle;
        } else {
            passing = middle;
        }
    }

    let most = inquiry.task.most_coins();
    let mut outcomes = Vec::new();
    for size in [(failing + failing / 8).min(most), (2 * failing).min(most)] {
        for pattern in PATTERNS {
            outcomes.push((pattern, fails(pattern, size)?));
        }
    }
    // Small coins must fail too, or the cause could be a large sum.
    let small_coins_fail = outcomes.contains(&(Pattern::Small, true));
    let failed = outcomes.iter().filter(|(_, failed)| *failed).count();
    let two_thirds_fail = 3 * failed >= 2 * outcomes.len();
    if failing < LEAST_TELLING_SIZE || !small_coins_fail || !two_thirds_fail {
        return Ok(Found::Nothing);
    }
    let message = format!(
        "It was right on every stack tried with fewer than {}, and fails from there on. That \
         suggests an array or a bound that is too small. The judge gives up to {}.",
        count(failing, "coin"),
        grouped(most)
    );
    Ok(Found::Hint("fails-from-size", message))
}
