//! How each language of `source/language.rs` is built. Each has a file here, and a row below.

mod cpp;
mod go;
mod java;
mod javascript;
pub mod others;
mod python;
mod rust;

use super::{Build, Compiler};
use crate::failure::Result;
use crate::judge::source::{Language, SourceFile};

static TOOLCHAINS: &[Toolchain] =
    &[cpp::C, cpp::CPP, go::GO, java::JAVA, javascript::JAVASCRIPT, python::PYTHON, rust::RUST];

pub struct Toolchain {
    language: &'static Language,
    pub tool: Tool,
    pub runtime: Option<Runtime>,
    /// The text of a program that does nothing.
    pub empty_program: &'static str,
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

/// A virtual machine or an interpreter.
pub struct Runtime {
    /// Its arguments for doing nothing.
    pub empty: &'static [&'static str],
    /// Its flags under a memory limit.
    pub flags: fn(u64) -> Vec<String>,
}

impl Toolchain {
    pub fn of(language: &Language) -> &'static Self {
        let found = TOOLCHAINS.iter().find(|toolchain| toolchain.language.name == language.name);
        found.expect("every language has a toolchain")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::source::language::LANGUAGES;

    #[test]
    fn every_language_has_a_toolchain_that_agrees_with_it() {
        for language in LANGUAGES {
            assert_eq!(Toolchain::of(language).runtime.is_some(), language.has_runtime);
        }
    }
}
