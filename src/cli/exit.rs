//! The exit codes.

use crate::failure::Result;

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// A program or a file was judged and found wanting.
    Negative = 1,
    BadInput = 2,
}

impl Exit {
    /// Keeps this code when the only trouble is that our reader has gone.
    pub fn despite_closed_pipe(self, outcome: Result<()>) -> Result<Self> {
        match outcome {
            Err(failure) if !failure.closed_pipe => Err(failure),
            _ => Ok(self),
        }
    }
}
