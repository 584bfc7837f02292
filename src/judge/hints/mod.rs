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
mod recursion;
mod repeats;
mod shared_rows;
mod size;
mod time;
mod undefined;

use std::cell::RefCell;

use self::list::EXPERIMENTS;
use super::examine::budget::unless_cut_short;
use super::examine::examiner::Examiner;
use super::examine::trial::Trial;
use super::problem::mistakes::{self, Slip};
use super::problem::task::Task;
use super::source::{CompileError, SourceFile};
use crate::failure::Result;
use crate::stacks::patterns::{Pattern, Random};
use crate::words::{count, listed};

#[derive(Clone)]
pub struct Hint {
    /// Programs read these names, so they never change.
    pub name: &'static str,
    pub message: String,
}

/// A known mistake that gives the same answers as the program.
#[derive(Clone)]
pub struct LikelyMistake {
    pub name: &'static str,
    pub message: String,
    /// What to change, for a learner who asks.
    pub change: &'static str,
    /// The slips by which a program comes to make it.
    pub slips: &'static [Slip],
}

#[derive(Clone, Default)]
pub struct Diagnosis {
    /// In the order in which they were found.
    pub hints: Vec<Hint>,
    pub mistakes: Vec<LikelyMistake>,
    /// What is worth saying, though it names no cause.
    pub remarks: Vec<String>,
    /// Whether the budget ran out before everything had been tried.
    pub is_cut_short: bool,
}

enum Found {
    Nothing,
    Hint(&'static str, String),
    Mistakes(Vec<LikelyMistake>),
    Remark(String),
}

impl Diagnosis {
    /// The cause in a word or two. Undefined behaviour says the least, so it comes last.
    pub fn in_brief(&self) -> Option<String> {
        let mut names = self.hints.iter().map(|hint| hint.name);
        if let Some(name) = names.find(|&name| name != undefined::UNDEFINED_BEHAVIOUR) {
            return Some(name.to_owned());
        }
        if self.mistakes.is_empty() {
            return self.hints.first().map(|hint| hint.name.to_owned());
        }
        Some(Vec::from_iter(self.mistakes.iter().map(|mistake| mistake.name)).join(" or "))
    }

    fn has(&self, name: &str) -> bool {
        self.hints.iter().any(|hint| hint.name == name)
    }

    /// Whether it names no cause but these.
    pub fn has_only(&self, names: &[&str]) -> bool {
        self.mistakes.is_empty() && self.hints.iter().all(|hint| names.contains(&hint.name))
    }

    /// Whether the cause, as far as it is known, is of a kind that a search for an edit can find.
    pub fn may_be_mended_by_edits(&self) -> bool {
        let others = [
            python_2::PYTHON_2,
            file_names::WRONG_FILE_NAME,
            file_names::WRONG_IO,
            input::INPUT_LAYOUT,
            recursion::RECURSION_LIMIT,
        ];
        !others.into_iter().any(|name| self.has(name))
    }

    pub fn shows_bad_index(&self) -> bool {
        self.has(undefined::UNDEFINED_BEHAVIOUR)
    }

    pub fn shows_narrow_type(&self) -> bool {
        let is_of_type = |mistake: &LikelyMistake| mistake.slips.contains(&Slip::Type);
        self.has(overflow::OVERFLOW) || self.mistakes.iter().any(is_of_type)
    }

    /// Different bugs can give the same answers: a loop that runs the wrong way reads empty cells,
    /// and so looks greedy. A repair is proved and a mistake is not, so they must agree.
    pub fn keep_mistakes_made_by(&mut self, proved: &[Slip]) {
        self.mistakes.retain(|mistake| {
            proved.is_empty() || proved.iter().any(|slip| mistake.slips.contains(slip))
        });
    }

    /// Takes in why the program is still over a limit once its answers are right.
    pub fn add_for_mended_program(&mut self, mended: Self) {
        let about_mended = |text: String| format!("This is for when its answers are right. {text}");
        for Hint { name, message } in mended.hints {
            if !self.has(name) {
                self.hints.push(Hint { name, message: about_mended(message) });
            }
        }
        self.remarks.extend(mended.remarks.into_iter().map(about_mended));
        self.is_cut_short |= mended.is_cut_short;
    }

    fn add(&mut self, found: Result<Found>) -> Result<()> {
        match unless_cut_short(found)? {
            Some(Found::Nothing) => {}
            Some(Found::Hint(name, message)) => self.hints.push(Hint { name, message }),
            Some(Found::Mistakes(mistakes)) => self.mistakes.extend(mistakes),
            Some(Found::Remark(remark)) => self.remarks.push(remark),
            None => self.is_cut_short = true,
        }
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

/// Tells `learned` all that is known after each experiment.
pub fn diagnose(
    examiner: &Examiner,
    original: &Trial,
    smallest: &Trial,
    learned: &mut dyn FnMut(&Diagnosis),
) -> Result<()> {
    let random = Random::new(1).into();
    let inquiry = Inquiry { examiner, task: examiner.task, original, smallest, random };
    let mut diagnosis = Diagnosis::default();
    for (index, experiment) in EXPERIMENTS.iter().enumerate() {
        if experiment.verdicts.contains(&smallest.verdict) && (experiment.is_open)(&diagnosis) {
            let done = index as f64 / EXPERIMENTS.len() as f64;
            (examiner.watcher)("looking for the cause", done, String::new());
            diagnosis.add((experiment.run)(&inquiry))?;
            learned(&diagnosis);
        }
    }
    Ok(())
}

/// Looks for what might fail on a judge, in a program that passed every test.
pub fn look_over(examiner: &Examiner) -> Result<Diagnosis> {
    (examiner.watcher)("looking it over", 0.0, String::new());
    let mut diagnosis = Diagnosis::default();
    diagnosis.add(undefined::search(examiner, None))?;
    diagnosis.add(recursion::needs_higher_limit(examiner))?;
    Ok(diagnosis)
}

pub fn of_compile_error(file: Option<&SourceFile>, error: &CompileError) -> Diagnosis {
    let hint = file.and_then(|file| python_2::of_compile_error(file, error));
    Diagnosis { hints: hint.into_iter().collect(), ..Diagnosis::default() }
}

impl Inquiry<'_> {
    fn deal(&self, pattern: Pattern, size: usize) -> Vec<i64> {
        pattern.deal(self.task.size(size), &self.task.limits, &mut self.random.borrow_mut())
    }

    fn small_stack(&self, size: usize) -> Result<Vec<i64>> {
        mistakes::small_stack(self.task, size, &mut self.random.borrow_mut())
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
