//! Replays a shortest block, and notes when each row rose and by which take.

use super::super::array::Array;
use super::super::runs::Runs;
use super::super::schedule::{Schedule, Steps, Stretch};
use super::super::vectors::Lane;

/// What happened in a block. A row's *rank* is its place among the rows that are replayed.
pub(super) struct Rises<'a> {
    schedule: Schedule<'a>,
    rows: &'a Runs,
    first_step: i64,
    /// By rank, a bit for each step at which the row rose.
    steps: Vec<u64>,
    /// The same for the steps at which it tried two takes, and the smaller did as well.
    by_smaller: Vec<u64>,
    /// By step, the row that was born then, if a take of its burst did as well as its largest.
    by_burst: [Option<(usize, usize)>; 64],
}

impl<'a> Rises<'a> {
    /// The top row tries no take above `first_limit`.
    pub fn replay<'b: 'a, T: Lane>(
        array: &mut Array<'b, T>,
        rows: &'a Runs,
        steps: Steps,
        first_limit: usize,
    ) -> Self {
        debug_assert!(steps.end - steps.start <= 64, "each step has a bit");
        // Two takes can share a step only where one stage meets the next.
        let sharing_rows = if array.schedule.stages.len() > 1 { rows.count() } else { 0 };
        let mut rises = Self {
            schedule: array.schedule,
            rows,
            first_step: steps.start,
            steps: vec![0; rows.count()],
            by_smaller: vec![0; sharing_rows],
            by_burst: [None; 64],
        };
        steps.for_each(|step| rises.replay_step(&array.sums, &mut array.best, step, first_limit));
        rises
    }

    /// The last step up to `step` at which `row` rose, and the smallest take that did it.
    pub fn last(&self, row: usize, step: i64) -> Option<(i64, usize)> {
        if !self.rows.contains(row) {
            return None;
        }
        let (rank, so_far) = (self.rows.rank(row), u64::MAX >> (63 - (step - self.first_step)));
        let bit = (self.steps[rank] & so_far).checked_ilog2()?;
        let step = self.first_step + i64::from(bit);
        let by_smaller = self.by_smaller.get(rank).is_some_and(|steps| steps >> bit & 1 == 1);
        match self.by_burst[bit as usize] {
            Some((born, take)) if born == row => Some((step, take)),
            _ => Some((step, self.schedule.tried(row, step) - usize::from(by_smaller))),
        }
    }

    fn replay_step<T: Lane>(&mut self, sums: &[T], best: &mut [T], step: i64, first_limit: usize) {
        let (schedule, rows, bit) = (self.schedule, self.rows, (step - self.first_step) as usize);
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
                    let wins = try_smaller(total, &mut best[row], &mut self.steps[rank(row)], bit);
                    self.by_smaller[rank(row)] |= u64::from(wins) << bit;
                }
                for (row, rose) in rows.clone().zip(&mut self.steps[rank(rows.start)..]) {
                    let total = sums[row] - best[source(row)];
                    *rose |= u64::from(total > best[row]) << bit;
                    best[row] = best[row].larger(total);
                }
            }
            first_rank += run.len();
        }

        if let Some((row, takes)) = schedule.burst(step).filter(|(row, _)| rows.contains(*row)) {
            let rose = &mut self.steps[rows.rank(row)];
            for take in takes.rev().filter(|&take| row < schedule.coins || take <= first_limit) {
                if try_smaller(sums[row] - best[row - take], &mut best[row], rose, bit) {
                    self.by_burst[bit] = Some((row, take));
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
