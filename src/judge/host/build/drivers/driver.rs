//! Calls a Rust solution as LeetCode does.

use std::io::Write;

/// Calls the method for each stack of the input. The results go to a file, so that the solution
/// may print what it likes.
pub fn drive<Coin: std::str::FromStr, Answer: std::fmt::Display>(method: fn(Vec<Coin>) -> Answer) {
    let path = std::env::var_os("OUTPUT_PATH").expect("the judge names the file");
    let mut output = std::fs::File::create(path).expect("the file can be written");
    let input = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    let mut words = input.split_whitespace();
    if std::env::var_os("XOINC_COUNTS_GAMES").is_some() {
        words.next();
    }
    while let Some(count) = words.next().and_then(|word| word.parse().ok()) {
        let coins = words.by_ref().take(count).flat_map(str::parse).collect();
        writeln!(output, "{}", method(coins)).expect("the file can be written");
    }
}
