//! The languages that can be built, one to a row.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::compiler::{Built, Compiler};
use super::{SourceFile, java, native, python};

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// The variable that may name the compiler, and the programs to look for otherwise.
    pub variable: Option<&'static str>,
    pub compilers: &'static [&'static str],
    pub to_install: &'static str,
    /// Flags of which the first that compiles is used, since judges differ.
    pub standards: &'static [&'static str],
    pub flags: &'static [&'static str],
    pub syntax: Syntax,
    pub has_sanitizers: bool,
    /// Whether there is a driver for files written for LeetCode.
    pub has_driver: bool,
    pub runtime: Option<Runtime>,
    pub build: fn(&SourceFile, &Compiler) -> Built,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Braces,
    Python,
}

/// A virtual machine or an interpreter, for which judges allow more time and memory.
pub struct Runtime {
    /// How the names of its commands start.
    pub commands: &'static [&'static str],
    /// Its arguments for doing nothing.
    pub empty: &'static [&'static str],
    /// Its flags under a memory limit.
    pub flags: fn(u64) -> Vec<OsString>,
}

const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    variable: Some("CXX"),
    compilers: &["g++", "clang++", "c++"],
    to_install: "g++ or clang++",
    standards: &["-std=gnu++17", "-std=gnu++20", "-std=gnu++11"],
    flags: &["-O2", "-DONLINE_JUDGE", "-x", "c++"],
    syntax: Syntax::Braces,
    has_sanitizers: true,
    has_driver: true,
    runtime: None,
    build: native::build,
};

static LANGUAGES: [Language; 5] = [
    CPP,
    Language {
        name: "C",
        extensions: &["c"],
        variable: Some("CC"),
        compilers: &["gcc", "clang", "cc"],
        to_install: "gcc or clang",
        standards: &["-std=gnu11"],
        flags: &["-O2", "-DONLINE_JUDGE", "-x", "c"],
        has_driver: false,
        ..CPP
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        variable: Some("RUSTC"),
        compilers: &["rustc"],
        to_install: "Rust, with rustup",
        standards: &["--edition=2021"],
        flags: &["-O", "--crate-name=solution"],
        has_sanitizers: false,
        has_driver: false,
        ..CPP
    },
    Language {
        name: "Java",
        extensions: &["java"],
        variable: None,
        compilers: &["javac"],
        to_install: "a Java Development Kit, such as default-jdk",
        standards: &[],
        flags: &["-encoding", "UTF-8"],
        syntax: Syntax::Braces,
        has_sanitizers: false,
        has_driver: true,
        runtime: Some(Runtime {
            commands: &["java"],
            empty: &["-version"],
            flags: java::machine_flags,
        }),
        build: java::build,
    },
    Language {
        name: "Python",
        extensions: &["py", "py3"],
        variable: None,
        compilers: &["python3", "python"],
        to_install: "Python 3",
        standards: &[],
        flags: &[],
        syntax: Syntax::Python,
        has_sanitizers: false,
        has_driver: true,
        runtime: Some(Runtime {
            commands: &["python", "pypy"],
            empty: &["-c", "pass"],
            flags: |_| Vec::new(),
        }),
        build: python::build,
    },
];

impl Language {
    pub fn is_python(&self) -> bool {
        self.syntax == Syntax::Python
    }

    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        // By custom a capital C is C++.
        let extension = if extension == "C" { "cpp".to_owned() } else { extension.to_lowercase() };
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// The language of a command such as `python3.11` or `/usr/bin/java`.
    pub fn of_interpreter(command: &OsStr) -> Option<&'static Self> {
        let name = Path::new(command).file_name()?.to_str()?.trim_end_matches(".exe");
        let name = name.trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == '.');
        LANGUAGES.iter().find(|language| {
            language.runtime.as_ref().is_some_and(|runtime| runtime.commands.contains(&name))
        })
    }
}
