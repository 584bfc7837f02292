//! `check` on right and wrong answers.

use serde_json::{Value, json};

use crate::sandbox::{SAMPLE, Sandbox};

pub const MISTAKES: [&str; 22] = [
    "upside-down",
    "stone-game-2-rule",
    "missing-odd-takes",
    "missing-even-takes",
    "no-prefix-max",
    "limit-2k-minus-1",
    "limit-2k-plus-1",
    "limit-not-doubled",
    "limit-doubles-itself",
    "fixed-limit-2",
    "own-last-take",
    "opening-only-1",
    "opening-up-to-4",
    "last-coin-untakeable",
    "take-all-too-early",
    "greedy",
    "cooperative-opponent",
    "memo-by-position",
    "margin-floored-at-0",
    "unclamped-triangle",
    "unclamped-square",
    "prints-margin",
];

/// Mistakes that give the same answer on every stack within the judge's limits.
const TWINS: [[&str; 2]; 2] =
    [["fixed-limit-2", "memo-by-position"], ["last-coin-untakeable", "take-all-too-early"]];

fn wrong_answer(kind: &str) -> Value {
    let sandbox = Sandbox::with_programs();
    let report = sandbox.run(&format!("check --json --save failing.in -- ./contestant {kind}"));
    let report = report.json(1);
    assert_eq!(report["verdict"], "WA", "{kind}");
    assert_ne!(report["got"], report["expected"], "{kind}");
    sandbox.run("validate failing.in").says(0, &["valid"]);
    assert_eq!(sandbox.run("failing.in --engine quadratic").json(0), report["expected"]);
    report
}

fn size(report: &Value) -> usize {
    report["coins"].as_array().unwrap().len()
}

#[test]
fn each_catalogued_mistake_is_caught_shrunk_and_named() {
    for mistake in MISTAKES {
        let report = wrong_answer(mistake);
        assert!(size(&report) <= 8, "{report}");
        let twins = TWINS.into_iter().find(|twins| twins.contains(&mistake));
        let names = match mistake {
            // Only takes of 1 are ever made, as also when the usual loop stops too soon.
            "missing-even-takes" => json!([mistake, "limit-2k-minus-1", "limit-not-doubled"]),
            _ => twins.map_or(json!([mistake]), |twins| json!(twins)),
        };
        assert_eq!(report["likely_mistakes"], names);
    }
}

#[test]
fn a_cap_on_takes_is_named() {
    assert_eq!(wrong_answer("cap-32")["likely_mistakes"], json!(["capped-take"]));
}

#[test]
fn rounding_is_named() {
    assert_eq!(wrong_answer("single-precision")["likely_mistakes"], json!(["lost-precision"]));
}

#[test]
fn other_bugs_are_caught_and_not_guessed_at() {
    for (kind, coins) in [("off-by-one", 5), ("stops-at-half", 5), ("small-array", 1_003)] {
        let report = wrong_answer(kind);
        assert_eq!((size(&report), &report["likely_mistakes"]), (coins, &json!([])), "{kind}");
    }
    let report = Sandbox::with_programs().run("check -- ./contestant off-by-one");
    report.says(1, &["coins 1 1 1 1 1 expected 3 got 4", "match none"]);
}

#[test]
fn the_example_solution_passes() {
    let sandbox = Sandbox::with_programs();
    let report = sandbox.run("check --json -- ./judge").json(0);
    assert_eq!((&report["verdict"], &report["tests"]), (&json!("AC"), &json!(600)));
    assert_eq!((&report["coins"], &report["likely_mistakes"]), (&Value::Null, &json!([])));
    sandbox.run("check --tests 20 --io stdio -- ./judge").says(0, &["AC", "20 tests"]);
    assert_eq!(sandbox.files_in("tmp"), 0);
}

