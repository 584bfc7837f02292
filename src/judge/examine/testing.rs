//! The one loop that runs a plan of tests, for `check`, for `grade` and for the proof of a repair.
//!
//! Tests are run ahead, side by side, and small ones through the driver. But they are *settled*
//! one at a time in the plan's order, and only settled tests count. So neither the number of cores
//! nor the order in which runs end can change a result.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::examiner::Examiner;
use super::parallel::side_by_side;
use super::run::{Io, Setting, Stop};
use super::together;
use super::trial::Trial;
use super::verdict::{Verdict, is_worth_another_run};
use crate::failure::Result;
use crate::judge::problem::cases::Case;
use crate::judge::problem::plan::{CaseRole, MOST_SMALL_COINS, TestPlan};
use crate::words::count;

/// Runs that are stopped for memory give no answer and take long, so a few are enough.
const MOST_UNANSWERED: usize = 3;

/// A program that fills a large table even for a tiny stack is dear to run. Its memory shows that,
/// and is the same in every run. Its time only decides when it is far beyond the usual.
const MOST_MEMORY_FOR_SPARE: u64 = 24 << 20;
const MOST_MEMORY_FOR_EXHAUSTIVE: u64 = 12 << 20;
const MOST_TIME_FOR_SPARE: Duration = Duration::from_millis(150);

/// In a hurry, even the smallest test gets this share of the time limit, and so many times what the
/// cheapest took.
const LEAST_SHARE: f64 = 1.0 / 24.0;
const TIMES_THE_CHEAPEST: u32 = 3;

/// A driver gets this many tests at a time, so that few are wasted after a failure.
const IN_A_BATCH: usize = 32;

#[derive(Default)]
pub struct Tested {
    /// One for each group of the plan.
    pub verdicts: Vec<Verdict>,
    pub tests: usize,
    /// How many of them got the right answer, within the limits or not.
    pub right: usize,
    /// Tests that were stopped for memory before they gave an answer.
    pub unanswered: usize,
    pub slowest: Duration,
    pub peak_memory: u64,
    /// What the program read and what it wrote, once it has given an answer.
    pub io: Option<(Io, Io)>,
}

/// The test that decides the verdict.
pub struct FailedTest<'a> {
    /// For the build in which it failed.
    pub examiner: Examiner<'a>,
    pub trial: Trial,
    /// Counted from 1, among the tests that were run.
    pub number: usize,
}

enum TestStage {
    Waiting,
    /// Run ahead by the driver.
    Quick(Box<Trial>),
    /// Run ahead in the ordinary way.
    Ordinary(Box<Trial>),
    Settled(Verdict),
}

struct Testing<'a, 'p> {
    examiner: &'p Examiner<'a>,
    plan: &'p TestPlan<'p>,
    stages: Vec<TestStage>,
    tested: Tested,
    failed: Option<FailedTest<'a>>,
    /// The place and the number of each test that got AC.
    passed: Vec<(usize, usize)>,
    /// The least CPU time of a settled test.
    cheapest: Duration,
    /// That time and the peak memory, when the first test came up that not every program gets.
    cost_of_a_run: Option<(Duration, u64)>,
    has_been_slow: bool,
    is_hurried: bool,
}

pub fn run<'a>(
    examiner: &Examiner<'a>,
    plan: &TestPlan,
) -> Result<(Tested, Option<FailedTest<'a>>)> {
    let mut testing = Testing {
        examiner,
        plan,
        stages: plan.cases.iter().map(|_| TestStage::Waiting).collect(),
        tested: Tested::default(),
        failed: None,
        passed: Vec::new(),
        cheapest: Duration::MAX,
        cost_of_a_run: None,
        has_been_slow: plan.is_hurried,
        is_hurried: plan.is_hurried,
    };
    let mut verdicts = Vec::new();
    for group in &plan.groups {
        let slow_groups = verdicts.iter().filter(|&&verdict| verdict == Verdict::Tle).count();
        let is_hopeless = slow_groups >= plan.most_slow_groups;
        verdicts.push(if is_hopeless { Verdict::Tle } else { testing.run_group(group)? });
    }
    if examiner.examinee.is_method() && verdicts.contains(&Verdict::Ac) {
        for (failed, places) in together::run(examiner, plan, &testing.passed)? {
            for (group, verdict) in plan.groups.iter().zip(&mut verdicts) {
                if *verdict == Verdict::Ac && group.iter().any(|place| places.contains(place)) {
                    *verdict = failed.trial.verdict;
                }
            }
            testing.keep_if_worse(failed);
        }
    }
    Ok((Tested { verdicts, ..testing.tested }, testing.failed))
}

