//! Runs many edits on a few stacks through a driver, to find those that are worth proving.

use std::time::Duration;

use super::edits::{Edit, EditNumbers, applied};
use super::switches;
use crate::failure::Result;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::program::Purpose;
use crate::judge::examine::run::Stop;
use crate::judge::examine::trial::Trial;
use crate::judge::problem::cases::Case;
use crate::judge::problem::mistakes::Slip;
use crate::judge::problem::plan::MOST_SMALL_COINS;
use crate::judge::source::SourceFile;

/// Each round drops the edits that do not compile.
const MOST_BUILDS: usize = 4;

/// On a small stack, an edit may take so many times the steps that are enough for the original.
const TIMES_THE_ORIGINAL: u64 = 8;
const FEWEST_STEPS: u64 = 40_000;
const MOST_STEPS: u64 = 10_000_000;

/// This stops only a run that counts no steps.
const SMALL_RUN_TIME: Duration = Duration::from_secs(1);

/// A build with switches and no optimising is about this many times slower.
const SLOWDOWN: u32 = 4;

/// The budget is looked at after this many runs on a small stack, and after each on a large one.
const IN_A_BATCH: usize = 100;

/// One build that holds many edits.
pub struct Screen<'a> {
    examiner: Examiner<'a>,
    /// The number of each of its edits, with what makes the driver choose it.
    built: Vec<(usize, String)>,
    /// The same for what is being sifted, and has passed so far.
    standing: Vec<(EditNumbers, String)>,
    most_steps: u64,
}

impl<'a> Screen<'a> {
    /// None if no build can be made. `chosen` are the numbers of the edits.
    pub fn build(
        examiner: &Examiner<'a>,
        file: &SourceFile,
        edits: &[Edit],
        chosen: &[usize],
        purpose: Purpose,
    ) -> Result<Option<Self>> {
        let screen = |examiner, built: Vec<(usize, String)>| Self {
            examiner,
            standing: built
                .iter()
                .map(|(number, choice)| (vec![*number], choice.clone()))
                .collect(),
            built,
            most_steps: FEWEST_STEPS,
        };
        if file.language.is_python() {
            let edited = |&number: &usize| (number, applied(edits, &[number], &file.submitted));
            let built = examiner.variant(file.clone(), purpose)?.ok();
            return Ok(built.map(|built| screen(built, chosen.iter().map(edited).collect())));
        }

        let mut chosen = chosen.to_vec();
        for _ in 0..MOST_BUILDS {
            let switched = switches::write(file, edits, &chosen);
            let mut copies = switched.copies;
            let error = match examiner.variant(file.with_text(switched.text), purpose)? {
                Err(error) => error,
                Ok(built) => {
                    let standing = copies.into_iter().map(|copy| (copy.number, copy.choice));
                    return Ok(Some(screen(built, standing.collect())));
                }
            };
            copies.retain(|copy| !error.all_lines.iter().any(|line| copy.lines.contains(line)));
            if copies.len() == chosen.len() {
                // In Java a missing assignment or return is blamed on a later line.
                let is_safe = |edit: &Edit| edit.slip != Slip::Statement && edit.cost < 3;
                copies.retain(|copy| is_safe(&edits[copy.number]));
            }
            if copies.len() == chosen.len() {
                break;
            }
            chosen = copies.into_iter().map(|copy| copy.number).collect();
        }
        Ok(None)
    }

    pub fn built(&self) -> impl Iterator<Item = usize> {
        self.built.iter().map(|(number, _)| *number)
    }

    pub fn standing(&self) -> impl Iterator<Item = &EditNumbers> {
        self.standing.iter().map(|(numbers, _)| numbers)
    }

    /// The same build, in which these pairs of edits stand, if it has both of a pair.
    pub fn with_pairs(&self, edits: &[Edit], pairs: &[[usize; 2]]) -> Self {
        let file = self.examiner.file().expect("a screen is built from a file");
        let choice_of = |wanted| Some(&self.built.iter().find(|(number, _)| *number == wanted)?.1);
        let with_choice = |&[first, second]: &[usize; 2]| {
            let (one, other) = (choice_of(first)?, choice_of(second)?);
            let both = match file.language.is_python() {
                true => applied(edits, &[first, second], &file.submitted),
                false => format!("{one} {other}"),
            };
            Some((vec![first, second], both))
        };
        let standing = pairs.iter().filter_map(with_choice).collect();
        Self { examiner: self.examiner.clone(), built: Vec::new(), standing, ..*self }
    }

