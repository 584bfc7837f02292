//! Whether a Python table is one row many times over, as `[[0] * n] * m` makes it.
//!
//! Its answers can be exactly those of a wrong recurrence. So the change for it is tried here, even
//! where no repair is looked for.

use super::{Found, Inquiry, LikelyMistake};
use crate::failure::Result;
use crate::judge::examine::program::Purpose;
use crate::judge::problem::mistakes::Slip;
use crate::judge::source::shared_rows::with_separate_rows;
use crate::judge::source::syntax::Grammar;

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let examiner = inquiry.examiner;
    let file = examiner.file().or(examiner.examinee.script.as_ref());
    let Some(file) = file.filter(|file| file.language.is_python()) else {
        return Ok(Found::Nothing);
    };
    let parsed = Grammar::Python.parse(&file.submitted);
    for table in parsed.root().descendants() {
        let Some(separate) = with_separate_rows(table) else { continue };
        let mut text = file.text.clone();
        text.replace_range(table.span(), &separate);
        if let Ok(mended) = examiner.variant(file.with_text(text), Purpose::Judging)?
            && mended.run_stack(inquiry.smallest.coins())?.is_right()
        {
            let line = table.line();
            let message = format!(
                "Line {line} ({}) makes a table whose rows are all one list. With a new list for \
                 each row, your program was right on this stack.",
                file.place(line)
            );
            let (change, slips) = ("Write `[[0] * n for _ in range(m)]`.", &[Slip::SharedRows]);
            let mistake = LikelyMistake { name: "shared-rows", message, change, slips };
            return Ok(Found::Mistakes(vec![mistake]));
        }
    }
    Ok(Found::Nothing)
}
