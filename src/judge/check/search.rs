//! Runs cases until one fails, then shrinks it and looks for its cause.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::cases::{self, Case};
use super::shrink::shrink;
use super::trial::{Examiner, Trial, Verdict};
use crate::failure::Result;
use crate::judge::Watcher;
use crate::judge::hints::{self, Diagnosis};
use crate::judge::run::protocol::{Io, RunRequest};
use crate::judge::run::side_by_side;
use crate::judge::sets::folder::Test;
use crate::judge::task::Task;
use crate::words::count;
use crate::{Game, Solver};

const SHRINK_RUNS: usize = 2_000;

/// The share of the time for finding a cause that shrinking may use.
const SHRINK_SHARE: f64 = 0.35;

/// Runs that are stopped for memory give no answer and take long, so a few are enough.
const MOST_UNANSWERED: usize = 3;

/// How many tests a program gets, and the time after which the largest are cut short.
const FOR_QUICK_STARTERS: (usize, Duration) = (600, Duration::from_secs(4));
const FOR_SLOW_STARTERS: (usize, Duration) = (160, Duration::from_secs(18));

/// However slow a program is, it gets this many tests of the largest size.
const FEWEST_AT_LIMIT: usize = 4;

/// A command whose first run takes this much CPU time is a slow starter.
const SLOW_START: Duration = Duration::from_millis(25);

pub enum Tests<'a> {
    /// Without a count, as many as suit the program.
    Generated {
        count: Option<usize>,
        seed: u64,
    },
    Files(&'a [Test]),
}

#[derive(Default)]
pub struct Findings {
    pub tests: usize,
    /// Tests that were stopped for memory before they gave an answer.
    pub unanswered: usize,
    pub slowest: Duration,
    pub peak_memory: u64,
    /// What the program read and what it wrote, once it has given an answer.
    pub io: Option<(Io, Io)>,
    pub failed: Option<Failed>,
    pub diagnosis: Diagnosis,
}

pub struct Failed {
    /// The smallest stack found to fail in the same way as the test.
    pub trial: Trial,
    pub game: Game,
    /// The takes of the optimal line.
    pub takes: Vec<usize>,
    pub test: usize,
    pub file: Option<PathBuf>,
    pub original_size: usize,
    pub shrinking: Shrinking,
}

impl Failed {
    /// The failing case in the judge's layout.
    pub fn input(&self, task: &Task) -> String {
        task.input(self.trial.case.games.iter().map(|game| &game.coins[..]))
    }
}

#[derive(PartialEq, Eq)]
pub enum Shrinking {
    Finished,
    OutOfBudget,
    /// The same stack, in the judge's layout, gave another result.
    NotRepeatable,
}

/// `budget` is the time for shrinking and for finding the cause.
pub fn run(
    examiner: &Examiner,
    tests: &Tests,
    budget: Duration,
    watcher: Watcher,
) -> Result<Findings> {
    let task = examiner.task;
    let mut findings = Findings::default();
    let trials = match *tests {
        Tests::Files(files) => {
            run_until_failure(examiner, files, |test| test.case(task).map(Some), watcher)?
        }
        Tests::Generated { count, seed } => {
            let (usual, time) = if count.is_none() && starts_slowly(examiner)? {
                FOR_SLOW_STARTERS
            } else {
                FOR_QUICK_STARTERS
            };
            let plans = cases::plan(task, count.unwrap_or(usual), seed)?;
            let (started, at_limit) = (Instant::now(), AtomicUsize::new(0));
            let build = |plan: &cases::CasePlan| {
                let is_spare =
                    plan.is_at_limit && at_limit.fetch_add(1, Ordering::Relaxed) >= FEWEST_AT_LIMIT;
                let is_dropped = is_spare && count.is_none() && started.elapsed() > time;
                (!is_dropped).then(|| plan.build(task)).transpose()
            };
            run_until_failure(examiner, &plans, build, watcher)?
        }
    };

    let mut worst = None;
    for trial in trials {
        findings.count(examiner, &trial)?;
        // Too much memory must not hide a wrong answer, so the tests go on after it.
        let is_decisive = !matches!(trial.verdict, Verdict::Ac | Verdict::Mle);
        if is_decisive || (trial.verdict == Verdict::Mle && worst.is_none()) {
            worst = Some((trial, findings.tests));
        }
        if is_decisive {
            break;
        }
    }
    findings.explain(examiner, worst, budget, watcher)?;
    Ok(findings)
}

