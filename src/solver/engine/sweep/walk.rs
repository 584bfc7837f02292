//! Replays a shortest block, noting when each row rose, and walks the line back through it.

use super::estimate::Phase;
use super::lane::Lane;
use super::line::Walker;
use super::runs::Runs;
use super::schedule::{Steps, Stretch};
use super::state::Sweep;
use crate::Error;

/// What happened in a block. A row's *rank* is its place among the rows that are replayed.
struct Rises {
    /// By rank, a bit for each step at which the row rose.
    steps: Vec<u64>,
    /// The same for the steps at which it tried two takes, and the smaller did as well.
    by_smaller: Vec<u64>,
    /// By step, the row that was born then, if a take of its burst did as well as its largest.
    by_burst: [Option<(usize, usize)>; 64],
}

impl<T: Lane> Sweep<'_, '_, T> {
    pub fn walk(&mut self, rows: &Runs, steps: &Steps, walker: &mut Walker) -> Result<(), Error> {
        debug_assert!(steps.end - steps.start <= 64, "each step has a bit");
        let sharing_rows = if self.plan.growth.has_offset() { rows.count() } else { 0 };
        let mut rises = Rises {
            steps: vec![0; rows.count()],
            by_smaller: vec![0; sharing_rows],
            by_burst: [None; 64],
        };
        for step in steps.start..=walker.step {
            self.replay_step(
                rows,
                step,
                (step - steps.start) as usize,
                walker.first_limit,
                &mut rises,
            );
        }

        while rows.contains(walker.row) {
            let so_far = u64::MAX >> (63 - (walker.step - steps.start));
            let rank = rows.rank(walker.row);
            let Some(bit) = (rises.steps[rank] & so_far).checked_ilog2() else { break };
            walker.step = steps.start + i64::from(bit);
            let largest = self.schedule.tried(walker.row, walker.step);
            let by_smaller = rises.by_smaller.get(rank).is_some_and(|steps| steps >> bit & 1 == 1);
            let take = match rises.by_burst[bit as usize] {
                Some((row, take)) if row == walker.row => take,
                _ => largest - usize::from(by_smaller),
            };
            walker.takes.push(take);
            walker.row -= take;
        }
        self.estimate.phase = Phase::Rewinding(steps.start);
        self.count(rises.steps.len() * self.plan.base as usize, false, steps.start)
    }

    fn replay_step(
        &mut self,
        rows: &Runs,
        step: i64,
        bit: usize,
        first_limit: usize,
        rises: &mut Rises,
    ) {
        let schedule = self.schedule;
        let (sums, best) = (&self.sums[..], &mut self.best[..]);
        let mut first_rank = 0;
        for run in rows.iter() {
            // The last row that had its turn, or would have had it but for the first limit.
            let mut last_tried = None;
            for Stretch { mut rows, clock, .. } in schedule.stretches(run.clone(), step) {
                let source = |row: usize| (schedule.factor * row as i64 - clock) as usize;
                let Some(last) = rows.clone().last() else { continue };
                if last == schedule.coins && last - source(last) > first_limit {
                    rows.end = last;
                }
                let rank = |row: usize| first_rank + (row - run.start);
                if last_tried.replace(last) == Some(rows.start)
                    && let Some(row) = rows.next()
                {
                    let total = sums[row] - best[source(row)];
                    let wins = try_smaller(total, &mut best[row], &mut rises.steps[rank(row)], bit);
                    rises.by_smaller[rank(row)] |= u64::from(wins) << bit;
                }
                for (row, rose) in rows.clone().zip(&mut rises.steps[rank(rows.start)..]) {
                    let total = sums[row] - best[source(row)];
                    *rose |= u64::from(total > best[row]) << bit;
                    best[row] = best[row].larger(total);
                }
            }
            first_rank += run.len();
        }

        if let Some((row, takes)) = schedule.burst(step).filter(|(row, _)| rows.contains(*row)) {
            let rose = &mut rises.steps[rows.rank(row)];
            for take in takes.rev().filter(|&take| row < schedule.coins || take <= first_limit) {
                if try_smaller(sums[row] - best[row - take], &mut best[row], rose, bit) {
                    rises.by_burst[bit] = Some((row, take));
                }
            }
        }
    }
}

/// Tries a take after a larger one of the same step, over which it wins a tie.
fn try_smaller<T: Lane>(total: T, best: &mut T, rose: &mut u64, bit: usize) -> bool {
    let wins = total > *best || (total == *best && *rose >> bit & 1 == 1);
    if wins {
        *best = total;
        *rose |= 1 << bit;
    }
    wins
}
