//! The limits that a set states, which its model solutions must be able to meet.

use std::time::Duration;

use super::handout::models::{CPP, JAVA, ModelSolution, PYTHON};
use crate::failure::{Failure, Result};
use crate::judge::examine::run::RunLimits;
use crate::judge::host::limits_for_runtime;
use crate::judge::problem::task::Task;
use crate::words::megabytes;

/// No judge would give more.
const MOST: RunLimits = RunLimits { time: Duration::from_secs(3_600), memory: 8 << 30 };

/// A judge with one limit for every language gives Python up to this long, and is otherwise left
/// to the compiled languages.
const MOST_TIME_FOR_PYTHON: Duration = Duration::from_secs(10);

/// The limits that the coach has asked for.
#[derive(Clone, Copy)]
pub struct WantedLimits {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

/// How a judge applies a problem's limits.
pub struct JudgeLimits {
    /// Below this, it cannot even start a program in each language.
    pub least_memory: u64,
    /// Whether Java and Python get no more than C++.
    pub are_shared: bool,
}

impl JudgeLimits {
    /// Raises the problem's limits as far as is needed, or refuses wanted ones that are too low.
    pub fn fit(&self, task: &mut Task, wanted: WantedLimits) -> Result<()> {
        let mut least = CPP.needs(task);
        let python = PYTHON.needs(task);
        let python = (python.time <= MOST_TIME_FOR_PYTHON).then_some(python);
        for needs in [Some(JAVA.needs(task)), python].into_iter().flatten() {
            // Where the limits are not shared, these two get at least twice the time.
            let given = limits_for_runtime(least);
            if self.are_shared || needs.time > given.time {
                least.time = least.time.max(needs.time / if self.are_shared { 1 } else { 2 });
            }
            if self.are_shared || needs.memory > given.memory {
                least.memory = least.memory.max(needs.memory);
            }
        }
        least.memory = least.memory.max(self.least_memory);
        if least.time > MOST.time || least.memory > MOST.memory {
            return Err(Failure::new("no judge's limits would let the model solutions solve this")
                .help("lower the count of coins"));
        }

        let (seconds, memory) = (least.time.as_secs_f64(), megabytes(least.memory));
        let refuse = |cause: String| {
            Err(Failure::new(cause).help("raise it or leave it out, or lower the count of coins"))
        };
        if wanted.time.is_some_and(|time| time < least.time) {
            return refuse(format!(
                "--time-limit is too low: the model solutions need {seconds:.2} s"
            ));
        } else if wanted.memory.is_some_and(|memory| memory < least.memory) {
            return refuse(format!("--judge-memory is too low: the model solutions need {memory}"));
        }
        let problem = &mut task.problem;
        problem.time =
            wanted.time.unwrap_or(problem.time.max(Duration::from_secs_f64(seconds.ceil())));
        let memory = wanted.memory.unwrap_or(problem.memory.max(least.memory));
        problem.memory = memory.next_multiple_of(1 << 20);
        Ok(())
    }

    pub fn are_met_by(&self, model: &ModelSolution, task: &Task) -> bool {
        let stated = RunLimits { time: task.problem.time, memory: task.problem.memory };
        let gets_more = model.has_runtime && !self.are_shared;
        let (given, needs) =
            (if gets_more { limits_for_runtime(stated) } else { stated }, model.needs(task));
        needs.time <= given.time && needs.memory <= given.memory
    }
}
