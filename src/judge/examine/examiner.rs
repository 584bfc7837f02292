//! Runs one program on cases, and judges each run.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::budget::CpuBudget;
use super::program::{Examinee, Filling, Pair, Program, Purpose};
use super::run::{Run, RunLimits, Setting, Stop};
use super::trial::Trial;
use super::unset;
use crate::failure::Result;
use crate::judge::Watcher;
use crate::judge::problem::cases::Case;
use crate::judge::problem::plan::MOST_SMALL_COINS;
use crate::judge::problem::task::Task;
use crate::judge::source::{CompileError, SourceFile};

/// A checked build is many times slower and larger, and a run that is stopped shows nothing.
const CHECKED_LIMITS: RunLimits = RunLimits { time: Duration::from_millis(1_500), memory: 2 << 30 };

/// A small stack that takes longer than this in a driver is left to an ordinary run.
const QUICK_RUN_TIME: Duration = Duration::from_millis(500);

/// How a driver marks an output of which it kept only the end.
const CUT_OUTPUT: &str = "... ";

#[derive(Clone)]
pub struct Examiner<'a> {
    pub task: &'a Task,
    pub examinee: Arc<Examinee>,
    pub setting: Setting,
    pub budget: CpuBudget,
    /// How many programs may run side by side. It changes no result.
    pub width: usize,
    pub watcher: Watcher<'a>,
    build: Arc<KnownBuild>,
}

/// One build, and what has been learned of it.
struct KnownBuild {
    program: Arc<dyn Program>,
    warnings: String,
    /// False once it is known to have no driver, or one that differs from an ordinary run.
    has_good_driver: AtomicBool,
    /// The size of the smallest stack on which [`Examiner::try_case`] has found a fault.
    fewest_faulty_coins: AtomicUsize,
    /// For each [`Filling`], the build with sanitizers, which is made when it is first wanted.
    checked: [Mutex<Option<Option<Arc<KnownBuild>>>>; 2],
}

impl KnownBuild {
    fn new(program: Arc<dyn Program>, warnings: String) -> Arc<Self> {
        Arc::new(Self {
            program,
            warnings,
            has_good_driver: true.into(),
            fewest_faulty_coins: usize::MAX.into(),
            checked: Default::default(),
        })
    }
}

impl<'a> Examiner<'a> {
    /// It runs one program at a time, with no budget, and shows no progress.
    pub fn new(
        task: &'a Task,
        examinee: Examinee,
        program: Arc<dyn Program>,
        warnings: String,
        setting: Setting,
    ) -> Self {
        let (budget, build) = (CpuBudget::of(Duration::MAX), KnownBuild::new(program, warnings));
        Self {
            task,
            examinee: examinee.into(),
            setting,
            budget,
            width: 1,
            watcher: &|_, _, _| {},
            build,
        }
    }

    pub fn file(&self) -> Option<&SourceFile> {
        self.examinee.file.as_ref()
    }

    /// The same program, run in another way.
    pub fn with(&self, change: impl FnOnce(&mut Setting)) -> Self {
        let mut other = self.clone();
        change(&mut other.setting);
        other
    }

    pub fn shown_to(self, watcher: Watcher<'a>) -> Self {
        Self { watcher, ..self }
    }

    pub fn within(&self, budget: CpuBudget) -> Self {
        Self { budget, ..self.clone() }
    }

    pub fn without_budget(&self) -> Self {
        self.within(CpuBudget::of(Duration::MAX))
    }

    /// An examiner for another version of the program, if that compiles.
    pub fn variant(
        &self,
        file: SourceFile,
        purpose: Purpose,
    ) -> Result<Result<Self, CompileError>> {
        self.budget.check()?;
        let compiled = self.build.program.build(&file, purpose)?;
        self.budget.spend(compiled.cpu_time);
        Ok(compiled.program.map(|program| Self {
            examinee: Examinee::of_file(file).into(),
            build: KnownBuild::new(program, compiled.warnings),
            ..self.clone()
        }))
    }

