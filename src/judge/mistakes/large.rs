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
    sweep(coins, cap)
}

/// The answer of a program that works in 32-bit floating point.
pub fn in_single_precision(coins: &[i64]) -> i64 {
    sweep(&coins.iter().map(|&coin| coin as f32).collect::<Vec<_>>(), coins.len()) as i64
}

/// The plain sweep, with no take above `cap`.
fn sweep<T>(coins: &[T], cap: usize) -> T
where
    T: Copy + Default + PartialOrd + Add<Output = T> + Sub<Output = T>,
{
    let (size, mut sums) = (coins.len(), vec![T::default()]);
    coins.iter().rev().enumerate().for_each(|(below, &coin)| sums.push(sums[below] + coin));
    let mut best = vec![T::default(); size + 1];
    for step in 2..size + 3 {
        for left in step - cap.min(step / 2)..step.min(size + 1) {
            let worth = sums[left] - best[2 * left - step];
            let is_first_take = left + 1 == step;
            best[left] = if is_first_take || worth > best[left] { worth } else { best[left] };
        }
    }
    best[size]
}
