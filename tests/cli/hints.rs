//! Each hint, with its evidence. Those that rest on measured time are tried in `corpus.rs`.

use crate::corpus::{altered, program};
use crate::languages::check;
use crate::programs::has;

#[test]
fn each_bug_of_a_c_program_gets_its_hint() {
    let bugs: [(&str, &str, &[&str]); 7] = [
        ("coin + i);", "coin + i), coin[i] = (short) coin[i];", &["overflow", "32,768", "16-bit"]),
        ("&n);", "&n); if (n > 700) n = 700;", &["fails-from-size", "fewer than 701 coins"]),
        (
            "best[2001][1002]",
            "best[2001][1001]",
            &["undefined-behaviour", "line 15 uses the index 1001"],
        ),
        ("\"xoinc.out\"", "\"output.txt\"", &["wrong-file-name", "output.txt"]),
        (
            "\"%d\\n\", best",
            "\"n=%d %d\\n\", n, best",
            &["extra-output", "The right number is in the output"],
        ),
        ("best[n][1]);", "best[0][1]);", &["constant-output", "`0`"]),
        ("best[n][1]);", "({ int getpid(void); getpid(); }));", &["nondeterministic"]),
    ];
    if has(&["gcc"]) {
        for (right, faulty, phrases) in bugs {
            let outcome = check("a.c", &altered("files.c", right, faulty), "--tests 100");
            crate::sandbox::assert_contains(&outcome.out, phrases);
        }
        let report = check("a.c", program("files.c"), "--json --tests 100").json(0);
        assert_eq!(report["hints"], serde_json::json!([]));
    }
}

#[test]
fn a_wide_table_and_an_unset_maximum_are_named() {
    if has(&["gcc"]) {
        let wide =
            altered("files.c", "best[2001][1002];", "unused;\nstatic long best[2001][2002];")
                .replace("j <= 1001", "j <= n")
                .replace("1001 ?", "n ?")
                .replace("? 1001", "? n")
                .replace("best[n][1]", "(int) best[n][1]");
        for flags in ["--tests 40", "--tests 40 --io file"] {
            check("a.c", &wide, flags).says(1, &["MLE", "table-too-large", "4 bytes a cell"]);
        }
    }
    if has(&["g++"]) {
        let outcome = check("a.cpp", &altered("second.cpp", "best = 0;", "best;"), "--tests 40");
        crate::sandbox::assert_contains(&outcome.out, &["unset variable", "`best` on line 8"]);
    }
}

#[test]
fn mistakes_are_named_under_the_leetcode_rules() {
    let bugs = [
        ("second.py", "key = (i, m)", "key = i", "memo-by-position"),
        ("second.py", "max(m, x)", "x", "xoinc-rule"),
        ("third.py", "dp[i] = -inf", "dp[i] = 0", "total-floored-at-0"),
        ("third.py", "if alice > bob", "if alice >= bob", "tie-as-win"),
    ];
    if has(&["python3"]) {
        for (name, right, faulty, mistake) in bugs {
            let report = check(name, &altered(name, right, faulty), "--json").json(1);
            assert_eq!(report["likely_mistakes"], serde_json::json!([mistake]));
        }
    }
}

#[test]
fn shared_rows_are_not_taken_for_the_recurrence_that_gives_the_same_answers() {
    let source = "n, *c = map(int, open(0).read().split())\nf = [[0] * (n + 1)] * (n + 1)\n\
                  for i in range(1, n + 1):\n  for j in range(1, n + 1):\n    f[i][j] = max(\
                  sum(c[n - i:]) - f[i - k][k] for k in range(1, min(i, 2 * j) + \
                  1))\nprint(f[n][1])\n";
    if has(&["python3"]) {
        check("a.py", source, "")
            .says(1, &["Likely mistake: shared-rows. Line 2 (a.py:2)", "--compare table.txt"]);
    }
}

