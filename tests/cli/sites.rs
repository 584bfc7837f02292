//! Files for LeetCode get the verdict that LeetCode would give.

use crate::corpus::{altered, program};
use crate::languages::check;
use crate::programs::has;
use crate::sandbox::Sandbox;

const FEW: &str = "--tests 20";

#[test]
fn each_language_has_the_sites_form() {
    for (tool, name) in
        [("gcc", "third.c"), ("go", "third.go"), ("node", "third.js"), ("rustc", "third.rs")]
    {
        if has(&[tool]) {
            check(name, program(name), FEW).says(0, &["AC", "LeetCode 1406"]);
            check(name, &altered(name, "\"Bob\"", "\"Tie\""), FEW)
                .says(1, &["WA", "expected Bob got Tie"]);
        }
    }
}

#[test]
fn a_memo_that_outlives_a_test_is_stale_state() {
    let python = |memo: &str, parameter: &str| {
        altered("second.py", "memo = {}", memo)
            .replace("List[int]", &format!("List[int]{parameter}"))
    };
    let cpp =
        altered("second.cpp", "memset(memo, -1", "static int calls; if (!calls++) memset(memo, -1");
    let java = altered("Third.java", "memo = new Integer[stoneValue.length];", "")
        .replace("Integer[] memo;", "static Integer[] memo = new Integer[50000];");
    for (tool, name, source) in [
        ("python3", "a.py", python("", ", memo={}")),
        ("python3", "a.py", python("", "") + "\nmemo = {}"),
        ("g++", "a.cpp", cpp.replace("int memo[", "inline static int memo[")),
        ("javac", "A.java", java),
    ] {
        if has(&[tool]) {
            let report = check(name, &source, &format!("{FEW} --json")).json(1);
            assert_eq!(
                (&report["verdict"], &report["hints"][0]["name"]),
                (&"WA".into(), &"stale-state".into())
            );
            assert_eq!(report["earlier_coins"].as_array().unwrap().len(), 1, "{report}");
        }
    }
}

#[test]
fn stale_state_costs_marks_too() {
    if has(&["python3"]) {
        let sandbox = Sandbox::new();
        sandbox.write("a.py", altered("second.py", "memo = {}", "") + "\nmemo = {}");
        sandbox.run("testset set --seed 1 --rules stone-game-2 --subtasks 9").says(0, &[]);
        sandbox.run("grade --dir set --csv a.py").says(0, &["a.py,0,WA,stale-state"]);
    }
}

#[test]
fn an_overflow_that_happens_to_give_the_right_answer_is_a_runtime_error() {
    if has(&["g++"]) {
        let source =
            altered("second.cpp", "return go(", "int big = INT_MAX; big += piles[0]; return go(");
        check("a.cpp", &source, FEW)
            .says(1, &["RE", "undefined-behaviour", "line 14 works out 2147483647 +"]);
        // The site's checks do not see a vector's spare room, and so neither must ours.
        let past_the_end =
            altered("second.cpp", "piles.begin() + i, piles.end()", "&piles[i], &piles[n]");
        check("a.cpp", &past_the_end, FEW).says(0, &["AC"]);
    }
}

#[test]
fn a_lead_in_a_short_is_caught_and_named() {
    if has(&["gcc"]) {
        check("a.c", &altered("third.c", "int *lead", "short *lead"), "")
            .says(1, &["WA", "Hint: overflow", "16-bit"]);
    }
}

#[test]
fn what_the_site_supplies_is_supplied() {
    if has(&["javac"]) {
        let with_pair = altered(
            "Third.java",
            "diff(stoneValue, 0);",
            "new Pair<>(diff(stoneValue, 0), 1).getKey();",
        );
        check("A.java", &with_pair, "--tests 2").says(0, &["AC"]);
        check("A.java", &format!("import javafx.util.Pair;\n{with_pair}"), "--tests 2")
            .says(0, &["AC"]);
        let local = altered(
            "Coins.java",
            "int n =",
            "if (System.getProperty(\"ONLINE_JUDGE\") == null) return; int n =",
        );
        check("A.java", &local, "--tests 2").says(0, &["AC"]);
    }
}

#[test]
fn only_what_is_between_the_markers_is_submitted_and_lines_stay_the_files_own() {
    let marked = |code: &str| {
        format!("from leetgo_py import *\n# @lc code=begin\n{code}\n# @lc code=end\nread_line()\n")
    };
    if has(&["python3"]) {
        check("a.py", &marked(program("third.py")), FEW).says(0, &["AC", "at a.py:4"]);
        check("a.py", &marked(&altered("third.py", "n + 3", "n")), FEW)
            .says(1, &["RE", "at line 12"]);
    }
}

#[test]
fn a_bare_function_that_recurses_deeply_through_a_cache_is_right() {
    let source = "def stoneGameIII(values, spare=None):\n  @cache\n  def lead(i):\n    return 0 \
        if i >= len(values) else max(sum(values[i:i + k]) - lead(i + k) for k in (1, 2, 3))\n  \
        return 'Alice' if lead(0) > 0 else 'Bob' if lead(0) < 0 else 'Tie'\n";
    if has(&["python3"]) {
        check("a.py", source, "--tests 2").says(0, &["AC", "LeetCode 1406"]);
    }
}

