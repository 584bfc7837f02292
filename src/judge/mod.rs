//! Tests other people's programs, and writes tests for them.
//!
//! [`build`] turns a learner's file into a program, and [`run`] runs it within limits. A
//! [`trial`] is one judged run. [`search`] looks for a failure and [`hints`] for its cause.
//! [`testset`] writes cases for coaches, and [`grade`] marks a class on them.

pub mod build;
pub mod check;
pub mod grade;
pub mod hints;
pub mod mistakes;
pub mod run;
pub mod sets;
pub mod task;

/// Is told the name of the present stage of work, the share of it that is done, and a remark.
pub type Watcher<'a> = &'a (dyn Fn(&'static str, f64, String) + Sync);
