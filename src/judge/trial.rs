//! One run of the program on one stack, judged.

use crate::Rules;
use serde::Serialize;

use super::program::Program;
use super::protocol::{Io, Quota, Run, Stop};
use crate::failure::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Re,
    Ole,
}

/// More than any interpreter needs to start. A program that runs out of time this far
/// past the memory limit has spent that time taking memory.
const RUNAWAY_MEMORY: u64 = 128 << 20;

pub struct Trial {
    pub coins: Vec<i64>,
    pub expected: i64,
    pub run: Run,
    pub verdict: Verdict,
}

impl Trial {
    /// Whether the program ended well and in time, so that its output counts.
    pub fn finished(&self) -> bool {
        self.run.stopped.is_none() && self.run.crash.is_none()
    }

    /// The number printed, even as `9.0` or `4.99e+07`, which a judge would not accept.
    pub fn number(&self) -> Option<i128> {
        let output = Some(&self.run.output).filter(|_| self.finished())?;
        let float = || output.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
        output.parse().ok().or_else(|| float().map(|number| number as i128))
    }
}

pub struct Examiner {
    program: Program,
    pub rules: Rules,
    quota: Quota,
    pub io: Option<Io>,
}

impl Examiner {
    pub fn new(program: Program, rules: Rules, quota: Quota, io: Option<Io>) -> Self {
        Self { program, rules, quota, io }
    }

    pub fn try_stack(&mut self, coins: &[i64]) -> Result<Trial> {
        self.try_input(coins, crate::stacks::input_text(coins).as_bytes(), self.io)
    }

    /// Runs the program on `input`, which spells `coins`.
    pub fn try_input(&mut self, coins: &[i64], input: &[u8], io: Option<Io>) -> Result<Trial> {
        let expected = crate::judge::answer(coins, self.rules)?;
        let run = self.program.run(input, io, self.quota)?;
        let excess_memory = run.peak_memory.saturating_sub(self.quota.memory);
        let verdict = match run.stopped {
            Some(Stop::Output) => Verdict::Ole,
            Some(Stop::Memory) => Verdict::Mle,
            Some(_) if excess_memory > RUNAWAY_MEMORY => Verdict::Mle,
            Some(Stop::CpuTime | Stop::WallTime) => Verdict::Tle,
            None if run.crash.is_some() => Verdict::Re,
            None if run.output != expected.to_string() => Verdict::Wa,
            None if excess_memory > 0 => Verdict::Mle,
            None => Verdict::Ac,
        };
        Ok(Trial { coins: coins.to_vec(), expected, run, verdict })
    }
}
