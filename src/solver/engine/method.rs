//! Turns an engine and rules into a method, and says what that method costs.

use super::sweep::{self, Growth, Plan};
use super::table::{self, Table};
use super::{constant, cubic, quadratic, ratchet};
use crate::game::NextLimit;
use crate::solver::meter::Meter;
use crate::{Engine, Error, Game, Position, Rules};

/// The cubic engine takes about a minute here, and eight times that at double the size.
const CUBIC_MAX_COINS: usize = 5_000;

/// Below this size, testing what to prune costs more than it saves.
const PRUNE_FROM_COINS: usize = 4_000;

/// Under `k + b`, few rows try a take at each step unless `b` is large.
const PRUNE_FROM_OFFSET: usize = 512;

/// A position, its total, and a sweep's note of when to read it.
pub(crate) const BYTES_PER_POSITION: u64 = 48;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Method {
    Table(TableKind),
    Sweep(Plan),
}

/// The methods that keep every value, so that a line is a matter of looking up.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TableKind {
    Cubic,
    Quadratic,
    Constant { limit: usize },
    Ratchet,
}

/// What is asked for, as far as memory is concerned.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Request {
    /// Totals of `count` positions; `off_path` if a ratchet's usual columns lack some.
    Totals {
        count: usize,
        off_path: bool,
    },
    Line,
}

impl Request {
    pub fn totals(game: &Game, positions: &[Position]) -> Self {
        let off_path = positions.iter().any(|&position| !ratchet::on_path(game, position));
        Self::Totals { count: positions.len(), off_path }
    }
}

impl Method {
    pub fn choose(engine: Engine, rules: Rules, coins: usize) -> Result<Self, Error> {
        if !engine.supports(rules) {
            return Err(Error::UnsupportedRules);
        }
        Ok(match (engine, rules.constant_on(coins), rules.next) {
            (Engine::Cubic, ..) if coins > CUBIC_MAX_COINS => {
                return Err(Error::TooSlow { coins, max_coins: CUBIC_MAX_COINS });
            }
            (Engine::Cubic, ..) => Self::Table(TableKind::Cubic),
            (Engine::Quadratic, ..) => Self::Table(TableKind::Quadratic),
            (Engine::Auto, Some(limit), _) => Self::Table(TableKind::Constant { limit }),
            (_, _, NextLimit::Linear { factor, after_one }) => {
                let growth = Growth { factor, after_one };
                let prune = match engine {
                    Engine::Auto if growth.creeps() => after_one > PRUNE_FROM_OFFSET,
                    Engine::Auto => coins >= PRUNE_FROM_COINS,
                    named => named == Engine::Pruned,
                };
                Self::Sweep(Plan::new(growth, prune, coins))
            }
            (_, _, NextLimit::Ratchet) => Self::Table(TableKind::Ratchet),
        })
    }

    /// Spends some of `spare`, the bytes beyond [`Self::bytes`], on saving time.
    pub fn with_shortcuts(self, coins: usize, spare: &mut u64) -> Self {
        match self {
            Self::Sweep(plan) => Self::Sweep(plan.with_shortcuts(coins, spare)),
            Self::Table(_) => self,
        }
    }

    /// An upper bound on the memory for `request`, the coins and the result included.
    pub fn bytes(self, coins: usize, request: Request) -> u64 {
        let size = coins as u64;
        let (result, off_path) = match request {
            Request::Totals { count, off_path } => {
                (BYTES_PER_POSITION / 8 * count as u64, off_path)
            }
            Request::Line => (size, false),
        };
        let working = match self {
            Self::Table(TableKind::Cubic | TableKind::Quadratic) => table::Triangle::words(size),
            Self::Table(TableKind::Constant { limit }) => constant::words(size, limit as u64),
            Self::Table(TableKind::Ratchet) => ratchet::words(size, off_path),
            Self::Sweep(plan) => plan.words(coins, matches!(request, Request::Line)),
        };
        8 * (size + working + result)
    }

    pub fn totals(
        self,
        game: &Game,
        positions: &[Position],
        meter: &mut Meter,
    ) -> Result<Vec<i64>, Error> {
        match self {
            Self::Table(kind) => {
                table::totals(&*kind.fill(game, positions, meter)?, positions, meter)
            }
            Self::Sweep(plan) => sweep::totals(plan, game, positions, meter),
        }
    }

    /// The line of play, using at most `spare` bytes more than [`Self::bytes`] to save time.
    pub fn line(self, game: &Game, mut spare: u64, meter: &mut Meter) -> Result<Vec<usize>, Error> {
        match self {
            Self::Table(kind) => Ok(table::line(&*kind.fill(game, &[], meter)?, game)),
            Self::Sweep(plan) => {
                let plan = plan.with_log(game.coins().len(), &mut spare);
                sweep::line(plan, game, spare, meter)
            }
        }
    }
}

impl TableKind {
    /// A table of every position that play can reach, and of those `also` wanted.
    fn fill<'a>(
        self,
        game: &'a Game,
        also: &[Position],
        meter: &mut Meter,
    ) -> Result<Box<dyn Table + 'a>, Error> {
        Ok(match self {
            Self::Cubic => Box::new(cubic::fill(game, meter)?),
            Self::Quadratic => Box::new(quadratic::fill(game, meter)?),
            Self::Constant { limit } => Box::new(constant::fill(game, limit, meter)?),
            Self::Ratchet => Box::new(ratchet::fill(game, also, meter)?),
        })
    }
}
