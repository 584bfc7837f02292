//! The faulty line, and the edit that proves it.

use std::time::Instant;

use serde_json::{Value, json};

use crate::corpus::{altered, program};
use crate::programs::has;
use crate::sandbox::Sandbox;

const ONE_LINE_FAULTS: &str = include_str!("../corpus/repairs.tsv");

fn with_file(name: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, source);
    sandbox
}

#[test]
fn each_level_reveals_one_thing_more() {
    if !has(&["python3"]) {
        return;
    }
    let faulty = altered("second.py", "max(m, x)", "x");
    let sandbox = with_file("a.py", &faulty);
    let secrets = ["WA on test", "expected", "xoinc-rule", "a.py:10 |", "Hand on max(M, x)"];
    for (level, name) in ["verdict", "stack", "cause", "line", "change"].into_iter().enumerate() {
        let report = sandbox.run(&format!("check a.py --max-coins 12 --reveal {name}"));
        report.says(1, &[secrets[level]]);
        assert!(secrets[level + 1..].iter().all(|it| !report.out.contains(it)), "{report:?}");
        assert_eq!(report.out.contains("max(m, x)"), name == "change");
    }
    let check = |flags: &str| sandbox.run(&format!("check a.py --max-coins 12 {flags}"));
    check("").says(1, &["The fault is probably on line 10.", "Run again with --repair"]);
    let line = |next: &str| format!("memo[key] = tail[i] - min(dfs(i + x, {next})");
    check("--repair").says(1, &[&format!("- {}", line("x")), &format!("+ {}", line("max(m, x)"))]);
    let skipped = sandbox.run("check a.py --no-repair --json").json(1);
    assert_eq!((&skipped["diagnosis_complete"], &skipped["repairs"]), (&json!(false), &json!([])));
    assert_eq!(sandbox.read("a.py"), faulty);

    sandbox.run("testset set --seed 1 --rules stone-game-2 --subtasks 12").says(0, &[]);
    let marks = sandbox.run("grade --dir set a.py --repairs --json").json(0);
    assert_eq!(marks["repairs"][0]["line"], 10);
    sandbox.run("grade --dir set a.py --reports back").says(0, &[]);
    assert!(sandbox.read("back/a.py.txt").contains("probably on line 10"));
    sandbox.run("grade --dir set a.py --reports back --reveal verdict").says(0, &["xoinc-rule"]);
    assert!(
        !sandbox.read("back/a.py.txt").contains("xoinc-rule")
            && !sandbox.path("back/a.py.in").exists()
    );
}

/// The verdict of the first repair, and the lines of its edits.
fn first_repair(name: &str, source: &str, flags: &str) -> (Value, Value) {
    let report = with_file(name, source).run(&format!("check {name} --json {flags}")).json(1);
    let (repair, edits) = (&report["repairs"][0], &report["repairs"][0]["edits"]);
    assert_eq!(repair["after"], edits[0]["after"]);
    let lines =
        edits.as_array().expect("there is a repair").iter().map(|edit| edit["line"].clone());
    (repair["verdict"].clone(), lines.collect())
}

#[test]
fn two_faults_are_mended_together() {
    if has(&["python3"]) {
        let faulty = altered("second.py", "max(m, x)", "x").replace("dfs(0, 1)", "dfs(0, 2)");
        assert_eq!(first_repair("a.py", &faulty, "--max-coins 20"), (json!("AC"), json!([10, 12])));
    }
}

#[test]
fn lines_may_end_in_any_way() {
    if has(&["python3"]) {
        for ending in ["\r\n", "\r"] {
            let faulty = altered("second.py", "max(m, x)", "x").replace('\n', ending);
            assert_eq!(first_repair("a.py", &faulty, "--max-coins 12"), (json!("AC"), json!([10])));
        }
    }
}

