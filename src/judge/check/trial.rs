//! One run of a program on one case, judged.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use serde::Serialize;

use super::cases::Case;
use crate::failure::{Failure, Result};
use crate::judge::build::{Program, Submission};
use crate::judge::run::protocol::{Io, Run, RunRequest, Stop};
use crate::judge::run::{Company, RunnerPool};
use crate::judge::task::{Task, lead};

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

/// A program that runs out of time this far past the memory limit has spent it taking memory.
const RUNAWAY_MEMORY: u64 = 128 << 20;

/// A run may go this far past the time limit, to show whether it came close.
const CLOSE: f64 = 1.25;

/// How long a run may do no work, beyond the time limit. A second run may wait twice as long.
const PATIENCE: Duration = Duration::from_secs(2);

/// What USACO gives Java and Python today: twice the time of its 2 s, and 256 MB.
const RUNTIME_TIME: Duration = Duration::from_secs(4);
const RUNTIME_MEMORY: u64 = 256 << 20;

#[derive(Clone, Copy)]
pub struct RunLimits {
    pub time: Duration,
    pub memory: u64,
}

/// The choices that `check` and `grade` share.
#[derive(Clone, Default)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub io: Option<Io>,
    pub compiler_flags: Vec<String>,
}

impl Overrides {
    /// The problem's limits, raised for a language that needs it, unless the user gave others.
    pub fn limits(&self, task: &Task, submission: &Submission) -> RunLimits {
        let (mut time, mut memory) = (task.problem.time, task.problem.memory);
        if submission.language().is_some_and(|language| language.runtime.is_some()) {
            (time, memory) = ((2 * time).max(RUNTIME_TIME), memory.max(RUNTIME_MEMORY));
        }
        RunLimits { time: self.time.unwrap_or(time), memory: self.memory.unwrap_or(memory) }
    }
}

#[derive(Clone)]
pub struct Trial {
    pub case: Case,
    /// Its memory is without that of an empty program.
    pub run: Run,
    pub verdict: Verdict,
    /// The first game of the case that was not answered rightly, or else the first.
    focus: usize,
}

impl Trial {
    pub fn coins(&self) -> &[i64] {
        &self.case.games[self.focus].coins
    }

    pub fn expected(&self) -> i64 {
        self.case.games[self.focus].total
    }

    /// Whether it gave the right answer, whatever memory that took.
    pub fn is_right(&self) -> bool {
        self.run.finished() && matches!(self.verdict, Verdict::Ac | Verdict::Mle)
    }

    /// The last word or number that it printed, which is its answer if it also chats.
    pub fn last_word(&self) -> Option<&str> {
        self.words().last().filter(|_| self.run.finished())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        let parts = self
            .run
            .output
            .split(|mark: char| !mark.is_ascii_alphanumeric() && !"+-.".contains(mark));
        parts.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty())
    }

    /// Its answer as a number, even as `9.0` or `4.99e+07`, which a judge would not accept.
    pub fn number(&self) -> Option<i128> {
        number(self.last_word()?)
    }
}

pub fn number(word: &str) -> Option<i128> {
    let float = || word.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    word.parse().ok().or_else(|| float().map(|number| number as i128))
}

pub struct Examiner<'a> {
    pub pool: &'a RunnerPool,
    pub task: &'a Task,
    pub submission: &'a Submission,
    pub program: Program,
    pub overrides: &'a Overrides,
    pub limits: RunLimits,
    /// The memory of an empty program in the same language.
    pub overhead: u64,
    /// The size of each single stack that has been judged, with its verdict.
    log: Mutex<Vec<(usize, Verdict)>>,
    /// How its first run that was judged too slow ended.
    ran_out_of_time: OnceLock<Option<Stop>>,
}

impl<'a> Examiner<'a> {
    pub fn new(
        pool: &'a RunnerPool,
        task: &'a Task,
        submission: &'a Submission,
        program: Program,
        overrides: &'a Overrides,
    ) -> Result<Self> {
        let limits = overrides.limits(task, submission);
        let (log, ran_out_of_time) = Default::default();
        let mut examiner = Self {
            pool,
            task,
            submission,
            program,
            overrides,
            limits,
            overhead: 0,
            log,
            ran_out_of_time,
        };
        if let Some(command) = examiner.program.empty.clone() {
            let request = RunRequest { command, time: RUNTIME_TIME, ..examiner.request() };
            let run = pool.with_bench(|bench| bench.run(&request, &[]))?;
            examiner.overhead = run.map_or(0, |run| run.peak_memory);
        }
        Ok(examiner)
    }

    /// How the program is run, unless an experiment changes something.
    pub fn request(&self) -> RunRequest {
        let is_called = self.submission.method().is_some();
        RunRequest {
            command: self.program.command.clone(),
            variables: self.program.variables.clone(),
            home: Some(self.program.home.clone().into()),
            io: if is_called { Some(Io::Stdio) } else { self.overrides.io },
            aliases: Vec::new(),
            offers_output_path: is_called || self.task.problem.most_games.is_some(),
            discards_stdout: is_called,
            time: Duration::try_from_secs_f64(self.limits.time.as_secs_f64() * CLOSE)
                .unwrap_or(Duration::MAX),
            patience: self.limits.time.saturating_add(PATIENCE),
            memory: self.limits.memory.saturating_add(self.overhead),
        }
    }

