//! All that happened to one submission, from its build to its cause.

use super::search::{Failed, Findings};
use super::trial::{Examiner, Overrides, RunLimits, Verdict};
use crate::failure::Result;
use crate::judge::build::{CompileError, Submission};
use crate::judge::run::RunnerPool;
use crate::judge::task::Task;

pub struct Examination {
    pub submission: Submission,
    pub limits: RunLimits,
    pub outcome: Outcome,
}

pub enum Outcome {
    NotBuilt(CompileError),
    Examined {
        /// How it was built, if it was.
        command_line: Option<String>,
        /// The memory of an empty program, which was not charged.
        overhead: u64,
        findings: Box<Findings>,
    },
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
        let outcome = match submission.build(pool, &overrides.compiler_flags, limits.memory)? {
            Ok(program) => {
                let examiner = Examiner::new(pool, task, &submission, program, overrides)?;
                let findings = Box::new(examine(&examiner)?);
                Outcome::Examined {
                    command_line: examiner.program.command_line,
                    overhead: examiner.overhead,
                    findings,
                }
            }
            Err(error) => Outcome::NotBuilt(error),
        };
        Ok(Self { submission, limits, outcome })
    }

    pub fn findings(&self) -> Option<&Findings> {
        match &self.outcome {
            Outcome::Examined { findings, .. } => Some(findings),
            Outcome::NotBuilt(_) => None,
        }
    }

    pub fn failed(&self) -> Option<&Failed> {
        self.findings()?.failed.as_ref()
    }

    pub fn verdict(&self) -> Verdict {
        self.findings().map_or(Verdict::Ce, Findings::verdict)
    }
}
