//! No command loses a file, or leaves half of one.

use std::os::unix::process::ExitStatusExt;

use crate::sandbox::{SAMPLE, Sandbox};
use crate::supervision::eventually;

#[test]
fn inputs_and_source_files_are_never_replaced() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir tests; echo 'echo 0' > sol; echo 'int main() {}' > sol.cpp").quiet();
    for name in ["a.txt", "b.txt", "tests/1.in"] {
        sandbox.write(name, SAMPLE);
    }
    sandbox.write("tests/1.out", "9\n");
    sandbox.write("games", "{\"coins\":[1]}\n");
    sandbox.shell("ln a.txt linked; ln -s sol.cpp harmless").quiet();
    let everything = || sandbox.shell("cat a.txt b.txt sol sol.cpp games tests/*; ls -AR").quiet();
    let before = everything();
    let refused = [
        ("xoinc -o a.txt < a.txt", "overwrite the input"),
        ("xoinc a.txt -o linked", "overwrite the input"),
        ("xoinc explain --html a.txt < a.txt", "overwrite the input"),
        ("xoinc a.txt -o harmless", "overwrite a program"),
        ("xoinc generate -o sol.cpp", "overwrite a program"),
        ("xoinc check --save sol -- sh sol", "overwrite the input"),
        ("xoinc check --dir tests --save tests/1.in -- sh sol", "overwrite the input"),
        ("xoinc check --dir tests --save tests/1.out -- sh sol", "overwrite the input"),
        ("xoinc batch games >> games", "being read"),
        ("xoinc batch < games >> games", "being read"),
    ];
    for (line, cause) in refused {
        sandbox.shell(line).refuses(&[cause]);
        assert_eq!(everything(), before, "{line}");
    }
    let twice = "for n in 1 2; do xoinc explain a.txt --html why && xoinc a.txt -o out && xoinc \
        generate -o b.txt || exit 2; done";
    assert_eq!(sandbox.shell(twice).code, Some(0));
}

#[test]
fn the_named_file_is_written_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("xoinc.in", SAMPLE);
    sandbox.write("xoinc.out", "kept");
    for line in ["xoinc -o other.txt < /dev/null", "xoinc --judge -o other.txt"] {
        sandbox.write("other.txt", "3\n5\n18\n7\n");
        assert_eq!(sandbox.shell(line).quiet(), "");
        assert_eq!([sandbox.read("other.txt"), sandbox.read("xoinc.out")], ["9\n", "kept"]);
    }
}

#[test]
fn streams_are_added_to_and_links_are_followed() {
    let sandbox = Sandbox::new();
    sandbox.shell("echo start > log; ln -s /dev/stdout out; ln -s tmp/new dangling").quiet();
    sandbox
        .shell(
            "for to in /dev/stdout out /dev/fd/3; do xoinc --coins 4 -o $to; done >> log 3>> log",
        )
        .quiet();
    assert_eq!(sandbox.read("log"), "start\n4\n4\n4\n");
    sandbox.run("--coins 4 -o dangling").quiet();
    assert!(sandbox.path("dangling").is_symlink());
    assert_eq!(sandbox.read("tmp/new"), "4\n");
}

#[test]
fn an_interrupt_leaves_no_draft() {
    // A run that ends before the signal comes shows nothing, and is made again.
    let interrupted = (0..20).find_map(|_| {
        let sandbox = Sandbox::new();
        let mut generate =
            sandbox.command("generate --count 20000000 -o tmp/big.in").spawn().unwrap();
        let is_begun = |file: std::fs::DirEntry| file.metadata().is_ok_and(|file| file.len() > 0);
        eventually(|| sandbox.path("tmp").read_dir().unwrap().flatten().any(is_begun));
        sandbox.shell(&format!("kill -TERM {}", generate.id())).quiet();
        let was_stopped = generate.wait().unwrap().signal() == Some(15);
        (was_stopped && !sandbox.path("tmp/big.in").exists()).then_some(sandbox)
    });
    assert_eq!(interrupted.unwrap().files_in("tmp"), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_system_with_little_memory_gives_an_error() {
    let line = "xoinc generate --count 15000 | (ulimit -v 400000; xoinc --engine quadratic)";
    Sandbox::new().shell(line).refuses(&["the system's free memory"]);
}

#[test]
fn control_characters_in_a_name_are_escaped() {
    let sandbox = Sandbox::new();
    sandbox.write("a\x1b]0;b\x07", "x y z\n1 1");
    for line in ["a* --no-count -o a*/c", "validate a*", "a* a*", "a*z", "explain a* --html a*"] {
        let outcome = sandbox.shell(&format!("CLICOLOR_FORCE=1 xoinc {line} 2>&1"));
        assert!(!outcome.out.contains("\x1b]") && !outcome.out.contains('\x07'), "{outcome:?}");
    }
}
