//! Turns what a learner has, a source file or a command, into a program that can be run.

pub mod code;
mod compile_error;
mod compiler;
pub mod languages;
pub mod method;
mod source;
mod submission;
pub mod syntax;
pub mod unset;

use std::ffi::OsString;
use std::path::PathBuf;

pub use self::compile_error::CompileError;
pub use self::compiler::{Compiler, Filling, Purpose, all_tools};
pub use self::languages::Language;
pub use self::source::SourceFile;
pub use self::submission::{Submission, runs_as_it_is};

/// How a build ended. Trouble with the compiler itself is a failure, and not one of these.
pub enum Build {
    Ready(Program),
    Rejected(CompileError),
}

/// A submission that is ready to run.
#[derive(Clone, Default)]
pub struct Program {
    pub command: Vec<OsString>,
    pub variables: Vec<(String, OsString)>,
    /// Its folder among the scratch files.
    pub home: PathBuf,
    /// The command of an empty program, if the language's runtime takes memory of its own.
    pub empty: Option<Vec<OsString>>,
    /// How it was built or is run, to show to the user.
    pub command_line: Option<String>,
    /// The flag of the language standard under which it compiled.
    pub standard: Option<&'static str>,
}

impl Build {
    pub fn program(self) -> Option<Program> {
        match self {
            Self::Ready(program) => Some(program),
            Self::Rejected(_) => None,
        }
    }
}

/// The words of a command.
fn words<Word: Into<OsString>>(words: impl IntoIterator<Item = Word>) -> Vec<OsString> {
    words.into_iter().map(Into::into).collect()
}
