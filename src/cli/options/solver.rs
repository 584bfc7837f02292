//! The engine and the limits on its work, and the library's refusals in the command's words.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::{Engine, Error, Game, Rules, Solver};
use clap::{Args, ValueEnum};
use indicatif::HumanBytes;

use super::units;
use crate::cli::failure::{Failure, Result};
use crate::cli::progress::Progress;
use crate::cli::words::{count, grouped, takes_up_to};

const DEFAULT_MEMORY_LIMIT: &str = "2GiB";

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Solver")]
pub struct SolverOptions {
    /// How to solve; every engine gives the same answer
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    engine: EngineName,

    /// Refuse work that could take more memory than this
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_MEMORY_LIMIT, value_parser = units::bytes)]
    pub memory_limit: u64,

    /// Give up on a solve after this long: 30 (seconds), 500ms, 10m
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    time_limit: Option<Duration>,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Cubic,
    Quadratic,
    Sweep,
    Pruned,
}

impl EngineName {
    fn engine(self) -> Engine {
        match self {
            Self::Auto => Engine::Auto,
            Self::Cubic => Engine::Cubic,
            Self::Quadratic => Engine::Quadratic,
            Self::Sweep => Engine::Sweep,
            Self::Pruned => Engine::Pruned,
        }
    }

    fn name(self) -> String {
        format!("{:?}", self.engine()).to_lowercase()
    }
}

impl Default for SolverOptions {
    fn default() -> Self {
        let memory_limit = units::bytes(DEFAULT_MEMORY_LIMIT).expect("the default is a size");
        Self { engine: EngineName::Auto, memory_limit, time_limit: None }
    }
}

impl SolverOptions {
    /// Puts a question about a game under `rules`, with a progress bar if it takes long.
    pub fn ask<T>(
        self,
        rules: Rules,
        question: impl FnOnce(&Solver) -> Result<T, Error>,
    ) -> Result<T> {
        let answer = question(&self.solver(Some(Progress::new("solving"))));
        answer.map_err(|error| self.refusal(rules, error))
    }

    /// Refuses a game just as a solve would, without solving it.
    pub fn admits(self, game: &Game) -> Result<()> {
        let stop_at_once = self.solver(None).progress(|_| ControlFlow::Break(()));
        match stop_at_once.moves(game) {
            Ok(_) | Err(Error::Cancelled) => Ok(()),
            Err(error) => Err(self.refusal(game.rules(), error)),
        }
    }

    /// How many totals to ask for at once, so that they take a small part of the memory.
    pub fn positions_per_question(self) -> usize {
        (self.memory_limit / 512).clamp(64, 1 << 22) as usize
    }

    /// A solver whose time limit starts now.
    pub fn solver(self, progress: Option<Progress>) -> Solver {
        let solver = Solver::new().engine(self.engine.engine()).memory_limit(self.memory_limit);
        let started = Instant::now();
        solver.progress(move |done| {
            if let Some(progress) = &progress {
                progress.estimate(done);
            }
            match self.time_limit {
                Some(limit) if started.elapsed() > limit => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        })
    }

    pub fn refusal(self, rules: Rules, error: Error) -> Failure {
        let engine = self.engine.name();
        let or_auto =
            if self.engine.engine() == Engine::Auto { "" } else { ", or use --engine auto" };
        match error {
            Error::UnsupportedRules => {
                let able = EngineName::value_variants()
                    .iter()
                    .filter(|name| name.engine().supports(rules));
                let able: Vec<_> = able.map(|name| name.name()).collect();
                Failure::new(format!("the {engine} engine cannot solve these rules"))
                    .help(format!("these engines can: {}", able.join(", ")))
            }
            Error::TooSlow { coins, max_coins, .. } => Failure::new(format!(
                "the {engine} engine is too slow for {}",
                count(coins, "coin")
            ))
            .help(format!("give it at most {} coins{or_auto}", grouped(max_coins))),
            Error::MemoryLimit { needed, max_coins, .. } => {
                let (needed, limit) = (HumanBytes(needed), HumanBytes(self.memory_limit));
                let fits = count(max_coins, "coin");
                let cause = format!(
                    "this needs {needed}, but the memory limit of {limit} fits at most {fits}"
                );
                Failure::new(cause).help(format!("raise --memory-limit{or_auto}"))
            }
            Error::Cancelled => {
                let limit = humantime::format_duration(self.time_limit.unwrap_or_default());
                Failure::new(format!("no answer within the time limit of {limit}"))
                    .help(format!("raise --time-limit{or_auto}"))
            }
            other => other.into(),
        }
    }
}

/// The errors that do not depend on a solver's settings.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::TooManyCoins { .. } => too_many_coins(),
            Error::Overflow => {
                Self::new(format!("the coins add up past the limit of {}", i64::MAX))
                    .help("their magnitudes must add up to less than 2^63; scale them down")
            }
            Error::IllegalTake { take, left: 0, .. } => {
                Self::new(format!("cannot take {take}: no coins are left"))
            }
            Error::IllegalTake { take, limit, left, .. } => {
                let state = format!("the limit is {limit}, with {} left", count(left, "coin"));
                Self::new(format!("cannot take {take}: {state}"))
                    .help(format!("take {}", takes_up_to(limit.min(left))))
            }
            other => Self::new(other),
        }
    }
}

pub fn too_many_coins() -> Failure {
    Failure::new(format!("the stack is over the limit of {} coins", grouped(Game::MAX_COINS)))
        .help("use a smaller stack")
}