#[test]
fn coins_that_are_read_from_one_line_are_named() {
    let source = altered("rows.py", "sys.stdin.read()", "(input() + ' ' + input())");
    if has(&["python3"]) {
        check("a.py", &source, "").says(1, &["RE", "Hint: input-layout"]);
    }
}

#[test]
fn totals_that_are_kept_from_one_game_to_the_next_are_named() {
    let source = altered("Bricks.java", "long[] best", "long before = kept++;\nlong[] best")
        .replace("return best[0];", "return best[0] + before;")
        .replace("static long bricksGame", "static long kept;\nstatic long bricksGame");
    if has(&["javac"]) {
        check("B.java", &source, "").says(1, &["WA", "Hint: several-games", "these 2 games"]);
    }
}

#[test]
fn a_script_that_needs_a_higher_recursion_limit_is_told_so() {
    let source = "from functools import lru_cache\nn, *c = map(int, open(0).read().split())\n\
        @lru_cache(None)\ndef f(i):\n  return 0 if i >= n else max(sum(c[i:i + k]) - f(i + k) \
        for k in (1, 2, 3))\nprint((sum(c) + f(0)) // 2)\n";
    if has(&["python3"]) {
        let flags = "--rules stone-game-3 --tests 4 --max-coins";
        check("a.py", source, &format!("{flags} 9000")).says(0, &["AC", "setrecursionlimit"]);
        assert!(!check("a.py", source, &format!("{flags} 90")).out.contains("setrecursionlimit"));
    }
}

#[test]
fn a_search_that_is_cut_short_says_so_and_claims_nothing() {
    let sandbox = crate::sandbox::Sandbox::with_programs();
    let report = sandbox.run("check --diagnosis-time 1ms -- ./contestant greedy");
    report.says(1, &["WA", "ran out of time"]);
    assert!(!report.out.contains("no experiment"));
    for (time, is_complete) in [("1ms", false), ("600", true)] {
        let report =
            sandbox.run(&format!("check --json --diagnosis-time {time} -- ./contestant greedy"));
        assert_eq!(report.json(1)["diagnosis_complete"], is_complete);
    }
}

#[test]
fn a_limit_on_recursion_that_is_set_too_low_is_named() {
    let source = "import sys\nsys.setrecursionlimit(200)\nn, *c = map(int, open(0).read().split())\n\
        memo = {}\ndef f(i):\n  if i < n and i not in memo:\n    memo[i] = max([sum(c[i:i + k]) - \
        f(i + k) for k in (1, 2, 3)])\n  return memo.get(i, 0)\nprint((sum(c) + f(0)) // 2)\n";
    if has(&["python3"]) {
        check("a.py", source, "--rules stone-game-3 --max-coins 900 --values 1..9")
            .says(1, &["RE", "Hint: recursion-limit"]);
    }
}

#[test]
fn an_exception_in_a_second_thread_is_a_crash() {
    let python = "import threading\ndef main():\n  print([][1])\n\
                  threading.Thread(target=main).start()\n";
    let java = "public class A { public static void main(String[] a) {\n\
                new Thread(null, () -> System.out.println(a[1]), \"\", 1 << 26).start(); } }\n";
    if has(&["python3", "javac"]) {
        check("a.py", python, "").says(1, &["RE", "IndexError", "line 3"]);
        check("A.java", java, "").says(1, &["RE", "IndexOutOfBounds", "line 2"]);
    }
}

#[test]
fn a_program_that_loops_for_want_of_its_file_is_told_the_name() {
    let source = altered("files.c", "\"xoinc.in\"", "\"coins.in\"")
        .replace("int main(void) {", "int main(void) { while (!fopen(\"coins.in\", \"r\")) {}");
    if has(&["gcc"]) {
        check("a.c", &source, "--time-limit 200ms")
            .says(1, &["TLE", "wrong-file-name", "coins.in"]);
    }
}
