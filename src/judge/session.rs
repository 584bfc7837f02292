//! All that happened to one submission, from its build to its cause.

use super::build::{CompileError, Submission};
use super::run::Workshop;
use super::search::{Failed, Findings};
use super::task::Task;
use super::trial::{Examiner, Quota, Terms, Verdict};
use crate::failure::Result;

pub struct Session {
    pub submission: Submission,
    pub quota: Quota,
    pub outcome: Outcome,
}

pub enum Outcome {
    NotBuilt(CompileError),
    Examined {
        /// How it was built, if it was.
        recipe: Option<String>,
        /// The memory of an empty program, which was not charged.
        overhead: u64,
        findings: Box<Findings>,
    },
}

impl Session {
    /// Builds a submission, and lets `examine` run it if that worked.
    pub fn hold(
        workshop: &Workshop,
        task: &Task,
        submission: Submission,
        terms: &Terms,
        examine: impl FnOnce(&Examiner) -> Result<Findings>,
    ) -> Result<Self> {
        let quota = terms.quota(task, &submission);
        let outcome = match submission.build(workshop, &terms.compiler_flags, quota.memory)? {
            Ok(program) => {
                let examiner = Examiner::new(workshop, task, &submission, program, terms)?;
                let findings = Box::new(examine(&examiner)?);
                Outcome::Examined {
                    recipe: examiner.program.recipe,
                    overhead: examiner.overhead,
                    findings,
                }
            }
            Err(error) => Outcome::NotBuilt(error),
        };
        Ok(Self { submission, quota, outcome })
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
