//! Stacks from text, to text, and from a seed.

#[cfg(feature = "examine")]
pub mod patterns;
pub mod read;
pub mod shapes;
#[cfg(feature = "examine")]
mod write;

#[cfg(feature = "examine")]
pub use self::write::{input_text, write_input};
