//! Whether a Python table is one row many times over, as `[[0] * n] * m` makes it.
//!
//! Its answers can be exactly those of a wrong recurrence. So the repair for it is tried here, even
//! where no other repair is looked for.

use std::path::Path;

use super::{Found, Inquiry, LikelyMistake};
use crate::failure::Result;
use crate::judge::host::build::{Language, Purpose, SourceFile, Submission, code};
use crate::judge::repair::edits;
use crate::judge::repair::operators::EditKind;

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let examiner = inquiry.examiner;
    let Some(file) = python_source(examiner.submission) else { return Ok(Found::Nothing) };
    for edit in edits::list(&file, inquiry.task, |kind| kind == EditKind::SharedRows) {
        let mended = Submission::File(file.with_text(edit.applied_to(&file.text)));
        let build = mended.build(&examiner.compiler(Purpose::Judging)?, examiner.limits.memory)?;
        let Some(program) = build.program() else { continue };
        if examiner.for_program(program).try_stack(inquiry.smallest.coins())?.is_right() {
            let message = format!(
                "Line {} makes a table whose rows are all one list. With a new list for each \
                 row, as in `[[0] * n for _ in range(m)]`, your program was right on this stack.",
                code::line_at(&file.text, edit.span.start)
            );
            return Ok(Found::Mistakes(vec![LikelyMistake { name: "shared-rows", message }]));
        }
    }
    Ok(Found::Nothing)
}

/// The file itself, or the script that a command ends with.
fn python_source(submission: &Submission) -> Option<SourceFile> {
    let file = match submission {
        Submission::File(file) => file.clone(),
        Submission::Command(words) => {
            let path = Path::new(words.last()?);
            Submission::source(path, Language::of_file(path)?).ok()?.file()?.clone()
        }
    };
    file.language.is_python().then_some(file)
}