    /// A verdict that counts. A busy machine can slow a run, so a slow one is made again.
    pub fn judge(&self, case: &Case) -> Result<Trial> {
        let (request, input) = (self.request(), case.input(self.task));
        let earlier = self.ran_out_of_time.get();
        let company = match earlier {
            Some(Some(Stop::WallTime)) => Company::Anybody,
            _ => Company::Others,
        };
        let patient =
            RunRequest { patience: request.patience.saturating_mul(2), ..request.clone() };
        let trial = self.pool.with_bench(|bench| {
            let mut trial = self.assess(case, bench.run_with(company, &request, &input)?)?;
            for retry in 0..2 {
                let is_first_doubt = retry == 0 && earlier.is_none();
                let (company, request) = match trial.run.stopped {
                    _ if trial.verdict != Verdict::Tle => break,
                    // It finished, but only just too late.
                    None => (Company::Nobody, &request),
                    Some(Stop::CpuTime) if is_first_doubt => (Company::Nobody, &request),
                    Some(Stop::WallTime) if is_first_doubt => (Company::Anybody, &patient),
                    _ => break,
                };
                trial = self.assess(case, bench.run_with(company, request, &input)?)?;
            }
            Ok(trial)
        })?;
        if trial.verdict == Verdict::Tle {
            let _ = self.ran_out_of_time.set(trial.run.stopped);
        }
        Ok(self.logged(trial))
    }

    /// One run on one stack.
    pub fn try_stack(&self, coins: &[i64]) -> Result<Trial> {
        Ok(self.logged(self.experiment(&self.request(), &Case::of(self.task, coins)?)?))
    }

    pub fn experiment(&self, request: &RunRequest, case: &Case) -> Result<Trial> {
        self.assess(case, self.pool.with_bench(|bench| bench.run(request, &case.input(self.task)))?)
    }

    pub fn log(&self) -> Vec<(usize, Verdict)> {
        self.log.lock().expect("no holder panics").clone()
    }

    fn logged(&self, trial: Trial) -> Trial {
        self.log.lock().expect("no holder panics").push((trial.coins().len(), trial.verdict));
        trial
    }

    /// Whether `printed` is the right total, or the right word where the judge has words.
    pub fn accepts(&self, printed: &str, coins: &[i64], total: i64) -> bool {
        let word = self.task.word_in(printed);
        printed == total.to_string()
            || (word.is_some() && word == self.task.word(lead(coins, total.into())))
    }

    fn assess(&self, case: &Case, run: Result<Run, String>) -> Result<Trial> {
        let mut run = run.map_err(|cause| self.cannot_start(&cause))?;
        run.peak_memory = run.peak_memory.saturating_sub(self.overhead);
        let printed: Vec<&str> = run.output.split_whitespace().collect();
        let is_wrong = |(index, game): (usize, &super::cases::Solved)| {
            !printed
                .get(index)
                .is_some_and(|printed| self.accepts(printed, &game.coins, game.total))
        };
        let wrong = case.games.iter().enumerate().position(is_wrong);
        let excess_memory = run.peak_memory.saturating_sub(self.limits.memory);
        let verdict = match run.stopped {
            Some(Stop::Output) => Verdict::Ole,
            Some(Stop::Memory) => Verdict::Mle,
            Some(_) if excess_memory > RUNAWAY_MEMORY => Verdict::Mle,
            Some(Stop::CpuTime | Stop::WallTime) => Verdict::Tle,
            None if run.crash.is_some() && run.errors.contains("java.lang.OutOfMemoryError") => {
                Verdict::Mle
            }
            None if run.crash.is_some() => Verdict::Re,
            None if run.cpu_time > self.limits.time => Verdict::Tle,
            None if wrong.is_some() || printed.len() > case.games.len() => Verdict::Wa,
            None if excess_memory > 0 => Verdict::Mle,
            None => Verdict::Ac,
        };
        Ok(Trial { case: case.clone(), run, verdict, focus: wrong.unwrap_or(0) })
    }

    fn cannot_start(&self, cause: &str) -> Failure {
        let words = match self.submission {
            Submission::Command(words) => words,
            Submission::File(_) => &self.program.command,
        };
        let path = std::path::Path::new(&words[0]);
        let help = match self.submission.file() {
            Some(file) => {
                format!("install {}, and let programs run in TMPDIR", file.language.to_install)
            }
            None if path.components().count() == 1 && crate::judge::build::is_executable(path) => {
                format!("to run the file in this folder, write ./{}", path.display())
            }
            None => "give a C, C++, Java, Python or Rust file, or a command word by word: \
                     `xoinc check sol.cpp`, `xoinc check -- node sol.js`"
                .to_owned(),
        };
        Failure::new(format!("cannot start {}: {cause}", path.display())).help(help)
    }
}
