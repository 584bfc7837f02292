//! Whole test sets that release be3d10a wrote still open, in every format.

use std::fs::{self, File};
use std::path::Path;

use serde_json::{Value, json};

use crate::formats::python_up_to;
use crate::programs::has;
use crate::sandbox::Sandbox;

/// Tries a set of `tests/stored/sets` as an archive and as a folder. `check` must run each of its
/// cases, and a program that gives up beyond `most_coins` must earn `score`.
fn assert_opens_whole(name: &str, most_coins: usize, score: u32) {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/sets").join(name);
    let sandbox = Sandbox::new();
    fs::copy(&stored, sandbox.path("set.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(File::open(&stored).unwrap()).unwrap();
    archive.extract(sandbox.path("set")).unwrap();
    let files = walkdir::WalkDir::new(sandbox.path("set")).into_iter().map(Result::unwrap);
    let cases = files.filter(|file| file.path().extension() == Some("in".as_ref())).count();
    sandbox.write("partial.py", python_up_to(most_coins));

    for set in ["set", "set.zip"] {
        let report = sandbox.shell(&format!("xoinc check --json --dir {set} -- xoinc")).json(0);
        let found = ["verdict", "tests", "wrong_answer_files"].map(|key| report[key].clone());
        assert_eq!(Value::from_iter(found), json!(["AC", cases, []]), "{name} as {set}");
        let marks =
            format!("grade --dir {set} partial.py --json --no-sandbox --diagnosis-time 1ms");
        assert_eq!(sandbox.run(&marks).json(0)["score"], score, "{name} as {set}");
    }
}

/// Since release 64d0727, these were laid out in this way, with no record of their rules.
/// Of their 20 cases, 7 have at most 20 coins.
#[test]
fn plain_sets_open_whole() {
    if !has(&["python3"]) {
        return;
    }
    for format in ["usaco", "kattis"] {
        assert_opens_whole(&format!("plain-{format}.zip"), 20, 35);
    }
}

/// They were written with `--subtasks 6,9 --points 40,60 --values 1..9`.
#[test]
fn sets_with_subtasks_open_whole() {
    if !has(&["python3"]) {
        return;
    }
    for format in ["usaco", "kattis", "dmoj", "hydro", "luogu", "domjudge"] {
        assert_opens_whole(&format!("subtasks-{format}.zip"), 6, 40);
    }
}
