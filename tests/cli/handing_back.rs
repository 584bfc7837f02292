//! The reports and the sheets that `grade` gives a coach.

use serde_json::{Value, json};

use crate::class::{RIGHT, WRONG, download};
use crate::programs::has;

const GRADE: &str = "grade --dir set class --diagnosis-time 1ms";

#[test]
fn reports_replace_only_themselves_and_leave_nothing_stale() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = download(&[("ann/a.py", WRONG.as_bytes())]);
    sandbox.write("class/bo.py.txt", WRONG);
    let grade = format!("{GRADE} --csv --reports class/back");
    sandbox.run(&grade).says(0, &["a.py,0,", "bo.py.txt,0,"]);
    sandbox.shell("mv class/ann/a.py class/ann/b.py").quiet();
    sandbox.run(&grade).says(0, &["b.py,0,"]);
    assert_eq!(sandbox.run(&format!("{GRADE} --csv")).out.lines().count(), 3);
    let names = "ann-b.py.in ann-b.py.txt bo.py.txt.in bo.py.txt.txt\n";
    assert_eq!(sandbox.shell("cd class/back; echo *").quiet(), names);

    sandbox.shell("echo Well tried. >> class/back/ann-b.py.txt").quiet();
    sandbox.run(&grade).refuses(&["ann-b.py.txt has been edited"]);
    assert!(sandbox.read("class/back/ann-b.py.txt").ends_with("Well tried.\n"));

    sandbox.write("class/bo.py", WRONG);
    let outcome = sandbox.run(&format!("{GRADE} --reports class"));
    assert!(outcome.err.contains("bo.py.txt has been edited, or is not a report"), "{outcome:?}");
    assert_eq!(sandbox.read("class/bo.py.txt"), WRONG);
}

#[test]
fn rows_have_ids_twins_and_failures_beyond_the_set() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = download(&[
        ("ann_11_90_a.py", RIGHT.as_bytes()),
        ("bo;=4_12_91_b.py", b"# Mine.\nprint( 9 )\n"),
        ("cy_13_text.html", b""),
    ]);
    let lines = sandbox.run(&format!("{GRADE} --json")).out;
    let ann: Value = serde_json::from_str(lines.lines().next().unwrap()).unwrap();
    let found = ["id", "score", "same_as", "wrong_beyond_set"].map(|key| ann[key].clone());
    assert_eq!(Value::from_iter(found), json!(["11", 100, ["bo;=4"], [1, 1, 1, 1, 1]]));

    let sheet = sandbox.run(&format!("{GRADE} --csv"));
    assert!(sheet.out.starts_with("\u{feff}file,score,"));
    sheet.says(2, &["wrong beyond the set, on 1 1 1 1 1\",\"bo;'=4\",12,ann"]);
    let canvas = "Student,ID,Section,A Coin Game\nPoints Possible,,,100\nann,11,,100\n\
                  \"bo;'=4\",12,,100\n";
    assert_eq!(sandbox.run(&format!("{GRADE} --gradebook canvas")).out, canvas);
    sandbox.run(&format!("{GRADE} --gradebook moodle")).refuses(&["has no id"]);

    let moodle = download(&[("Ann Lee_77_assignsubmission_file/a.py", WRONG.as_bytes())]);
    let start = "Identifier,Full name,Grade,Last modified (grade) Participant 77,Ann Lee,0,20";
    moodle.run(&format!("{GRADE} --gradebook moodle")).says(0, &[start]);
}
