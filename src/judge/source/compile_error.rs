//! Picks out the first error from what a compiler said.

use super::{SourceFile, code};
use crate::judge::regex;
use crate::words::clipped;

const LINES_SHOWN: usize = 4;

/// Marks that a Chinese keyboard or a word processor types, and the plain ones that they look like.
const LOOKALIKES: [(char, char); 8] = [
    ('“', '"'),
    ('”', '"'),
    ('‘', '\''),
    ('’', '\''),
    ('。', '.'),
    ('【', '['),
    ('】', ']'),
    ('\u{3000}', ' '),
];

#[derive(Default)]
pub struct CompileError {
    pub command_line: Option<String>,
    /// The first error, as the compiler gave it.
    pub lines: Vec<String>,
    /// Its line in the user's file.
    pub line: Option<usize>,
    /// Every line that the compiler named, but for those that only follow from another error.
    pub all_lines: Vec<usize>,
}

impl CompileError {
    /// An error in our own words.
    pub fn saying(message: &str) -> Self {
        Self { lines: vec![message.to_owned()], ..Self::default() }
    }

    pub fn of(file: &SourceFile, said: &str) -> Self {
        let is_error = |line: &str| {
            let has_word = line.to_lowercase().contains("error")
                || ["undefined", "multiple definition", "duplicate symbol"]
                    .iter()
                    .any(|it| line.contains(it));
            has_word && !line.contains("warning:")
        };
        // These lines only tell how a header was reached.
        let is_path_to_header = |line: &&str| {
            line.starts_with("In file included from ") || line.trim_start().starts_with("from ")
        };
        let said =
            &*Vec::from_iter(said.lines().filter(|line| !is_path_to_header(line))).join("\n");
        // Go starts with the name of the package, and then lists errors without calling them so.
        let filled = said.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("# "));
        let filled = Vec::from_iter(filled);
        let from_first = &filled[filled.iter().position(|line| is_error(line)).unwrap_or(0)..];
        let details = from_first.iter().skip(1);
        let details = details.take_while(|line| !is_error(line) && !line.contains("note:"));
        let shown = from_first.iter().take(1).chain(details).take(LINES_SHOWN);
        let lines = Vec::from_iter(shown.map(|line| clipped(line, 200)));
        // Node.js and the linker name the place before the error.
        let line = [lines.join("\n").as_str(), said]
            .iter()
            .find_map(|text| lines_named(text, &file.name()).first().copied());
        // After an error in a declaration, every use of its later names is an error too.
        let is_echo = |line: &str| line.contains("not declared") || line.contains("undeclared");
        let has_other_error = filled.iter().any(|line| line.contains("error:") && !is_echo(line));
        let blamed = said.lines().filter(|line| !(has_other_error && is_echo(line)));
        let all_lines = blamed.flat_map(|line| lines_named(line, &file.name())).collect();
        let error = Self { lines, line, all_lines, command_line: None };

        // A compiler may take such a mark for a letter, and only complain further on.
        match first_lookalike(file) {
            Some((own_line, wide, plain)) if line.is_some_and(|line| own_line <= line) => {
                let message = format!(
                    "{}:{own_line}: error: `{wide}` is a full-width mark, and not the `{plain}` \
                     that {} needs. Type it again with an English keyboard.",
                    clipped(&file.name(), 100),
                    file.language.name
                );
                Self { lines: vec![message], line: Some(own_line), ..error }
            }
            _ => error,
        }
    }
}

/// The line numbers that `text` gives for a file, in the styles of compilers and of Python.
pub fn lines_named(text: &str, file_name: &str) -> Vec<usize> {
    let place =
        regex(&format!(r#"(?:^|[\s/\\("]){}(?::|", line )(\d+)"#, regex::escape(file_name)));
    place.captures_iter(text).filter_map(|found| found[1].parse().ok()).collect()
}

/// The line of the first such mark in the code, the mark, and the plain one.
fn first_lookalike(file: &SourceFile) -> Option<(usize, char, char)> {
    let plain_for = |mark: char| match mark {
        '！'..='～' => char::from_u32(u32::from(mark) - u32::from('！') + u32::from('!')),
        _ => LOOKALIKES.iter().find(|(wide, _)| *wide == mark).map(|(_, plain)| *plain),
    };
    let code = file.code();
    let mut marks = code.char_indices();
    let (place, wide, plain) =
        marks.find_map(|(place, mark)| Some((place, mark, plain_for(mark)?)))?;
    Some((code::line_at(&code, place), wide, plain))
}
