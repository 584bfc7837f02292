//! Runs cases until one fails.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::cases::{self, Case, CasePlan};
use super::examiner::Examiner;
use super::findings::{FailedTest, Findings};
use super::site;
use super::trial::Trial;
use super::verdict::Verdict;
use crate::failure::Result;
use crate::judge::Watcher;
use crate::judge::host::build::Filling;
use crate::judge::host::run::protocol::RunRequest;
use crate::judge::host::run::{side_by_side, width};
use crate::judge::sets::folder::Test;
use crate::words::count;

/// Runs that are stopped for memory give no answer and take long, so a few are enough.
const MOST_UNANSWERED: usize = 3;

/// How many tests a program gets, and the time after which the largest are cut short.
const FOR_QUICK_STARTERS: (usize, Duration) = (600, Duration::from_secs(4));
const FOR_SLOW_STARTERS: (usize, Duration) = (160, Duration::from_secs(18));

/// A command whose first run takes this much CPU time is a slow starter.
const SLOW_START: Duration = Duration::from_millis(25);

#[derive(Clone, Copy)]
pub enum Tests<'a> {
    /// Without a count, as many as suit the program.
    Generated {
        count: Option<usize>,
        seed: u64,
    },
    Files(&'a [Test]),
}

impl Tests<'_> {
    /// These tests, and the usual ones if they are others. A few tests are too few for a proof.
    pub fn for_proof(self) -> Vec<Self> {
        match self {
            Self::Generated { count: None, .. } => vec![self],
            _ => vec![self, Self::Generated { count: None, seed: 1 }],
        }
    }
}

/// Returns the figures of the tests that were run, and the one that decides the verdict.
pub fn run<'a>(
    examiner: &Examiner<'a>,
    tests: Tests,
    watcher: Watcher,
) -> Result<(Findings, Option<FailedTest<'a>>)> {
    let trials = std::thread::scope(|scope| {
        // A site's verdict needs this build, so it is made while the tests run.
        scope.spawn(|| examiner.submission.method().map(|_| examiner.checked(Filling::Junk)));
        match tests {
            Tests::Files(files) => run_until_failure(
                examiner,
                files,
                |test| test.case(examiner.task).map(Some),
                watcher,
            ),
            Tests::Generated { count, seed } => run_generated(examiner, count, seed, watcher),
        }
    })?;

    let mut findings = Findings::default();
    let mut worst = None;
    for trial in &trials {
        findings.count(examiner, trial)?;
        // Too much memory must not hide a wrong answer, so the tests go on after it.
        let is_decisive = !matches!(trial.verdict, Verdict::Ac | Verdict::Mle);
        if is_decisive || (trial.verdict == Verdict::Mle && worst.is_none()) {
            worst = Some(site::confirm(examiner, trial, findings.tests)?);
        }
        if is_decisive {
            break;
        }
    }
    if worst.is_none() && examiner.submission.method().is_some() {
        watcher("running the tests together", 0.0, String::new());
        let mut numbered = Vec::from_iter((1..).zip(&trials));
        // What a large stack leaves behind may only harm a smaller one.
        numbered.extend_from_within(..numbered.len().min(20));
        worst = site::run_together(examiner, &numbered)?.map(|(failed, _)| failed);
    }
    Ok((findings, worst))
}

fn run_generated(
    examiner: &Examiner,
    count: Option<usize>,
    seed: u64,
    watcher: Watcher,
) -> Result<Vec<Trial>> {
    let is_slow = count.is_none() && starts_slowly(examiner)?;
    let (usual_count, time) = if is_slow { FOR_SLOW_STARTERS } else { FOR_QUICK_STARTERS };
    let plans = cases::plan(examiner.task, count.unwrap_or(usual_count), seed)?;
    let started = Instant::now();
    let build = |plan: &CasePlan| {
        if plan.is_spare && count.is_none() && started.elapsed() > time {
            return Ok(None);
        }
        plan.build(examiner.task).map(Some)
    };
    run_until_failure(examiner, &plans, build, watcher)
}

fn starts_slowly(examiner: &Examiner) -> Result<bool> {
    if let Some(language) = examiner.submission.language() {
        return Ok(language.runtime.is_some());
    }
    let task = examiner.task;
    let smallest = vec![task.limits.nearest(1); task.size(1)];
    let brief =
        RunRequest { time: 4 * SLOW_START, patience: 40 * SLOW_START, ..examiner.request() };
    for _ in 0..3 {
        let run = examiner.experiment(&brief, &smallest)?.run;
        if run.cpu_time < SLOW_START || !run.finished() {
            return Ok(run.cpu_time >= SLOW_START);
        }
    }
    Ok(true)
}

/// Judges cases side by side, and returns their trials in order, up to a little past a failure.
fn run_until_failure<T: Sync>(
    examiner: &Examiner,
    items: &[T],
    case_of: impl Fn(&T) -> Result<Option<Case>> + Sync,
    watcher: Watcher,
) -> Result<Vec<Trial>> {
    let last_wanted = AtomicUsize::new(usize::MAX);
    let unanswered = AtomicUsize::new(0);
    let ends_the_tests = |trial: &Trial| match trial.verdict {
        Verdict::Ac => false,
        Verdict::Mle if trial.run.finished() => false,
        Verdict::Mle => unanswered.fetch_add(1, Ordering::Relaxed) + 1 >= MOST_UNANSWERED,
        _ => true,
    };
    let judge = |&index: &usize| -> Result<Option<Trial>> {
        if index > last_wanted.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let Some(case) = case_of(&items[index])? else { return Ok(None) };
        let remark =
            format!("test {} of {}, {}", index + 1, items.len(), count(case.size(), "coin"));
        watcher("checking", index as f64 / items.len() as f64, remark);
        let outcome = examiner.judge(&case);
        if outcome.as_ref().map_or(true, ends_the_tests) {
            last_wanted.fetch_min(index, Ordering::Relaxed);
        }
        let mut trial = outcome?;
        // Only the figures of a passed test are needed, and its coins may be many.
        if trial.verdict == Verdict::Ac && index > 0 && examiner.submission.method().is_none() {
            trial.case = Case::default();
        }
        Ok(Some(trial))
    };
    // The first goes alone, since a program that cannot start fails every test in the same way.
    let indices = Vec::from_iter(0..items.len());
    let (first, rest) = indices.split_at(items.len().min(1));
    let first = Vec::from_iter(first.iter().map(judge));
    let rest = side_by_side(width(), rest, judge);
    first.into_iter().chain(rest).filter_map(Result::transpose).collect()
}
