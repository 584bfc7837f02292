//! Flags that several commands share.

pub mod judging;
pub mod rules;
pub mod solver;
pub mod stack;
pub mod units;
