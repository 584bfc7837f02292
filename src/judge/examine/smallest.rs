//! Cuts a failing case down to few games of few coins, with the same verdict.

use super::budget::unless_cut_short;
use super::examiner::Examiner;
use super::shrink::shrink;
use super::trial::Trial;
use super::verdict::Verdict;
use crate::failure::Result;
use crate::judge::problem::cases::Case;
use crate::words::count;

/// The most work that is done. A run counts as 1, and one of the largest size as this much more.
const MOST_WORK: usize = 2_000;
const WORK_OF_THE_LARGEST: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shrinking {
    Finished,
    OutOfBudget,
    /// The same stack, in the judge's layout, gave another result.
    NotRepeatable,
}

struct Reduction<'a> {
    examiner: &'a Examiner<'a>,
    /// The smallest failure so far.
    trial: Trial,
    work: usize,
}

/// The trial that it gives is always of an ordinary run.
pub fn find(examiner: &Examiner, original: &Trial) -> Result<(Trial, Shrinking)> {
    // Where a limit is only just passed, noise would decide. And each step would take long.
    if matches!(original.verdict, Verdict::Tle | Verdict::Mle) {
        return Ok((original.clone(), Shrinking::Finished));
    }
    let may_use_driver = examiner.has_good_driver();
    let mut reduction = Reduction { examiner, trial: original.clone(), work: 0 };
    let shrinking = unless_cut_short(reduction.run())?.unwrap_or(Shrinking::OutOfBudget);
    if !may_use_driver {
        return Ok((reduction.trial, shrinking));
    }
    if shrinking != Shrinking::NotRepeatable {
        let confirmed = examiner.without_budget().run(&reduction.trial.case)?;
        if confirmed.agrees_with(&reduction.trial) {
            return Ok((confirmed, shrinking));
        }
    }
    examiner.distrust_driver();
    find(examiner, original)
}

impl Reduction<'_> {
    fn run(&mut self) -> Result<Shrinking> {
        let (stacks, focus) = (self.stacks(), self.trial.focus);
        // Where the output is lost, the game that failed could be any of a few.
        let may_be_another = !self.examiner.examinee.is_method();
        let others = (0..stacks.len()).filter(|&place| may_be_another && place != focus);
        let alone = [focus].into_iter().chain(others).map(|place| vec![stacks[place].clone()]);
        if !self.keep_first_that_fails(alone)? {
            if stacks.len() == 1 {
                return Ok(Shrinking::NotRepeatable);
            }
            self.drop_games(&stacks, focus)?;
        }
        for place in 0..self.trial.case.games.len() {
            if !self.shrink_game(place)? {
                return Ok(Shrinking::OutOfBudget);
            }
        }
        Ok(Shrinking::Finished)
    }

    fn stacks(&self) -> Vec<Vec<i64>> {
        self.trial.case.games.iter().map(|game| game.coins.clone()).collect()
    }

    /// The game at `focus` fails only after others. Looks for one, or else a few, that are enough.
    fn drop_games(&mut self, stacks: &[Vec<i64>], focus: usize) -> Result<()> {
        const NEAREST_TRIED: usize = 12;
        let earlier = (0..focus).rev().take(NEAREST_TRIED);
        let pairs = earlier.map(|place| vec![stacks[place].clone(), stacks[focus].clone()]);
        if self.keep_first_that_fails(pairs)?
            || !self.keep_if_it_fails(stacks[..=focus].to_vec())?
        {
            return Ok(());
        }
        let mut dropped = focus.div_ceil(2);
        while dropped > 0 {
            let stacks = self.stacks();
            let starts = (0..stacks.len().saturating_sub(dropped)).step_by(dropped);
            let without =
                starts.map(|start| [&stacks[..start], &stacks[start + dropped..]].concat());
            if !self.keep_first_that_fails(without)? {
                dropped /= 2;
            }
        }
        Ok(())
    }

    /// Returns whether it finished.
    fn shrink_game(&mut self, place: usize) -> Result<bool> {
        let mut stacks = self.stacks();
        let mut trouble = Ok(());
        let finished = shrink(&stacks[place].clone(), &self.examiner.task.limits, &mut |coins| {
            if self.work >= MOST_WORK {
                return None;
            }
            stacks[place] = coins.to_vec();
            self.keep_if_it_fails(stacks.clone()).map_err(|failure| trouble = Err(failure)).ok()
        });
        trouble.map(|()| finished)
    }

    fn keep_first_that_fails(
        &mut self,
        cases: impl Iterator<Item = Vec<Vec<i64>>>,
    ) -> Result<bool> {
        for stacks in cases {
            if self.keep_if_it_fails(stacks)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn keep_if_it_fails(&mut self, stacks: Vec<Vec<i64>>) -> Result<bool> {
        let Examiner { task, watcher, .. } = *self.examiner;
        let case = Case::several(task, stacks)?;
        self.work += 1 + WORK_OF_THE_LARGEST * case.size() / task.most_coins().max(case.size());
        watcher("shrinking", self.work as f64 / MOST_WORK as f64, count(case.size(), "coin"));
        let trial = self.examiner.try_case(&case)?;
        let fails = trial.verdict == self.trial.verdict;
        if fails {
            self.trial = trial;
        }
        Ok(fails)
    }
}
