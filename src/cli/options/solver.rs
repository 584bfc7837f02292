//! The engine and the limits on its work, and the library's refusals in the command's words.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use indicatif::HumanBytes;

use super::units;
use crate::cli::terminal::progress::Progress;
use crate::failure::{Failure, Result};
use crate::words::{count, grouped};
use crate::{Engine, Error, Game, Rules, Solver};

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Solver")]
pub struct SolverOptions {
    /// How to solve; every engine gives the same answer
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    engine: EngineName,

    #[arg(long, value_name = "SIZE", value_parser = units::bytes, help = memory_limit_help())]
    memory_limit: Option<u64>,

    /// Give up after solving for this long: 30 (seconds), 500ms, 10m
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    time_limit: Option<Duration>,
}

fn memory_limit_help() -> String {
    let default = Solver::DEFAULT_MEMORY_LIMIT >> 30;
    format!(
        "Refuse work that could take more memory than this, such as 256MB [default: {default}GiB]"
    )
}

/// Keeps clap out of the public type.
#[derive(Clone, Copy)]
struct EngineName(&'static str, Engine);

impl ValueEnum for EngineName {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self("auto", Engine::Auto),
            Self("cubic", Engine::Cubic),
            Self("quadratic", Engine::Quadratic),
            Self("sweep", Engine::Sweep),
            Self("pruned", Engine::Pruned),
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.0.into())
    }
}

/// The memory and swap of the machine, or of the container if that has less.
static SYSTEM_MEMORY: LazyLock<Option<u64>> = LazyLock::new(|| {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let container = system.cgroup_limits().map(|limits| limits.total_memory + limits.free_swap);
    Some(container.unwrap_or(system.total_memory() + system.total_swap()))
        .filter(|&bytes| bytes > 0)
});

/// No game of this size needs 50 MB, so a small solve need not wait to learn the system's memory.
const ALWAYS_FITS_COINS: usize = 3_000;

impl SolverOptions {
    pub fn memory_limit(self) -> u64 {
        self.memory_limit.unwrap_or(Solver::DEFAULT_MEMORY_LIMIT)
    }

    /// Starts the one time limit that all questions about `game` share.
    pub fn budget(self, game: &Game) -> Budget {
        let system = (game.coins().len() > ALWAYS_FITS_COINS).then(|| *SYSTEM_MEMORY).flatten();
        let memory = self.memory_limit().min(system.unwrap_or(u64::MAX));
        Budget { options: self, rules: game.rules(), memory, spent: Cell::default() }
    }
}

/// What is left of the limits. Only time spent on questions counts.
pub struct Budget {
    options: SolverOptions,
    rules: Rules,
    memory: u64,
    spent: Cell<Duration>,
}

impl Budget {
    /// Puts a question, with a progress bar if it takes long.
    pub fn ask<T>(&self, question: impl FnOnce(&Solver) -> Result<T, Error>) -> Result<T> {
        let answer = self.ask_within(self.memory, Some(Progress::new("solving")), question);
        answer.map_err(|error| self.refusal(error))
    }

    /// Puts a question that may use no more than `memory`.
    pub fn ask_within<T>(
        &self,
        memory: u64,
        progress: Option<Progress>,
        question: impl FnOnce(&Solver) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let started = Instant::now();
        let time_left = self.options.time_limit.map(|limit| limit.saturating_sub(self.spent.get()));
        let follow = move |done| {
            progress.iter().for_each(|progress| progress.estimate(done));
            if time_left.is_some_and(|left| started.elapsed() > left) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let solver =
            Solver::new().engine(self.options.engine.1).memory_limit(memory.min(self.memory));
        let answer = question(&solver.progress(follow));
        self.spent.set(self.spent.get() + started.elapsed());
        answer
    }

    /// The library's refusal, with the flag that would lift it.
    pub fn refusal(&self, error: Error) -> Failure {
        let EngineName(name, engine) = self.options.engine;
        let or_auto = if engine == Engine::Auto { "" } else { ", or use --engine auto" };
        match error {
            Error::UnsupportedRules => {
                let able =
                    EngineName::value_variants().iter().filter(|able| able.1.supports(self.rules));
                let able: Vec<_> = able.map(|able| able.0).collect();
                Failure::new(format!("the {name} engine cannot solve these rules"))
                    .help(format!("these engines can: {}", able.join(", ")))
            }
            Error::TooSlow { coins, max_coins } => {
                Failure::new(format!("the {name} engine is too slow for {}", count(coins, "coin")))
                    .help(format!("give it at most {} coins{or_auto}", grouped(max_coins)))
            }
            Error::MemoryLimit { needed, limit, max_coins } => {
                let (whose, help) = self.memory_advice(needed, limit);
                let (needed, limit, fits) =
                    (rounded_up(needed), HumanBytes(limit), count(max_coins, "coin"));
                Failure::new(format!(
                    "this needs {needed}, but {whose} {limit} fits at most {fits}"
                ))
                .help(help + or_auto)
            }
            Error::Cancelled => {
                let limit = humantime::format_duration(self.options.time_limit.unwrap_or_default());
                Failure::new(format!("no answer within the time limit of {limit}"))
                    .help(format!("raise --time-limit{or_auto}"))
            }
            other => other.into(),
        }
    }

    /// Whose limit it was, and what to do about it.
    fn memory_advice(&self, needed: u64, limit: u64) -> (&'static str, String) {
        /// Nobody means a limit of so few bytes.
        const MEANT_AS_MEGABYTES: u64 = 16 << 10;
        let help = match limit {
            _ if limit < self.options.memory_limit() => {
                return (
                    "the system's free memory of",
                    "use a smaller stack or a larger machine".into(),
                );
            }
            1..=MEANT_AS_MEGABYTES if limit << 20 >= needed => {
                format!("a bare number is bytes; for megabytes, write --memory-limit {limit}MB")
            }
            _ => format!("raise --memory-limit to {}", rounded_up(needed).replace(' ', "")),
        };
        ("the memory limit of", help)
    }
}

/// A size that can be typed back as a limit, and is then enough.
fn rounded_up(bytes: u64) -> String {
    match bytes {
        ..10_000_000 => format!("{} KiB", bytes.div_ceil(1 << 10)),
        10_000_000..10_000_000_000 => format!("{} MiB", bytes.div_ceil(1 << 20)),
        _ => format!("{} GiB", bytes.div_ceil(1 << 30)),
    }
}
