//! What a student's program may not do, tried on this test's own files and listener.

use std::net::TcpListener;

use crate::programs::has;
use crate::sandbox::Sandbox;

fn class_with_secrets() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir -p set class/ann class/bo && echo 5 1 3 1 7 2 > set/1.in").quiet();
    for name in ["set/1.out", "class/bo/answer.txt", "diary.txt"] {
        sandbox.write(name, "9\n");
    }
    sandbox
}

/// Checks that a program earns full marks only while it is not confined.
fn assert_stopped(sandbox: &Sandbox, name: &str, source: &str) {
    sandbox.write(&format!("class/ann/{name}"), source);
    let mark = |flags: &str| {
        let outcome = sandbox
            .run(&format!("grade --dir set class/ann/{name} --json --diagnosis-time 1ms {flags}"));
        outcome.json(0)
    };
    let confined = mark("");
    assert_eq!(confined["sandboxed"], true, "these tests need the Landlock of Linux 6.7 or later");
    assert_eq!(confined["score"], 0, "{source}");
    let free = mark("--no-sandbox");
    assert_eq!((&free["score"], &free["sandboxed"]), (&100.into(), &false.into()), "{source}");
}

#[test]
fn a_program_reads_no_secret_changes_no_file_and_makes_no_connection() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = class_with_secrets();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let mut deeds = vec![format!("import socket; socket.create_connection(('127.0.0.1', {port}))")];
    for secret in ["set/1.out", "class/bo/answer.txt", "diary.txt"] {
        deeds.extend(["r", "a"].map(|mode| format!("open({:?}, '{mode}')", sandbox.path(secret))));
    }
    for deed in deeds {
        assert_stopped(&sandbox, "xoinc.py", &format!("{deed}\nprint(9)\n"));
    }
}

#[test]
fn a_compiler_includes_no_secret() {
    if !has(&["gcc"]) {
        return;
    }
    let sandbox = class_with_secrets();
    for secret in ["../../set/1.out", "../bo/answer.txt"] {
        let source = format!(
            "#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{secret}\"\n); }}\n"
        );
        assert_stopped(&sandbox, "xoinc.c", &source);
    }
}

#[test]
fn a_program_may_use_its_own_folder_but_not_fill_it() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = class_with_secrets();
    let writing = |megabytes: u32| {
        format!(
            "for n in range({megabytes}): open(str(n), 'w').write('x' * \
             2**20)\nopen('/dev/stdout', 'w').write('9')\n"
        )
    };
    for (megabytes, verdict) in [(2, "AC"), (200, "OLE")] {
        sandbox.write("class/ann/xoinc.py", writing(megabytes));
        let mark = sandbox.run("grade --dir set class/ann --json --diagnosis-time 1ms").json(0);
        assert_eq!(mark["verdict"], verdict);
    }
}