fn starts_slowly(examiner: &Examiner) -> Result<bool> {
    if let Some(language) = examiner.submission.language() {
        return Ok(language.runtime.is_some());
    }
    let task = examiner.task;
    let smallest = Case::of(task, &vec![task.limits.nearest(1); task.size(1)])?;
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
    let (first_failure, unanswered) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
    let judge = |&index: &usize| -> Result<Option<Trial>> {
        if index > first_failure.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let Some(case) = case_of(&items[index])? else { return Ok(None) };
        let remark =
            format!("test {} of {}, {}", index + 1, items.len(), count(case.size(), "coin"));
        watcher("checking", index as f64 / items.len() as f64, remark);
        let mut trial = examiner.judge(&case);
        let is_last = match &trial {
            Ok(trial) if trial.verdict == Verdict::Mle => {
                !trial.run.finished()
                    && unanswered.fetch_add(1, Ordering::Relaxed) + 1 >= MOST_UNANSWERED
            }
            outcome => !outcome.as_ref().is_ok_and(|trial| trial.verdict == Verdict::Ac),
        };
        if is_last {
            first_failure.fetch_min(index, Ordering::Relaxed);
        } else if let Ok(trial) = &mut trial
            && trial.verdict == Verdict::Ac
            && index > 0
        {
            // Only the figures of a passed test are needed, and its coins may be many.
            trial.case.games.clear();
            trial.case.file = None;
        }
        trial.map(Some)
    };
    // The first goes alone, since a program that cannot start fails every test in the same way.
    let indices = Vec::from_iter(0..items.len());
    let (first, rest) = indices.split_at(items.len().min(1));
    let first = Vec::from_iter(first.iter().map(judge));
    let rest = side_by_side(examiner.pool.width(), rest, judge);
    first.into_iter().chain(rest).filter_map(Result::transpose).collect()
}

impl Findings {
    pub fn count(&mut self, examiner: &Examiner, trial: &Trial) -> Result<()> {
        self.tests += 1;
        self.slowest = self.slowest.max(trial.run.cpu_time);
        self.peak_memory = self.peak_memory.max(trial.run.peak_memory);
        self.unanswered += usize::from(trial.verdict == Verdict::Mle && !trial.run.finished());
        let has_answered = trial.run.finished() && !trial.run.output.is_empty();
        if self.io.is_none() && has_answered && !trial.case.games.is_empty() {
            self.io = Some((reads(examiner, trial)?, trial.run.wrote));
        }
        Ok(())
    }

    /// Shrinks a failure, which has its test's number with it, and looks for causes.
    pub fn explain(
        &mut self,
        examiner: &Examiner,
        failure: Option<(Trial, usize)>,
        budget: Duration,
        watcher: Watcher,
    ) -> Result<()> {
        let deadline = Instant::now() + budget;
        let Some((original, test)) = failure else {
            self.diagnosis = hints::look_over(examiner, deadline, watcher)?;
            return Ok(());
        };
        let (trial, shrinking) =
            minimise(examiner, &original, budget.mul_f64(SHRINK_SHARE), watcher)?;
        self.diagnosis = hints::diagnose(examiner, &original, &trial, deadline, watcher)?;
        let game = examiner.task.game(trial.coins())?;
        let takes = Solver::new().line(&game)?.takes;
        let (original_size, file) =
            (original.coins().len(), original.case.file.map(|(path, _)| path));
        self.failed = Some(Failed { trial, game, takes, test, file, original_size, shrinking });
        Ok(())
    }

    pub fn verdict(&self) -> Verdict {
        self.failed.as_ref().map_or(Verdict::Ac, |failed| failed.trial.verdict)
    }
}

/// Which input the program used: the kind that it wrote, if that alone is enough for it.
fn reads(examiner: &Examiner, trial: &Trial) -> Result<Io> {
    let (request, wrote) = (examiner.request(), trial.run.wrote);
    let other = if wrote == Io::File { Io::Stdio } else { Io::File };
    // A wrong answer may differ from run to run for reasons of its own.
    if request.io.is_some() || !trial.is_right() {
        return Ok(wrote);
    }
    let alone = examiner.experiment(&RunRequest { io: Some(wrote), ..request }, &trial.case)?;
    let only_waited = alone.run.stopped == Some(crate::judge::run::protocol::Stop::WallTime);
    Ok(if alone.run.output == trial.run.output || only_waited { wrote } else { other })
}

/// The smallest stack found with the same verdict.
fn minimise(
    examiner: &Examiner,
    original: &Trial,
    budget: Duration,
    watcher: Watcher,
) -> Result<(Trial, Shrinking)> {
    // Every step would take the whole time limit.
    if original.verdict == Verdict::Tle {
        return Ok((original.clone(), Shrinking::Finished));
    }
    let started = Instant::now();
    let mut alone = original.case.games.iter().map(|game| examiner.try_stack(&game.coins));
    let repeated =
        alone.find(|trial| trial.as_ref().map_or(true, |trial| trial.verdict == original.verdict));
    let Some(repeated) = repeated.transpose()? else {
        let is_one_game = original.case.games.len() == 1;
        return Ok((
            original.clone(),
            if is_one_game { Shrinking::NotRepeatable } else { Shrinking::Finished },
        ));
    };
    let (coins, mut smallest, mut runs) = (repeated.coins().to_vec(), Ok(repeated), 0);
    let finished = shrink(&coins, &examiner.task.limits, &mut |coins| {
        runs += 1;
        let spent =
            (runs as f64 / SHRINK_RUNS as f64).max(started.elapsed().div_duration_f64(budget));
        if spent > 1.0 || smallest.is_err() {
            return None;
        }
        watcher("shrinking", spent, count(coins.len(), "coin"));
        match examiner.try_stack(coins) {
            Ok(trial) if trial.verdict != original.verdict => return Some(false),
            outcome => smallest = outcome,
        }
        Some(true)
    });
    Ok((smallest?, if finished { Shrinking::Finished } else { Shrinking::OutOfBudget }))
}
