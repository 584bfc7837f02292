//! `xoinc page` over HTTP: its guards, its checks, and its end.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::process::Child;
use std::time::Duration;

use serde_json::{Value, json};

use crate::corpus::program;
use crate::programs::has;
use crate::sandbox::Sandbox;

struct Served {
    sandbox: Sandbox,
    command: Child,
    host: String,
    /// With a slash at each end.
    path: String,
}

impl Served {
    /// Its "browser" only notes what it was asked to open.
    fn start(flags: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("xdg-open", "#!/bin/sh\necho \"$1\" > opening && mv opening opened\n");
        std::fs::set_permissions(sandbox.path("xdg-open"), PermissionsExt::from_mode(0o755))
            .unwrap();
        let search = format!("{}:{}", sandbox.path("").display(), std::env::var("PATH").unwrap());
        let mut command =
            sandbox.command(&format!("page {flags}")).env("PATH", search).spawn().unwrap();
        let address =
            BufReader::new(command.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let (host, path) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { sandbox, command, host: host.to_owned(), path: format!("/{path}") }
    }

    /// In HTTP/1.0, an answer is not cut into chunks.
    fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(300))).unwrap();
        write!(stream, "{start} HTTP/1.0\r\n{headers}\r\n\r\n{body}").unwrap();
        stream
    }

    fn get(&self, path: &str) -> String {
        whole(self.send(&format!("GET {path}"), &format!("Host: {}", self.host), ""))
    }

    fn ask(&self, question: &str, state: &Value, text: &str) -> TcpStream {
        let body = format!("{state}\n{text}");
        let headers = format!("Host: {}\r\nContent-Length: {}", self.host, body.len());
        self.send(&format!("POST {}{question}", self.path), &headers, &body)
    }

    /// The HTML of the last message.
    fn check(&self, about: &Value, source: &str) -> String {
        let answer = whole(self.ask("check", about, source));
        let last: Value = serde_json::from_str(answer.lines().last().unwrap()).unwrap();
        last["reply"]["parts"][0][1].as_str().unwrap().to_owned()
    }

    /// Starts a program that never ends, and gives its process id once it runs.
    fn start_sleeper(&self) -> (TcpStream, String) {
        let note = self.sandbox.path("id");
        let source = format!(
            "import os, time\nwith open({note:?}, 'w') as f: f.write(str(os.getpid()))\ntime.sleep(999)"
        );
        let stream = self.ask("check", &json!({"language": "Python"}), &source);
        eventually(|| note.metadata().is_ok_and(|file| file.len() > 0));
        (stream, self.sandbox.read("id"))
    }

    fn signal(&self, name: &str, id: &str) -> bool {
        self.sandbox.program("kill").args([name, id]).output().unwrap().status.success()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.command.kill();
        let _ = self.command.wait();
    }
}

