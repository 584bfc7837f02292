//! How much CPU time may go on explaining a failure. A busy computer does not use it up sooner.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::failure::{Failure, Result};

/// Clones share what has been spent.
#[derive(Clone)]
pub struct CpuBudget {
    microseconds_spent: Arc<AtomicU64>,
    limit: Duration,
}

impl CpuBudget {
    pub fn of(limit: Duration) -> Self {
        Self { microseconds_spent: Arc::default(), limit }
    }

    /// The same budget, which runs out as soon as one part in `parts` of it has been spent.
    pub fn first_part(&self, parts: u32) -> Self {
        Self { limit: self.limit / parts, ..self.clone() }
    }

    pub fn spend(&self, time: Duration) {
        self.microseconds_spent.fetch_add(time.as_micros() as u64, Ordering::Relaxed);
    }

    /// Fails with [`Failure::out_of_time`] if nothing is left.
    pub fn check(&self) -> Result<()> {
        if Duration::from_micros(self.microseconds_spent.load(Ordering::Relaxed)) < self.limit {
            return Ok(());
        }
        Err(Failure { out_of_time: true, ..Failure::new("the time has run out") })
    }
}

/// None if the work was cut short by its budget.
pub fn unless_cut_short<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(failure) if failure.out_of_time => Ok(None),
        outcome => outcome.map(Some),
    }
}
