//! What the judge and a warden say to each other, as a line of JSON each.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The first argument of a warden. The second is the scratch folder.
pub const WARDEN_FLAG: &str = "--internal-warden";

/// An answer is one number, so this much output is a flood.
pub const MAX_OUTPUT_BYTES: u64 = 8 << 20;

/// A program may pass the memory limit by this much, so that its answer is still checked.
pub const MEMORY_GRACE: u64 = 512 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Io {
    /// Standard input and output.
    Stdio,
    /// `xoinc.in` and `xoinc.out`.
    File,
}

/// Asks for one run. The length of the input is sent with it, and the input follows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RunRequest {
    pub command: Vec<OsString>,
    pub variables: Vec<(String, OsString)>,
    /// The folder under which it runs. Without one, it runs where the user is.
    pub home: Option<OsString>,
    /// None offers both kinds.
    pub io: Option<Io>,
    /// Other names under which to offer the input.
    pub aliases: Vec<String>,
    /// Whether the answer may go to the file that `$OUTPUT_PATH` names.
    pub offers_output_path: bool,
    pub discards_stdout: bool,
    /// The CPU time at which it is stopped.
    pub time: Duration,
    /// For how long it may do no work.
    pub patience: Duration,
    pub memory: u64,
}

pub type Reply = Result<Run, Refusal>;

#[derive(Serialize, Deserialize)]
pub enum Refusal {
    Program(String),
    Scratch(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub stopped: Option<Stop>,
    /// How it ended, unless that was with status 0.
    pub crash: Option<Ending>,
    pub cpu_time: Duration,
    pub peak_memory: u64,
    /// Without surrounding white space, and without its middle if it is long.
    pub output: String,
    pub wrote: Io,
    /// Standard error, kept in the same way.
    pub errors: String,
    /// The name and the start of each other file that it wrote.
    pub other_files: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Code(i32),
    Signal(i32),
}

/// The limit that a run passed.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    CpuTime,
    WallTime,
    Memory,
    Output,
}

impl Run {
    /// Whether the program ended well by itself, so that its output counts.
    pub fn finished(&self) -> bool {
        self.stopped.is_none() && self.crash.is_none()
    }
}
