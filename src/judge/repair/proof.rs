//! Proves an edited file, by the same build and the same test loop as any file gets.

use std::time::Duration;

use crate::failure::Result;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::program::Purpose;
use crate::judge::examine::run::Run;
use crate::judge::examine::testing::{self, FailedTest};
use crate::judge::examine::trial::Trial;
use crate::judge::problem::cases::Case;
use crate::judge::problem::plan::{MOST_TINY_COINS, TestPlan};
use crate::judge::source::SourceFile;
use crate::stacks::patterns::{Pattern, Random};

/// A program that uses one part in so many of its time is near the limit.
const NEAR_LIMIT_PART: u32 = 4;

/// But a shorter time than this may be only that of starting.
const START_UP: Duration = Duration::from_millis(500);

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
            Some(failed) if is_no_new_fault(original, &failed.trial)? => {
                return Ok(Proof::Holds(Some(failed.into())));
            }
            Some(_) => return Ok(Proof::Void),
        }
    }
    Ok(Proof::Holds(None))
}

/// Whether the original would pass a limit too. If not, the edit has only traded one fault for
/// another, as by turning a memo off.
fn is_no_new_fault(original: &Examiner, over_limit: &Trial) -> Result<bool> {
    if !over_limit.is_right() && over_limit.case.size() <= MOST_TINY_COINS {
        return Ok(false);
    }
    // It need not be run to its limit to show that it comes near.
    let brief = original.with(|it| {
        it.limits.time = (it.limits.time / NEAR_LIMIT_PART).max(it.limits.time.min(START_UP))
    });
    let (task, limits) = (original.task, brief.setting.limits);
    let largest = Pattern::Uniform.deal(task.most_coins(), &task.limits, &mut Random::new(1));
    let is_near_limit =
        |run: Run| !run.finished() || run.cpu_time > limits.time || run.peak_memory > limits.memory;
    Ok(is_near_limit(brief.run_stack(&largest)?.run)
        || is_near_limit(brief.run(&over_limit.case)?.run))
}
