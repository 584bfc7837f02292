//! All that happened to one submission, from its build to its cause.

use super::examiner::Examiner;
use super::findings::{Failed, Findings};
use super::limits::{Overrides, RunLimits};
use super::verdict::Verdict;
use crate::failure::Result;
use crate::judge::hints;
use crate::judge::host::build::{Build, CompileError, Compiler, Submission};
use crate::judge::host::run::RunnerPool;
use crate::judge::problem::task::Task;

pub struct Examination {
    pub submission: Submission,
    pub limits: RunLimits,
    /// How it was built, if it was.
    pub command_line: Option<String>,
    pub compile_error: Option<CompileError>,
    /// The memory of an empty program, which was not charged.
    pub overhead: u64,
    pub findings: Findings,
}

impl Examination {
    /// Builds a submission, and lets `examine` run it if that worked.
    pub fn build_and_examine(
        pool: &RunnerPool,
        task: &Task,
        submission: Submission,
        overrides: &Overrides,
        examine: impl FnOnce(&Examiner) -> Result<Findings>,
    ) -> Result<Self> {
        let limits = overrides.limits(task, &submission);
        let compiler = Compiler::new(pool, &overrides.compiler_flags)?;
        let program = match submission.build(&compiler, limits.memory)? {
            Build::Ready(program) => program,
            Build::Rejected(error) => return Ok(Self::rejected(submission, limits, error)),
        };
        let command_line = program.command_line.clone();
        let examiner = Examiner::new(pool, task, &submission, program, overrides)?;
        let findings = examine(&examiner)?;
        let overhead = examiner.overhead;
        Ok(Self { submission, limits, command_line, compile_error: None, overhead, findings })
    }

    pub fn rejected(submission: Submission, limits: RunLimits, error: CompileError) -> Self {
        let diagnosis = hints::of_compile_error(&submission, &error);
        Self {
            submission,
            limits,
            command_line: error.command_line.clone(),
            compile_error: Some(error),
            overhead: 0,
            findings: Findings { diagnosis, ..Findings::default() },
        }
    }

    pub fn failed(&self) -> Option<&Failed> {
        self.findings.failed.as_ref()
    }

    pub fn verdict(&self) -> Verdict {
        if self.compile_error.is_some() {
            return Verdict::Ce;
        }
        self.failed().map_or(Verdict::Ac, |failed| failed.trial.verdict)
    }
}
