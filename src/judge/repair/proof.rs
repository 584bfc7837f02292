//! Proves an edited file, by the same build and the same test loop as any file gets.

use std::time::Duration;

use crate::failure::Result;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::parallel::with_preparation;
use crate::judge::examine::program::{Filling, Purpose};
use crate::judge::examine::testing::{self, FailedTest};
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::problem::cases::Case;
use crate::judge::problem::plan::{MOST_SMALL_COINS, MOST_TINY_COINS, TestPlan};
use crate::judge::source::SourceFile;
use crate::judge::source::syntax::{Form, Piece};
use crate::stacks::patterns::{Pattern, Random};

/// A program that uses one part in so many of its time is near the limit.
const NEAR_LIMIT_PART: u32 = 4;

/// But a shorter time than this may be only that of starting.
const START_UP: Duration = Duration::from_millis(500);

pub enum Proof<'a> {
    /// Every answer was right. It may still have passed a limit, on this test.
    Holds(Option<Box<FailedTest<'a>>>),
    /// Every answer was right, but it is too slow on a test on which the original is quick. Either
    /// the fault hid a slow method, or the edit only makes up for the fault by more work.
    Slower(Box<FailedTest<'a>>),
    /// A wrong answer or a crash, on a case that may rule out other edits too.
    Refuted(Case),
    /// It does not compile, never ends, or fails a case that is of no use to others.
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
    // The tests of a site's file end in a build with checks.
    let build_with_checks =
        || drop(examiner.examinee.is_method().then(|| examiner.checked(Filling::Junk)));
    with_preparation(examiner.width, build_with_checks, || run_plans(original, &examiner, plans))
}

fn run_plans<'a>(
    original: &Examiner<'a>,
    examiner: &Examiner<'a>,
    plans: &[&TestPlan],
) -> Result<Proof<'a>> {
    let mut over_limit = None;
    for plan in plans {
        match testing::run(examiner, plan)?.1 {
            None => {}
            Some(failed) if failed.trial.is_faulty() => {
                // Such a case would rule out the right edit too, for being slow.
                let case = failed.trial.case;
                let is_too_dear = case.size() > MOST_SMALL_COINS
                    && brief_run(original, &case)?.verdict == Verdict::Tle;
                return Ok(if is_too_dear { Proof::Void } else { Proof::Refuted(case) });
            }
            Some(_) if over_limit.is_some() => {}
            Some(failed) if is_no_new_fault(original, examiner, &failed.trial)? => {
                over_limit = Some(failed);
            }
            Some(_) => return Ok(Proof::Void),
        }
    }
    let Some(failed) = over_limit.map(Box::new) else { return Ok(Proof::Holds(None)) };
    let Trial { verdict, case, .. } = &failed.trial;
    let is_slower = *verdict == Verdict::Tle && !is_near_limit(original, case)?;
    Ok(if is_slower { Proof::Slower(failed) } else { Proof::Holds(Some(failed)) })
}

/// False if the edit has only traded one fault for another, as by turning a memo off.
fn is_no_new_fault(original: &Examiner, edited: &Examiner, over_limit: &Trial) -> Result<bool> {
    if !over_limit.is_right() && over_limit.case.size() <= MOST_TINY_COINS {
        return Ok(false);
    }
    let task = original.task;
    let dealt = |size| {
        Case::of(task, &Pattern::Uniform.deal(task.size(size), &task.limits, &mut Random::new(1)))
    };

    // A fault can hide a slow method, by cutting its work short. With no memo at work, even a small
    // stack takes too long.
    if over_limit.verdict == Verdict::Tle {
        let has_memo = original.file().is_some_and(has_memo);
        let small = dealt(MOST_SMALL_COINS)?;
        return Ok(!has_memo
            || !is_near_limit(edited, &small)?
            || is_near_limit(original, &small)?);
    }
    Ok(is_near_limit(original, &dealt(task.most_coins())?)?
        || is_near_limit(original, &over_limit.case)?)
}

/// A program need not be run to its limit to show that it comes near.
fn brief_run(examiner: &Examiner, case: &Case) -> Result<Trial> {
    let brief = examiner.with(|it| {
        it.limits.time = (it.limits.time / NEAR_LIMIT_PART).max(it.limits.time.min(START_UP))
    });
    brief.run(case)
}

fn is_near_limit(examiner: &Examiner, case: &Case) -> Result<bool> {
    let Trial { run, verdict, .. } = brief_run(examiner, case)?;
    Ok(!run.finished()
        || verdict == Verdict::Tle
        || run.peak_memory > examiner.setting.limits.memory)
}

/// Whether the file names a memo, or has a function that stores in a table and may return early.
fn has_memo(file: &SourceFile) -> bool {
    let keeps_results = |function: Piece| {
        let parts = function.descendants();
        let stores = |part: &Piece| match part.form() {
            Form::Assignment => part.parts()[0].form() == Form::Subscript,
            form => form == Form::Call && part.text().contains(".put"),
        };
        parts.iter().any(stores)
            && parts.iter().filter(|it| it.kind() == "return_statement").count() > 1
    };
    let parsed = file.parse();
    let mut functions =
        parsed.root().descendants().into_iter().filter(|it| it.form() == Form::Function);
    crate::judge::regex("(?i)cache|memo").is_match(&file.code()) || functions.any(keeps_results)
}