impl<'a> Testing<'a, '_> {
    /// Stops at the first failure. But too much memory must not hide a wrong answer.
    fn run_group(&mut self, group: &[usize]) -> Result<Verdict> {
        let (mut verdict, unanswered_before) = (Verdict::Ac, self.tested.unanswered);
        for (index, &place) in group.iter().enumerate() {
            if self.is_wanted(place).is_none() {
                self.cost_of_a_run = Some((self.cheapest, self.tested.peak_memory));
            }
            if self.is_wanted(place) == Some(false) {
                continue;
            }
            if matches!(self.stages[place], TestStage::Waiting) {
                self.run_ahead(&group[index..])?;
            }
            match self.settle(place)? {
                Verdict::Ac => {}
                Verdict::Mle if self.tested.unanswered < unanswered_before + MOST_UNANSWERED => {
                    verdict = Verdict::Mle;
                }
                failure => return Ok(failure),
            }
        }
        Ok(verdict)
    }

    /// None while that is not yet known.
    fn is_wanted(&self, place: usize) -> Option<bool> {
        let role = self.plan.cases[place].role;
        if matches!(role, CaseRole::InASet | CaseRole::Needed) {
            return Some(true);
        }
        let (time, memory) = self.cost_of_a_run?;
        let (has_driver, has_runtime) =
            (self.examiner.has_good_driver(), self.examiner.examinee.has_runtime());
        let is_cheap = time < MOST_TIME_FOR_SPARE && memory < MOST_MEMORY_FOR_SPARE;
        Some(match role {
            // The memory of a virtual machine varies too much for the lower bound.
            CaseRole::Exhaustive => {
                is_cheap && has_driver && (has_runtime || memory < MOST_MEMORY_FOR_EXHAUSTIVE)
            }
            _ => is_cheap && (has_driver || !has_runtime),
        })
    }

    /// The first test is an ordinary run, so that the program's memory and its files are seen.
    fn is_for_driver(&self, place: usize) -> bool {
        let case = &self.plan.cases[place];
        let is_small = place > 0 && case.size <= MOST_SMALL_COINS;
        is_small && case.role != CaseRole::InASet && self.examiner.has_good_driver()
    }

    /// Runs the first of these tests, and those after it up to a little past a failure.
    fn run_ahead(&mut self, places: &[usize]) -> Result<()> {
        let known = places.iter().copied().take_while(|&place| self.is_wanted(place).is_some());
        let is_due = |&place: &usize| {
            self.is_wanted(place) == Some(true) && matches!(self.stages[place], TestStage::Waiting)
        };
        let due = Vec::from_iter(known.filter(is_due));
        let alike = due.chunk_by(|&one, &next| self.is_for_driver(one) && self.is_for_driver(next));
        let batches = alike.flat_map(|alike| alike.chunks(IN_A_BATCH));
        let batches = Vec::from_iter(batches.enumerate());

        let last_wanted = AtomicUsize::new(usize::MAX);
        let ran = side_by_side(self.examiner.width, &batches, |&(index, batch)| {
            if index > last_wanted.load(Ordering::Relaxed) {
                return Ok(Vec::new());
            }
            let stages = self.run_batch(batch);
            let has_passed = |stage: &TestStage| match stage {
                TestStage::Quick(trial) | TestStage::Ordinary(trial) => trial.is_right(),
                TestStage::Waiting | TestStage::Settled(_) => false,
            };
            if !stages.as_ref().is_ok_and(|stages| stages.iter().all(has_passed)) {
                last_wanted.fetch_min(index, Ordering::Relaxed);
            }
            stages
        });
        for ((_, batch), stages) in batches.into_iter().zip(ran) {
            for (&place, stage) in batch.iter().zip(stages?) {
                self.stages[place] = stage;
            }
        }
        Ok(())
    }

    fn run_batch(&self, batch: &[usize]) -> Result<Vec<TestStage>> {
        let planned = &self.plan.cases;
        let coins = count(planned[batch[0]].size, "coin");
        (self.examiner.watcher)("checking", batch[0] as f64 / planned.len() as f64, coins);
        let cases = batch.iter().map(|&place| (planned[place].make)());
        let cases = cases.collect::<Result<Vec<Case>>>()?;
        let examiner = self.examiner_for(batch[0]);
        if self.is_for_driver(batch[0]) {
            let trials = examiner.run_quickly(&Vec::from_iter(&cases))?;
            if trials.is_empty() {
                return Ok(vec![TestStage::Waiting]);
            }
            return Ok(trials.into_iter().map(|trial| TestStage::Quick(trial.into())).collect());
        }
        let mut trial = examiner.run(&cases[0])?;
        // Only the figures of a passed test are needed, and its coins may be many.
        if trial.verdict == Verdict::Ac && self.tested.tests + batch[0] > 0 {
            trial.case = Case::default();
        }
        // The driver may have proved useless since this batch was made.
        let others = batch[1..].iter().map(|_| TestStage::Waiting);
        Ok([TestStage::Ordinary(trial.into())].into_iter().chain(others).collect())
    }

    /// In a hurry, a test gets the share of the time limit that it has of the most coins.
    fn examiner_for(&self, place: usize) -> Examiner<'a> {
        let share = self.plan.cases[place].size as f64 / self.examiner.task.most_coins() as f64;
        let share = if self.is_hurried { share.clamp(LEAST_SHARE, 1.0) } else { 1.0 };
        let enough = self.cheapest.saturating_mul(TIMES_THE_CHEAPEST);
        self.examiner.with(|Setting { limits, .. }| {
            if share < 1.0 {
                limits.time = limits.time.mul_f64(share).max(enough).min(limits.time);
            }
        })
    }

    /// Ends the hurry, since a test has passed its share. That is no verdict, but the largest
    /// test may give one at once.
    fn try_the_largest(&mut self) -> Result<Option<Verdict>> {
        self.is_hurried = false;
        let unsettled = self.stages.iter_mut().filter(|it| !matches!(it, TestStage::Settled(_)));
        unsettled.for_each(|stage| *stage = TestStage::Waiting);
        let sizes = self.plan.cases.iter().map(|case| case.size).enumerate();
        let (largest, _) = sizes.rev().max_by_key(|(_, size)| *size).expect("a test was run");
        Ok(Some(self.settle(largest)?).filter(|it| !matches!(it, Verdict::Ac | Verdict::Mle)))
    }

    fn settle(&mut self, place: usize) -> Result<Verdict> {
        let examiner = &self.examiner_for(place);
        let trial = match std::mem::replace(&mut self.stages[place], TestStage::Waiting) {
            TestStage::Settled(verdict) => {
                self.stages[place] = TestStage::Settled(verdict);
                return Ok(verdict);
            }
            TestStage::Waiting => examiner.run(&(self.plan.cases[place].make)()?)?,
            TestStage::Ordinary(trial) => *trial,
            TestStage::Quick(quick) if quick.verdict == Verdict::Ac => *quick,
            TestStage::Quick(quick) => {
                let trial = examiner.run(&quick.case)?;
                if quick.is_faulty() && !trial.agrees_with(&quick) {
                    self.forget_the_driver();
                }
                trial
            }
        };
        let has_less_time = examiner.setting.limits.time < self.examiner.setting.limits.time;
        if trial.verdict == Verdict::Tle && has_less_time {
            // A program that is slow on a small stack would take long over each of the many others.
            let is_small = self.plan.cases[place].size <= MOST_SMALL_COINS;
            let verdict = self.try_the_largest()?.filter(|it| is_small || *it != Verdict::Tle);
            return verdict.map_or_else(|| self.settle(place), Ok);
        }
        let trial = self.run_again_if_slow(trial)?;
        self.count(&trial)?;

        let mut verdict = trial.verdict;
        if verdict == Verdict::Ac {
            self.passed.push((place, self.tested.tests));
        } else {
            let failed = together::as_on_the_site(self.examiner, trial, self.tested.tests)?;
            verdict = failed.trial.verdict;
            self.keep_if_worse(failed);
        }
        self.stages[place] = TestStage::Settled(verdict);
        Ok(verdict)
    }

    fn forget_the_driver(&mut self) {
        self.examiner.distrust_driver();
        let from_driver =
            self.stages.iter_mut().filter(|stage| matches!(stage, TestStage::Quick(_)));
        from_driver.for_each(|stage| *stage = TestStage::Waiting);
    }

    /// Programs side by side share caches, which can add to their CPU time. And a virus scanner
    /// can hold up a first run.
    fn run_again_if_slow(&mut self, mut trial: Trial) -> Result<Trial> {
        let mut retries = 0;
        while trial.verdict == Verdict::Tle
            && is_worth_another_run(trial.run.stopped, retries, self.has_been_slow)
        {
            let is_alone = trial.run.stopped != Some(Stop::Idle);
            trial = self.examiner.with(|it| it.is_alone = is_alone).run(&trial.case)?;
            retries += 1;
        }
        self.has_been_slow |= trial.verdict == Verdict::Tle;
        Ok(trial)
    }

    fn keep_if_worse(&mut self, failed: FailedTest<'a>) {
        let is_only_memory = |test: &FailedTest| test.trial.verdict == Verdict::Mle;
        let is_worse = |kept: &FailedTest| {
            // In a hurry, the largest test may have been run out of its turn.
            let is_earlier_fault = self.plan.is_hurried && failed.trial.is_faulty();
            is_earlier_fault || (is_only_memory(kept) && !is_only_memory(&failed))
        };
        if self.failed.as_ref().is_none_or(is_worse) {
            self.failed = Some(failed);
        }
    }

    fn count(&mut self, trial: &Trial) -> Result<()> {
        let (tested, run) = (&mut self.tested, &trial.run);
        if tested.tests == 0 && run.finished() && !run.output.is_empty() {
            tested.io = Some((input_used(self.examiner, trial)?, run.wrote));
        }
        tested.tests += 1;
        tested.right += usize::from(trial.is_right());
        tested.unanswered += usize::from(trial.verdict == Verdict::Mle && !run.finished());
        tested.slowest = tested.slowest.max(run.cpu_time);
        tested.peak_memory = tested.peak_memory.max(run.peak_memory);
        self.cheapest = self.cheapest.min(run.cpu_time);
        Ok(())
    }
}

/// Which input the program used: the kind that it wrote, if that alone is enough for it.
fn input_used(examiner: &Examiner, trial: &Trial) -> Result<Io> {
    let wrote = trial.run.wrote;
    let has_no_choice = examiner.setting.io.is_some() || examiner.examinee.is_method();
    // A wrong answer may differ from run to run for reasons of its own.
    if has_no_choice || !trial.is_right() || trial.case.games.is_empty() {
        return Ok(wrote);
    }
    let alone = examiner.with(|it| it.io = Some(wrote)).run(&trial.case)?.run;
    if alone.output == trial.run.output || alone.stopped == Some(Stop::Idle) {
        return Ok(wrote);
    }
    Ok(if wrote == Io::File { Io::Stdio } else { Io::File })
}
