//! The languages that can be read. `host/build/languages` says how each one is built.

use std::ffi::OsStr;
use std::path::Path;

use super::libraries::{self, SiteLibrary};
use super::syntax::{Grammar, Parsed, native_grammar};

pub static LANGUAGES: &[&Language] = &[&C, &CPP, &GO, &JAVA, &JAVASCRIPT, &PYTHON, &RUST];

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// A pattern for words that are usual in it, and unusual in the others.
    signs: &'static str,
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
    signs: r"^\s*#\s*include\b|using namespace\b|\bpublic\s*:|\bvector<|^int main\b",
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
    signs: r"^\s*#\s*include\s*<std(?:io|lib)\.h>|\(int\s*\*\s*\w+,\s*int \w+\)",
    // The coins, and how many there are.
    site_parameters: 2,
    site_libraries: libraries::OF_C,
    ..CPP
};

pub const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    signs: r"^package main\b|^func \w+\(",
    grammar: None,
    parser: || native_grammar!(tree_sitter_go),
    // Go would refuse the imports that only `main` used.
    drops_main: false,
    site_libraries: libraries::OF_GO,
    ..CPP
};

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    signs: r"^import java|\bSystem\.(?:in|out)\b|\bpublic [\w ]*\b[a-z]\w*\(\s*\w+\s*\[\]",
    interpreters: &["java"],
    has_runtime: true,
    grammar: Some(Grammar::Java),
    parser: || Grammar::Java.parser(),
    ..CPP
};

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    signs: r"\bconsole\.log\(|\brequire\(|\bfunction\b[ \w]*\(|^(?:const|let|var) \w+ = .*=>",
    interpreters: &["node", "nodejs"],
    grammar: None,
    parser: || native_grammar!(tree_sitter_javascript),
    site_libraries: libraries::OF_JAVASCRIPT,
    ..PYTHON
};

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
    signs: r"^\s*(?:def \w+\(.*:|print[ (]|(?:for|while) [^;{(]*:[^=])|^import \w+\s*$|\binput\(\)",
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
    signs: r"\bfn \w+\(|^use std::",
    grammar: None,
    parser: || native_grammar!(tree_sitter_rust),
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

    /// The languages of which a text shows signs. It may be in none of them.
    pub fn suggested_by(text: &str) -> Vec<&'static Self> {
        let has_signs =
            |it: &&Self| crate::judge::regex(&format!("(?m){}", it.signs)).is_match(text);
        LANGUAGES.iter().copied().filter(has_signs).collect()
    }

    /// The language of a command such as `python3.11` or `/usr/bin/java`.
    pub fn of_interpreter(command: &OsStr) -> Option<&'static Self> {
        let name = Path::new(command).file_name()?.to_str()?.to_lowercase();
        let is_version = |mark: char| mark.is_ascii_digit() || mark == '.';
        let name = name.trim_end_matches(".exe").trim_end_matches(is_version);
        LANGUAGES.iter().copied().find(|language| language.interpreters.contains(&name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_program_of_the_corpus_suggests_its_own_language() {
        let programs = include_str!("../../../tests/corpus/programs.txt").split("\n=== ").skip(1);
        for (name, text) in programs.map(|program| program.split_once('\n').unwrap()) {
            let mut suggested =
                Vec::from_iter(Language::suggested_by(text).iter().map(|it| it.name));
            let own = Language::of_file(name.as_ref()).unwrap().name;
            // Only a compiler can tell these two apart.
            suggested.retain(|it| *it == own || ![*it, own].iter().all(|it| it.starts_with('C')));
            assert_eq!(suggested, [own], "{name}");
        }
    }
}
