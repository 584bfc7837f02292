//! The questions that can be asked of a game, and the limits on answering them.

mod admission;
mod engine;
mod meter;
#[cfg(any(feature = "examine", feature = "web"))]
mod pieces;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

pub use self::engine::Engine;

pub(crate) use self::engine::Request;
use self::meter::{Callback, Meter};
use crate::game::Tally;
use crate::{Error, Game, Position};

/// What each player collects from the coins that are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Score {
    /// The total of the player whose turn it is: the first player, in a new game.
    pub mover: i64,
    /// The total of the other player.
    pub opponent: i64,
}

/// A legal take and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// How many coins are taken.
    pub take: usize,
    /// What the mover collects in all, this take included, under perfect play after it.
    pub total: i64,
}

impl Move {
    /// Whatever the opponent does not collect of the `sum` that is left, the mover does.
    pub(crate) fn new(take: usize, sum: i64, opponents_total: i64) -> Self {
        Self { take, total: sum - opponents_total }
    }

    /// The smallest of the best takes.
    #[cfg(any(feature = "examine", feature = "web"))]
    pub(crate) fn best(moves: impl IntoIterator<Item = Self>) -> Option<Self> {
        moves.into_iter().max_by_key(|choice| (choice.total, std::cmp::Reverse(choice.take)))
    }
}

/// A perfectly played game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The takes in order, the mover's first. Each is the smallest of the best.
    pub takes: Vec<usize>,
    /// What each player ends with.
    pub score: Score,
}

/// Returns what each player collects when both play perfectly.
///
/// # Errors
///
/// [`Error::MemoryLimit`] if no engine for these rules fits the default limit.
///
/// # Examples
///
/// ```
/// use xoinc::{Game, Rules, Score};
///
/// let game = Game::new(vec![1, 3, 1, 7, 2], Rules::XOINC)?;
/// assert_eq!(xoinc::solve(&game)?, Score { mover: 9, opponent: 5 });
/// # Ok::<(), xoinc::Error>(())
/// ```
pub fn solve(game: &Game) -> Result<Score, Error> {
    Solver::new().solve(game)
}

/// Solves games with a chosen engine, memory limit and progress callback.
///
/// # Errors
///
/// Each question is refused before any work with [`Error::UnsupportedRules`],
/// [`Error::TooSlow`] or [`Error::MemoryLimit`], and may end in [`Error::Cancelled`].
#[derive(Clone)]
pub struct Solver {
    engine: Engine,
    memory_limit: u64,
    progress: Option<Arc<Callback>>,
}

impl Solver {
    pub(crate) const DEFAULT_MEMORY_LIMIT: u64 = 2 << 30;

    /// Returns a solver with [`Engine::Auto`] and a memory limit of 2 GiB.
    pub fn new() -> Self {
        Self { engine: Engine::Auto, memory_limit: Self::DEFAULT_MEMORY_LIMIT, progress: None }
    }

    /// Chooses the engine, which never changes a score or a move.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Limits the bytes that one question may take, the coins and the result included.
    ///
    /// If the system will not grant that much, the limit is what it will grant.
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Follows long work, and lets the caller cancel it.
    ///
    /// `callback` is given an estimate of the fraction done, which rises from 0
    /// towards 1 during each question. Short work may never call it.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use xoinc::{Error, Game, Rules, Solver};
    ///
    /// let game = Game::new(vec![1; 100_000], Rules::XOINC)?;
    /// let solver = Solver::new().progress(|done| match done < 0.5 {
    ///     true => ControlFlow::Continue(()),
    ///     false => ControlFlow::Break(()),
    /// });
    /// assert_eq!(solver.solve(&game), Err(Error::Cancelled));
    /// # Ok::<(), xoinc::Error>(())
    /// ```
    #[must_use]
    pub fn progress(
        self,
        callback: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    /// Returns what each player collects when both play perfectly.
    pub fn solve(&self, game: &Game) -> Result<Score, Error> {
        let mover = self.totals(game, &[game.position()])?[0];
        Ok(Score { mover, opponent: game.coins().iter().sum::<i64>() - mover })
    }

    /// Returns the takes of a perfectly played game, and its score.
    pub fn line(&self, game: &Game) -> Result<Line, Error> {
        let (method, spare) = self.admit(game, Request::Line)?;
        let takes = method.line(game, spare, &mut self.meter())?;
        let mut tally = Tally::new(game);
        takes.iter().try_for_each(|&take| tally.play(take).map(drop))?;
        let [mover, opponent] = tally.collected;
        Ok(Line { takes, score: Score { mover, opponent } })
    }

    /// Returns every legal take of the mover, smallest first, with its value.
    ///
    /// ```
    /// use xoinc::{Game, Rules, Solver};
    ///
    /// let game = Game::new(vec![1, 3, 1, 7, 2], Rules::XOINC)?;
    /// let moves = Solver::new().moves(&game)?;
    /// assert_eq!((moves[0].take, moves[0].total), (1, 9));
    /// assert_eq!((moves[1].take, moves[1].total), (2, 4));
    /// # Ok::<(), xoinc::Error>(())
    /// ```
    pub fn moves(&self, game: &Game) -> Result<Vec<Move>, Error> {
        let takes = 1..game.position().max_take() + 1;
        self.admit(game, Request::Totals { count: takes.len(), off_path: false })?;
        let handed: Vec<_> =
            takes.clone().map(|take| game.position().after(take, game.rules())).collect();
        let replies = self.totals(game, &handed)?;
        let sum: i64 = game.coins().iter().sum();
        Ok(takes.zip(replies).map(|(take, reply)| Move::new(take, sum, reply)).collect())
    }

    /// Returns the mover's total in each of `positions`, for about the cost of one solve.
    ///
    /// These are cells of the game's table. Play need not be able to reach them.
    ///
    /// # Errors
    ///
    /// Also [`Error::NoSuchPosition`], and [`Error::NoMove`] for a limit of 0.
    ///
    /// # Examples
    ///
    /// ```
    /// use xoinc::{Game, Position, Rules, Solver};
    ///
    /// let game = Game::new(vec![1, 3, 1, 7, 2], Rules::XOINC)?;
    /// let row = [1, 2, 3].map(|limit| Position { left: 3, limit });
    /// assert_eq!(Solver::new().totals(&game, &row)?, [1, 8, 10]);
    /// # Ok::<(), xoinc::Error>(())
    /// ```
    pub fn totals(&self, game: &Game, positions: &[Position]) -> Result<Vec<i64>, Error> {
        let start = game.position();
        for &Position { left, limit } in positions {
            if left > start.left {
                return Err(Error::NoSuchPosition { left, coins: start.left });
            } else if limit == 0 {
                return Err(Error::NoMove);
            }
        }
        let (method, _) = self.admit(game, Request::totals(game, positions))?;
        method.totals(game, positions, &mut self.meter())
    }

    fn meter(&self) -> Meter<'_> {
        Meter::new(self.progress.as_deref())
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Solver")
            .field("engine", &self.engine)
            .field("memory_limit", &self.memory_limit)
            .finish_non_exhaustive()
    }
}
