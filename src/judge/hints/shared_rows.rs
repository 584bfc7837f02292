//! Whether a Python table is one row many times over, as `[[0] * n] * m` makes it.
//!
//! Its answers can be exactly those of a wrong recurrence, so only the source can tell.

use std::path::Path;

use super::{Found, Inquiry, LikelyMistake};
use crate::failure::Result;
use crate::files::input::Input;
use crate::judge::build::{Language, SourceFile, Submission};
use crate::judge::build::{Purpose, code};
use crate::judge::regex;
use crate::judge::run::protocol::RunRequest;
use crate::words::clipped;

/// A list that holds just one list, and is multiplied.
const REPEATED_ROW: &str = r"\[(\s*\[[^\[\]\n]*\][^\[\],\n]*)\]\s*\*";

/// An object that makes a new row for each that it is multiplied by.
const NEW_ROWS: &str = "type('Rows', (), {'__mul__': lambda _, __n: [$1 for _ in range(__n)]})() *";

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let failure = inquiry.smallest;
    let examiner = inquiry.examiner;
    let Some(file) = python_source(examiner.submission) else { return Ok(Found::Nothing) };
    let (code, repeated_row) =
        (code::without_prose(&file.text, file.language), regex(REPEATED_ROW));
    let Some(found) = repeated_row.find(&code) else { return Ok(Found::Nothing) };
    let number = code::line_at(&code, found.start());
    let line = clipped(file.line(number).unwrap_or_default(), 100);

    let text = repeated_row.replace_all(&file.text, NEW_ROWS).into_owned();
    let mended = Submission::File(file.with_text(text));
    let build = mended.build(&examiner.compiler(Purpose::Judging)?, examiner.limits.memory)?;
    let Some(program) = build.program() else {
        return Ok(Found::Nothing);
    };
    let request = RunRequest { command: program.command, ..examiner.request() };
    if !examiner.experiment(&request, failure.coins())?.is_right() {
        return Ok(Found::Nothing);
    }
    let message = format!(
        "Line {number} makes a table whose rows are all one list: `{line}`. With a new list for \
         each row, as in `[[0] * n for _ in range(m)]`, your program was right on this stack."
    );
    Ok(Found::Mistakes(vec![LikelyMistake { name: "shared-rows", message }]))
}

/// The file itself, or the script that a command ends with.
fn python_source(submission: &Submission) -> Option<SourceFile> {
    let path = match submission {
        Submission::File(file) => &file.path,
        Submission::Command(words) => Path::new(words.last()?),
    };
    let language = Language::of_file(path).filter(|language| language.is_python())?;
    Some(SourceFile::new(path, Input::open(path).ok()?.text().into_owned(), language))
}
