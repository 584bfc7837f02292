//! The real binary, used as people use it.

mod batch;
#[cfg(unix)]
mod check;
mod coach;
#[cfg(unix)]
mod corpus;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod files;
mod input;
mod learn;
#[cfg(unix)]
mod programs;
mod sandbox;
mod solve;
#[cfg(unix)]
mod supervision;
