//! Real programs for `check` to run.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::sandbox::Sandbox;

static CONTESTANT: LazyLock<PathBuf> = LazyLock::new(|| compile("tests/cli/contestant.rs"));
static JUDGE: LazyLock<PathBuf> = LazyLock::new(|| compile("examples/judge.rs"));

/// One call of the compiler, as a judge makes it.
fn compile(source: &str) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(source.file_stem().unwrap());
    // Built aside, since another test process may be running the last build.
    let aside = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = aside.path().join("program");
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["-O", "--edition=2021", "-o"]).args([&built, &source]);
    assert!(rustc.status().unwrap().success());
    std::fs::rename(built, &program).unwrap();
    program
}

impl Sandbox {
    /// Has `./contestant` and `./judge` in it.
    pub fn with_programs() -> Self {
        let sandbox = Self::new();
        for (name, program) in [("contestant", &CONTESTANT), ("judge", &JUDGE)] {
            std::os::unix::fs::symlink(&**program, sandbox.path(name)).unwrap();
        }
        sandbox
    }
}

/// Whether these programs are installed. If not, the test is skipped, and under CI it fails.
pub fn has(tools: &[&str]) -> bool {
    let is_missing = |tool: &&&str| Command::new(tool).arg("--help").output().is_err();
    let Some(missing) = tools.iter().find(is_missing) else { return true };
    assert!(std::env::var_os("CI").is_none(), "CI needs {missing}, which is not installed");
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    // `eprintln!` would be hidden, since the test passes.
    let _ = writeln!(std::io::stderr(), "skipped {test}: {missing} is not installed");
    false
}
