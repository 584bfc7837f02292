//! Looks for the one small edit that makes a faulty program pass.
//!
//! The [`operators`] give thousands of [`edits`]. They go through a [`screen`] of a few stacks in
//! waves, the most natural first, and most fail on their first stack. An edit that is still
//! standing is only a guess until its [`proof`]: the edited file, built in the ordinary way, must
//! get AC from the whole of `check`.

mod edits;
mod operators;
mod proof;
mod screen;
mod search;
mod spot;
mod switches;
mod variables;

pub use self::search::{Symptoms, search};
use super::problem::mistakes::Slip;

/// An edit with which the program passed every test.
pub struct Repair {
    /// Counted from 1.
    pub line: usize,
    /// The whole line as it stands.
    pub before: String,
    /// Two lines, where a statement is inserted.
    pub after: String,
    pub slip: Slip,
}
