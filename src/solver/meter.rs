//! Reports progress to the caller, who may cancel.

use std::ops::ControlFlow;

use crate::Error;

pub(crate) type Callback = dyn Fn(f64) -> ControlFlow<()> + Send + Sync;

/// Cells of work between reports: from a fraction of a millisecond to a few.
const REPORT_EVERY: usize = 1 << 20;

pub(crate) struct Meter<'a> {
    callback: Option<&'a Callback>,
    unreported: usize,
    reported: f64,
}

impl<'a> Meter<'a> {
    pub fn new(callback: Option<&'a Callback>) -> Self {
        Self { callback, unreported: 0, reported: 0.0 }
    }

    /// Counts `cells` of work, and now and then reports the `fraction` of all work done.
    #[inline]
    pub fn tick(&mut self, cells: usize, fraction: impl FnOnce() -> f64) -> Result<(), Error> {
        self.unreported = self.unreported.saturating_add(cells);
        match self.callback {
            Some(callback) if self.unreported >= REPORT_EVERY => {
                self.unreported = 0;
                // Estimates can be revised downwards, but reports never go back.
                self.reported = self.reported.max(fraction()).min(1.0);
                callback(self.reported).continue_value().ok_or(Error::Cancelled)
            }
            _ => Ok(()),
        }
    }
}

/// `done / total`, raised to the power with which the work grows.
pub(crate) fn share(done: usize, total: usize, power: i32) -> f64 {
    (done as f64 / total as f64).powi(power)
}
