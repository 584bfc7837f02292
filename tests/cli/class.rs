//! `grade` on a class as it is downloaded.

use std::io::Write;

use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::programs::has;
use crate::sandbox::Sandbox;

const RIGHT: &str = "print(9)\n";
const WRONG: &str = "print(0)\n";

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The files in a folder `class` and in `class.zip`, beside a set that has only the sample.
fn download(files: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir set && echo 5 1 3 1 7 2 > set/1.in").quiet();
    for (name, contents) in files {
        let path = sandbox.path("class").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    sandbox.write("class.zip", zipped(files));
    sandbox
}

/// Checks each row, as its student and score, and that an archive gives the same as a folder.
fn assert_marks(files: &[(&str, &str)], flags: &str, expected: &[&str]) {
    let sandbox =
        download(&Vec::from_iter(files.iter().map(|(name, text)| (*name, text.as_bytes()))));
    for class in ["class", "class.zip"] {
        let outcome =
            sandbox.run(&format!("grade --dir set {class} --json --diagnosis-time 1ms {flags}"));
        let row = |line: &str| {
            let row: Value = serde_json::from_str(line).unwrap();
            assert!(row["file"].as_str().unwrap().starts_with(class));
            let late = if row["late"] == true { " late" } else { "" };
            format!("{} {}{late}", row["student"].as_str().unwrap(), row["score"])
        };
        assert_eq!(Vec::from_iter(outcome.out.lines().map(row)), expected, "{outcome:?}");
        let is_any_unmarked = expected.iter().any(|row| row.contains("null"));
        assert_eq!(outcome.code, Some(if is_any_unmarked { 2 } else { 0 }));
    }
}

#[test]
fn canvas_gives_a_row_for_each_student_and_the_later_file_counts() {
    if !has(&["python3"]) {
        return;
    }
    let files = [
        ("ann_11_900_sol.py", WRONG),
        ("ann_LATE_11_1000_sol-1.py", RIGHT),
        ("ann_11_901_notes.pdf", "%PDF"),
        ("bo_12_500_main.py", "from lib import answer\nprint(answer)\n"),
        ("bo_12_501_lib.py", "answer = 9\n"),
        ("cy_13_text.html", "<p>I was ill.</p>"),
        ("di_14_600_xoinc.py.txt", RIGHT),
        ("di_15_601_xoinc.py", WRONG),
        ("__MACOSX/._ann_11_900_sol.py", ""),
        ("Thumbs.db", ""),
    ];
    assert_marks(&files, "", &["ann 100 late", "bo 100", "cy null", "di (14) 100", "di (15) 0"]);
}

#[test]
fn folders_are_students_and_their_helpers_are_not_run() {
    if !has(&["python3"]) {
        return;
    }
    let repositories = [
        ("week-3-ann/README.md", ""),
        ("week-3-ann/gen.py", WRONG),
        ("week-3-ann/src/answer.py", RIGHT),
        ("week-3-ann/tests/cases.py", WRONG),
        ("week-3-bo-lee/README.md", ""),
        ("week-3-bo-lee/gen.py", WRONG),
    ];
    assert_marks(&repositories, "", &["ann 100", "bo-lee null"]);
    let contest = [
        ("source/ann/apple/apple.py", WRONG),
        ("source/ann/xoinc/xoinc.py", RIGHT),
        ("source/bo/apple.py", WRONG),
        ("source/cy/XOINC.py", WRONG),
    ];
    assert_marks(&contest, "", &["ann 100", "bo null", "cy 0"]);
    assert_marks(&[("Ann Lee_71_assignsubmission_file/a.py", RIGHT)], "", &["Ann Lee 100"]);
    let google = [("xoinc.py - Ann Lee", RIGHT), ("coins - Bo Wu.py", WRONG)];
    assert_marks(&google, "", &["Bo Wu 0", "Ann Lee 100"]);
}

#[test]
fn two_candidates_are_not_guessed_between() {
    if !has(&["python3"]) {
        return;
    }
    let files = [("ann/first.py", WRONG), ("ann/second.py", RIGHT), ("bo/mine.py", RIGHT)];
    assert_marks(&files, "", &["ann null", "bo 100"]);
    assert_marks(&files, "--pick 'sec*'", &["ann 100", "bo 100"]);
}

#[test]
fn a_students_own_archive_is_opened_and_feedback_has_their_name() {
    if !has(&["python3"]) {
        return;
    }
    let own = zipped(&[("work/xoinc.py", WRONG.as_bytes())]);
    let escaping = zipped(&[("../xoinc.py", RIGHT.as_bytes())]);
    let sandbox = download(&[("ann_1_2_work.zip", &own), ("bo_3_4_work.zip", &escaping)]);
    let marks = sandbox.run("grade --dir set class.zip --csv --reports back --diagnosis-time 1ms");
    marks.says(
        2,
        &["cause,student", "class.zip/ann_1_2_work.zip/work/xoinc.py,0,", "bo_3_4_work.zip,,"],
    );
    assert!(marks.err.contains("leaves its folder"), "{marks:?}");
    assert!(sandbox.read("back/ann-xoinc.py.txt").contains("0 of 100"));
    assert_eq!(sandbox.files_in("tmp"), 0);
}

#[test]
fn a_bad_archive_is_refused_by_name() {
    let deep = "a/".repeat(40) + "x.py";
    let many = Vec::from_iter((0..20_001).map(|number| number.to_string()));
    let many = Vec::from_iter(many.iter().map(|name| (name.as_str(), &b""[..])));
    let sandbox = download(&[]);
    for (contents, cause) in [
        (zipped(&[("../x.py", b"")]), "has a path that leaves its folder"),
        (zipped(&[("/x.py", b"")]), "has a path that leaves its folder"),
        (zipped(&[(&deep, b"")]), "is too deep"),
        (zipped(&many), "is too large"),
        (b"PK".to_vec(), "cannot be unpacked"),
    ] {
        sandbox.write("class.zip", contents);
        sandbox.run("grade --dir set class.zip").refuses(&[&format!("class.zip {cause}")]);
    }
}
