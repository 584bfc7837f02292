//! Runs one program on many stacks, and finds a small one on which it fails.
//!
//! [`examination`] builds the program, and [`search`] runs the [`cases`] through its [`examiner`].
//! A file for a [`site`] is then run as the site runs it. [`findings`] has the first failure, which
//! [`smallest`] cuts down, and asks for its cause.

pub mod cases;
pub mod examination;
pub mod examiner;
mod extremes;
pub mod findings;
pub mod limits;
pub mod search;
mod shrink;
pub mod site;
pub mod smallest;
pub mod trial;
pub mod verdict;
