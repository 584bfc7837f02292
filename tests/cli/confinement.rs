//! What a student's program may not do, tried on this test's own files and listener.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};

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
    assert_eq!(confined["sandboxed"], true, "these tests need the Landlock of Linux 5.13 or later");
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
    let (stream, datagrams) = (sandbox.path("stream"), sandbox.path("datagrams"));
    let _own = (UnixListener::bind(&stream).unwrap(), UnixDatagram::bind(&datagrams).unwrap());
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let udp_port = udp.local_addr().unwrap().port();
    let diary = sandbox.path("diary.txt");
    let more = [
        format!("socket(AF_UNIX).connect({stream:?})"),
        format!("socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', {datagrams:?})"),
        format!("socket(AF_INET, SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        format!("os.chmod({diary:?}, 0o600)"),
        format!("os.utime({diary:?}, (0, 0))"),
        format!("os.truncate({diary:?}, 1)"),
        "os.fchmod(os.open(__file__, os.O_RDONLY), 0o600)".to_owned(),
    ];
    deeds.extend(more.map(|deed| format!("import os; from socket import *; {deed}")));
    for deed in deeds {
        assert_stopped(&sandbox, "xoinc.py", &format!("{deed}\nprint(9)\n"));
    }
}

#[test]
fn a_program_sees_none_of_the_coachs_variables() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = class_with_secrets();
    sandbox.write("a.py", "import os\nprint(os.environ.get('COACH_TOKEN', 'unseen'))\n");
    for flags in ["", "--no-sandbox"] {
        let grade = format!("COACH_TOKEN=9 xoinc grade --dir set a.py --json {flags}");
        assert_eq!(sandbox.shell(&grade).json(0)["got"], "unseen");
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
