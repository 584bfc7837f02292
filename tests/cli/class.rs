//! `grade` on a class as it is downloaded.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::programs::has;
use crate::sandbox::Sandbox;

pub const RIGHT: &str = "print(9)\n";
pub const WRONG: &str = "print(0)\n";

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The files in a folder `class` and in `class.zip`, beside a set that has only the sample.
pub fn download(files: &[(&str, &[u8])]) -> Sandbox {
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
        &["cause,student,id", "class.zip/ann_1_2_work.zip/work/xoinc.py,0,", "bo_3_4_work.zip,,"],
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

#[test]
fn the_latest_program_counts_whatever_its_name() {
    if !has(&["python3"]) {
        return;
    }
    let canvas = [
        ("ann_11_99011_xoinc.py", WRONG),
        ("ann_11_99600_test.py", RIGHT),
        ("bo_12_10_xoinc.py", WRONG),
        ("bo_12_20_test.py", WRONG),
        ("cy_13_30_a.py", WRONG),
        ("cy_13_40_b.rar", ""),
        ("di.py", WRONG),
    ];
    assert_marks(&canvas, "", &["ann 100", "bo 0", "cy null", "di 0"]);
    let autolab = [("a@b.edu_9_handin.py", WRONG), ("a@b.edu_10_handin.py", RIGHT)];
    assert_marks(&autolab, "", &["a@b.edu 100"]);
    assert_marks(&autolab, "--layout files", &["a@b.edu_10_handin 100", "a@b.edu_9_handin 0"]);
}

#[test]
fn other_peoples_files_cost_no_student_their_row() {
    if !has(&["python3"]) {
        return;
    }
    let loose = [("README.md", ""), ("xoinc.py", WRONG), ("ann.py", WRONG), ("anna.kt", "")];
    assert_marks(&loose, "", &["ann 0", "anna null", "xoinc 0"]);
    let stray = [("ann/xoinc.py", WRONG), ("ann/coins.py", WRONG), ("bo/coins.py", RIGHT)];
    assert_marks(&stray, "", &["ann 0", "bo 100"]);
    let contest = [("data/xoinc/std.py", RIGHT), ("source/GD-1/xoinc/xoinc.py", WRONG)];
    assert_marks(&contest, "", &["GD-1 0"]);
}

#[test]
fn only_the_students_own_fault_gives_a_zero() {
    if !has(&["gcc", "node", "python3"]) {
        return;
    }
    let main = "#include <stdio.h>\n#include \"game.h\"\nint main() { printf(\"%d\", best()); }\n";
    let sandbox = download(&[
        ("ann/main.c", main.as_bytes()),
        ("ann/game.c", b"int best(void) { return NINE; }\n"),
        ("ann/include/game.h", b"int best(void);\n"),
        ("bo/xoinc.py", RIGHT.as_bytes()),
        ("cy/a.js", b"console.log(require('./b.js').nine);\n"),
        ("cy/b.js", b"exports.nine = 9;\n"),
    ]);
    let grade = "xoinc grade --dir set --csv --diagnosis-time 1ms --compiler-flags=-DNINE=9";
    sandbox
        .shell(&format!("{grade} class"))
        .says(0, &["main.c,100,", "xoinc.py,100,", "a.js,100,"]);
    sandbox.shell(&format!("{grade} class/bo")).refuses(&["even an empty program fails"]);
    let grade = grade.replace("--compiler-flags=-DNINE=9", "ok.c");
    sandbox.write("ok.c", "#include <stdio.h>\nint main() { puts(\"9\"); }\n");
    sandbox.shell(&format!("ulimit -f 20; {grade}")).says(2, &["ok.c,,"]);
}

#[test]
fn names_that_are_not_utf_8_need_their_encoding() {
    // The second byte of this name in GBK is that of a backslash.
    let mut archive = zipped(&[("QQ.txt", b"")]);
    while let Some(place) = archive.windows(6).position(|name| name == b"QQ.txt") {
        archive[place..place + 2].copy_from_slice(b"\xd5\x5c");
    }
    let sandbox = download(&[]);
    sandbox.write("class.zip", archive);
    sandbox.run("grade --dir set class.zip").refuses(&["not in UTF-8", "--name-encoding"]);
    sandbox.run("grade --dir set class.zip --name-encoding gbk").says(2, &["class.zip/誠.txt"]);
}

#[test]
fn every_file_of_a_generated_download_is_marked_or_listed() {
    let forms = [
        "S_1N_9K_F",
        "S_N_assignsubmission_file/F",
        "S@example.edu_K_F",
        "F - S",
        "week-S/F",
        "source/S/work/F",
        "S-K-F",
        "F",
    ];
    let own_names = ["xoinc.kt", "main.kt", "gen.rb", "README.md", "a.h", "notes.pdf", ".hidden"];
    let mut random = Pcg64Mcg::seed_from_u64(27);
    let mut below = |bound: usize| random.next_u64() as usize % bound;
    for _ in 0..80 {
        let usual = below(forms.len());
        let mut names = BTreeSet::new();
        for number in 0..2 + below(9) {
            let form = forms[if below(5) == 0 { below(forms.len()) } else { usual }];
            let student = below(4);
            let name = form.replace('N', &student.to_string()).replace('K', &number.to_string());
            let name = name.replace('S', ["ann", "anna", "bo", "cy"][student]);
            names.insert(name.replace('F', own_names[below(own_names.len())]));
        }
        let files = Vec::from_iter(names.iter().map(|name| (name.as_str(), &b"x"[..])));
        let outcome = download(&files).run("grade --dir set class --json");
        // None of these can be built, so each must be listed, itself or by a folder above it.
        let listed = outcome.err.lines().filter_map(|line| line.strip_prefix("note: passed over "));
        let listed = Vec::from_iter(listed.map(|line| line.split(": ").next().unwrap()));
        for name in &names {
            let path = Path::new("class").join(name);
            let times = listed.iter().filter(|listed| path.starts_with(listed)).count();
            assert_eq!(times, 1, "{name} of {names:?}: {outcome:?}");
        }
    }
}
