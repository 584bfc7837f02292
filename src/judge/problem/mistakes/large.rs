//! The two mistakes that only show on large stacks.

pub const CAPPED_TAKE: &str = "capped-take";
pub const LOST_PRECISION: &str = "lost-precision";

pub const CAPPED_TAKE_FIX: &str =
    "Limits double, so a good take can be hundreds of coins: size your table and loops by N.";
pub const LOST_PRECISION_FIX: &str =
    "Floating point rounds large totals, in sums or in printing: use integers throughout.";

/// The answer of a program that never takes more than `cap` coins: the plain sweep, cut short.
pub fn capped(coins: &[i64], cap: usize) -> i64 {
    let (size, mut sums) = (coins.len(), vec![0]);
    coins.iter().rev().enumerate().for_each(|(below, &coin)| sums.push(sums[below] + coin));
    let mut best = vec![i64::MIN; size + 1];
    best[0] = 0;
    for step in 2..size + 3 {
        for left in step - cap.min(step / 2)..step.min(size + 1) {
            best[left] = best[left].max(sums[left] - best[2 * left - step]);
        }
    }
    best[size]
}
