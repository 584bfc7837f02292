//! The variables of a C or C++ file that the compiler fears are read before they are set.

use crate::judge::regex;
use crate::judge::source::{SourceFile, lines_named};

/// The compiler's own junk is a negative number, which a maximum would pass over.
const LARGE_JUNK: &str = "1000000007";

/// The notes with which gcc and clang point from such a warning to the declaration.
const NOTE: &str = r"note: (?:\W(\w+)\W (?:was )?declared here|initialize the variable '(\w+)')";

#[derive(Debug, PartialEq, Eq)]
pub struct Unset {
    pub name: String,
    /// Where it is declared.
    pub line: usize,
}

pub fn in_warnings(warnings: &str, file_name: &str) -> Vec<Unset> {
    let mut found = Vec::new();
    for said in warnings.lines() {
        let name = regex(NOTE).captures(said).and_then(|note| note.get(1).or(note.get(2)));
        if let (Some(name), Some(&line)) = (name, lines_named(said, file_name).first()) {
            let unset = Unset { name: name.as_str().to_owned(), line };
            found.extend(Some(unset).filter(|unset| !found.contains(unset)));
        }
    }
    found
}

/// The file with a large value in each of these that is a plain variable.
pub fn with_large_junk(file: &SourceFile, variables: &[Unset]) -> SourceFile {
    let mut lines = Vec::from_iter(file.text.split_inclusive('\n').map(str::to_owned));
    for Unset { name, line } in variables {
        if let Some(line) = lines.get_mut(line.wrapping_sub(1)) {
            let declared = regex(&format!(r"\b({name})\s*([,;])"));
            *line = declared.replace(line, format!("$1 = {LARGE_JUNK}$2")).into_owned();
        }
    }
    file.with_text(lines.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compilers_note_names_the_variable_once() {
        let warnings = "a.cpp:9:5: warning: ‘best’ may be used uninitialized\n\
            a.cpp:4:9: note: ‘best’ was declared here\na.cpp:4:9: note: 'best' was declared here\n\
            /usr/include/a.h:1:1: note: 'other' declared here\n\
            a.cpp:7:12: note: initialize the variable 'sum' to silence this warning";
        let expected =
            [("best", 4), ("sum", 7)].map(|(name, line)| Unset { name: name.into(), line });
        assert_eq!(in_warnings(warnings, "a.cpp"), expected);
    }
}
