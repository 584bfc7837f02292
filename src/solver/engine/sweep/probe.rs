//! Reads the totals of positions as the sweep passes them.

use super::array::Array;
use super::runs::Runs;
use super::schedule::Schedule;
use super::vectors::Lane;
use crate::{Game, Position};

// A probe keeps its row and limit in 32 bits.
const _: () = assert!(Game::MAX_COINS <= u32::MAX as usize);

/// A request to read `row` just after `step`, into `total`.
pub(super) struct Probe<'a> {
    pub step: i64,
    row: u32,
    limit: u32,
    total: &'a mut i64,
}

/// The probes of `positions`, in order of step.
pub(super) fn probes<'a>(
    schedule: Schedule,
    positions: &[Position],
    totals: &'a mut [i64],
) -> Vec<Probe<'a>> {
    let probe = |(&position, total): (&Position, _)| Probe {
        step: schedule.step_of(position),
        row: position.left as u32,
        limit: position.max_take() as u32,
        total,
    };
    let mut probes: Vec<Probe> = positions.iter().zip(totals).map(probe).collect();
    probes.sort_unstable_by_key(|probe| probe.step);
    probes
}

pub(super) fn probed_rows(probes: &[Probe]) -> Runs {
    let mut rows: Vec<u32> = probes.iter().map(|probe| probe.row).collect();
    rows.sort_unstable();
    rows.into_iter().map(|row| row as usize..row as usize + 1).collect()
}

impl Probe<'_> {
    pub fn read<T: Lane>(&mut self, array: &Array<T>) {
        *self.total = array.best[self.row as usize].to_total();
    }

    /// Raises a total that was read before its step by those takes of the step that it allows.
    /// Returns how many they were.
    pub fn add_takes_of_step<T: Lane>(&mut self, array: &Array<T>) -> usize {
        let (row, Array { sums, best, .. }) = (self.row as usize, array);
        // A row that stood still may be constant, and then its sources are not kept exact.
        if best[row].to_total() == *self.total {
            return 0;
        }
        let takes = array.schedule.tried(row, self.step - 1) + 1..self.limit as usize + 1;
        let worths = takes.clone().map(|take| (sums[row] - best[row - take]).to_total());
        *self.total = worths.fold(*self.total, i64::max);
        takes.len()
    }
}
