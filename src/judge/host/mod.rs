//! Gives an examination real compilers and real processes.

pub mod build;
mod program;
pub mod run;

use std::path::{Path, PathBuf};
use std::time::Duration;

use self::build::languages::Toolchain;
use self::build::{Submission, all_tools};
use self::program::HostedProgram;
use self::run::RunnerPool;
use self::run::sandbox::Sandbox;
use super::Watcher;
use super::check::{self, Agenda, Examination, Listener};
use super::examine::examiner::Examiner;
use super::examine::program::Examinee;
use super::examine::run::{Io, RunLimits, Setting};
use super::problem::task::Task;
use super::source::{Language, SourceFile};
use crate::failure::Result;
use crate::system::why_unconfined;

/// What USACO gives Java and Python today: twice the time of its 2 s, and 256 MB.
const RUNTIME_TIME: Duration = Duration::from_secs(4);
const RUNTIME_MEMORY: u64 = 256 << 20;

/// More programs at once would compete for memory and caches, and so blur their times.
const MOST_SIDE_BY_SIDE: usize = 4;

/// What the user's flags change about how programs are built and run.
#[derive(Clone, Default)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub io: Option<Io>,
    pub compiler_flags: Vec<String>,
    pub no_sandbox: bool,
    /// Other files of the same work.
    pub companions: Vec<PathBuf>,
}

pub struct Host<'a> {
    pub pool: RunnerPool,
    pub task: &'a Task,
    pub overrides: &'a Overrides,
    /// How many runs of one program may be made side by side.
    pub width: usize,
    pub watcher: Watcher<'a>,
}

/// How many timed programs this computer can run side by side.
pub fn width() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MOST_SIDE_BY_SIDE)
}

/// What a language with a virtual machine or an interpreter gets, where C++ gets these limits.
pub fn limits_for_runtime(RunLimits { time, memory }: RunLimits) -> RunLimits {
    RunLimits { time: time.saturating_mul(2).max(RUNTIME_TIME), memory: memory.max(RUNTIME_MEMORY) }
}

impl Host<'_> {
    /// Builds and runs a program that does nothing. Returns what went wrong, if anything did.
    pub fn try_empty_program(&self, language: &'static Language) -> Result<Option<String>> {
        let path = self.pool.new_folder()?.join("empty").with_extension(language.extensions[0]);
        let file = SourceFile::new(&path, Toolchain::of(language).empty_program.into(), language);
        let limits = limits_for_runtime(RunLimits::default());
        let built = HostedProgram::build_first(self, &Submission::File(file), limits.memory)?.0;
        let run = match built.program {
            Ok(program) => program.run(&[], &Setting { limits, ..Setting::default() })?,
            Err(error) => return Ok(Some(error.lines.join(" "))),
        };
        Ok((!run.finished()).then(|| crate::words::clipped(&run.errors, 200)))
    }

    /// Builds a submission, and examines it if that worked.
    pub fn examine(
        &self,
        submission: &Submission,
        agenda: Agenda,
        listener: Listener,
    ) -> Result<Examination> {
        let limits = self.overrides.limits(self.task, submission.language());
        (self.watcher)("building", 0.0, String::new());
        let (compiled, command_line) = HostedProgram::build_first(self, submission, limits.memory)?;
        let examinee = Examinee { command_line, ..submission.examinee() };
        let program = match compiled.program {
            Ok(program) => program,
            Err(error) => {
                let examination = Examination::rejected(examinee, limits, error);
                listener(&examination);
                return Ok(examination);
            }
        };
        let setting = Setting { limits, io: self.overrides.io, ..Setting::default() };
        let mut examiner = Examiner::new(self.task, examinee, program, compiled.warnings, setting);
        examiner.width = self.width;
        check::examine(&examiner.shown_to(self.watcher), agenda, listener)
    }
}

impl Overrides {
    /// A sandbox in which `hidden` and other programs' scratch files cannot be read, if one is
    /// wanted and this system has them.
    pub fn sandbox(&self, pool: &RunnerPool, hidden: &[&Path]) -> Option<Sandbox> {
        let hidden = [hidden, &[pool.scratch_folder()]].concat();
        let is_on = !self.no_sandbox && why_unconfined().is_none();
        is_on.then(|| Sandbox::new(&all_tools(), &self.compiler_flags, &hidden))
    }

    /// The problem's limits, raised for a language that needs it, unless the user gave others.
    pub fn limits(&self, task: &Task, language: Option<&Language>) -> RunLimits {
        let mut usual = RunLimits { time: task.problem.time, memory: task.problem.memory };
        if language.is_some_and(|language| language.has_runtime) {
            usual = limits_for_runtime(usual);
        }
        RunLimits {
            time: self.time.unwrap_or(usual.time),
            memory: self.memory.unwrap_or(usual.memory),
        }
    }
}
