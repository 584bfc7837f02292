//! Proves an edit, by the same build and the same tests as any file gets.

use super::Repair;
use super::edits::Edit;
use crate::failure::Result;
use crate::judge::Watcher;
use crate::judge::check::search::{self, Tests};
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::verdict::Verdict;
use crate::judge::host::build::{Compiler, SourceFile, Submission, code};
use crate::judge::problem::cases::Case;

pub enum Proof {
    Holds(Repair),
    /// A wrong answer or a crash, on a case that may kill other edits too.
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
    tests: &[Tests],
    watcher: Watcher,
) -> Result<Proof> {
    let Examiner { pool, task, overrides, limits, .. } = original;
    let edited = Submission::File(file.with_text(edit.applied_to(&file.text)));
    let compiler = Compiler {
        standard: original.program.standard,
        ..Compiler::new(pool, &overrides.compiler_flags)?
    };
    let Some(program) = edited.build(&compiler, limits.memory)?.program() else {
        return Ok(Proof::Void);
    };
    let examiner = Examiner::new(pool, task, &edited, program, overrides)?;
    for case in known {
        if examiner.try_case(case)?.is_faulty() {
            return Ok(Proof::Void);
        }
    }

    let mut passed = 0;
    for &tests in tests {
        let show = |_: &'static str, done: f64, _: String| {
            watcher("proving a repair", done, String::new())
        };
        let (findings, failure) = search::run(&examiner, tests, &show)?;
        match failure.map(|failed| failed.trial) {
            None => passed += findings.tests,
            Some(trial) if matches!(trial.verdict, Verdict::Wa | Verdict::Re) => {
                return Ok(Proof::Refuted(trial.case));
            }
            Some(_) => return Ok(Proof::OverLimit),
        }
    }
    Ok(Proof::Holds(as_lines(&file.text, edit, passed)))
}

fn as_lines(text: &str, edit: &Edit, tests: usize) -> Repair {
    let start = text[..edit.span.start].rfind('\n').map_or(0, |end| end + 1);
    let before = text[start..].lines().next().unwrap_or("");
    let after =
        [&text[start..edit.span.start], &edit.text, &text[edit.span.end..start + before.len()]]
            .concat();
    Repair {
        line: code::line_at(text, start),
        before: before.to_owned(),
        after,
        tests,
        kind: edit.kind,
    }
}
