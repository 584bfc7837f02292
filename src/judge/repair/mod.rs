//! Looks for the few small edits that make a faulty program give the right answers.
//!
//! The [`operators`] give thousands of [`edits`]. In one [`round`] they go through a [`screen`] of a
//! few stacks, the most natural first. An edit that is still standing is only a guess until its
//! [`proof`]. If none is proved, they are tried in pairs, in the order of their [`ranking`]. Then the
//! [`search`] makes the edits that help most, and goes on from there.

mod edits;
mod evidence;
mod lines;
mod operators;
mod proof;
mod ranking;
mod round;
mod screen;
mod search;
mod spot;
mod switches;
mod variables;

pub use self::lines::LineEdit;
pub use self::search::{SearchEnd, Symptoms, search};
use super::examine::verdict::Verdict;
use super::problem::mistakes::Slip;

/// Edits with which the program was right on every test that it could finish.
pub struct Repair {
    /// Against the original file, in the order of their lines. There is at least one.
    pub edits: Vec<LineEdit>,
    /// AC, or the limit that the mended program still passes.
    pub verdict: Verdict,
    /// One for each fault.
    pub slips: Vec<Slip>,
}
