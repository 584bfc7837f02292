//! How long a learner waits for `check` after an edit, with this build and with another.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, path};

use tempfile::TempDir;

use crate::figures::{ratio, time};
use crate::jobs::XOINC;

const CORPUS: &str = include_str!("../../tests/corpus/programs.txt");

/// The speed-up that is wanted for the first line about a wrong program.
const FIRST_LINE_TARGET: f64 = 6.0;

/// A right program of the corpus, and a slip that makes its answers wrong.
struct Learner {
    file_name: &'static str,
    right_text: &'static str,
    wrong_text: &'static str,
    /// The speed-up that is wanted for the whole `check` of the right program.
    whole_target: f64,
}

const LEARNERS: [Learner; 3] = [
    Learner {
        file_name: "table.cpp",
        right_text: "2 * m",
        wrong_text: "2 * m - 1",
        whole_target: 1.5,
    },
    Learner {
        file_name: "rows.py",
        right_text: "2 * take",
        wrong_text: "2 * take - 1",
        whole_target: 2.0,
    },
    Learner {
        file_name: "Coins.java",
        right_text: "2 * lim",
        wrong_text: "2 * lim - 1",
        whole_target: 2.0,
    },
];

/// In seconds.
struct Waits {
    whole_if_right: f64,
    first_line_if_wrong: f64,
}

pub fn against(other: &str) {
    println!("| Program | Wait | The other build | This one | Speed-up | Target |");
    println!("|---|---|--:|--:|--:|--:|");
    for learner in &LEARNERS {
        let [theirs, ours] = [other, XOINC].map(|build| waits(build, learner));
        let row = |wait: &str, theirs: f64, ours: f64, target: f64| {
            let (name, speed_up) = (learner.file_name, ratio(theirs / ours));
            let (theirs, ours) = (time(theirs), time(ours));
            println!("| `{name}` | {wait} | {theirs} | {ours} | {speed_up} | {target} |");
        };
        let (first_line, whole) = ("Wrong: the first line", "Right: the whole check");
        row(first_line, theirs.first_line_if_wrong, ours.first_line_if_wrong, FIRST_LINE_TARGET);
        row(whole, theirs.whole_if_right, ours.whole_if_right, learner.whole_target);
    }
}

fn waits(build: &str, learner: &Learner) -> Waits {
    let folder = TempDir::new().unwrap();
    let check = |source: &str| {
        fs::write(folder.path().join(learner.file_name), source).unwrap();
        let mut command = Command::new(path::absolute(build).unwrap());
        command.args(["check", learner.file_name]).current_dir(&folder);
        command.env("XDG_CACHE_HOME", folder.path().join("cache")).env("TMPDIR", folder.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        command
    };
    let right = source_of(learner.file_name);
    let wrong = right.replacen(learner.right_text, learner.wrong_text, 1);

    // The first check fills the cache. It is given another text, so both later ones follow an edit.
    time_to_accept(check(&format!("\n{right}")).args(["--tests", "20"]));
    let whole_if_right = time_to_accept(&mut check(right));
    Waits { whole_if_right, first_line_if_wrong: time_to_first_line(&mut check(&wrong)) }
}

fn source_of(file_name: &str) -> &'static str {
    let mut programs = CORPUS.split("\n=== ").filter_map(|program| program.split_once('\n'));
    programs.find(|(name, _)| *name == file_name).expect("the corpus has this program").1
}

fn time_to_accept(check: &mut Command) -> f64 {
    let started = Instant::now();
    let output = check.output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    let is_accepted = output.status.success() && output.stdout.starts_with(b"AC");
    assert!(is_accepted, "{check:?} gave {output:?}");
    seconds
}

/// Ends the command once that line has come.
fn time_to_first_line(check: &mut Command) -> f64 {
    let started = Instant::now();
    let mut child = check.spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let seconds = started.elapsed().as_secs_f64();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(line.starts_with("WA"), "{check:?} began with {line:?}");
    seconds
}
