//! What a program is asked, which stacks it is given, and the known ways of getting them wrong.

pub mod cases;
pub mod extremes;
pub mod mistakes;
pub mod plan;
pub mod task;
mod tiny;
