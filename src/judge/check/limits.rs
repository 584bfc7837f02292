//! The time and memory that a program is allowed.

use std::path::Path;
use std::time::Duration;

use crate::judge::host::build::{Submission, all_tools};
use crate::judge::host::run::RunnerPool;
use crate::judge::host::run::protocol::Io;
use crate::judge::host::run::sandbox::Sandbox;
use crate::judge::problem::task::Task;
use crate::system::{Confinement, confinement};

/// What USACO gives Java and Python today: twice the time of its 2 s, and 256 MB.
const RUNTIME_TIME: Duration = Duration::from_secs(4);
const RUNTIME_MEMORY: u64 = 256 << 20;

#[derive(Clone, Copy)]
pub struct RunLimits {
    pub time: Duration,
    pub memory: u64,
}

/// What the user's flags change about how programs are built and run.
#[derive(Clone, Default)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub io: Option<Io>,
    pub compiler_flags: Vec<String>,
    pub no_sandbox: bool,
}

impl Overrides {
    /// A sandbox in which `hidden` and other programs' scratch files cannot be read, if one is
    /// wanted and this system has them.
    pub fn sandbox(&self, pool: &RunnerPool, hidden: &[&Path]) -> Option<Sandbox> {
        let hidden = [hidden, &[pool.scratch_folder()]].concat();
        let is_on = !self.no_sandbox && confinement() != Confinement::None;
        is_on.then(|| Sandbox::new(&all_tools(), &self.compiler_flags, &hidden))
    }
    /// The problem's limits, raised for a language that needs it, unless the user gave others.
    pub fn limits(&self, task: &Task, submission: &Submission) -> RunLimits {
        let mut usual = RunLimits { time: task.problem.time, memory: task.problem.memory };
        if submission.language().is_some_and(|language| language.runtime.is_some()) {
            usual.time = usual.time.saturating_mul(2).max(RUNTIME_TIME);
            usual.memory = usual.memory.max(RUNTIME_MEMORY);
        }
        RunLimits {
            time: self.time.unwrap_or(usual.time),
            memory: self.memory.unwrap_or(usual.memory),
        }
    }
}
