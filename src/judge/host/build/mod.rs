//! Turns what a learner has, a source file or a command, into a program that can be run.

mod cache;
mod compiler;
pub mod languages;
mod standards;
mod submission;
mod tools;

use std::ffi::OsString;
use std::path::PathBuf;

pub use self::cache::warm_cache;
pub use self::compiler::Compiler;
pub use self::submission::{Submission, language_of, runs_as_it_is};
pub use self::tools::all_tools;
use crate::failure::{Failure, Result};
use crate::judge::examine::program::{Filling, Purpose};
use crate::judge::source::{CompileError, SourceFile};

/// If this variable is set, the input of a site's method starts with the number of games.
pub const COUNTS_GAMES: &str = "XOINC_COUNTS_GAMES";

/// How a build ended. Trouble with the compiler itself is a failure, and not one of these.
pub enum Build {
    Ready(Executable),
    Rejected(CompileError),
}

/// A submission that is ready to run.
#[derive(Clone, Default)]
pub struct Executable {
    pub command: Vec<OsString>,
    pub variables: Vec<(String, OsString)>,
    /// The command that runs many (edit, stack) pairs in one process, if the language has one.
    pub driver: Option<Vec<OsString>>,
    /// What the compiler said about a file that it accepted.
    pub warnings: String,
    /// Its folder among the scratch files.
    pub home: PathBuf,
    /// The command of an empty program, if the language's runtime takes memory of its own.
    pub empty: Option<Vec<OsString>>,
    /// How it was built or is run, to show to the user.
    pub command_line: Option<String>,
    /// The flag of the language standard under which it compiled.
    pub standard: Option<&'static str>,
}

/// The words of a command.
fn words<Word: Into<OsString>>(words: impl IntoIterator<Item = Word>) -> Vec<OsString> {
    words.into_iter().map(Into::into).collect()
}

/// Judges set this variable, and programs test it to tell a judge from their author's computer.
fn online_judge() -> (String, OsString) {
    ("ONLINE_JUDGE".into(), "true".into())
}

/// Where a file's own headers and modules are.
pub fn folder_of(file: &SourceFile) -> Result<PathBuf> {
    let path = std::path::absolute(&file.path).map_err(Failure::cannot("find", &file.path))?;
    Ok(path.parent().unwrap_or(&path).to_owned())
}
