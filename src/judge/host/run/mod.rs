//! Runs other people's programs within limits, and cleans up after them.
//!
//! The [`pool`] is the judge's side, and the [`warden`] is the process at the other end. They
//! speak the [`protocol`]. A warden lays out a `workspace`, and keeps `watch` on the program.

mod cancellation;
pub mod command;
mod excerpt;
pub mod pairs;
mod pool;
pub mod protocol;
pub mod sandbox;
pub mod warden;
mod watch;
mod workspace;

pub use self::cancellation::Cancellation;
pub use self::pool::RunnerPool;
