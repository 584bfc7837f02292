//! The languages that can be read. `host/build/languages` says how each one is built.

use std::ffi::OsStr;
use std::path::Path;

use super::libraries::{self, SiteLibrary};
use super::syntax::{Grammar, Parsed};

pub static LANGUAGES: &[&Language] = &[&C, &CPP, &GO, &JAVA, &JAVASCRIPT, &PYTHON, &RUST];

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// The commands that run it, without a version.
    pub interpreters: &'static [&'static str],
    /// Whether judges allow more time and memory, for a virtual machine or an interpreter.
    pub has_runtime: bool,
    /// With one, repairs are looked for.
    pub grammar: Option<Grammar>,
    parser: fn() -> tree_sitter::Language,
    /// How many parameters a site such as LeetCode passes.
    pub(super) site_parameters: usize,
    /// Whether the `main` of a site's file is left out, to make room for ours.
    pub(super) drops_main: bool,
    pub(super) site_libraries: &'static [SiteLibrary],
}

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    interpreters: &[],
    has_runtime: false,
    grammar: Some(Grammar::C),
    parser: || Grammar::C.parser(),
    site_parameters: 1,
    drops_main: true,
    site_libraries: &[],
};

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    // The coins, and how many there are.
    site_parameters: 2,
    site_libraries: libraries::OF_C,
    ..CPP
};

pub const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    grammar: None,
    parser: || tree_sitter_go::LANGUAGE.into(),
    // Go would refuse the imports that only `main` used.
    drops_main: false,
    site_libraries: libraries::OF_GO,
    ..CPP
};

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    interpreters: &["java"],
    has_runtime: true,
    grammar: Some(Grammar::Java),
    parser: || Grammar::Java.parser(),
    ..CPP
};

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    interpreters: &["node", "nodejs"],
    grammar: None,
    parser: || tree_sitter_javascript::LANGUAGE.into(),
    site_libraries: libraries::OF_JAVASCRIPT,
    ..PYTHON
};

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
    interpreters: &["python", "pypy", "py"],
    has_runtime: true,
    grammar: Some(Grammar::Python),
    parser: || Grammar::Python.parser(),
    site_parameters: 1,
    drops_main: false,
    site_libraries: libraries::OF_PYTHON,
};

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    grammar: None,
    parser: || tree_sitter_rust::LANGUAGE.into(),
    site_libraries: libraries::OF_RUST,
    ..CPP
};

impl Language {
    pub fn is_python(&self) -> bool {
        self.grammar == Some(Grammar::Python)
    }

    /// Whether it can be built with checks that stop at a bad index.
    pub fn has_checked_build(&self) -> bool {
        self.grammar == Some(Grammar::C)
    }

    pub fn parse<'a>(&self, text: &'a str) -> Parsed<'a> {
        Parsed::new(&(self.parser)(), text)
    }

    /// The language that a file's name shows.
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
        LANGUAGES.iter().copied().find(|language| language.interpreters.contains(&name))
    }
}
