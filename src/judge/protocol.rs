//! What `check` and its warden say to each other, as a line of JSON each.

use std::time::Duration;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

/// The first argument of a warden. The rest are the program's command.
pub const WARDEN_FLAG: &str = "--internal-warden";

/// An answer is one number, so this much output is a flood.
pub const MAX_OUTPUT_BYTES: u64 = 8 << 20;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub enum Io {
    /// Standard input and output
    Stdio,
    /// xoinc.in and xoinc.out
    File,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Quota {
    pub time: Duration,
    pub memory: u64,
}

/// Asks for one run. The input follows it.
#[derive(Serialize, Deserialize)]
pub struct Order {
    /// None offers both kinds.
    pub io: Option<Io>,
    pub quota: Quota,
    pub input_bytes: u64,
}

/// The answer to an order is a run, or why there was none.
pub type Reply = Result<Run, String>;

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub stopped: Option<Stop>,
    /// How it ended, unless that was with status 0.
    pub crash: Option<String>,
    pub cpu_time: Duration,
    pub peak_memory: u64,
    /// The start of the output, without surrounding white space.
    pub output: String,
    pub wrote: Io,
    pub last_errors: String,
}

/// The limit that a run passed.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    CpuTime,
    WallTime,
    Memory,
    Output,
}
