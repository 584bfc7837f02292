//! Runs one program on many stacks, and finds a small one on which it fails.

pub mod cases;
pub mod examination;
pub mod search;
mod shrink;
pub mod trial;
