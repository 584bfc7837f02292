//! An empty folder in which to run the command.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const XOINC: &str = env!("CARGO_BIN_EXE_xoinc");
pub const SAMPLE: &str = "5\n1\n3\n1\n7\n2\n";

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files_in(&self, folder: &str) -> usize {
        fs::read_dir(self.path(folder)).unwrap().count()
    }

    /// Its temporary files go to `tmp`, and its standard input is the null device.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("TMPDIR", self.path("tmp")).env("COLUMNS", "80");
        // The tests share one cache, since each would take seconds to fill its own.
        command.env("XOINC_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(XOINC);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs a line of the shell, in which `xoinc` is the command under test.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Outcome {
        let folder = std::path::Path::new(XOINC).parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        self.program("sh").args(["-c", line]).env("PATH", path).output().unwrap().into()
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Outcome {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        child.wait_with_output().unwrap().into()
    }
}

pub fn run(arguments: &str) -> Outcome {
    Sandbox::new().run(arguments)
}

pub fn pipe(input: impl AsRef<[u8]>, arguments: &str) -> Outcome {
    Sandbox::new().pipe(input, arguments)
}

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { code: output.status.code(), out, err }
    }
}

impl Outcome {
    /// The output of a run that succeeded without a remark.
    #[track_caller]
    pub fn quiet(self) -> String {
        assert_eq!((self.code, self.err.as_str()), (Some(0), ""), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(&self, code: i32) -> Value {
        assert_eq!(self.code, Some(code), "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub fn says(&self, code: i32, phrases: &[&str]) {
        assert_eq!(self.code, Some(code), "{self:?}");
        assert_contains(&self.out, phrases);
    }

    /// Exit code 2, no result, and a short message with each phrase.
    #[track_caller]
    pub fn refuses(&self, phrases: &[&str]) {
        assert_eq!((self.code, self.out.as_str()), (Some(2), ""), "{self:?}");
        assert!(self.err.len() < 1_000, "{self:?}");
        assert_contains(&self.err, phrases);
    }
}

/// Ignores where lines are broken and how columns are padded.
#[track_caller]
pub fn assert_contains(text: &str, phrases: &[&str]) {
    let joined = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(joined.contains(phrase), "no `{phrase}` in:\n{text}");
    }
}
