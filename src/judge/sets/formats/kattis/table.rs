//! A solution by a table of totals, for stacks of up to `MOST_COINS`.

use std::io;

const MOST_COINS: usize = 2000;
const FIRST_LIMIT: usize = 2;
const LIMIT_AFTER_ONE: usize = 2;
const LIMIT_PER_COIN: usize = 2;
const LIMIT_NEVER_FALLS: bool = false;
/// Trying every take in every cell is cubic. A running maximum is quadratic.
const TRIES_EVERY_TAKE: bool = false;
const HAS_SEVERAL_GAMES: bool = false;

fn next_limit(limit: usize, take: usize) -> usize {
    let next = LIMIT_PER_COIN.saturating_mul(take - 1) + LIMIT_AFTER_ONE;
    if LIMIT_NEVER_FALLS { next.max(limit) } else { next }
}

fn first_players_total(coins: &[i64]) -> i64 {
    assert!(coins.len() <= MOST_COINS, "too many coins");
    let highest_limit = next_limit(FIRST_LIMIT, MOST_COINS).max(FIRST_LIMIT);
    // `rows[left][limit]` is the mover's total. A limit past the end of a row reads its last cell.
    let mut rows = vec![vec![0]];
    let total = |row: &[i64], limit: usize| row[limit.min(row.len() - 1)];
    let mut sum = 0;
    for (left, coin) in (1..).zip(coins.iter().rev()) {
        sum += coin;
        let mut row = vec![i64::MIN; highest_limit.min(left) + 1];
        for limit in 1..row.len() {
            let worth = |take: usize| sum - total(&rows[left - take], next_limit(limit, take));
            row[limit] = match TRIES_EVERY_TAKE {
                true => (1..=limit).map(worth).fold(i64::MIN, i64::max),
                false => row[limit - 1].max(worth(limit)),
            };
        }
        rows.push(row);
    }
    total(&rows[coins.len()], FIRST_LIMIT)
}

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().expect("a number"));
    let games = if HAS_SEVERAL_GAMES { numbers.next().expect("a count of games") } else { 1 };
    for _ in 0..games {
        let count = numbers.next().expect("a count") as usize;
        println!("{}", first_players_total(&numbers.by_ref().take(count).collect::<Vec<_>>()));
    }
    Ok(())
}
