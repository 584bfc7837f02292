//! Stacks from text, to text, and from a seed, and each judge's limits on them.

#[cfg(feature = "cli")]
pub mod patterns;
#[cfg(feature = "cli")]
pub mod problem;
pub mod read;
pub mod shapes;
#[cfg(feature = "cli")]
mod write;

#[cfg(feature = "cli")]
pub use self::write::{input_text, write_input};
