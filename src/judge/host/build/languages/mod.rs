//! The languages that can be built. To add one, write its file here and list it in [`LANGUAGES`].

mod cpp;
mod go;
mod java;
mod javascript;
pub mod others;
mod python;
mod rust;

use std::ffi::OsStr;
use std::path::Path;

use super::syntax::Grammar;
use super::{Build, Compiler, SourceFile};
use crate::failure::Result;

pub static LANGUAGES: &[&Language] = &[
    &cpp::C,
    &cpp::CPP,
    &go::GO,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &python::PYTHON,
    &rust::RUST,
];

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub tool: Tool,
    pub syntax: Syntax,
    /// A pattern for the start of a function, which captures its name and its parameters.
    pub definition: &'static str,
    /// How many parameters a site such as LeetCode passes.
    pub parameters: usize,
    /// With one, repairs are looked for.
    pub grammar: Option<Grammar>,
    pub runtime: Option<Runtime>,
    pub build: fn(&SourceFile, &Compiler) -> Result<Build>,
}

/// A compiler or an interpreter.
pub struct Tool {
    /// The variable that may name it.
    pub variable: Option<&'static str>,
    /// The programs to look for otherwise.
    pub names: &'static [&'static str],
    /// The argument with which it only prints its version.
    pub version: &'static str,
    /// How to get it on Linux, on macOS and on Windows.
    pub to_install: [&'static str; 3],
}

/// How comments, strings and classes are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// With braces, and single quotes around one character.
    Braces,
    /// With braces, and single quotes or backticks around any text.
    Script,
    Python,
}

/// A virtual machine or an interpreter, for which judges allow more time and memory.
pub struct Runtime {
    /// The names of its commands, without a version.
    pub commands: &'static [&'static str],
    /// Its arguments for doing nothing.
    pub empty: &'static [&'static str],
    /// Its flags under a memory limit.
    pub flags: fn(u64) -> Vec<String>,
}

impl Language {
    pub fn is_python(&self) -> bool {
        self.syntax == Syntax::Python
    }

    /// Whether [`super::Purpose::Checking`] makes a difference.
    pub fn has_checked_build(&self) -> bool {
        self.grammar == Some(Grammar::C)
    }

    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        // By custom a capital C is C++.
        let extension = if extension == "C" { "cpp".to_owned() } else { extension.to_lowercase() };
        LANGUAGES.iter().copied().find(|language| language.extensions.contains(&&*extension))
    }

    /// The language of a command such as `python3.11` or `/usr/bin/java`.
    pub fn of_interpreter(command: &OsStr) -> Option<&'static Self> {
        let name = Path::new(command).file_name()?.to_str()?.to_lowercase();
        let is_version = |mark: char| mark.is_ascii_digit() || mark == '.';
        let name = name.trim_end_matches(".exe").trim_end_matches(is_version);
        LANGUAGES.iter().copied().find(|language| {
            language.runtime.as_ref().is_some_and(|runtime| runtime.commands.contains(&name))
        })
    }
}
