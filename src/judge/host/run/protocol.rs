//! What the judge and a warden say to each other, as a line of JSON each.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::system::Access;

/// The first argument of a warden. The second is the scratch folder.
pub const WARDEN_FLAG: &str = "--internal-warden";

/// A file that is in every scratch folder. A warden removes no folder that lacks it.
pub const SCRATCH_MARKER: &str = "xoinc-scratch";

/// An answer is one number, so this much output is a flood.
pub const MAX_OUTPUT_BYTES: u64 = 8 << 20;

/// A program may pass the memory limit by this much, so that its answer is still checked.
pub const MEMORY_GRACE: u64 = 512 << 20;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Io {
    /// Standard input and output.
    #[default]
    Stdio,
    /// `xoinc.in` and `xoinc.out`.
    File,
}

/// Asks for one run. The length of the input is sent with it, and the input follows.
#[derive(Clone, Serialize, Deserialize)]
pub struct RunRequest {
    pub command: Vec<OsString>,
    pub variables: Vec<(String, OsString)>,
    pub workplace: Workplace,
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
    /// The time on the clock at which it is stopped, whatever it is doing.
    pub wall: Duration,
    pub memory: u64,
    /// How much is kept of each end of a stream. Some tools put the cause first, and some last.
    pub bytes_kept: u64,
    /// If it is confined: what it may use besides its home and its streams. The pool sets this.
    pub access: Option<Access>,
}

/// Where a command runs. Each names the program's home among the scratch files.
#[derive(Clone, Serialize, Deserialize)]
pub enum Workplace {
    /// In its home, as a compiler does.
    In(OsString),
    /// In the user's own folder, where nothing must be touched.
    WhereUserIs(OsString),
    /// In a folder below its home, which has the input in it and which no other warden uses.
    Below(OsString),
}

impl RunRequest {
    /// A plain run that is given this much CPU time and memory.
    pub fn new(command: Vec<OsString>, workplace: Workplace, time: Duration, memory: u64) -> Self {
        Self {
            command,
            variables: Vec::new(),
            workplace,
            io: Some(Io::Stdio),
            aliases: Vec::new(),
            offers_output_path: false,
            discards_stdout: false,
            time,
            patience: time.saturating_add(PATIENCE),
            wall: longest_wait(time),
            memory,
            bytes_kept: 8 << 10,
            access: None,
        }
    }
}

/// How long a run may do no work, beyond its time limit.
const PATIENCE: Duration = Duration::from_secs(2);

/// No run lasts longer than this under a time limit. A busy machine needs some of the slack.
pub fn longest_wait(time_limit: Duration) -> Duration {
    time_limit.saturating_mul(10).max(Duration::from_secs(10))
}

#[derive(Serialize, Deserialize)]
pub enum Refusal {
    Program(String),
    Scratch(String),
}

#[derive(Clone, Default, Serialize, Deserialize)]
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

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Code(i32),
    /// By its name, such as `SIGSEGV`.
    Signal(String),
}

/// The limit that a run passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
