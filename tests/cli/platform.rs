//! What must work on every system, with that system's own g++, Java and Python.
//!
//! `XOINC_COMMAND='wine xoinc.exe'` tries another build in place of this one.

use std::time::Duration;
use std::{env, fs, thread};

use crate::corpus::{altered, program};
use crate::sandbox::{Outcome, Sandbox, XOINC};

const FOLDER: &str = "my 作业";

fn run(sandbox: &Sandbox, arguments: &str) -> Outcome {
    let named = env::var("XOINC_COMMAND").map(|command| shlex::split(&command).unwrap());
    let words = named.unwrap_or(vec![XOINC.to_owned()]);
    let mut command = sandbox.program(&words[0]);
    command.args(&words[1..]).args(shlex::split(arguments).unwrap()).output().unwrap().into()
}

/// A sandbox with these files in a folder whose name has a space and Chinese letters.
fn with_files(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path(FOLDER)).unwrap();
    for (name, source) in files {
        sandbox.write(&format!("{FOLDER}/{name}"), source);
    }
    sandbox
}

fn check(name: &str, source: &str, flags: &str) -> Outcome {
    let arguments = format!("check '{FOLDER}/{name}' --tests 12 {flags}");
    run(&with_files(&[(name, source)]), &arguments)
}

const BRIEFLY: &str = "--no-repair --diagnosis-time 2";

#[test]
#[ignore = "needs every compiler; .ci/run runs it"]
fn the_same_arguments_give_the_same_bytes() {
    let (ours, theirs) = (Sandbox::new(), Sandbox::new());
    for arguments in [
        "generate --count 30000 --shape signed",
        "generate --count 30000 --shape decaying -o '硬币 1.in'",
        "solve '硬币 1.in' --line",
        "explain --coins 1,3,1,7,2",
        "testset set --seed 1 --subtasks 20,200 --format hydro",
    ] {
        let (expected, found) = (ours.run(arguments), run(&theirs, arguments));
        assert_eq!((found.code, found.out), (Some(0), expected.out), "{arguments}");
    }
    for entry in fs::read_dir(ours.path("set")).unwrap() {
        let name = format!("set/{}", entry.unwrap().file_name().display());
        assert_eq!(ours.read(&name), theirs.read(&name), "{name}");
    }
}

#[test]
#[ignore = "needs every compiler; .ci/run runs it"]
fn right_programs_pass_even_with_deep_recursion() {
    let local_table = altered("table.cpp", ", f[MAXN][MAXN];", ";")
        .replace("int n;", "int n, f[MAXN][MAXN] = {};");
    let deep = "class Solution:\n  def stoneGameIII(self, v):\n    @cache\n    def lead(i):\n      \
        return 0 if i >= len(v) else max(sum(v[i:i + k]) - lead(i + k) for k in (1, 2, 3))\n    \
        return 'Alice' if lead(0) > 0 else 'Bob' if lead(0) < 0 else 'Tie'\n";
    for (name, source) in [
        ("硬币.cpp", &local_table[..]),
        ("files.c", program("files.c")),
        ("second.cpp", program("second.cpp")),
        ("硬币.py", deep),
        ("Third.java", program("Third.java")),
    ] {
        // An empty program takes 6 MB under Wine, which leaves too little of 20 for a whole table.
        check(name, source, "--judge-memory 256").says(0, &["AC"]);
    }
}

#[test]
#[ignore = "needs every compiler; .ci/run runs it"]
fn each_failure_gets_its_verdict_in_words() {
    let after_reading =
        |code: &str| altered("table.cpp", "cin >> n;", &format!("cin >> n; {code}"));
    for (source, phrases) in [
        (after_reading("n--;"), ["WA", "expected"]),
        (after_reading("for (volatile int i = 0; i < 1;) {}"), ["TLE", "limit"]),
        (after_reading("*(volatile int *)8 = 1;"), ["RE", "bad index or pointer"]),
        (
            after_reading("static volatile char a[60000000]; for (auto &x : a) x = 1;"),
            ["MLE", "MB"],
        ),
    ] {
        check("a.cpp", &source, BRIEFLY).says(1, &phrases);
    }
    check("a.py", &altered("third.py", "n + 3", "n"), BRIEFLY).says(1, &["RE", "IndexError"]);
}

#[test]
#[ignore = "needs every compiler; .ci/run runs it"]
fn a_childs_time_counts_and_it_does_not_outlive_the_run() {
    let parent = "import subprocess, sys\n\
        subprocess.run([sys.executable, '-c', 'while True: open(sys.argv[1], \"a\").write(\"x\")'\
        .replace('while', 'import sys\\nwhile'), __file__ + '.log'])\n";
    let sandbox = with_files(&[("a.py", parent)]);
    let arguments = format!("check '{FOLDER}/a.py' --tests 1 --time-limit 1 {BRIEFLY}");
    run(&sandbox, &arguments).says(1, &["TLE"]);
    let written = || sandbox.read(&format!("{FOLDER}/a.py.log")).len();
    let before = written();
    thread::sleep(Duration::from_secs(1));
    assert_eq!(written(), before);
}

#[test]
#[ignore = "needs every compiler; .ci/run runs it"]
fn a_faulty_line_is_found_and_a_class_is_marked() {
    let faulty = altered("backward.cpp", "k <= 2 * j", "k < 2 * j");
    let sandbox = with_files(&[("李 明.cpp", program("table.cpp")), ("ann.cpp", &faulty)]);
    run(&sandbox, "testset set --subtasks 30").says(0, &[]);
    run(&sandbox, &format!("grade --dir set '{FOLDER}' --csv --no-sandbox --diagnosis-time 1"))
        .says(0, &["ann.cpp,0,WA", "李 明.cpp,100,AC"]);
    let undefined = altered("table.cpp", "s[i - 1] + c[i]", "s[i - 2] + c[i]");
    check("a.cpp", &undefined, "--no-repair").says(1, &["undefined-behaviour"]);
}
