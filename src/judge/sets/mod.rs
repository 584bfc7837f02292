//! Test sets: choosing their cases, writing them for a judge, and reading them again.
//!
//! A [`Set`] gets its cases from `subtask`, so that none of the `flaws` survives. One of
//! the [`formats`] lays it out, with a [`record`] of its rules. [`folder`] reads any set back, and
//! [`strict`] checks one file of it.

mod constants;
mod flaws;
pub mod folder;
pub mod formats;
pub mod handout;
pub mod limits;
pub mod record;
mod set;
pub mod strict;
mod subtask;

pub use self::set::{Set, Subtask, equal_points};
