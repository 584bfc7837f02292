//! The baseline: the usual quadratic solution, for positive coins that sum to under 2^31.

/// `dp[left][last]` is the mover's total after the opponent took `last` coins.
pub fn solve(coins: &[i64]) -> i64 {
    let count = coins.len();
    let width = count + 1;
    let mut dp = vec![0_i32; width * width];
    let mut sum = 0;
    for left in 1..=count {
        sum += coins[count - left] as i32;
        let (below, row) = dp.split_at_mut(left * width);
        let mut best = 0;
        for (last, cell) in (1..).zip(&mut row[1..=count - left + 1]) {
            for take in [2 * last - 1, 2 * last] {
                if take <= left {
                    best = best.max(sum - below[(left - take) * width + take]);
                }
            }
            *cell = best;
        }
    }
    dp[count * width + 1].into()
}

pub fn read(path: &str) -> Vec<i64> {
    let text = std::fs::read_to_string(path).unwrap();
    text.split_ascii_whitespace().skip(1).map(|coin| coin.parse().unwrap()).collect()
}

pub fn solve_file(path: &str) {
    println!("{}", solve(&read(path)));
}
