//! Sets for other judges, and what is handed out with them.

use serde_json::{Value, json};

use crate::programs::has;
use crate::sandbox::{Sandbox, assert_contains};

const SUBTASKS: &str = "--subtasks 20,1100 --points 30,70";

/// A right program for Xoinc, which gives up on a stack of more than `most_coins`.
pub fn python_up_to(most_coins: usize) -> String {
    let model = include_str!("../../src/judge/sets/handout/one_array/solution.py");
    let (before, after) = model.split_once("    sums = ").unwrap();
    format!("{before}    assert n <= {most_coins}\n    sums = {after}")
}

#[test]
fn each_format_is_read_back_with_its_groups_from_a_folder_or_an_archive() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with_programs();
    sandbox.write("ann.py", python_up_to(20));
    for format in ["dmoj", "hydro", "luogu", "domjudge"] {
        for set in [format.to_owned(), format!("{format}.zip")] {
            sandbox
                .run(&format!("testset {set} --seed 1 --format {format} {SUBTASKS}"))
                .says(0, &[]);
            let marks =
                format!("grade --dir {set} ann.py --json --no-sandbox --diagnosis-time 1ms");
            assert_eq!(sandbox.run(&marks).json(0)["score"], 30, "{set}");
        }
    }
    sandbox.run("check --dir luogu.zip -- ./contestant right").says(0, &["AC"]);
    sandbox.run("testset luogu.zip").refuses(&["luogu.zip already exists"]);

    assert!(
        sandbox
            .read("dmoj/init.yml")
            .starts_with("test_cases:\n- points: 30\n  batched:\n  - {in: 1.in,")
    );
    assert!(
        sandbox
            .read("hydro/config.yaml")
            .contains("time: 1s\nmemory: 32m\ntime_limit_rate:\n  java: 4\n")
    );
    assert!(
        sandbox
            .read("luogu/config.yml")
            .contains("\n2.in:\n  timeLimit: 1000\n  memoryLimit: 131072\n  score: 30\n")
    );
    assert_eq!(sandbox.shell("ls luogu | grep -vE '^[0-9]+\\.(in|out)$'").quiet(), "config.yml\n");
    assert_contains(&sandbox.read("hydro/config.yaml"), &["py.py3: 8", "score: 30 type: min"]);
    assert!(sandbox.read("domjudge/problem.yaml").contains("memory: 512\n"));
    assert!(sandbox.read("domjudge/domjudge-problem.ini").contains("timelimit = 1\n"));
}

#[test]
fn each_model_of_a_handout_gets_full_marks() {
    if !has(&["g++", "javac", "python3"]) {
        return;
    }
    for flags in [
        SUBTASKS,
        "--next-limit 3k --first-limit 1 --max-coins 60",
        "--next-limit 2k-1 --max-coins 60",
        "--rules stone-game-2 --max-coins 40",
        "--rules bricks-game --max-coins 300",
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .run(&format!("testset set --seed 1 --handout sheet {flags}"))
            .says(0, &["Wrote the statement"]);
        let marks = sandbox.run("grade --dir set sheet --json");
        let score = |line: &str| serde_json::from_str::<Value>(line).unwrap()["score"].clone();
        assert_eq!(
            Value::from_iter(marks.out.lines().map(score)),
            json!([100, 100, 100]),
            "{marks:?}"
        );
    }
}

#[test]
fn each_solution_of_a_package_earns_the_score_that_it_stands_for() {
    if !has(&["g++"]) {
        return;
    }
    for rules in ["xoinc", "bricks-game"] {
        let sandbox = Sandbox::new();
        let flags = format!("--format domjudge --rules {rules} {SUBTASKS}");
        sandbox.run(&format!("testset set --seed 1 {flags}")).says(0, &["Wrote"]);
        for (file, score) in [("accepted/solution", 100), ("partially_accepted/up_to_20", 30)] {
            let flags = "--json --no-sandbox --diagnosis-time 1ms";
            let marks = sandbox.run(&format!("grade --dir set set/submissions/{file}.cpp {flags}"));
            assert_eq!(marks.json(0)["score"], score, "{rules}: {file}");
        }
        assert_eq!(sandbox.shell("find set -name '*.rs'").quiet(), "");
    }
}

#[test]
fn a_packages_validator_takes_its_cases_and_refuses_each_departure() {
    const VALID: Option<i32> = Some(42);
    const INVALID: Option<i32> = Some(43);
    if !has(&["g++"]) {
        return;
    }
    let xoinc = [
        "4\n1\n1\n1\n1\n",
        "5\n1\n1\n1\n1\n0\n",
        "5\n1\n1\n1\n1\n100001\n",
        "5\n1\n1\n1\n1\n01\n",
        "5\n1\n1\n1\n1\n1",
        "5\n1\n1\n1\n1\n1\n\n",
        "5\n1 1 1 1 1\n",
    ];
    let bricks = ["0\n", "2\n1\n7\n", "1\n2\n7\n7\n", "1\n2\n7 7 \n"];
    for (rules, bad_inputs) in [("xoinc", &xoinc[..]), ("bricks-game", &bricks)] {
        let sandbox = Sandbox::new();
        let flags = format!("--format kattis --rules {rules} {SUBTASKS}");
        sandbox.run(&format!("testset set --seed 1 {flags}")).says(0, &["Wrote"]);
        sandbox.shell("g++ -o validator set/input_validators/validator.cpp").quiet();
        let validate = |words: &str| sandbox.shell(&format!("./validator {words}")).code;

        let cases = sandbox.shell("find set/data -name '*.in' | sort").quiet();
        for case in cases.lines() {
            assert_eq!(validate(&format!("< {case}")), VALID, "{case}");
        }
        let largest = cases.lines().last().unwrap();
        assert_eq!(validate(&format!("20 < {largest}")), INVALID, "{largest}");
        for input in bad_inputs {
            sandbox.write("bad.in", input);
            assert_eq!(validate("< bad.in"), INVALID, "{input:?}");
        }
    }
}

#[test]
fn a_statement_has_the_rules_the_sample_and_the_subtasks() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("testset set --seed 1 --format kattis --handout sheet {SUBTASKS}"))
        .says(0, &[]);
    let problem = ["twice as many as the other just took", "from 5 to 1,100"];
    for name in ["sheet/statement.md", "sheet/statement.html"] {
        assert_contains(&sandbox.read(name), &problem);
        assert_contains(&sandbox.read(name), &["1 s and 128 MB", "5 1 3 1 7 2"]);
    }
    assert!(sandbox.read("sheet/statement.md").contains("| 2 | 70 | 1,100 |"));
    let latex = sandbox.read("set/problem_statement/problem.en.tex");
    assert_contains(&latex, &problem);
    assert_contains(&latex, &[r"\problemname{A Coin Game}", r"2 & 70 & 1,100 \\"]);
}
