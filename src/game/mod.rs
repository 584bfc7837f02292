//! A validated stack under some rules, and playing a take.

#[cfg(any(feature = "examine", feature = "web"))]
#[cfg_attr(not(feature = "examine"), expect(dead_code, reason = "the page judges no programs"))]
pub(crate) mod presets;
mod replay;
mod rules;
#[cfg(any(feature = "examine", feature = "web"))]
pub(crate) mod syntax;
#[cfg(any(feature = "examine", feature = "web"))]
mod turns;
#[cfg(any(feature = "examine", feature = "web"))]
mod wording;

use std::fmt;
use std::sync::Arc;

pub(crate) use self::replay::Tally;
pub(crate) use self::rules::NextLimit;
pub use self::rules::Rules;
#[cfg(any(feature = "examine", feature = "web"))]
pub(crate) use self::{
    presets::Preset,
    syntax::RuleChoice,
    turns::{Turn, turns},
};

use crate::Error;

/// A stack of coins, the rules, and the limit that the mover faces.
///
/// Clones share the coins, so they are cheap.
#[derive(Clone)]
pub struct Game {
    /// Their magnitudes add up to at most `i64::MAX`. Every value that an engine
    /// forms is the sum of some of them, so no engine checks for overflow.
    dealt: Arc<Vec<i64>>,
    rules: Rules,
    position: Position,
}

/// A point in a game. With the coins, it decides all that can follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// How many coins are left, counted from the bottom of the stack.
    pub left: usize,
    /// The most that the rules let the mover take. It may be more than `left`.
    pub limit: usize,
}

impl Position {
    /// Returns the largest legal take, which is 0 once the game is over.
    pub fn max_take(self) -> usize {
        self.limit.min(self.left)
    }

    /// The position that a legal take hands to the opponent.
    pub(crate) fn after(self, take: usize, rules: Rules) -> Self {
        Self { left: self.left - take, limit: rules.next_limit(self.limit, take) }
    }
}

impl Game {
    /// The most coins that a game may have.
    pub const MAX_COINS: usize = 20_000_000;

    /// Starts a game on `coins`, listed top first. They may have any sign.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyCoins`] past [`Game::MAX_COINS`], and [`Error::Overflow`] if
    /// the coins' magnitudes add up to more than [`i64::MAX`].
    pub fn new(coins: Vec<i64>, rules: Rules) -> Result<Self, Error> {
        if coins.len() > Self::MAX_COINS {
            return Err(Error::TooManyCoins { coins: coins.len(), max_coins: Self::MAX_COINS });
        }
        if magnitude(&coins) > i64::MAX as u128 {
            return Err(Error::Overflow);
        }
        let position = Position { left: coins.len(), limit: rules.first_limit() };
        Ok(Self { dealt: Arc::new(coins), rules, position })
    }

    /// Returns the coins that are left, top first.
    pub fn coins(&self) -> &[i64] {
        &self.dealt[self.dealt.len() - self.position.left..]
    }

    /// Returns the rules that the game began with.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the number of coins left and the mover's limit.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Takes coins for the mover and returns their sum. The opponent becomes the mover.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalTake`], which leaves the game as it was.
    ///
    /// # Examples
    ///
    /// ```
    /// use xoinc::{Game, Position, Rules};
    ///
    /// let mut game = Game::new(vec![1, 3, 1, 7, 2], Rules::XOINC)?;
    /// assert_eq!(game.play(2)?, 4);
    /// assert_eq!(game.position(), Position { left: 3, limit: 4 });
    /// assert!(game.play(4).is_err());
    /// # Ok::<(), xoinc::Error>(())
    /// ```
    pub fn play(&mut self, take: usize) -> Result<i64, Error> {
        if take == 0 || take > self.position.max_take() {
            let Position { left, limit } = self.position;
            return Err(Error::IllegalTake { take, limit, left });
        }
        let gain = self.coins()[..take].iter().sum();
        self.position = self.position.after(take, self.rules);
        Ok(gain)
    }

    /// The sum of the bottom 0, 1, 2, ... coins, up to all that are left.
    pub(crate) fn sums(&self) -> impl ExactSizeIterator<Item = i64> {
        let coins = self.coins();
        let mut sum = 0;
        (0..coins.len() + 1).map(move |left| {
            sum += coins.get(coins.len() - left).unwrap_or(&0);
            sum
        })
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Game")
            .field("coins", &self.coins())
            .field("limit", &self.position.limit)
            .field("rules", &self.rules)
            .finish()
    }
}

/// A bound on the size of any sum of some of these coins.
pub(crate) fn magnitude(coins: &[i64]) -> u128 {
    coins.iter().map(|coin| u128::from(coin.unsigned_abs())).sum()
}
