//! What a learner is shown: a review, a session of play, the table, and its worked cells.
//!
//! Each module asks the solver and returns plain results. [`page`] turns results into HTML.

pub mod compare;
#[cfg(feature = "cli")]
pub mod export;
pub mod index;
pub mod page;
pub mod review;
pub mod session;
pub mod study;
pub mod subject;
pub mod working;
