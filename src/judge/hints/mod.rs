//! Finds the cause of a failure by experiments on the program itself.
//!
//! A *probe* is a function from an [`Inquiry`] to what it found, and has a row in [`PROBES`].
//! It reports only what its own runs support, since a false cause is worse than none.

mod file_names;
mod input;
mod large;
mod memory;
mod output;
mod overflow;
mod recurrences;
mod repeats;
mod shared_rows;
mod size;
mod time;
mod undefined;
mod unset;

use std::time::Instant;

use serde::Serialize;

use super::Watcher;
use super::run::protocol::RunRequest;
use super::task::Task;
use crate::failure::{Failure, Result};
use crate::judge::check::cases::Case;
use crate::judge::check::trial::{Examiner, Trial, Verdict};
use crate::stacks::patterns::{Pattern, Random};

#[derive(Clone, Serialize)]
pub struct Hint {
    pub name: &'static str,
    pub message: String,
}

#[derive(Default)]
pub struct Diagnosis {
    /// The most useful first.
    pub hints: Vec<Hint>,
    /// Known mistakes that give the same answers as the program, each with its fix.
    pub mistakes: Vec<Hint>,
    /// What is worth saying, though it names no cause.
    pub remarks: Vec<String>,
}

impl Diagnosis {
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.hints.iter().chain(&self.mistakes).map(|hint| hint.name)
    }

    /// The cause in a word or two. Undefined behaviour says the least, so it comes last.
    pub fn in_brief(&self) -> Option<String> {
        let hints = || self.hints.iter().map(|hint| hint.name.to_owned());
        let mistakes =
            Vec::from_iter(self.mistakes.iter().map(|mistake| mistake.name)).join(" or ");
        let telling = hints().find(|name| name != undefined::NAME);
        telling.or((!mistakes.is_empty()).then_some(mistakes)).or(hints().next())
    }

    fn has(&self, name: &str) -> bool {
        self.names().any(|found| found == name)
    }
}

enum Found {
    Nothing,
    Hint(&'static str, String),
    Mistakes(Vec<Hint>),
    Remark(String),
}

/// Why a probe did not finish.
enum Halt {
    OutOfTime,
    Failed(Failure),
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

type Probed<T = Found> = Result<T, Halt>;

/// The program under suspicion, and the time that is left for it.
struct Lab<'a> {
    examiner: &'a Examiner<'a>,
    task: &'a Task,
    random: Random,
    deadline: Instant,
}

/// A failure to be explained.
struct Inquiry<'a> {
    lab: Lab<'a>,
    original: &'a Trial,
    smallest: &'a Trial,
}

struct Probe {
    verdicts: &'static [Verdict],
    /// Whether what earlier probes found leaves room for this one.
    is_open: fn(&Diagnosis) -> bool,
    run: fn(&mut Inquiry) -> Probed,
}

const PROBES: [Probe; 15] = {
    use Verdict::{Mle, Re, Tle, Wa};
    const fn probe(
        verdicts: &'static [Verdict],
        is_open: fn(&Diagnosis) -> bool,
        run: fn(&mut Inquiry) -> Probed,
    ) -> Probe {
        Probe { verdicts, is_open, run }
    }
    [
        probe(&[Wa, Re, Tle], |_| true, file_names::probe),
        probe(&[Wa, Re], is_unexplained, repeats::several_games),
        probe(&[Wa, Re], is_unexplained, repeats::at_once),
        probe(&[Wa, Re], is_unexplained, input::probe),
        probe(&[Wa], is_unexplained, shared_rows::probe),
        probe(&[Wa], is_unexplained, output::constant),
        probe(&[Wa], is_unexplained, output::extra),
        probe(&[Wa], has_steady_answers, recurrences::probe),
        probe(&[Wa, Re], has_steady_answers, overflow::probe),
        probe(&[Tle], is_unexplained, time::probe),
        probe(&[Mle], is_unexplained, memory::probe),
        probe(&[Wa, Re, Tle], |found| !found.has(file_names::NAME), undefined::probe),
        probe(&[Wa], is_unexplained, large::probe),
        probe(&[Wa, Re], |found| found.names().all(|name| name == undefined::NAME), size::probe),
        probe(&[Wa], is_unexplained, repeats::later),
    ]
};

