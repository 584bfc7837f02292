//! Runs other people's programs within limits, and cleans up after them.
//!
//! The [`pool`] is the judge's side, and the [`warden`] is the process at the other end. They
//! speak the [`protocol`]. A warden lays out a `workspace`, and keeps `watch` on the program.

pub mod command;
mod pool;
pub mod protocol;
pub mod sandbox;
pub mod warden;
mod watch;
mod workspace;

pub use self::pool::{Exclusivity, RunnerPool};
pub use crate::judge::examine::parallel::{side_by_side, width};
pub use crate::judge::examine::{crash, sanitizer};
