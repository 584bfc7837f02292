//! How the program's memory grows with the count of coins.

use super::{Found, Inquiry};
use crate::failure::Result;
use crate::stacks::patterns::Pattern;
use crate::words::{count, grouped, megabytes};

/// What a compiled program takes before it has a table.
const BARE_PROGRAM: u64 = 3 << 20;

/// Memory that does not grow is taken for a table only if its cells could be of this size.
const PLAUSIBLE_CELL: std::ops::Range<f64> = 1.0..40.0;

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let failing = inquiry.smallest.coins().len();
    let (most, limit) = (inquiry.task.most_coins(), inquiry.examiner.setting.limits.memory);
    let memory_at = |size: usize| -> Result<Option<u64>> {
        let coins = inquiry.deal(Pattern::Uniform, size);
        let run = inquiry.examiner.run_stack(&coins)?.run;
        Ok(run.finished().then_some(run.peak_memory))
    };
    // The largest stack gives the best figure, if the program gets through it.
    let large = if most <= 2_000 { most } else { failing };
    let (size, used) = match memory_at(large)? {
        Some(used) => (large, Some(used)),
        None => (failing * 2 / 3, memory_at(failing * 2 / 3)?),
    };
    let (Some(used), Some(at_half), Some(at_start)) = (used, memory_at(size / 2)?, memory_at(1)?)
    else {
        return Ok(Found::Nothing);
    };

    let grown = |memory: u64| memory.saturating_sub(at_start) as f64;
    let is_fixed = at_start > limit;
    let side = if is_fixed { most } else { size };
    let per_cell = used.saturating_sub(at_start.min(BARE_PROGRAM)) as f64 / (side as f64).powi(2);
    let seen = if is_fixed && PLAUSIBLE_CELL.contains(&per_cell) {
        format!(
            "It used {} even on the smallest stack, which suggests a table of a fixed size",
            megabytes(at_start)
        )
    } else if !is_fixed && grown(used) > 2.5 * grown(at_half) && used > limit / 4 {
        format!(
            "It used {} on {} and {} on {}, as a table of N by N does",
            megabytes(at_half),
            count(size / 2, "coin"),
            megabytes(used),
            grouped(size)
        )
    } else {
        return Ok(Found::Nothing);
    };

    let unavoidable = if inquiry.examiner.examinee.has_runtime() { 0 } else { BARE_PROGRAM };
    let room = limit.saturating_sub(unavoidable);
    let fits = room as f64 / (most as f64).powi(2);
    let totals_fit =
        most as u128 * u128::from(inquiry.task.limits.values.end().unsigned_abs()) < 1 << 31;
    let fix = if inquiry.task.rules().constant().is_some() {
        "The limit never changes, so one value for each position is enough."
    } else if fits < 1.0 {
        "No table of that many cells can fit. Look for an order of filling in which one array is \
         enough."
    } else if fits >= 4.0 && per_cell > 5.0 && totals_fit {
        "Every total fits in an int, and a plain array of those, at 4 bytes a cell, would fit."
    } else {
        "Keep fewer cells: a row needs no limit above the coins that are left, and only half of \
         those are ever read."
    };
    let message = format!(
        "{seen}. That is about {per_cell:.0} bytes a cell, and the limit leaves room for {:.1} on \
         {}. {fix}",
        fits,
        count(most, "coin")
    );
    Ok(Found::Hint("table-too-large", message))
}
