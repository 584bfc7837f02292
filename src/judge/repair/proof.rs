//! Proves an edit, by the same build and the same tests as any file gets.

use super::Repair;
use super::edits::Edit;
use crate::failure::Result;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::program::Purpose;
use crate::judge::examine::testing;
use crate::judge::problem::cases::Case;
use crate::judge::problem::plan::TestPlan;
use crate::judge::source::{SourceFile, code};

pub enum Proof {
    Holds(Repair),
    /// A wrong answer or a crash, on a case that may rule out other edits too.
    Refuted(Case),
    /// Too slow or too large, which took long to find out.
    OverLimit,
    /// It does not compile, or fails a case that is known already.
    Void,
}

/// The `known` cases go first, since they end a hopeless proof quickly.
pub fn prove(
    original: &Examiner,
    file: &SourceFile,
    edit: &Edit,
    known: &[Case],
    plans: &[&TestPlan],
) -> Result<Proof> {
    let edited = file.with_text(edit.applied_to(&file.text));
    let Ok(examiner) = original.variant(edited, Purpose::Judging)? else { return Ok(Proof::Void) };
    let show = |_, done, _| (original.watcher)("proving a repair", done, String::new());
    let examiner = examiner.shown_to(&show);
    for case in known {
        if examiner.run(case)?.is_faulty() {
            return Ok(Proof::Void);
        }
    }
    for plan in plans {
        match testing::run(&examiner, plan)?.1.map(|failed| failed.trial) {
            None => {}
            Some(trial) if trial.is_faulty() => return Ok(Proof::Refuted(trial.case)),
            Some(_) => return Ok(Proof::OverLimit),
        }
    }
    Ok(Proof::Holds(as_lines(&file.text, edit)))
}

fn as_lines(text: &str, edit: &Edit) -> Repair {
    let start = text[..edit.span.start].rfind('\n').map_or(0, |end| end + 1);
    let before = text[start..].lines().next().unwrap_or("");
    let after =
        [&text[start..edit.span.start], &edit.text, &text[edit.span.end..start + before.len()]]
            .concat();
    Repair { line: code::line_at(text, start), before: before.to_owned(), after, slip: edit.slip }
}
