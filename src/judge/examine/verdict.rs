//! The verdict of a run, and whether a slow run is made again.

use serde::Serialize;

use super::run::{Run, RunLimits, Stop};

/// A program that runs out of time this far past the memory limit has spent it taking memory.
const RUNAWAY_MEMORY: u64 = 128 << 20;

/// What Java and JavaScript say when their heap is full.
const OUT_OF_MEMORY: [&str; 2] = ["java.lang.OutOfMemoryError", "heap out of memory"];

const MOST_RETRIES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Re,
    Ole,
    Ce,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(&format!("{self:?}").to_uppercase())
    }
}

impl Verdict {
    /// `is_right` says whether the output was the answer, and nothing else.
    pub fn of(run: &Run, limits: RunLimits, is_right: bool) -> Self {
        let excess_memory = run.peak_memory.saturating_sub(limits.memory);
        let has_full_heap = OUT_OF_MEMORY.iter().any(|words| run.errors.contains(words));
        match run.stopped {
            Some(Stop::Output) => Self::Ole,
            Some(Stop::Memory) => Self::Mle,
            Some(_) if excess_memory > RUNAWAY_MEMORY => Self::Mle,
            Some(Stop::CpuTime | Stop::Idle) => Self::Tle,
            None if run.crash.is_some() && has_full_heap => Self::Mle,
            None if run.crash.is_some() => Self::Re,
            None if run.cpu_time > limits.time => Self::Tle,
            None if !is_right => Self::Wa,
            None if excess_memory > 0 => Self::Mle,
            None => Self::Ac,
        }
    }
}

/// Whether a run that was too slow, and ended in this way, is made again.
pub fn is_worth_another_run(stopped: Option<Stop>, retries: usize, was_slow_before: bool) -> bool {
    match stopped {
        // It finished, but only just too late.
        None => retries < MOST_RETRIES,
        Some(_) => retries == 0 && !was_slow_before,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::Verdict::{Ac, Mle, Ole, Re, Tle, Wa};
    use super::*;
    use crate::judge::examine::run::Ending;

    #[test]
    fn the_worst_fault_of_a_run_is_its_verdict() {
        let limits = RunLimits { time: Duration::from_secs(1), memory: 20 << 20 };
        let used = |milliseconds, megabytes: u64| Run {
            cpu_time: Duration::from_millis(milliseconds),
            peak_memory: megabytes << 20,
            ..Run::default()
        };
        let stopped = |stop, run| Run { stopped: Some(stop), crash: Some(Ending::Code(9)), ..run };
        let crashed = |errors: &str| Run {
            crash: Some(Ending::Code(1)),
            errors: errors.into(),
            ..used(5, 30)
        };
        // Each run, with its verdict when the output is right and when it is wrong.
        let runs = [
            (used(1_000, 20), [Ac, Wa]),
            (used(1_001, 20), [Tle, Tle]),
            (used(5, 21), [Mle, Wa]),
            (crashed("IndexError"), [Re, Re]),
            (crashed("java.lang.OutOfMemoryError: Java heap space"), [Mle, Mle]),
            (stopped(Stop::CpuTime, used(1_250, 148)), [Tle, Tle]),
            (stopped(Stop::CpuTime, used(1_250, 149)), [Mle, Mle]),
            (stopped(Stop::Idle, used(0, 1)), [Tle, Tle]),
            (stopped(Stop::Memory, used(5, 1)), [Mle, Mle]),
            (stopped(Stop::Output, used(5, 900)), [Ole, Ole]),
        ];
        for (index, (run, verdicts)) in runs.iter().enumerate() {
            let found = [true, false].map(|is_right| Verdict::of(run, limits, is_right));
            assert_eq!(found, *verdicts, "run {index}");
        }
    }

    #[test]
    fn a_near_miss_gets_two_more_runs_and_a_stopped_run_one() {
        let retries = |stopped, was_slow_before| {
            (0..9).take_while(|&made| is_worth_another_run(stopped, made, was_slow_before)).count()
        };
        assert_eq!(retries(None, true), 2);
        assert_eq!(retries(Some(Stop::CpuTime), false), 1);
        assert_eq!(retries(Some(Stop::Idle), true), 0);
    }
}