#[test]
fn a_program_that_is_slow_too_gets_its_line_and_its_limit() {
    if has(&["python3"]) {
        let faulty =
            altered("second.py", "dfs(0, 1)", "dfs(0, 2)").replace("key not in memo", "i >= 0");
        assert_eq!(
            first_repair("a.py", &faulty, "--time-limit 300ms"),
            (json!("TLE"), json!([12]))
        );
    }
}

#[test]
fn an_edit_that_only_hides_a_fault_on_small_stacks_is_not_offered_alone() {
    if has(&["python3"]) {
        // With the right start it would be right, but only for as long as no take is above 12.
        let faulty = altered("second.py", "dfs(0, 1)", "dfs(0, 2)")
            .replace("range(1, 2 * m + 1)", "range(1, min(2 * m, 12) + 1)");
        assert_eq!(first_repair("a.py", &faulty, ""), (json!("AC"), json!([10, 12])));
    }
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = with_file("a.py", &altered("recursive.py", "2 * last + 1", "2 * last"));
    let report = sandbox.run("check a.py --json --diagnosis-time 1ms").json(1);
    assert_eq!((&report["diagnosis_complete"], &report["repairs"]), (&json!(false), &json!([])));
    sandbox.run("check a.py --diagnosis-time 1ms").says(1, &["--diagnosis-time"]);
}

/// Prints the figures of docs/benchmarks.md. `ONLY=.py` picks some of the programs.
#[test]
#[ignore = "takes minutes, and needs every compiler; .ci/run full runs it"]
fn most_one_line_faults_are_found_and_every_repair_is_right() {
    let only = std::env::var("ONLY").unwrap_or_default();
    let rows = ONE_LINE_FAULTS.lines().filter(|row| !row.starts_with('#')).skip(1);
    let (mut found, mut seconds) = (0, Vec::new());
    for row in rows.filter(|row| row.contains(&only)) {
        let [half, name, right, faulty] = Vec::from_iter(row.split('\t')).try_into().unwrap();
        let line = program(name).split(right).next().unwrap().split('\n').count();
        let source = altered(name, right, faulty);
        let (sandbox, started) = (with_file(name, &source), Instant::now());
        let report = sandbox.run(&format!("check {name} --json")).json(1);
        seconds.push(started.elapsed().as_secs_f64());
        let best = &report["repairs"][0];
        // A missing statement may be put at the end of the line before its own.
        let is_on_line = best["line"] == line || (faulty.is_empty() && best["line"] == line - 1);
        found += usize::from(is_on_line);
        println!(
            "{half} {name}:{line} `{faulty}` {:.1} s, {is_on_line}: {}",
            seconds.last().unwrap(),
            best["after"]
        );
        if let Some(edits) = best["edits"].as_array() {
            let mut lines = Vec::from_iter(source.lines());
            for edit in edits {
                lines[edit["line"].as_u64().unwrap() as usize - 1] =
                    edit["after"].as_str().unwrap();
            }
            sandbox.write(name, lines.join("\n"));
            sandbox.run(&format!("check {name} --seed 2 --tests 60")).says(0, &[]);
        }
    }
    seconds.sort_by(f64::total_cmp);
    println!(
        "{found} of {} found, in a median of {:.1} s",
        seconds.len(),
        seconds[seconds.len() / 2]
    );
    assert!(5 * found >= 4 * seconds.len());
}

#[test]
fn turning_a_memo_off_is_no_repair() {
    let source = "memo = {}\nclass Solution:\n  def stoneGameII(self, piles):\n    memo.clear()\n    \
        def f(i, m):\n      if i >= len(piles): return 0\n      if i in memo: return memo[i]\n      \
        memo[i] = sum(piles[i:]) - min([f(i + x, max(m, x)) for x in range(1, 2 * m + 1)])\n      \
        return memo[i]\n    return f(0, 1)\n";
    if has(&["python3"]) {
        let found = first_repair("a.py", source, "--time-limit 300ms");
        assert_eq!(found, (json!("AC"), json!([7, 8, 9])));
    }
}

