//! `check` on source files, with the real compilers.

use crate::corpus::{altered, program};
use crate::programs::has;
use crate::sandbox::{Outcome, Sandbox};

pub fn check(name: &str, source: &str, flags: &str) -> Outcome {
    let sandbox = Sandbox::new();
    sandbox.write(name, source);
    let outcome = sandbox.run(&format!("check '{name}' --no-repair {flags}"));
    assert_eq!(
        (sandbox.files_in("."), sandbox.files_in("tmp")),
        (2, 0),
        "something was left behind"
    );
    outcome
}

const FEW: &str = "--tests 12";
const ONE_COIN: &str = "--tests 3 --max-coins 1";

#[test]
fn c_and_cpp_are_built_whatever_the_name_and_line_ends() {
    if has(&["gcc", "g++"]) {
        let crlf = program("memo.cpp").replace('\n', "\r\n");
        check("my sol.v2.CPP", &crlf, FEW)
            .says(0, &["AC", "g++ -std=gnu++17 -O2", "'my sol.v2.CPP'"]);
        check("files.c", program("files.c"), FEW).says(0, &["read xoinc.in and wrote xoinc.out"]);
    }
}

#[test]
fn rust_is_built() {
    check("judge.rs", include_str!("../../examples/judge.rs"), FEW).says(0, &["AC", "rustc"]);
    let let_chain = include_str!("../../examples/judge.rs")
        .replace("if file.is_none() {", "if let None = &file && text.is_empty() {");
    for flags in ["", "--compiler-flags=--edition=2024"] {
        check("a.rs", &let_chain, &format!("{FEW} {flags}")).says(0, &["AC", "--edition=2024"]);
    }
}

#[test]
fn go_and_javascript_are_built() {
    if has(&["go"]) {
        let source = "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n, &n); \
            fmt.Println(n) }";
        check("a.go", source, ONE_COIN).says(0, &["AC", "go build a.go"]);
        check("a.go", &source.replace("(n)", "(m)"), "").says(1, &["CE", "line 3", "undefined: m"]);
    }
    if has(&["node"]) {
        let print = "console.log(fs.readFileSync(0, 'utf8').split('\\n')[1]);";
        for start in ["const fs = require('fs');", "import fs from 'fs';"] {
            check("a.js", &format!("{start}\n{print}"), ONE_COIN)
                .says(0, &["AC", "for JavaScript"]);
        }
        check("a.js", "let a;\nlet b = ;", "").says(1, &["CE", "line 2", "SyntaxError"]);
    }
}

#[test]
fn another_language_is_named_with_the_command_to_use() {
    check("a.kt", "fun main() {}", "")
        .refuses(&["a Kotlin file", "xoinc check -- java -jar sol.jar"]);
    check("a.ts", "let a: number", "").refuses(&["a TypeScript file", "-- npx tsx a.ts"]);
    check("a.cob", "DISPLAY 9", "").refuses(&["not a program", "-- COMMAND"]);
}

#[test]
fn utf_16_is_read_and_a_full_width_mark_is_named_at_its_own_line() {
    if has(&["gcc"]) {
        let sandbox = Sandbox::new();
        let text = format!("\u{feff}// 硬币；\r\n{}", program("files.c"));
        sandbox.write("a.c", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
        sandbox.run(&format!("check a.c {FEW}")).says(0, &["AC"]);
        check("a.c", &altered("files.c", "i, j;", "i, j；"), "")
            .says(1, &["CE", "line 6", "`；` is a full-width"]);
    }
}

#[test]
fn a_failed_build_shows_the_first_error_and_flags_reach_the_compiler() {
    if has(&["gcc"]) {
        let source = altered("files.c", "1001; j++", "WIDTH; j++");
        let report = check("a.c", &source, "--json").json(1);
        assert!(
            report["verdict"] == "CE" && report["error"].to_string().contains("a.c:11:"),
            "{report}"
        );
        check("a.c", &source, &format!("{FEW} --compiler-flags -DWIDTH=1001")).says(0, &["AC"]);
    }
    if has(&["python3"]) {
        check("a.py", "x = 1\nif x\n", "").says(1, &["CE", "line 2"]);
    }
}

#[test]
fn a_missing_compiler_is_a_usage_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cpp", "int main() {}");
    let with = |name, value| {
        Outcome::from(
            sandbox.command("check a.cpp").env_remove("CXX").env(name, value).output().unwrap(),
        )
    };
    with("PATH", "").refuses(&["needs `g++`", "install"]);
    with("CXX", "no-such++").refuses(&["CXX names `no-such++`"]);
    with("TMPDIR", "/no/such/folder").refuses(&["/no/such/folder", "TMPDIR"]);
}

