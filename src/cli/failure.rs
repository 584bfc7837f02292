//! Why a command stopped: the cause, the place, and what to try.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::cli::style::{BAD, STRONG};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, Default)]
pub struct Failure {
    pub cause: String,
    pub excerpt: Option<String>,
    pub help: Option<String>,
    /// Whoever read our output has gone, which needs no remark.
    pub closed_pipe: bool,
}

impl Failure {
    pub fn new(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), ..Self::default() }
    }

    /// For `map_err`: says what could not be done to which file.
    pub fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self {
            closed_pipe: error.kind() == io::ErrorKind::BrokenPipe,
            ..Self::new(format!("cannot {verb} {}: {error}", path.display()))
        }
    }

    pub fn help(self, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    pub fn one_line(&self) -> String {
        match &self.help {
            Some(help) => format!("{}; {help}", self.cause),
            None => self.cause.clone(),
        }
    }

    pub fn print(&self) {
        let mut text = format!("{BAD}error{BAD:#}: {STRONG}{}{STRONG:#}\n", self.cause);
        text += self.excerpt.as_deref().unwrap_or_default();
        if let Some(help) = &self.help {
            text += &format!("  = help: {help}\n");
        }
        to_stderr(&text);
    }
}

/// Errors of reading name their file, so a bare one comes from writing the result.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::cannot("write", Path::new("the output"))(error)
    }
}

pub fn note(text: impl Display) {
    to_stderr(&format!("{STRONG}note{STRONG:#}: {text}\n"));
}

fn to_stderr(text: &str) {
    // There is nowhere left to report a failure of this.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