    /// With undefined behaviour, the original can be right in this build. Then it shows nothing.
    pub fn shows_fault(&self, failing: &Case) -> Result<bool> {
        let original = self.run(&[""], failing, None)?;
        Ok(original.first().is_some_and(|trial| !trial.is_right()))
    }

    /// Allows each edit several times the steps that the original takes on this case.
    pub fn allow_steps_for(&mut self, case: &Case) -> Result<()> {
        let mut is_enough = false;
        while !is_enough && self.most_steps < MOST_STEPS {
            let original = self.run(&[""], case, Some(self.most_steps))?;
            is_enough = original.iter().all(|trial| trial.run.stopped.is_none());
            self.most_steps *= TIMES_THE_ORIGINAL;
        }
        // A program that never ends is no measure.
        if !is_enough {
            self.most_steps = FEWEST_STEPS * TIMES_THE_ORIGINAL;
        }
        Ok(())
    }

    /// Drops each edit that fails one of the cases.
    pub fn sift(&mut self, cases: &[Case]) -> Result<()> {
        for case in cases {
            let choices = Vec::from_iter(self.standing.iter().map(|(_, choice)| &choice[..]));
            let mut trials = self.run(&choices, case, Some(self.most_steps))?.into_iter();
            self.standing.retain(|_| trials.next().is_some_and(|trial| trial.is_right()));
        }
        Ok(())
    }

    /// The trials of each edit on all the cases. An edit is dropped once it runs away, or if it
    /// is no plain one and changes nothing on the first few, which are the largest.
    pub fn try_each(&self, edits: &[Edit], cases: &[Case]) -> Result<Vec<(usize, Vec<Trial>)>> {
        // Two programs often give the same word by chance.
        let first_few =
            if self.examiner.task.problem.words.is_some() { cases.len() / 2 } else { 2 };
        let untried = self.built.iter().map(|(number, choice)| (*number, &choice[..], Vec::new()));
        let mut tried = Vec::from_iter(untried);
        let mut original = Vec::new();
        for case in cases.iter().rev() {
            original.extend(self.run(&[""], case, Some(self.most_steps))?);
            let choices = Vec::from_iter(tried.iter().map(|(_, choice, _)| *choice));
            let mut ran = self.run(&choices, case, Some(self.most_steps))?.into_iter();
            tried.retain_mut(|(number, _, trials)| {
                let Some(trial) = ran.next().filter(|it| it.run.stopped.is_none()) else {
                    return false;
                };
                trials.push(trial);
                let is_idle =
                    trials.iter().zip(&original).all(|(edited, own)| edited.agrees_with(own));
                let has_ended_well = trials.iter().any(|trial| trial.run.finished());
                let may_matter = !is_idle || edits[*number].is_plain();
                trials.len() != first_few || (may_matter && has_ended_well)
            });
        }
        let in_order = |(number, _, trials): (usize, &str, Vec<Trial>)| {
            (number, trials.into_iter().rev().collect())
        };
        Ok(tried.into_iter().map(in_order).collect())
    }

    /// A trial for each choice, unless the driver cannot start.
    fn run(&self, choices: &[&str], case: &Case, most_steps: Option<u64>) -> Result<Vec<Trial>> {
        let is_small = case.size() <= MOST_SMALL_COINS;
        let examiner = self.examiner.with(|it| {
            let large_run_time = it.limits.time.saturating_mul(SLOWDOWN);
            it.limits.time = if is_small { SMALL_RUN_TIME } else { large_run_time };
        });
        let mut trials = Vec::new();
        while trials.len() < choices.len() {
            let batch = choices[trials.len()..].iter().take(if is_small { IN_A_BATCH } else { 1 });
            let pairs = Vec::from_iter(batch.map(|&choice| (choice, case)));
            let run = |pairs| examiner.run_pairs(pairs, most_steps.filter(|_| is_small));
            let mut ran = run(&pairs)?;
            // A driver runs ahead of its replies, so the memory may have been a later pair's.
            if ran
                .pop_if(|last| pairs.len() > 1 && last.run.stopped == Some(Stop::Memory))
                .is_some()
            {
                ran.extend(run(&pairs[ran.len()..=ran.len()])?);
            }
            if ran.is_empty() {
                break;
            }
            trials.extend(ran.into_iter().map(|trial| Trial { case: Case::default(), ..trial }));
        }
        Ok(trials)
    }
}
