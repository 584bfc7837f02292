//! Sets with rules and subtasks, and `grade` on them.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A folder `class` of scripts, each of which runs the contestant with some habits.
///
/// The contestant is not among their own files, so they are marked with no sandbox.
fn class(pupils: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with_programs();
    std::fs::create_dir(sandbox.path("class")).unwrap();
    for (name, habits) in pupils {
        let script = format!("#!/bin/sh\nexec {:?} {habits}\n", sandbox.path("contestant"));
        sandbox.write(&format!("class/{name}"), script);
    }
    sandbox.shell("chmod +x class/*").quiet();
    sandbox
}

fn rows(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let outcome = sandbox.run(&format!("grade --json --no-sandbox {arguments}"));
    outcome.says(0, &[]);
    outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn scores(rows: &[Value]) -> Vec<f64> {
    rows.iter().map(|row| row["score"].as_f64().unwrap()).collect()
}

#[test]
fn a_set_keeps_its_limits_and_is_right_under_every_rule() {
    for (flags, mistake) in [
        ("--rules stone-game-2", "xoinc-rule"),
        ("--rules stone-game-3 --max-coins 120", "tie-as-win"),
        ("--rules coins-in-a-line-2 --values 1..50 --max-coins 99", "one-take-short"),
        ("--rules bricks-game --max-coins 90", "overflow"),
        ("--next-limit k+1 --max-coins 80", "short-array"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("testset set --seed 1 {flags}")).says(0, &[mistake, "greedy"]);
        let rules = Vec::from_iter(flags.split(' ').take(2)).join(" ");
        for case in 1..=sandbox.files_in("set") / 2 {
            sandbox.run(&format!("validate set/{case}.in {flags}")).says(0, &["valid"]);
            let answer = sandbox.run(&format!("set/{case}.in {rules} --engine cubic")).quiet();
            assert_eq!(sandbox.read(&format!("set/{case}.out")), answer);
        }
    }
}

#[test]
fn a_group_is_earned_whole_and_a_wrong_idea_earns_nothing() {
    let pupils = [
        ("ann", "right"),
        ("bo", "small-array"),
        ("cy", "greedy"),
        ("di", "right floods"),
        ("ed", "right spins"),
    ];
    let sandbox = class(&pupils);
    sandbox.write("class/=broken.rs", "fn main( {");
    for (set, format) in [("flat", "usaco"), ("package", "kattis")] {
        sandbox
            .run(&format!("testset {set} --seed 1 --subtasks 50,500,1500 --format {format}"))
            .says(0, &["group3: 34 points"]);
        let marks = rows(&sandbox, &format!("--dir {set} class --time-limit 1 --judge-memory 200"));
        assert_eq!(scores(&marks), [0.0, 100.0, 66.0, 0.0, 0.0, 0.0]);
        let verdicts = Value::from_iter(marks.iter().map(|row| row["verdict"].clone()));
        assert_eq!(verdicts, json!(["CE", "AC", "WA", "WA", "OLE", "TLE"]));
        assert_eq!(
            (&marks[2]["cause"], &marks[3]["cause"]),
            (&json!("fails-from-size"), &json!("greedy"))
        );
    }
    let sheet = sandbox
        .shell("cd class && xoinc grade --no-sandbox --dir ../flat --csv =broken.rs cy")
        .quiet();
    let expected = "\u{feff}file,score,group1,group2,group3,cause,student,id,same_as\n\
        '=broken.rs,0,CE,CE,CE,does not compile,'=broken,,\ncy,0,WA,WA,WA,greedy,cy,,\n";
    assert_eq!(sheet, expected);
    sandbox.write("notes.pdf", "%PDF");
    sandbox.run("grade --no-sandbox --dir flat --csv notes.pdf").says(2, &["notes.pdf,,"]);
}

#[test]
fn each_group_alone_defeats_every_mistake() {
    let pupils = crate::check::MISTAKES.map(|mistake| (mistake, mistake));
    let sandbox = class(&pupils);
    sandbox
        .run("testset set --seed 1 --subtasks 20,60 --points 30,70")
        .says(0, &["group2: 70 points"]);
    assert_eq!(scores(&rows(&sandbox, "--dir set class")), [0.0; 22]);
    sandbox.run("testset other --seed 1 --subtasks 60,20").refuses(&["must rise"]);
    sandbox.run("testset other --seed 1 --subtasks 20,60 --points 100").refuses(&["each of the 2"]);
}

#[test]
fn a_set_records_its_rules_and_flags_win() {
    let sandbox = class(&[("ann", "stone-game-2-rule"), ("bo", "right")]);
    sandbox.run("testset set --seed 1 --rules stone-game-2 --subtasks 30").says(0, &[]);
    assert_eq!(scores(&rows(&sandbox, "--dir set class/bo class/ann")), [0.0, 100.0]);
    let under_xoinc = sandbox.run("grade --no-sandbox --dir set --rules xoinc --csv class/bo");
    under_xoinc.says(0, &["class/bo,100,"]);
}

#[test]
fn with_no_groups_each_case_counts_alike_and_reports_can_be_handed_back() {
    let sandbox = class(&[("ann", "greedy")]);
    sandbox
        .shell(
            "mkdir set; echo 5 1 3 1 7 2 > set/1.in; for n in 2 3 4; do echo 1 $n > \
        set/$n.in; done",
        )
        .quiet();
    let table = sandbox.run("grade --no-sandbox --dir set class --reports back");
    table.says(0, &["class/ann 75 3 of 4 WA greedy", "The commonest causes greedy: 1 program"]);
    assert!(sandbox.read("back/ann.txt").contains("Likely mistake: greedy"));
    sandbox.run("back/ann.in").says(0, &[]);

    sandbox.shell("sed s/greedy/right/ class/ann > mended; cat mended > class/ann").quiet();
    sandbox.run("grade --no-sandbox --dir set class --reports back").says(0, &["class/ann 100"]);
    assert!(!sandbox.path("back/ann.in").exists(), "the old failing stack is still there");
}

#[test]
fn a_case_may_be_in_no_group_in_two_groups_or_a_link() {
    let sandbox = class(&[("ann", "small-array")]);
    sandbox.run("testset set --seed 1 --subtasks 20,60").says(0, &[]);
    sandbox.shell("mv set/3.in elsewhere && ln -s ../elsewhere set/3.in").quiet();
    let mut record: Value = serde_json::from_str(&sandbox.read("set/xoinc-set.json")).unwrap();
    record["groups"][1]["cases"].as_array_mut().unwrap().push("2.in".into());
    sandbox.write("set/xoinc-set.json", record.to_string());
    assert_eq!(scores(&rows(&sandbox, "--dir set class")), [100.0]);

    sandbox.run("generate --count 1100 -o set/99.in").quiet();
    let marks = sandbox.run("grade --no-sandbox --dir set --json class");
    assert_eq!(marks.json(0)["score"], 50);
    assert!(marks.err.contains("99.in is in no group, so it counts as a case of group2"));

    sandbox.shell("rm set/4.in").quiet();
    sandbox
        .run("grade --no-sandbox --dir set class")
        .refuses(&["4.in, a case of group1, is missing"]);
}

#[test]
fn a_package_with_no_record_has_the_groups_of_its_own_settings() {
    let sandbox = class(&[("ann", "small-array")]);
    sandbox
        .run("testset set --seed 1 --subtasks 20,1100 --points 30,70 --format kattis")
        .says(0, &[]);
    sandbox.shell("rm set/xoinc-set.json").quiet();
    assert_eq!(scores(&rows(&sandbox, "--dir set class")), [30.0]);
}
