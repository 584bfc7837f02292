//! Proves an edited file, by the same build and the same test loop as any file gets.

use crate::failure::Result;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::program::Purpose;
use crate::judge::examine::testing::{self, FailedTest};
use crate::judge::problem::cases::Case;
use crate::judge::problem::plan::{MOST_TINY_COINS, TestPlan};
use crate::judge::source::SourceFile;

pub enum Proof<'a> {
    /// Every answer was right. It may still have passed a limit, on this test.
    Holds(Option<Box<FailedTest<'a>>>),
    /// A wrong answer or a crash, on a case that may rule out other edits too.
    Refuted(Case),
    /// It does not compile, never ends, or fails a case that is known already.
    Void,
}

/// The `known` cases go first, since they end a hopeless proof quickly.
pub fn prove<'a>(
    original: &Examiner<'a>,
    edited: SourceFile,
    known: &[Case],
    plans: &[&TestPlan],
) -> Result<Proof<'a>> {
    let Ok(examiner) = original.variant(edited, Purpose::Judging)? else { return Ok(Proof::Void) };
    for case in known {
        if examiner.run(case)?.is_faulty() {
            return Ok(Proof::Void);
        }
    }
    for plan in plans {
        match testing::run(&examiner, plan)?.1 {
            None => {}
            Some(failed) if failed.trial.is_faulty() => {
                return Ok(Proof::Refuted(failed.trial.case));
            }
            Some(failed)
                if failed.trial.is_right() || failed.trial.case.size() > MOST_TINY_COINS =>
            {
                return Ok(Proof::Holds(Some(failed.into())));
            }
            Some(_) => return Ok(Proof::Void),
        }
    }
    Ok(Proof::Holds(None))
}
