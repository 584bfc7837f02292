//! Runs one program on many stacks, and finds a small one on which it fails.
//!
//! [`examination`] builds the program, and [`search`] runs the [`cases`] through its [`examiner`].
//! A file for a [`site`] is then run as the site runs it. [`findings`] has the first failure, which
//! [`smallest`] cuts down, and asks for its cause.

pub use super::problem::cases;
pub mod examination;
pub use super::examine::{examiner, site, smallest, trial, verdict};
pub mod findings;
pub mod limits;
pub mod search;
