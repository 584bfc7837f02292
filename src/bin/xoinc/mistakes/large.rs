//! The two mistakes that only show on large stacks.

use std::ops::{Add, Sub};

pub const CAPPED_TAKE: &str = "capped-take";
pub const LOST_PRECISION: &str = "lost-precision";

pub const CAPPED_TAKE_FIX: &str =
    "Limits double, so a good take can be hundreds of coins: size your table and loops by N.";
pub const LOST_PRECISION_FIX: &str =
    "Floating point rounds large totals, in sums or in printing: use integers throughout.";

/// The answer of a program that never takes more than `cap` coins.
pub fn capped(coins: &[i64], cap: usize) -> i64 {
    table(coins, cap)
}

/// The answer of a program that works in 32-bit floating point.
pub fn in_single_precision(coins: &[i64]) -> i64 {
    table(&coins.iter().map(|&coin| coin as f32).collect::<Vec<_>>(), coins.len()) as i64
}

/// The quadratic method, with no take above `cap`.
fn table<T>(coins: &[T], cap: usize) -> T
where
    T: Copy + Default + PartialOrd + Add<Output = T> + Sub<Output = T>,
{
    let read = |row: &[T], limit: usize| row[limit.min(row.len()) - 1];
    let mut rows = vec![vec![T::default()]];
    let mut sum = T::default();
    for (&coin, left) in coins.iter().rev().zip(1..) {
        sum = sum + coin;
        let mut best = sum - read(&rows[left - 1], 2);
        let row = (1..=cap.min(left)).map(|take| {
            let worth = sum - read(&rows[left - take], 2 * take);
            best = if worth > best { worth } else { best };
            best
        });
        let row = row.collect();
        rows.push(row);
    }
    read(&rows[coins.len()], 2)
}
