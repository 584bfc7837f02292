//! Finds the cause of a failure by experiments on the program itself.
//!
//! An *experiment* is a function from an [`Inquiry`] to what it found, and has a row in [`list`].
//! It reports only what its own runs support, since a false cause is worse than none.

mod file_names;
mod growth;
mod input;
mod large;
mod list;
mod memory;
mod output;
mod overflow;
mod python_2;
mod recurrences;
mod repeats;
mod shared_rows;
mod size;
mod time;
mod undefined;

use std::cell::RefCell;
use std::path::Path;

use self::list::EXPERIMENTS;
pub use self::list::HintKind;
use super::Watcher;
use super::check::examiner::Examiner;
use super::check::trial::Trial;
use super::host::build::{CompileError, Submission};
use super::problem::mistakes;
use super::problem::task::Task;
use super::repair::Repair;
use crate::failure::Result;
use crate::stacks::patterns::{Pattern, Random};
use crate::words::{count, listed};

pub struct Hint {
    pub kind: HintKind,
    pub message: String,
}

/// A known mistake that gives the same answers as the program.
pub struct LikelyMistake {
    pub name: &'static str,
    pub message: String,
}

#[derive(Default)]
pub struct Diagnosis {
    /// The most useful first.
    pub hints: Vec<Hint>,
    pub mistakes: Vec<LikelyMistake>,
    /// What is worth saying, though it names no cause.
    pub remarks: Vec<String>,
    /// The most natural first.
    pub repairs: Vec<Repair>,
    /// Whether the time ran out before everything had been tried.
    pub is_cut_short: bool,
}

enum Found {
    Nothing,
    Hint(HintKind, String),
    Mistakes(Vec<LikelyMistake>),
    Remark(String),
}

impl Diagnosis {
    /// The cause in a word or two. Undefined behaviour says the least, so it comes last.
    pub fn in_brief(&self) -> Option<String> {
        let mut kinds = self.hints.iter().map(|hint| hint.kind);
        if let Some(kind) = kinds.find(|&kind| kind != HintKind::UndefinedBehaviour) {
            return Some(kind.name().to_owned());
        }
        if self.mistakes.is_empty() {
            return self.hints.first().map(|hint| hint.kind.name().to_owned());
        }
        Some(Vec::from_iter(self.mistakes.iter().map(|mistake| mistake.name)).join(" or "))
    }

    pub fn has(&self, kind: HintKind) -> bool {
        self.hints.iter().any(|hint| hint.kind == kind)
    }

    /// Whether it names no cause but these.
    pub fn has_only(&self, kinds: &[HintKind]) -> bool {
        self.mistakes.is_empty() && self.hints.iter().all(|hint| kinds.contains(&hint.kind))
    }

    /// Whether the cause, as far as it is known, is of a kind that a search for an edit can find.
    pub fn may_be_one_edit(&self) -> bool {
        let others = [HintKind::Python2, HintKind::WrongFileName, HintKind::InputLayout];
        !others.into_iter().any(|kind| self.has(kind))
    }

    fn add(&mut self, found: Result<Found>) -> Result<()> {
        match found {
            Ok(Found::Nothing) => {}
            Ok(Found::Hint(kind, message)) => self.hints.push(Hint { kind, message }),
            Ok(Found::Mistakes(mistakes)) => self.mistakes.extend(mistakes),
            Ok(Found::Remark(remark)) => self.remarks.push(remark),
            Err(failure) if failure.out_of_time => self.is_cut_short = true,
            Err(failure) => return Err(failure),
        }
        self.hints.sort_by_key(|hint| hint.kind);
        Ok(())
    }
}

/// A failure to be explained.
struct Inquiry<'a> {
    examiner: &'a Examiner<'a>,
    task: &'a Task,
    original: &'a Trial,
    smallest: &'a Trial,
    random: RefCell<Random>,
}

pub fn diagnose(
    examiner: &Examiner,
    original: &Trial,
    smallest: &Trial,
    watcher: Watcher,
) -> Result<Diagnosis> {
    let random = Random::new(1).into();
    let inquiry = Inquiry { examiner, task: examiner.task, original, smallest, random };
    let mut diagnosis = Diagnosis::default();
    for (index, experiment) in EXPERIMENTS.iter().enumerate() {
        if experiment.verdicts.contains(&smallest.verdict) && (experiment.is_open)(&diagnosis) {
            watcher(
                "looking for the cause",
                index as f64 / EXPERIMENTS.len() as f64,
                String::new(),
            );
            diagnosis.add((experiment.run)(&inquiry))?;
        }
    }
    Ok(diagnosis)
}

/// Looks for what might fail on a judge, in a program that passed every test.
pub fn look_over(examiner: &Examiner, watcher: Watcher) -> Result<Diagnosis> {
    watcher("looking it over", 0.0, String::new());
    let mut diagnosis = Diagnosis::default();
    diagnosis.add(undefined::search(examiner, None))?;
    diagnosis.add(size::recursion_limit(examiner))?;
    Ok(diagnosis)
}

pub fn of_compile_error(submission: &Submission, error: &CompileError) -> Diagnosis {
    let hints = python_2::of_compile_error(submission, error).into_iter().collect();
    Diagnosis { hints, ..Diagnosis::default() }
}

impl Inquiry<'_> {
    fn deal(&self, pattern: Pattern, size: usize) -> Vec<i64> {
        pattern.deal(self.task.size(size), &self.task.limits, &mut self.random.borrow_mut())
    }

    fn small_stack(&self, size: usize) -> Result<Vec<i64>> {
        mistakes::small_stack(self.task, size, &mut self.random.borrow_mut())
    }

    /// Its source, or else the last file that its command names, which may be machine code.
    fn program_text(&self) -> String {
        const LARGEST_READ: u64 = 16 << 20;
        if let Some(file) = self.examiner.submission.file() {
            return file.submitted.clone();
        }
        let is_small = |path: &&Path| {
            path.metadata().is_ok_and(|file| file.is_file() && file.len() < LARGEST_READ)
        };
        let last_file = self.examiner.program.command.iter().map(Path::new).rfind(is_small);
        let bytes = last_file.and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// A stack in a sentence.
fn stack_in_words(coins: &[i64]) -> String {
    const COINS_SHOWN: usize = 12;
    if coins.len() <= COINS_SHOWN {
        format!("the stack {}", listed(coins, COINS_SHOWN))
    } else {
        format!("a stack of {}", count(coins.len(), "coin"))
    }
}
