//! Stacks, their known answers, and the best of several checked runs.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use crate::process::{self, Cost};

pub const XOINC: &str = env!("CARGO_BIN_EXE_xoinc");

pub const SHAPES: [&str; 9] =
    ["uniform", "equal", "rising", "falling", "spiky", "jackpot", "signed", "drifting", "decaying"];

/// Each job is repeated for this long, and at least `FEWEST_RUNS` times unless it is slow.
const SECONDS_PER_JOB: f64 = 0.5;
const FEWEST_RUNS: usize = 5;
const SLOW_SECONDS: f64 = 12.0;

#[derive(Clone, Copy)]
pub struct Stack {
    pub shape: &'static str,
    pub count: usize,
}

pub fn uniform(count: usize) -> Stack {
    Stack { shape: "uniform", count }
}

pub fn scratch_file(name: &str) -> String {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).display().to_string()
}

impl Stack {
    pub fn file(self) -> String {
        let (path, count) = (scratch_file("stack.in"), self.count.to_string());
        process::run(&[XOINC, "generate", "--shape", self.shape, "--count", &count, "-o", &path]);
        path
    }

    pub fn known_answer(self, rules: &str) -> Option<i64> {
        let key = format!("{}\t{}\t{rules}\t", self.shape, self.count);
        include_str!("answers.tsv").lines().find_map(|row| row.strip_prefix(&key)?.parse().ok())
    }

    /// `xoinc` as a whole process, with `flags` that do not change the answer.
    pub fn solved(self, rules: &str, flags: &str) -> Cost {
        let file = self.file();
        let flags = rules.split_whitespace().chain(flags.split_whitespace());
        let command: Vec<&str> = [XOINC, &file].into_iter().chain(flags).collect();
        let answer = self.known_answer(rules).unwrap();
        best_process(&command, |output| output.starts_with(&format!("{answer}\n")))
    }

    pub fn solved_by_textbook(self) -> Cost {
        let answer = format!("{}\n", self.known_answer("").unwrap());
        let command = [&process::this_program(), process::TEXTBOOK, &self.file()];
        best_process(&command, |output| output == answer)
    }
}

pub fn best_process(command: &[&str], is_right: impl Fn(&str) -> bool) -> Cost {
    best(|| {
        let (cost, output) = process::run(command);
        assert!(is_right(&output), "wrong answer from {command:?}");
        cost
    })
}

pub fn best_call(answer: i64, solve: impl Fn() -> i64) -> f64 {
    let timed = || {
        let started = Instant::now();
        assert_eq!(black_box(&solve)(), answer);
        Cost { seconds: started.elapsed().as_secs_f64(), bytes: 0.0 }
    };
    best(timed).seconds
}

/// The least time, since noise only ever adds to it, and the greatest memory.
fn best(run: impl Fn() -> Cost) -> Cost {
    let (started, mut runs, mut best) = (Instant::now(), 1, run());
    let time_for = |runs| if runs < FEWEST_RUNS { SLOW_SECONDS } else { SECONDS_PER_JOB };
    while started.elapsed().as_secs_f64() < time_for(runs) {
        let Cost { seconds, bytes } = run();
        best = Cost { seconds: best.seconds.min(seconds), bytes: best.bytes.max(bytes) };
        runs += 1;
    }
    best
}

/// Three digits, with a unit.
pub fn time(seconds: f64) -> String {
    let (scale, unit) = match seconds {
        ..1e-3 => (1e6, "µs"),
        1e-3..1.0 => (1e3, "ms"),
        _ => (1.0, "s"),
    };
    format!("{} {unit}", digits(seconds * scale))
}

pub fn digits(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 100.0) + usize::from(number < 10.0))
}

pub fn memory(bytes: f64) -> String {
    format!("{} MB", digits(bytes / 1e6))
}
