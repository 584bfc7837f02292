//! Runs a program and judges its runs. It knows the program only through [`program::Program`].
//!
//! An [`examiner`] turns a [`run`] into a [`trial`] with a [`verdict`]. [`testing`] is the one
//! loop over a plan of tests, and [`smallest`] cuts its failure down.

pub mod budget;
pub mod crash;
pub mod examiner;
pub mod parallel;
pub mod program;
pub mod run;
pub mod sanitizer;
mod shrink;
pub mod smallest;
pub mod testing;
mod together;
pub mod trial;
pub mod unset;
pub mod verdict;