#[test]
fn python_2_a_float_a_total_and_silence_are_each_named() {
    let faults = [
        (altered("third.py", "range(n)", "xrange(n)"), "RE", "Hint: python-2"),
        (altered("third.py", "print(\"alice has\", alice)", "print alice"), "CE", "Hint: python-2"),
        (altered("second.py", "dfs(0, 1)", "2 * dfs(0, 1) / 2"), "WA", "always gives a float"),
        (
            altered("third.py", "return \"Alice\" if", "return alice if 1 else 0 if"),
            "WA",
            "expected",
        ),
        (
            altered("second.py", "piles: List[int]", "piles, more"),
            "it printed nothing",
            "no method of that name",
        ),
    ];
    if has(&["python3"]) {
        for (source, verdict, phrase) in faults {
            check("a.py", &source, FEW).says(1, &[verdict, phrase]);
        }
    }
}

#[test]
fn a_compact_java_file_is_a_program() {
    let version = Sandbox::new().shell("javac -version").out;
    let major = version.split([' ', '.', '\n']).nth(1).and_then(|major| major.parse().ok());
    if major >= Some(25) {
        let source = "record Coin(String text) {}\nvoid main() { IO.readln(); IO.println(new \
            Coin(IO.readln()).text()); }";
        check("a.java", source, "--tests 2 --max-coins 1").says(0, &["AC"]);
    }
}

#[test]
fn a_typo_is_quoted_from_its_own_line() {
    for (tool, name, source) in [
        (
            "g++",
            "a.cpp",
            "class Solution { public:\nint stoneGameII(vector<int>& p) {\nreturn typo;\n} };",
        ),
        ("gcc", "a.c", "// Coins.\nint stoneGameII(int* p, int n) {\nreturn typo;\n}"),
    ] {
        if has(&[tool]) {
            check(name, source, "").says(1, &["CE", "line 3", "return typo;"]);
        }
    }
}

#[test]
fn a_method_may_stand_outside_its_class_or_in_an_inner_one() {
    let once = "--tests 3 --max-coins 1";
    if has(&["g++"]) {
        let source = "class Solution { public: int stoneGameII(vector<int>& p); };\n\
            int Solution::stoneGameII(vector<int>& p) { return p[0]; }";
        check("a.cpp", source, once).says(0, &["AC", "Solution.stoneGameII at a.cpp:2"]);
    }
    if has(&["javac"]) {
        let inner = "class Solution { int stoneGameII(int[] p) { return p[0]; } }";
        check("A.java", &format!("public class A {{ {inner} }}"), once).says(0, &["AC"]);
        let from_plugin = format!(
            "package editor;\npublic class A {{ OwnHelper helper;\n\
             //leetcode submit region begin(Prohibit modification and deletion)\n{inner}\n\
             //leetcode submit region end(Prohibit modification and deletion)\n}}"
        );
        check("A.java", &from_plugin, once).says(0, &["AC", "at A.java:4"]);
    }
}

#[test]
fn the_bricks_function_needs_no_template() {
    for (tool, name, source) in [
        ("gcc", "a.c", "long bricksGame(int count, long* arr) { return arr[count - 1]; }"),
        ("g++", "a.cpp", "long long bricksGame(vector<long long>& arr) { return arr[0]; }"),
        ("go", "a.go", "func bricksGame(arr []int32) int64 { return int64(arr[0]) }"),
        (
            "javac",
            "A.java",
            "class Result { static long bricksGame(List<Integer> arr) { return arr.get(0); } }",
        ),
        ("node", "a.js", "function bricksGame(arr) { return arr[0]; }"),
        ("python3", "a.py", "def bricksGame(arr):\n    return arr[0]\n"),
        ("rustc", "a.rs", "fn bricksGame(arr: &[i32]) -> i64 { arr[0].into() }"),
    ] {
        if has(&[tool]) {
            check(name, source, "--tests 6 --max-coins 1").says(0, &["AC", "HackerRank"]);
        }
    }
}

#[test]
fn a_library_of_the_sites_is_named_and_gives_no_verdict() {
    for (tool, name, source, library) in [
        ("node", "a.js", "var stoneGameII = p => _.sum(p);", "lodash"),
        (
            "gcc",
            "a.c",
            "struct memo { UT_hash_handle hh; };\nint stoneGameII(int* p, int n) { return 0; }",
            "uthash",
        ),
        (
            "python3",
            "a.py",
            "def stoneGameII(p):\n    return SortedList(p)[0]\n",
            "sortedcontainers",
        ),
        (
            "rustc",
            "a.rs",
            "use itertools::*;\nfn stone_game_ii(p: Vec<i32>) -> i32 { 0 }",
            "itertools",
        ),
    ] {
        if has(&[tool]) {
            check(name, source, "").refuses(&[library, "LeetCode supplies"]);
        }
    }
}