fn whole(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

fn status(answer: &str) -> &str {
    answer.split(' ').nth(1).unwrap()
}

fn eventually(holds: impl Fn() -> bool) {
    let waited = (0..3_000).find(|_| {
        std::thread::sleep(Duration::from_millis(20));
        holds()
    });
    assert!(waited.is_some());
}

#[test]
fn only_the_owner_gets_the_page_or_an_answer() {
    let (served, other) = (Served::start("--no-open"), Served::start("--no-open"));
    let Served { host, path, .. } = &served;
    assert!(host.starts_with("127.0.0.1:") && path.len() > 32 && *path != other.path);
    let page = served.get(path);
    assert!(
        status(&page) == "200"
            && page.contains("x-frame-options: DENY")
            && page.contains("id=\"source\"")
    );

    let own = format!("Host: {host}");
    let start_of_secret = format!("{}/", &path[..20]);
    for (path, headers, expected) in [
        (&path[..], format!("{own}\r\nOrigin: http://{host}"), "200"),
        ("/", own.clone(), "403"),
        (&start_of_secret, own.clone(), "403"),
        (&other.path, own.clone(), "403"),
        (path, "Accept: */*".to_owned(), "403"),
        (path, own.replace("127.0.0.1", "example.com"), "403"),
        (path, format!("{own}\r\nHost: example.com"), "403"),
        (path, format!("{own}\r\nOrigin: http://example.com"), "403"),
        (path, format!("{own}\r\nOrigin: http://{}", other.host), "403"),
        (path, format!("{own}\r\nOrigin: null"), "403"),
    ] {
        for start in [format!("GET {path}"), format!("POST {path}choices")] {
            let answer = whole(served.send(&start, &format!("{headers}\r\nContent-Length: 0"), ""));
            assert_eq!(status(&answer), expected, "{start} with {headers}");
        }
    }
    assert!(!served.sandbox.path("opened").exists());
}

#[test]
fn a_body_is_limited_and_no_path_is_read() {
    let served = Served::start("--no-open");
    let huge = format!("Host: {}\r\nContent-Length: 900000000000", served.host);
    assert_eq!(
        status(&whole(served.send(&format!("POST {}stack", served.path), &huge, ""))),
        "413"
    );
    assert!(served.check(&json!({}), &"#".repeat(400_000)).contains("up to 300 kB"));
    for name in ["xdg-open", "../xdg-open"] {
        assert_eq!(status(&served.get(&format!("{}{name}", served.path))), "404");
    }
    if has(&["python3"]) {
        served.sandbox.write("helper.py", "print(1)");
        let said = served.check(&json!({"name": served.sandbox.path("a.py")}), "import helper");
        assert!(said.contains("No module named") && said.contains("solution.py:1"), "{said}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_given_an_address_that_works_once() {
    let served = Served::start("");
    eventually(|| served.sandbox.path("opened").exists());
    let ticket =
        served.sandbox.read("opened").trim().replace(&format!("http://{}", served.host), "");
    assert_ne!(ticket, served.path);
    assert!(
        served.get(&ticket).contains(&format!("location: http://{}{}", served.host, served.path))
    );
    assert_eq!(status(&served.get(&ticket)), "403");
}

#[test]
fn a_game_that_was_pushed_out_is_never_mixed_with_another() {
    let served = Served::start("--no-open");
    for desk in 0..9 {
        whole(served.ask(&format!("stack?{desk}"), &json!({}), &format!("[{desk}]")));
    }
    assert_eq!(status(&whole(served.ask("score?0", &json!({}), ""))), "410");
    assert!(whole(served.ask("score?3", &json!({}), "")).contains(r#"data-total=\"3\""#));
}

#[test]
fn the_language_of_a_pasted_program_is_found() {
    let served = Served::start("--no-open");
    let plain_cpp = "#include <stdio.h>\nint main() { int n, &count = n; scanf(\"%d\", &count); }";
    for (tool, source, language) in [
        ("gcc", program("files.c").replace("xoinc.out", "a"), "C"),
        ("g++", plain_cpp.to_owned(), "C++"),
    ] {
        if has(&[tool]) {
            let mut messages = BufReader::new(served.ask("check", &json!({}), &source))
                .lines()
                .map(Result::unwrap);
            let reply = messages.find(|line| line.starts_with("{\"reply")).unwrap();
            assert!(
                reply.contains("data-verdict=\\\"WA")
                    && reply.contains(&format!("read as {language}.")),
                "{reply}"
            );
        }
    }
    assert!(
        served
            .check(&json!({"name": "a.rb"}), "print 9")
            .contains("no language that this page knows")
    );
}

#[test]
fn a_check_ends_when_its_reader_goes_and_ctrl_c_leaves_nothing() {
    if !has(&["python3"]) {
        return;
    }
    let mut served = Served::start("--no-open");
    let is_clean =
        |served: &Served, id: &str| !served.signal("-0", id) && served.sandbox.files_in("tmp") == 0;
    let (stream, id) = served.start_sleeper();
    drop(stream);
    eventually(|| is_clean(&served, &id));

    std::fs::remove_file(served.sandbox.path("id")).unwrap();
    let (_stream, id) = served.start_sleeper();
    assert!(served.signal("-INT", &served.command.id().to_string()));
    served.command.wait().unwrap();
    eventually(|| is_clean(&served, &id));
}