    /// An examiner for a build of C or C++ that stops at a bad index, if one can be made.
    pub fn checked(&self, filling: Filling) -> Result<Option<Self>> {
        let Some(file) = self.file().filter(|file| file.language.has_checked_build()) else {
            return Ok(None);
        };
        let mut kept = self.build.checked[filling as usize].lock().expect("no holder panics");
        if kept.is_none() {
            let build =
                |file| Result::<_>::Ok(self.variant(file, Purpose::Checking(filling))?.ok());
            let unset = self.unset_variables();
            let mut checked = None;
            if filling == Filling::Junk && !unset.is_empty() {
                checked = build(unset::with_large_junk(file, &unset))?;
            }
            if checked.is_none() {
                checked = build(file.clone())?;
            }
            *kept = Some(checked.map(|checked| checked.build));
        }
        let checked = |build| Self { build, ..self.with(|it| it.limits = CHECKED_LIMITS) };
        Ok(kept.clone().flatten().map(checked))
    }

    pub fn unset_variables(&self) -> Vec<unset::Unset> {
        let name = self.file().map(SourceFile::name).unwrap_or_default();
        unset::in_warnings(&self.build.warnings, &name)
    }

    /// One ordinary run.
    pub fn run(&self, case: &Case) -> Result<Trial> {
        self.budget.check()?;
        let run = self.build.program.run(&case.input(self.task), &self.setting)?;
        Ok(self.judge(case, run))
    }

    pub fn run_stack(&self, coins: &[i64]) -> Result<Trial> {
        self.run(&Case::of(self.task, coins)?)
    }

    /// Runs each edit on its case, as [`Program::run_pairs`] does.
    pub fn run_pairs(
        &self,
        pairs: &[(&str, &Case)],
        most_steps: Option<u64>,
    ) -> Result<Vec<Trial>> {
        self.budget.check()?;
        let inputs = Vec::from_iter(pairs.iter().map(|(_, case)| case.input(self.task)));
        let sent =
            pairs.iter().zip(&inputs).map(|((edit, _), input)| Pair { edit, input, most_steps });
        let runs = self.build.program.run_pairs(&Vec::from_iter(sent), &self.setting)?;
        Ok(runs.into_iter().zip(pairs).map(|(run, (_, case))| self.judge(case, run)).collect())
    }

    /// Runs small cases through the driver. It gives no trials if there is none to be trusted.
    pub fn run_quickly(&self, cases: &[&Case]) -> Result<Vec<Trial>> {
        if !self.has_good_driver() {
            return Ok(Vec::new());
        }
        let brief = self.with(|it| it.limits.time = it.limits.time.min(QUICK_RUN_TIME));
        let trials =
            brief.run_pairs(&Vec::from_iter(cases.iter().map(|&case| ("", case))), None)?;
        // A program that waits there may be waiting for something that only the driver lacks.
        if trials.last().is_none_or(|trial| trial.run.stopped == Some(Stop::Idle)) {
            self.distrust_driver();
        }
        Ok(trials)
    }

    /// A driver offers both kinds of input and output, so it cannot stand in where only one counts.
    pub fn has_good_driver(&self) -> bool {
        self.setting.io.is_none() && self.build.has_good_driver.load(Ordering::Relaxed)
    }

    pub fn distrust_driver(&self) {
        self.build.has_good_driver.store(false, Ordering::Relaxed);
    }

    /// The cheapest run that shows what the program prints for a case, or that it crashes.
    pub fn try_case(&self, case: &Case) -> Result<Trial> {
        let is_small = case.size() <= MOST_SMALL_COINS;
        let is_whole = |trial: &Trial| {
            (trial.is_right() || trial.is_faulty()) && !trial.run.output.starts_with(CUT_OUTPUT)
        };
        let quick = if is_small { self.run_quickly(&[case])?.pop() } else { None };
        let trial = quick.filter(is_whole).map_or_else(|| self.run(case), Ok)?;
        if trial.is_faulty() {
            self.build.fewest_faulty_coins.fetch_min(case.size(), Ordering::Relaxed);
        }
        Ok(trial)
    }

    pub fn try_stack(&self, coins: &[i64]) -> Result<Trial> {
        self.try_case(&Case::of(self.task, coins)?)
    }

    pub fn fewest_faulty_coins(&self) -> usize {
        self.build.fewest_faulty_coins.load(Ordering::Relaxed)
    }

    fn judge(&self, case: &Case, run: Run) -> Trial {
        let limits = self.setting.limits;
        // A program that sleeps must use up the budget too.
        self.budget.spend(if run.stopped == Some(Stop::Idle) { limits.time } else { run.cpu_time });
        Trial::of(self.task, case, run, limits, self.examinee.needs_word(self.task.choice.preset))
    }
}
