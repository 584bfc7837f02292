//! Calls a Rust solution as LeetCode does.

use std::io::Write;

/// Calls the method for each stack of the input. The results go to a file, so that the solution
/// may print what it likes.
pub fn drive<Answer: std::fmt::Display>(method: fn(Vec<i32>) -> Answer) {
    let path = std::env::var_os("OUTPUT_PATH").expect("the judge names the file");
    let mut output = std::fs::File::create(path).expect("the file can be written");
    let input = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    let mut numbers = input.split_whitespace().flat_map(str::parse::<i32>);
    while let Some(count) = numbers.next() {
        let coins = numbers.by_ref().take(count as usize).collect();
        writeln!(output, "{}", method(coins)).expect("the file can be written");
    }
}