#[test]
fn java_has_its_own_limits_and_any_package_or_class_name() {
    if has(&["javac"]) {
        let source = format!("package school.year9;\n{}", program("Coins.java"));
        check("my coins.java", &source, FEW).says(0, &["AC", "12 tests", "4s and 256 MB for Java"]);
        let crash = altered("Coins.java", "dp[0][2]", "dp[0][-2]");
        check("A.java", &crash, "--tests 1 --max-coins 5 --values 1..1")
            .says(1, &["RE", "ArrayIndexOutOfBoundsException", "at line 17"]);
    }
}

#[test]
fn leetcode_files_work_unchanged_and_name_their_problem() {
    if has(&["g++"]) {
        let own_main = format!("{}\nint main() {{ puts(\"hello\"); }}", program("second.cpp"));
        check("a.cpp", &own_main, FEW)
            .says(0, &["LeetCode 1140", "Solution.stoneGameII at a.cpp:12"]);
    }
    if has(&["python3"]) {
        check("a.py", program("third.py"), FEW).says(0, &["AC", "LeetCode 1406"]);
        let two = altered("second.py", "Solution", "Slow") + "\n" + program("second.py");
        check("a.py", &two, FEW).says(0, &["Solution.stoneGameII at a.py:14, one of 2"]);
    }
    if has(&["javac"]) {
        // The last tests have 50,000 coins, and as many nested calls.
        check("Third.java", program("Third.java"), "--tests 20").says(0, &["AC", "LeetCode 1406"]);
    }
}

#[test]
fn the_bricks_game_has_several_games_and_an_output_path() {
    if has(&["javac"]) {
        check("Bricks.java", program("Bricks.java"), FEW).says(0, &["AC", "HackerRank"]);
    }
    let games = "2\n5\n999 1 1 1 0\n5\n0 1 1 1 999\n";
    assert_eq!(crate::sandbox::pipe(games, "--rules bricks-game").quiet(), "1001\n999\n");
}

#[test]
fn commands_find_classes_and_modules_where_the_user_is() {
    let sandbox = Sandbox::new();
    if has(&["javac"]) {
        sandbox.write("Main.java", program("Coins.java"));
        sandbox
            .shell("javac -d out Main.java && xoinc check --tests 2 -- java -cp out Main")
            .says(0, &["AC"]);
        sandbox.shell("cd out && xoinc check --tests 2 -- java Main").says(0, &["AC"]);
    }
    if has(&["python3"]) {
        sandbox.write("sol.py", program("rows.py"));
        sandbox.run("check --tests 2 --max-coins 9 -- python3 -m sol").says(0, &["AC"]);
    }
}

#[test]
fn a_file_that_runs_as_it_is_stays_a_command_and_keeps_its_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("x.sh", "#!/bin/sh\necho 1\n");
    let once = "--tests 1 --max-coins 1 --values 1..1";
    let outcome =
        sandbox.shell(&format!("chmod +x x.sh && xoinc check {once} ./x.sh --rules stone-game-2"));
    outcome.says(0, &["AC", "A Coin Game"]);
    assert!(outcome.err.contains("--rules comes after the command"), "{outcome:?}");
}

#[test]
fn a_script_is_judged_the_same_with_or_without_its_executable_bit() {
    // Python's usual limit on recursion would stop this, if it were run as a command.
    let source = "#!/usr/bin/env python3\ndef deep(n): return n and deep(n - 1)\ninput()\n\
        print(int(input()) + deep(5000))\n";
    if has(&["python3"]) {
        let sandbox = Sandbox::new();
        for name in ["sol.py", "sol"] {
            sandbox.write(name, source);
            for mode in ["-x", "+x"] {
                sandbox
                    .shell(&format!("chmod {mode} {name} && xoinc check ./{name} {ONE_COIN}"))
                    .says(0, &["AC", "for Python"]);
            }
        }
    }
}

#[test]
fn online_judge_is_in_the_environment() {
    let python = "import os\nos.environ['ONLINE_JUDGE']\ninput()\nprint(input())\n";
    if has(&["python3"]) {
        check("a.py", python, ONE_COIN).says(0, &["AC"]);
    }
    let sandbox = Sandbox::new();
    sandbox.write("sol.sh", "test -n \"$ONLINE_JUDGE\" && tail -n 1");
    sandbox.run(&format!("check {ONE_COIN} -- sh sol.sh")).says(0, &["AC"]);
}

#[test]
fn a_typo_is_shown_under_the_standard_that_the_file_is_written_for() {
    let newer = "template <class T> concept Any = true;\nint main() {\n  return typo;\n}\n";
    let older = "int f() throw(int);\nint main() {\n  return typo;\n}\n";
    if has(&["g++"]) {
        for source in [newer, older] {
            let sandbox = with_logging_compiler();
            sandbox.write("a.cpp", source);
            sandbox.shell("CXX=$PWD/cxx xoinc check a.cpp").says(1, &["CE", "line 3", "typo"]);
            assert_eq!(builds(&sandbox).len(), 3);
        }
    }
}

