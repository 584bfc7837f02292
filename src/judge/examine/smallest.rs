//! Cuts a failing case down to few games of few coins, with the same verdict.

use std::time::Instant;

use super::examiner::Examiner;
use super::shrink::shrink;
use super::trial::Trial;
use super::verdict::Verdict;
use crate::failure::Result;
use crate::judge::Watcher;
use crate::judge::problem::cases::Case;
use crate::words::count;

const MOST_RUNS: usize = 2_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shrinking {
    Finished,
    OutOfBudget,
    /// The same stack, in the judge's layout, gave another result.
    NotRepeatable,
}

struct Reduction<'a> {
    examiner: &'a Examiner<'a>,
    watcher: Watcher<'a>,
    /// The smallest failure so far.
    trial: Trial,
    runs: usize,
}

/// Stops at `deadline`, with the smallest that it has found by then.
pub fn find(
    examiner: &Examiner,
    original: &Trial,
    deadline: Instant,
    watcher: Watcher,
) -> Result<(Trial, Shrinking)> {
    // Every step would take the whole time limit.
    if original.verdict == Verdict::Tle {
        return Ok((original.clone(), Shrinking::Finished));
    }
    let examiner = &examiner.until(deadline);
    let mut reduction = Reduction { examiner, watcher, trial: original.clone(), runs: 0 };
    match reduction.run() {
        Ok(shrinking) => Ok((reduction.trial, shrinking)),
        Err(failure) if failure.out_of_time => Ok((reduction.trial, Shrinking::OutOfBudget)),
        Err(failure) => Err(failure),
    }
}

impl Reduction<'_> {
    fn run(&mut self) -> Result<Shrinking> {
        let (stacks, focus) = (self.stacks(), self.trial.focus);
        // Where the output is lost, the game that failed could be any of a few.
        let may_be_another = self.examiner.submission.method().is_none();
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
            if self.runs >= MOST_RUNS {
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
        self.runs += 1;
        let case = Case::several(self.examiner.task, stacks)?;
        (self.watcher)(
            "shrinking",
            self.runs as f64 / MOST_RUNS as f64,
            count(case.size(), "coin"),
        );
        let trial = self.examiner.try_case(&case)?;
        let fails = trial.verdict == self.trial.verdict;
        if fails {
            self.trial = trial;
        }
        Ok(fails)
    }
}
