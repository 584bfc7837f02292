//! The real binary, used as people use it.

mod batch;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod class;
mod coach;
mod compare;
#[cfg(target_os = "linux")]
mod confinement;
mod corpus;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod drivers;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod formats;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod handing_back;
#[cfg(unix)]
mod hints;
mod input;
#[cfg(unix)]
mod languages;
mod learn;
#[cfg(unix)]
mod page;
mod platform;
#[cfg(unix)]
mod programs;
mod promises;
#[cfg(unix)]
mod repairs;
mod sandbox;
#[cfg(unix)]
mod sites;
mod solve;
#[cfg(unix)]
mod stored_sets;
#[cfg(unix)]
mod supervision;