/// Has `./cxx`, which is `g++` but notes its arguments.
fn with_logging_compiler() -> Sandbox {
    let sandbox = Sandbox::new();
    let log = sandbox.path("log");
    sandbox.write("cxx", format!("#!/bin/sh\necho \"$@\" >> {log:?}\nexec g++ \"$@\"\n"));
    sandbox.shell("chmod +x cxx").quiet();
    sandbox
}

/// The arguments of each build of the user's file so far.
fn builds(sandbox: &Sandbox) -> Vec<String> {
    let log = sandbox.read("log");
    log.lines().filter(|line| line.contains("xoinc_solution")).map(String::from).collect()
}

#[test]
fn the_cache_serves_the_second_build_and_never_changes_a_result() {
    if !has(&["g++"]) {
        return;
    }
    let sandbox = with_logging_compiler();
    let check_with = |cache: &str, source: &str| {
        sandbox.write("a.cpp", source);
        sandbox.write("log", "");
        let outcome = sandbox.shell(&format!(
            "XOINC_CACHE_HOME={cache} CXX=$PWD/cxx xoinc check a.cpp --json {ONE_COIN} \
             --compiler-flags=-std=c++11"
        ));
        (outcome, builds(&sandbox)[0].contains("entry-"))
    };
    let right =
        "#include <bits/stdc++.h>\nint main() { int n; std::cin >> n >> n; std::cout << n; }";
    let wrong =
        right.replace("int n;", "\nstd::list<int> a; std::sort(a.begin(), a.end()); int n;");

    let (cold, used_cache) = check_with("cache", &wrong);
    assert!(!used_cache);
    let (warm, used_cache) = check_with("cache", &wrong);
    assert!(used_cache);
    assert_eq!(cold.json(1)["error"], warm.json(1)["error"]);

    let (outcome, used_cache) = check_with("cache", right);
    assert!(used_cache && outcome.json(0)["verdict"] == "AC");
    let (outcome, used_cache) = check_with("cache", &right.replace("bits/stdc++.h", "vector"));
    assert!(!used_cache && outcome.json(1)["verdict"] == "CE");

    // A damaged entry, and a place where no folder can be made, only make it slower.
    sandbox.shell("rm cache/xoinc/*/xoinc_library.h*").quiet();
    for cache in ["cache", "a.cpp"] {
        assert_eq!(check_with(cache, right).0.json(0)["verdict"], "AC");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_students_program_cannot_write_to_the_cache() {
    if has(&["python3"]) {
        let sandbox = Sandbox::new();
        let planted = sandbox.path("cache/xoinc/planted");
        let source = format!(
            "try: open({planted:?}, 'w')\nexcept PermissionError: pass\n{}",
            program("third.py")
        );
        sandbox.write("a.py", source);
        sandbox.run("testset set --rules stone-game-3 --subtasks 9").says(0, &[]);
        sandbox
            .shell(
                "mkdir -p cache/xoinc && XOINC_CACHE_HOME=cache xoinc grade --dir set --csv a.py",
            )
            .says(0, &["a.py,100"]);
        assert!(!planted.exists());
    }
}

#[test]
fn java_may_start_in_an_interface_and_runs_on_the_machine_of_its_own_compiler() {
    let source = "interface Main { static void main(String[] a) { java.util.Scanner in = new \
        java.util.Scanner(System.in); in.next(); System.out.println(in.next()); } }";
    if has(&["javac"]) {
        let sandbox = Sandbox::new();
        sandbox.write("a.java", source);
        let links = "mkdir bin && ln -s \"$(command -v javac)\" bin/javac && \
            ln -s \"$(which false)\" bin/java";
        sandbox.shell(links).quiet();
        // The second check finds the drivers in the cache.
        for _ in 0..2 {
            sandbox
                .shell(&format!("PATH=$PWD/bin:$PATH xoinc check a.java {ONE_COIN}"))
                .says(0, &["AC"]);
        }
    }
}

#[test]
fn a_stall_is_forgiven_once() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "sol.sh",
        format!("mkdir {:?} 2>/dev/null && sleep 60; echo 1", sandbox.path("stalled")),
    );
    sandbox.write("ones.in", "1\n1\n");
    sandbox.run("check --time-limit 0.5 --dir . -- sh sol.sh").says(0, &["AC"]);
}

#[test]
fn a_folder_is_narrowed_by_the_flags_and_its_stray_files_are_passed_over() {
    let sandbox = Sandbox::with_programs();
    sandbox.shell("xoinc testset set --format kattis && mkdir set/data/invalid_input").says(0, &[]);
    sandbox.write("set/data/invalid_input/bad.in", "5\n1\n");
    sandbox.write("set/Makefile.in", "all:\n\tcc judge.c\n");
    let cases = 1 + sandbox.files_in("set/data/secret") / 2;
    assert_eq!(sandbox.run("check --json --dir set -- ./judge").json(0)["tests"], cases);
    sandbox.run("check --dir set --max-coins 1000 -- ./contestant small-array").says(0, &["AC"]);
}
