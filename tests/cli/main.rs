//! The real binary, used as people use it.

mod batch;
#[cfg(unix)]
mod check;
mod coach;
mod compare;
#[cfg(unix)]
mod corpus;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod hints;
mod input;
#[cfg(unix)]
mod languages;
mod learn;
#[cfg(unix)]
mod programs;
mod promises;
mod sandbox;
#[cfg(unix)]
mod sites;
mod solve;
#[cfg(unix)]
mod supervision;
