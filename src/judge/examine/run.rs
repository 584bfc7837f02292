//! How a program is asked to run, and how that went.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// An answer is one number, so this much output is a flood.
pub const MAX_OUTPUT_BYTES: u64 = 8 << 20;

#[derive(Clone, Copy, Default)]
pub struct RunLimits {
    /// Of the processor, and not of the clock.
    pub time: Duration,
    pub memory: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Io {
    /// Standard input and output.
    #[default]
    Stdio,
    /// `xoinc.in` and `xoinc.out`.
    File,
}

#[derive(Clone, Default)]
pub struct Setting {
    pub limits: RunLimits,
    /// None offers both kinds.
    pub io: Option<Io>,
    /// Other names of files in which to offer the input.
    pub aliases: Vec<String>,
    /// Whether our other programs wait for this one.
    pub is_alone: bool,
    /// Whether Python keeps its own limit on recursion, which is otherwise raised.
    pub has_usual_recursion: bool,
    /// Another number gives another order to the sets of a language that shuffles them.
    pub shuffle: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    pub stopped: Option<Stop>,
    /// How it ended, unless that was with status 0.
    pub crash: Option<Ending>,
    pub cpu_time: Duration,
    /// Beyond that of an empty program in the same language.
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
    /// An exception that left no exit code: in a second thread, or in a driver.
    Exception,
}

/// The limit that a run passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    CpuTime,
    /// It did no work for a long time, though it could have had a processor.
    Idle,
    Memory,
    Output,
}

impl Run {
    /// Whether the program ended well by itself, so that its output counts.
    pub fn finished(&self) -> bool {
        self.stopped.is_none() && self.crash.is_none()
    }
}
