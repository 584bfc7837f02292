//! Stacks from text, to text, and from a seed.

#[cfg(feature = "cli")]
pub mod patterns;
pub mod read;
pub mod shapes;
#[cfg(feature = "cli")]
mod write;

#[cfg(feature = "cli")]
pub use self::write::{input_text, write_input};
