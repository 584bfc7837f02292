//! Notes which small takes made their rows rise, so that a line need not replay those steps.

use std::ops::Range;

use super::runs::Runs;
use super::schedule::{Schedule, Steps};

/// The largest take that is logged.
pub(super) const SMALL_TAKES: usize = 8;

/// By step, a bit for each small take that made its row rise. Bit 0 marks a logged step.
#[derive(Default)]
pub(super) struct RiseLog(Vec<u16>);

impl RiseLog {
    pub fn new(steps: usize) -> Self {
        Self(vec![0; steps])
    }

    /// The rows that must run each of `steps`, so that every small take is seen at its own step.
    pub fn watched(&self, schedule: Schedule, steps: &Steps) -> Option<Runs> {
        let Range { start, end } = schedule.newborn(steps);
        (!self.0.is_empty()).then(|| Runs::of(start.saturating_sub(SMALL_TAKES)..end))
    }

    /// The entries for `steps`, or none if they are not logged.
    pub fn entries(&mut self, steps: &Steps) -> &mut [u16] {
        self.0.get_mut(steps.start as usize..steps.end as usize).unwrap_or_default()
    }

    /// Whether `row` rose at `step`, if that is known.
    pub fn has_risen(&self, row: usize, step: i64) -> Option<bool> {
        let (bits, take) = (*self.0.get(step as usize)?, step - row as i64);
        let is_known = bits != 0 && (1..=SMALL_TAKES as i64).contains(&take);
        is_known.then(|| bits >> take & 1 == 1)
    }
}
