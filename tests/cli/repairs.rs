//! The faulty line, and the edit that proves it.

use std::time::Instant;

use serde_json::json;

use crate::corpus::{altered, program};
use crate::programs::has;
use crate::sandbox::Sandbox;

const ONE_LINE_FAULTS: &str = include_str!("../corpus/repairs.tsv");

fn with_file(name: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, source);
    sandbox
}

#[test]
fn the_line_comes_first_and_the_change_on_request() {
    if !has(&["g++"]) {
        return;
    }
    let faulty = altered("backward.cpp", "k <= 2 * j", "k < 2 * j");
    let sandbox = with_file("a.cpp", &faulty);
    let check = |flags: &str| sandbox.run(&format!("check a.cpp {flags}"));
    let plain = check("");
    plain.says(1, &["The fault is probably on line 11.", "Run again with --repair"]);
    assert!(!plain.out.contains("k <= 2 * j"));
    check("--repair")
        .says(1, &["- for (int k = 2 * j - 1; k < 2 * j", "+ for (int k = 2 * j - 1; k <= 2 * j"]);
    assert_eq!(check("--no-repair --json").json(1)["repairs"], json!([]));
    assert_eq!(sandbox.read("a.cpp"), faulty);

    sandbox.run("testset set --seed 1 --subtasks 30").says(0, &[]);
    sandbox.run("grade --dir set a.cpp --repairs --reports back").says(0, &[]);
    assert!(sandbox.read("back/a.cpp.txt").contains("probably on line 11"));
}

#[test]
fn an_edit_that_only_hides_the_fault_on_small_stacks_is_not_shown() {
    if !has(&["g++"]) {
        return;
    }
    // With `<=` it would be right, but only for as long as `short` holds the sums.
    let faulty =
        altered("backward.cpp", "k <= 2 * j", "k < 2 * j").replace("int suffix", "short suffix");
    let report = with_file("a.cpp", &faulty).run("check a.cpp --json").json(1);
    assert_eq!((&report["diagnosis_complete"], &report["repairs"]), (&json!(true), &json!([])));
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = with_file("a.py", &altered("recursive.py", "2 * last + 1", "2 * last"));
    let report = sandbox.run("check a.py --json --diagnosis-time 1ms").json(1);
    assert_eq!((&report["diagnosis_complete"], &report["repairs"]), (&json!(false), &json!([])));
    sandbox.run("check a.py --diagnosis-time 1ms").says(1, &["--diagnosis-time"]);
}

/// Prints the figures of docs/benchmarks.md. `ONLY=.py` picks some of the programs.
#[test]
#[ignore = "takes minutes, and needs every compiler; .ci/run full runs it"]
fn most_one_line_faults_are_found_and_every_repair_is_right() {
    let only = std::env::var("ONLY").unwrap_or_default();
    let rows = ONE_LINE_FAULTS.lines().filter(|row| !row.starts_with('#')).skip(1);
    let (mut found, mut seconds) = (0, Vec::new());
    for row in rows.filter(|row| row.contains(&only)) {
        let [half, name, right, faulty] = Vec::from_iter(row.split('\t')).try_into().unwrap();
        let line = program(name).split(right).next().unwrap().split('\n').count();
        let source = altered(name, right, faulty);
        let (sandbox, started) = (with_file(name, &source), Instant::now());
        let report = sandbox.run(&format!("check {name} --json")).json(1);
        seconds.push(started.elapsed().as_secs_f64());
        let best = &report["repairs"][0];
        // A missing statement may be put at the end of the line before its own.
        let is_on_line = best["line"] == line || (faulty.is_empty() && best["line"] == line - 1);
        found += usize::from(is_on_line);
        println!(
            "{half} {name}:{line} `{faulty}` {:.1} s, {is_on_line}: {}",
            seconds.last().unwrap(),
            best["after"]
        );
        if let Some(after) = best["after"].as_str() {
            let mut lines = Vec::from_iter(source.lines());
            lines[best["line"].as_u64().unwrap() as usize - 1] = after;
            sandbox.write(name, lines.join("\n"));
            sandbox.run(&format!("check {name} --seed 2 --tests 60")).says(0, &[]);
        }
    }
    seconds.sort_by(f64::total_cmp);
    println!(
        "{found} of {} found, in a median of {:.1} s",
        seconds.len(),
        seconds[seconds.len() / 2]
    );
    assert!(5 * found >= 4 * seconds.len());
}
