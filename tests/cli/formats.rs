//! Sets for other judges, and what is handed out with them.

use serde_json::{Value, json};

use crate::programs::has;
use crate::sandbox::Sandbox;

const SUBTASKS: &str = "--subtasks 20,1100 --points 30,70";

#[test]
fn each_format_is_read_back_with_its_groups_from_a_folder_or_an_archive() {
    let sandbox = Sandbox::with_programs();
    sandbox.write("ann", format!("#!/bin/sh\nexec {:?} small-array\n", sandbox.path("contestant")));
    sandbox.shell("chmod +x ann").quiet();
    for format in ["dmoj", "hydro", "luogu", "domjudge"] {
        for set in [format.to_owned(), format!("{format}.zip")] {
            sandbox.run(&format!("testset {set} --format {format} {SUBTASKS}")).says(0, &[]);
            let marks = format!("grade --dir {set} ann --json --no-sandbox --diagnosis-time 1ms");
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
            .contains("time: 1s\nmemory: 20m\nsubtasks:\n  - score: 30\n    type: min")
    );
    assert!(
        sandbox
            .read("luogu/config.yml")
            .contains("\n2.in:\n  timeLimit: 1000\n  memoryLimit: 20480\n  score: 30\n")
    );
    assert_eq!(sandbox.shell("ls luogu | grep -vE '^[0-9]+\\.(in|out)$'").quiet(), "config.yml\n");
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
            .run(&format!("testset set --handout sheet {flags}"))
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
fn a_statement_has_the_rules_the_sample_and_the_subtasks() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("testset --handout sheet {SUBTASKS}")).says(0, &[]);
    let phrases =
        ["twice as many as the other just took", "from 5 to 1,100", "1 s and 20 MB", "5 1 3 1 7 2"];
    for name in ["sheet/statement.md", "sheet/statement.html"] {
        crate::sandbox::assert_contains(&sandbox.read(name), &phrases);
    }
    assert!(sandbox.read("sheet/statement.md").contains("| 2 | 70 | 1,100 |"));
}