fn is_unexplained(found: &Diagnosis) -> bool {
    found.names().next().is_none()
}

fn has_steady_answers(found: &Diagnosis) -> bool {
    found.names().all(|name| name == output::EXTRA)
}

pub fn diagnose(
    examiner: &Examiner,
    original: &Trial,
    smallest: &Trial,
    deadline: Instant,
    watcher: Watcher,
) -> Result<Diagnosis> {
    let mut inquiry = Inquiry { lab: Lab::new(examiner, deadline), original, smallest };
    let mut diagnosis = Diagnosis::default();
    for (index, probe) in PROBES.iter().enumerate() {
        if probe.verdicts.contains(&smallest.verdict) && (probe.is_open)(&diagnosis) {
            watcher("looking for the cause", index as f64 / PROBES.len() as f64, String::new());
            diagnosis.add((probe.run)(&mut inquiry))?;
        }
    }
    // A line of the user's own file is the most useful thing that can be said.
    diagnosis.hints.sort_by_key(|hint| hint.name != undefined::NAME);
    Ok(diagnosis)
}

/// Looks for what might fail on a judge, in a program that passed every test.
pub fn look_over(examiner: &Examiner, deadline: Instant, watcher: Watcher) -> Result<Diagnosis> {
    watcher("looking it over", 0.0, String::new());
    let (mut lab, mut diagnosis) = (Lab::new(examiner, deadline), Diagnosis::default());
    diagnosis.add(undefined::search(&mut lab, None))?;
    diagnosis.add(size::recursion_limit(&mut lab))?;
    Ok(diagnosis)
}

impl Diagnosis {
    fn add(&mut self, found: Probed) -> Result<()> {
        match found {
            Ok(Found::Nothing) | Err(Halt::OutOfTime) => {}
            Ok(Found::Hint(name, message)) => self.hints.push(Hint { name, message }),
            Ok(Found::Mistakes(mistakes)) => self.mistakes.extend(mistakes),
            Ok(Found::Remark(remark)) => self.remarks.push(remark),
            Err(Halt::Failed(failure)) => return Err(failure),
        }
        Ok(())
    }
}

impl<'a> Lab<'a> {
    fn new(examiner: &'a Examiner<'a>, deadline: Instant) -> Self {
        Self { examiner, task: examiner.task, random: Random::new(1), deadline }
    }

    fn deal(&mut self, pattern: Pattern, size: usize) -> Vec<i64> {
        pattern.deal(self.task.size(size), &self.task.limits, &mut self.random)
    }

    fn try_stack(&self, coins: &[i64]) -> Probed<Trial> {
        self.experiment(self.examiner.request(), coins)
    }

    /// A run that the deadline cuts short shows nothing.
    fn experiment(&self, request: RunRequest, coins: &[i64]) -> Probed<Trial> {
        let left = self.deadline.checked_duration_since(Instant::now()).ok_or(Halt::OutOfTime)?;
        let is_shortened = left < request.time;
        let request = RunRequest {
            time: request.time.min(left),
            patience: request.patience.min(left),
            ..request
        };
        let trial = self.examiner.experiment(&request, &Case::of(self.task, coins)?)?;
        if is_shortened && trial.run.stopped.is_some() { Err(Halt::OutOfTime) } else { Ok(trial) }
    }
}

/// A stack in a sentence.
fn stack_in_words(coins: &[i64]) -> String {
    const COINS_SHOWN: usize = 12;
    match coins.len() {
        ..=COINS_SHOWN => format!("the stack {}", crate::words::listed(coins, COINS_SHOWN)),
        size => format!("a stack of {}", crate::words::count(size, "coin")),
    }
}
