//! `solve`: its flags, its files and its limits.

use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{Outcome, SAMPLE, Sandbox, pipe, run};

#[test]
fn a_stack_comes_from_a_file_a_pipe_or_a_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("stack.txt", SAMPLE);
    for arguments in ["stack.txt", "solve stack.txt", "--coins 1,3,1,7,2", "--coins '1 3 1 7 2'"] {
        assert_eq!(sandbox.run(arguments).quiet(), "9\n");
    }
    for arguments in ["", "-", "solve -"] {
        assert_eq!(sandbox.pipe(SAMPLE, arguments).quiet(), "9\n");
    }
    assert_eq!(pipe("0\n", "").quiet(), "0\n");
    assert_eq!(run("--coins -5,-1").quiet(), "-5\n");
    assert!(!sandbox.path("xoinc.out").exists());
}

#[test]
fn json_names_the_winner_and_the_line() {
    let exact = "{\"first\":9,\"second\":5,\"winner\":\"first\"}\n";
    assert_eq!(run("--coins 1,3,1,7,2 --json").quiet(), exact);
    assert_eq!(run("--coins 1,1,9 --json").json(0)["winner"], "second");
    assert_eq!(run("--coins 1,1,2 --json").json(0)["winner"], "tie");
    for engine in ["auto", "cubic", "Quadratic", "sweep", "PRUNED"] {
        let answer = pipe(SAMPLE, &format!("--line --json --engine {engine}")).json(0);
        assert_eq!((&answer["first"], &answer["line"]), (&json!(9), &json!([1, 1, 2, 1])));
    }
}

#[test]
fn the_judges_files_are_used_only_when_nothing_is_piped() {
    let sandbox = Sandbox::new();
    sandbox.run("--judge").refuses(&["no xoinc.in", "--coins"]);
    sandbox.write("xoinc.in", SAMPLE);
    sandbox.pipe("", "").refuses(&["no coins"]);
    assert!(!sandbox.path("xoinc.out").exists());
    assert_eq!(sandbox.pipe("1 4", "--judge").quiet(), "9\n");
    assert_eq!(sandbox.read("xoinc.out"), "9\n");
    if cfg!(unix) {
        sandbox.write("xoinc.in", "1 4");
        assert_eq!(sandbox.run("").quiet(), "4\n");
        assert_eq!(sandbox.read("xoinc.out"), "4\n");
    }
}

#[test]
fn a_failed_run_leaves_files_untouched() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe(SAMPLE, "-o answer.txt").quiet(), "");
    sandbox.pipe("5 1 2", "-o answer.txt").refuses(&["count says 5"]);
    sandbox.pipe(SAMPLE, "-o answer.txt --memory-limit 1").refuses(&["memory limit"]);
    sandbox.run("answer.txt --no-count -o ./answer.txt").refuses(&["overwrite the input"]);
    sandbox.pipe(SAMPLE, "-o missing/answer.txt").refuses(&["cannot write"]);
    assert_eq!((sandbox.read("answer.txt").as_str(), sandbox.files_in(".")), ("9\n", 2));
}

#[test]
fn rules_are_chosen_by_name_and_by_parts() {
    let total = |rules: &str| run(&format!("--coins 77,12,64,35,28,4,87,21,20 {rules}"));
    assert_eq!(total("").quiet(), "215\n");
    assert_eq!(total("--rules 'Stone Game II'").quiet(), "217\n");
    assert_eq!(total("--rules stone-game-2 --next-limit '2 K'").quiet(), "215\n");
    assert_eq!(total("--first-limit 1 --next-limit 1").quiet(), "276\n");
    assert_eq!(total("--first-limit 99999999999999999999999").quiet(), "348\n");
    assert_eq!(total("--next-limit 99999999999999999999999k+1").quiet(), "89\n");
    total("--next-limit k-1").refuses(&["no move"]);
    total("--first-limit 0").refuses(&["no move"]);
    total("--rules stone-game-2 --engine quadratic").refuses(&["these engines can: auto, cubic"]);
}

