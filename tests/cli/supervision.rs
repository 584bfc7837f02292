//! `check` on programs that crash, hang, flood, or leave things behind.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use crate::sandbox::{Outcome, Sandbox};

fn check(flags: &str, habits: &str) -> Outcome {
    let sandbox = Sandbox::with_programs();
    let outcome = sandbox.run(&format!("check {flags} -- ./contestant {habits}"));
    assert_eq!(sandbox.files_in("tmp"), 0, "the scratch folder is still there");
    outcome
}

/// With one stack of one coin there is nothing to shrink.
const ONCE: &str = "--tests 1 --max-coins 1 --values 1..1";

#[test]
fn what_one_run_writes_is_gone_before_the_next() {
    check("--tests 40 --max-coins 9", "right logs").says(0, &["AC"]);
}

#[test]
fn any_number_of_empty_lines_may_follow_the_answer() {
    check("--tests 5 --max-coins 9", "right trails").says(0, &["AC"]);
}

#[test]
fn a_crash_is_shrunk_too() {
    check("", "right crashes").says(1, &["RE", "SIGABRT", "count 12"]);
}

#[test]
fn a_loop_runs_out_of_cpu_time() {
    check(&format!("{ONCE} --time-limit 100ms"), "right spins").says(1, &["TLE", "CPU time"]);
}

#[test]
fn a_sleeper_runs_out_of_patience() {
    check(&format!("{ONCE} --time-limit 50ms"), "right sleeps").says(1, &["TLE", "waiting"]);
}

#[test]
fn a_flood_is_stopped() {
    assert_eq!(check(&format!("{ONCE} --json"), "right floods").json(1)["verdict"], "OLE");
}

#[test]
fn endless_memory_is_stopped() {
    check(&format!("{ONCE} --time-limit 60"), "right eats")
        .says(1, &["MLE", "stopped before answering"]);
}

#[test]
fn too_much_memory_never_hides_a_wrong_answer() {
    let few = "--tests 20 --max-coins 30";
    check(few, "right hogs").says(1, &["MLE", "Every answer was right", "--judge-memory"]);
    check(&format!("{few} --judge-memory 64"), "right hogs").says(0, &["AC"]);
    assert_eq!(check("--json", "upside-down hogs").json(1)["verdict"], "WA");
}

#[test]
fn our_own_memory_is_not_charged_to_the_program() {
    // Before the first run, `check` holds 48 MB of coins to see that it could solve them.
    let sandbox = Sandbox::with_programs();
    std::fs::create_dir(sandbox.path("cases")).unwrap();
    sandbox.write("cases/1.in", crate::sandbox::SAMPLE);
    let flags = "--rules stone-game-3 --max-coins 6000000 --dir cases";
    sandbox.run(&format!("check {flags} -- ./contestant stone-game-3")).says(0, &["AC"]);
}

#[test]
fn relative_paths_work_and_a_missing_program_is_a_usage_error() {
    let sandbox = Sandbox::new();
    for script in ["sol.sh", "sol"] {
        sandbox.write(script, "echo 1");
        sandbox.run(&format!("check {ONCE} -- sh {script}")).says(0, &["AC"]);
    }
    sandbox.run("check -- ./missing").refuses(&["cannot start ./missing"]);
    sandbox.run("check -- 'sh sol.sh'").refuses(&["word by word"]);
    assert_eq!(sandbox.files_in("tmp"), 0);
}

#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    let mut tries = (0..3_000).inspect(|_| sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| condition()));
}

/// A zombie has stopped, though nobody has collected it yet.
fn has_stopped(process: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", process]).output().unwrap().stdout;
    matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

#[test]
fn children_do_not_outlive_the_program() {
    // Only on Linux can a child be found that has left its process group.
    let habits = if cfg!(target_os = "linux") { "forks escapes" } else { "forks" };
    let sandbox = Sandbox::with_programs();
    let mut command = sandbox.command(&format!("check {ONCE} -- ./contestant right {habits}"));
    Outcome::from(command.env("CHILDREN", sandbox.path("log")).output().unwrap()).says(0, &["AC"]);
    eventually(|| sandbox.read("log").lines().all(has_stopped));
}

#[test]
fn a_limit_on_the_size_of_files_leaves_no_draft_behind() {
    let sandbox = Sandbox::new();
    sandbox.shell("ulimit -f 4; xoinc generate --count 9000 -o big.in").refuses(&["too large"]);
    assert_eq!(sandbox.files_in("."), 1);
}

#[test]
fn a_warden_removes_only_a_scratch_folder() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir .tmp-notes").quiet();
    sandbox.run("--internal-warden .tmp-notes").refuses(&["not a scratch folder"]);
    assert!(sandbox.path(".tmp-notes").exists());
}

#[test]
fn an_empty_tmpdir_counts_as_none() {
    let sandbox = Sandbox::with_programs();
    sandbox.shell(&format!("TMPDIR= xoinc check {ONCE} -- ./judge")).says(0, &["AC"]);
}

#[test]
fn an_interrupt_stops_everything_and_removes_the_scratch_folder() {
    // SIGHUP, SIGINT and SIGKILL.
    for signal in [1, 2, 9] {
        let sandbox = Sandbox::with_programs();
        sandbox.write("log", "");
        let mut command =
            sandbox.command("check --time-limit 99 -- ./contestant right forks spins");
        let mut check = command.env("CHILDREN", sandbox.path("log")).spawn().unwrap();
        eventually(|| sandbox.read("log").ends_with('\n'));
        let child = sandbox.read("log");
        assert!(!has_stopped(child.trim()) && sandbox.files_in("tmp") == 1);

        let kill = format!("kill -{signal} {}", check.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(check.wait().unwrap().signal(), Some(signal));
        eventually(|| has_stopped(child.trim()) && sandbox.files_in("tmp") == 0);
    }
}
