//! What the judge and a warden say to each other, as a line of JSON each.

use std::ffi::{OsStr, OsString};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::judge::examine::run::Io;
use crate::system::Access;

/// The first argument of a warden. The second is the scratch folder.
pub const WARDEN_FLAG: &str = "--internal-warden";

/// A file that is in every scratch folder. A warden removes no folder that lacks it.
pub const SCRATCH_MARKER: &str = "xoinc-scratch";

/// A program may pass the memory limit by this much, so that its answer is still checked.
pub const MEMORY_GRACE: u64 = 512 << 20;

/// Asks for one run, or for some pairs. The length of the input is sent with it, and the input follows.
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
    /// Whether the pool's other runs must wait for this one.
    pub is_alone: bool,
    /// If the command is a driver: how many pairs the input holds. The limits are for each.
    pub pairs: Option<usize>,
    /// The CPU time at which it is stopped.
    pub time: Duration,
    /// For how long it may do no work.
    pub patience: Duration,
    pub memory: u64,
    /// How much is kept of each end of a stream. Some tools put the cause first, and some last.
    pub bytes_kept: u64,
    /// If it is confined: what it may use besides its home and its streams. The pool sets this.
    pub access: Option<Access>,
    /// Whether it inherits only a few variables. The pool sets this too.
    pub has_short_environment: bool,
}

/// Where a command runs. Each names the program's home among the scratch files.
#[derive(Clone, Serialize, Deserialize)]
pub enum Workplace {
    /// In its home, as a compiler does.
    In(OsString),
    /// In the user's own folder, where nothing must be touched.
    WhereUserIs(OsString),
    /// In a folder below its home, which is new and has the input in it.
    Below(OsString),
}

impl Workplace {
    pub fn home(&self) -> &OsStr {
        let (Self::In(home) | Self::WhereUserIs(home) | Self::Below(home)) = self;
        home
    }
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
            is_alone: false,
            pairs: None,
            time,
            patience: time.saturating_add(PATIENCE),
            memory,
            bytes_kept: 8 << 10,
            access: None,
            has_short_environment: false,
        }
    }
}

/// How long a run may do no work, beyond its time limit.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
pub enum Refusal {
    Program(String),
    Scratch(String),
}
