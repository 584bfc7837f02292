//! A whole solution to Xoinc in one file and `O(N)` memory, for submitting to a judge.
//!
//! It reads `xoinc.in` and writes `xoinc.out` if the first exists, and otherwise uses
//! standard input and output.

use std::fs;
use std::io::{self, Read};

/// Taking the whole limit `m` from `left` coins hands over `(left - m, 2m)`, and both
/// positions have the same `left + limit`. So go through the positions in order of that
/// sum: after each `step`, `best[left]` is the mover's total with a limit of `step - left`.
fn first_players_total(coins: &[i64]) -> i64 {
    let count = coins.len();
    let mut sums = vec![0; count + 1];
    for left in 1..=count {
        sums[left] = sums[left - 1] + coins[count - left];
    }

    let mut best = vec![i64::MIN; count + 1];
    best[0] = 0;
    for step in 2..=count + 2 {
        for left in step - step / 2..=count.min(step - 1) {
            let take = step - left;
            best[left] = best[left].max(sums[left] - best[left - take]);
        }
    }
    best[count]
}

fn main() -> io::Result<()> {
    let file = fs::read_to_string("xoinc.in").ok();
    let mut text = file.clone().unwrap_or_default();
    if file.is_none() {
        io::stdin().read_to_string(&mut text)?;
    }
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().expect("a number"));
    let count = numbers.next().expect("a count") as usize;
    let total = first_players_total(&numbers.take(count).collect::<Vec<_>>());

    match file {
        Some(_) => fs::write("xoinc.out", total.to_string() + "\n")?,
        None => println!("{}", total),
    }
    Ok(())
}