#[test]
fn an_edit_may_span_several_declarators() {
    let source = "class Solution { public: bool firstWillWin(vector<int> &v) {\n\
        int n = v.size(); vector<int> dp(n + 2); v.push_back(0);\n\
        for (int i = n - 1; i >= 0; i--) {\n\
        int one = v[i] - dp[i + 1], two = v[i] + v[i + 1] - dp[i + 2];\n\
        dp[i] = min(one, two); }\nreturn dp[0] > 0; } };\n";
    if has(&["g++"]) {
        assert_eq!(first_repair("a.cpp", source, "--max-coins 20"), (json!("AC"), json!([5])));
    }
}

#[test]
fn a_fault_that_hides_a_slow_method_is_mended_all_the_same() {
    let source = "class Solution:\n  def stoneGameII(self, piles):\n    def f(i, m):\n      \
        if i >= len(piles): return 0\n      \
        return sum(piles[i:]) - min([f(i + x, max(m, x)) for x in range(1, 2 * m)])\n    \
        return f(0, 1)\n";
    if has(&["python3"]) {
        assert_eq!(first_repair("a.py", source, "--time-limit 300ms"), (json!("TLE"), json!([5])));
    }
}

#[test]
fn two_faults_are_found_though_neither_edit_helps_alone() {
    let source = "class Solution:\n  def stoneGameII(self, piles):\n    rest = piles + [0]\n    \
        for i in range(len(piles) - 1, 0, -1): rest[i] += rest[i + 1]\n    \
        @cache\n    def f(i, m):\n      if i + 2 * m >= len(piles): return rest[i]\n      \
        return min([rest[i] - f(i + x, max(m, x)) for x in range(1, 2 * m + 1)])\n    \
        return f(0, 1)\n";
    if has(&["python3"]) {
        assert_eq!(first_repair("a.py", source, "--max-coins 20"), (json!("AC"), json!([4, 8])));
    }
}

#[test]
fn a_slow_program_is_not_called_right_if_it_fails_a_stack_that_it_can_finish() {
    let source = "n, *coins = map(int, open(0).read().split())\n\
        best = [[0] * (n + 1) for _ in range(n + 1)]\n\
        for i in range(n - 1, -1, -1):\n  rest = sum(coins[i:]) + (n - i > 130)\n  \
        for j in range(1, n + 1):\n    \
        best[i][j] = max(rest - best[i + k][k] for k in range(1, min(2 * j, n - i) + 1))\n\
        print(best[0][2])\n";
    if has(&["python3"]) {
        let report = with_file("a.py", source).run("check a.py --json --diagnosis-time 15").json(1);
        let repairs = report["repairs"].as_array().unwrap();
        let mends_line_4 =
            |it: &Value| it["edits"].as_array().unwrap().iter().any(|edit| edit["line"] == 4);
        assert!(report["verdict"] == "WA" && repairs.iter().all(mends_line_4), "{report}");
    }
}

#[test]
fn an_edit_that_makes_a_quick_program_slow_gives_way_to_one_that_does_not() {
    // Line 10 should keep the cell to its left. To start `t` from 1 is right too, but cubic.
    let source = "#include <stdio.h>\nint n, rest[2002], dp[2002][2002];\nint main() {\n\
        scanf(\"%d\", &n); for (int i = 0; i < n; i++) scanf(\"%d\", rest + i);\n\
        for (int i = n - 1; i >= 0; i--) { rest[i] += rest[i + 1];\n\
        for (int j = 1; j <= n; j++) {\nint best = 0;\n\
        for (int t = 2 * j - 1; t <= 2 * j && i + t <= n; t++)\n\
        if (rest[i] - dp[i + t][t] > best) best = rest[i] - dp[i + t][t];\n\
        dp[i][j] = best; } }\nprintf(\"%d\\n\", dp[0][1]); }\n";
    if has(&["gcc"]) {
        assert_eq!(first_repair("a.c", source, "--judge-memory 64"), (json!("AC"), json!([10])));
    }
}