#[test]
fn limits_are_refused_with_what_would_work() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --count 200000 --shape fading -o big.in").quiet();
    sandbox.run("big.in --engine cubic").refuses(&["at most 5,000 coins"]);
    sandbox.run("big.in --engine quadratic").refuses(&["fits at most 23,", "--engine auto"]);
    sandbox.run("big.in --time-limit 1ms").refuses(&["time limit of 1ms"]);
    for command in ["solve", "analyze", "explain", "play"] {
        let refusal = sandbox.run(&format!("{command} big.in --rules stone-game-2"));
        refusal.refuses(&["memory limit of 2.00 GiB fits at most"]);
    }
    run("--coins 9223372036854775807,-1").refuses(&["add up past the limit"]);
    pipe("20000001 1", "").refuses(&["limit of 20,000,000 coins"]);
    run("generate --count 20000001").refuses(&["limit of 20,000,000 coins"]);
}

#[cfg(unix)]
#[test]
fn endless_input_is_refused() {
    run("/dev/zero").refuses(&["limit of 512 MiB"]);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::new();
    sandbox.write("stack.txt", SAMPLE);
    sandbox.write("games.jsonl", "{\"coins\":[1]}\n");
    let commands =
        ["stack.txt --line", "batch games.jsonl", "explain stack.txt", "generate", "man"];
    for arguments in commands.into_iter().chain(["completions bash", "validate stack.txt"]) {
        let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        let output = sandbox.command(arguments).stdout(Stdio::from(closed)).output().unwrap();
        assert_eq!(Outcome::from(output).quiet(), "", "{arguments}");
    }
}

#[test]
fn help_version_completions_and_manual_are_there() {
    run("--help").says(0, &["Examples:", "Exit codes"]);
    run("--version").says(0, &[env!("CARGO_PKG_VERSION")]);
    run("completions zsh").says(0, &["#compdef xoinc", "--memory-limit"]);
    run("man check").says(0, &[".TH", "judge\\-memory"]);
    run("--engine fast").refuses(&["possible values"]);
}

#[test]
fn colour_is_used_only_when_wanted() {
    let coloured = |variables: &[(&str, &str)]| {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("analyze --coins 1,2");
        command.envs(variables.iter().copied()).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!coloured(&[]));
    assert!(coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn one_refusal_says_how_much_memory_is_enough() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --count 900 -o a.in").quiet();
    for command in [
        "solve --line",
        "analyze --after 1,2",
        "explain",
        "explain --csv",
        "explain --html a.html",
        "play",
    ] {
        for rules in ["xoinc", "stone-game-2", "stone-game-3"] {
            let command = format!("{command} a.in --rules {rules} --memory-limit");
            let refusal = sandbox.run(&format!("{command} 1KB")).err;
            let enough = refusal.split("--memory-limit ").last().unwrap().trim_start_matches("to ");
            assert_eq!(
                sandbox.run(&format!("{command} {enough}")).code,
                Some(0),
                "{command} {refusal}"
            );
        }
    }
    sandbox.run("a.in --memory-limit 256").refuses(&["--memory-limit 256MB"]);
}

#[test]
fn a_command_line_with_one_clear_meaning_works() {
    assert_eq!(run("--coins 1 3 1 7 2").quiet(), "9\n");
    assert_eq!(run("solve --coins -1, -3 --first-limit 1.0").quiet(), "-1\n");
    pipe(SAMPLE, "--rules StoneGameIII --json analyze -").says(0, &["\"take\":3"]);
    assert_eq!(pipe("2\n5\n1 3 1 7 2\n1\n8\n", "--rules bricks-game").quiet(), "5\n8\n");
}

#[test]
fn a_long_line_under_an_offset_fits_in_little_memory() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --count 100000 -o big.in").quiet();
    for (rule, total) in [("k+1", 2503029728_i64), ("2k+1", 2503032896)] {
        let flags = format!("big.in --next-limit {rule} --memory-limit 64MB");
        assert_eq!(sandbox.run(&format!("{flags} --line --json")).json(0)["first"], total);
        sandbox.run(&format!("{flags} --time-limit 1ms")).refuses(&["time limit"]);
    }
}