#[test]
fn both_kinds_of_io_are_served_named_and_enforced() {
    let sandbox = Sandbox::with_programs();
    let check = |flags: &str, habits: &str| {
        sandbox
            .run(&format!("check --tests 5 --max-coins 9 {flags} -- ./contestant right {habits}"))
    };
    check("", "").says(0, &["read standard input and wrote standard output"]);
    check("", "reads-file writes-file").says(0, &["read xoinc.in and wrote xoinc.out"]);
    check("", "reads-file").says(0, &["read xoinc.in and wrote standard output", "one kind"]);
    check("--io file", "reads-file writes-file").says(0, &["AC"]);
    check("--io file", "").says(1, &["WA", "Hint: wrong-io", "xoinc.in"]);
    check("--io stdio", "reads-file writes-file")
        .says(1, &["RE", "Hint: wrong-io", "standard input"]);
    check("", "chats").says(1, &["WA", "Print it alone"]);
}

#[test]
fn other_rules_have_their_own_answers_and_limits() {
    let sandbox = Sandbox::with_programs();
    let check = |flags: &str| sandbox.run(&format!("check --json --tests 60 {flags}"));
    check("--rules stone-game-2 -- ./contestant stone-game-2-rule").json(0);
    check("--rules stone-game-3 --max-coins 300 -- ./contestant stone-game-3").json(0);
    check("--next-limit 2k+1 --max-coins 40 -- ./contestant limit-2k-plus-1").json(0);
    let report = check("--rules stone-game-3 --values -9..-2 -- ./contestant right").json(1);
    let in_range = |coin: &Value| (-9..=-2).contains(&coin.as_i64().unwrap());
    assert!(report["coins"].as_array().unwrap().iter().all(in_range), "{report}");
    assert_eq!(report["likely_mistakes"], json!([]));
    check("--rules stone-game-2 --max-coins 900000 -- ./judge").refuses(&["lower --max-coins"]);
    check("--values 9..1 -- ./judge").refuses(&["such as 1..100"]);
}

#[test]
fn a_folder_is_run_and_its_own_answers_are_checked() {
    let sandbox = Sandbox::with_programs();
    sandbox.run("check --dir tmp -- ./judge").refuses(&["no .in files"]);
    std::fs::create_dir(sandbox.path("cases")).unwrap();
    for (name, answer) in [("a.out", "9\r\n"), ("b.ans", "10\n")] {
        sandbox.write(&format!("cases/{}.in", &name[..1]), SAMPLE);
        sandbox.write(&format!("cases/{name}"), answer);
    }
    let report = sandbox.run("check --json --dir cases -- ./judge").json(0);
    assert_eq!(report["tests"], 2);
    assert_eq!(report["wrong_answer_files"], json!(["cases/b.ans"]));
    sandbox.run("check --dir cases -- ./contestant greedy").says(1, &["WA on cases/a.in"]);
}

#[test]
fn no_mistake_survives_a_test_set() {
    let sandbox = Sandbox::with_programs();
    sandbox.run("testset cases --seed 1").says(0, &MISTAKES);
    // The sample alone defeats several.
    std::fs::remove_file(sandbox.path("cases/1.in")).unwrap();
    let cases = (2..=sandbox.files_in("cases") / 2)
        .map(|case| ["in", "out"].map(|end| format!("cases/{case}.{end}")));
    let cases: Vec<_> = cases.collect();
    let others = ["cap-32", "cap-128", "cap-512", "single-precision", "small-array"];
    for kind in MISTAKES.into_iter().chain(others) {
        let fails = |[input, answer]: &[String; 2]| {
            let input = std::fs::File::open(sandbox.path(input)).unwrap();
            let output = sandbox.program("./contestant").arg(kind).stdin(input).output().unwrap();
            assert!(output.status.success());
            output.stdout != sandbox.read(answer).as_bytes()
        };
        assert!(cases.iter().any(fails), "{kind}");
    }
    let report = sandbox.run("check --json --dir cases -- ./contestant right").json(0);
    assert_eq!(report["wrong_answer_files"], json!([]));
}
