//! Benchmarks that check their answers.
//!
//! `cargo bench` prints ratios against the textbook solution. `cargo bench -- scaling`
//! prints time and memory for each shape and size, and redraws `docs/scaling.svg`.
//! `cargo bench -- against PATH` compares this build with the `xoinc` at PATH, and
//! `cargo bench -- check PATH` compares how long a learner waits for the `check` of each.

mod check;
mod figures;
mod jobs;
mod plot;
mod process;
mod ratios;
mod rounds;
mod scaling;
mod textbook;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.first().map(String::as_str) {
        // This program also plays two parts that need a process of their own.
        Some(process::STOPWATCH) => process::serve_as_stopwatch(&arguments[1..]),
        Some(process::TEXTBOOK) => textbook::solve_file(&arguments[1]),
        Some("scaling") => scaling::report(),
        Some("against") if arguments.len() > 2 => ratios::against(&arguments[1]),
        Some("check") if arguments.len() > 2 => check::against(&arguments[1]),
        Some("--bench") => ratios::report(),
        _ => eprintln!("usage: cargo bench [-- scaling | -- against PATH | -- check PATH]"),
    }
}
