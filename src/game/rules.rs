//! The first limit, and how a take sets the next.

use crate::Error;

/// How many coins a player may take.
///
/// Start from a preset, and override either limit:
///
/// ```
/// use xoinc::Rules;
///
/// let rules = Rules::XOINC.with_first_limit(5)?.with_next_limit(3, -1)?; // 3k - 1
/// assert_eq!(rules.first_limit(), 5);
/// assert_eq!(rules.next_limit(5, 4), 11);
/// # Ok::<(), xoinc::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    first_limit: usize,
    pub(crate) next: NextLimit,
}

/// The limit after a take of `k`. It is never below 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NextLimit {
    /// `after_one + factor * (k - 1)`, a form that needs no negative term.
    Linear { factor: usize, after_one: usize },
    /// The larger of the present limit and `2k`.
    Ratchet,
}

impl Rules {
    /// USACO's game: first 1 or 2 coins, then up to twice the opponent's last take.
    pub const XOINC: Self = Self::linear(2, 2, 2);

    /// LeetCode's Stone Game II: like Xoinc, but the limit never falls.
    pub const STONE_GAME_2: Self = Self { first_limit: 2, next: NextLimit::Ratchet };

    /// LeetCode's Stone Game III and HackerRank's Bricks Game: always 1 to 3 coins.
    pub const STONE_GAME_3: Self = Self::linear(3, 0, 3);

    /// Coins in a Line II: always 1 or 2 coins.
    pub const COINS_IN_A_LINE_2: Self = Self::linear(2, 0, 2);

    const fn linear(first_limit: usize, factor: usize, after_one: usize) -> Self {
        Self { first_limit, next: NextLimit::Linear { factor, after_one } }
    }

    /// Returns these rules with another limit on the first take.
    ///
    /// # Errors
    ///
    /// [`Error::NoMove`] if `limit` is 0.
    pub fn with_first_limit(self, limit: usize) -> Result<Self, Error> {
        match limit {
            0 => Err(Error::NoMove),
            first_limit => Ok(Self { first_limit, ..self }),
        }
    }

    /// Returns these rules with a limit of `factor * k + offset` after a take of `k`.
    ///
    /// A `factor` of 0 gives a constant limit.
    ///
    /// # Errors
    ///
    /// [`Error::NoMove`] if the limit after a take of 1 would be less than 1.
    pub fn with_next_limit(self, factor: usize, offset: isize) -> Result<Self, Error> {
        match factor.saturating_add_signed(offset) {
            0 => Err(Error::NoMove),
            after_one => Ok(Self::linear(self.first_limit, factor, after_one)),
        }
    }

    /// Returns the most coins that the first player may take.
    pub fn first_limit(self) -> usize {
        self.first_limit
    }

    /// Returns the opponent's limit after the mover, whose limit is `limit`, takes `take`.
    ///
    /// A limit too large for a `usize` is given as [`usize::MAX`].
    #[inline]
    pub fn next_limit(self, limit: usize, take: usize) -> usize {
        match self.next {
            NextLimit::Linear { factor, after_one } => {
                factor.saturating_mul(take.saturating_sub(1)).saturating_add(after_one)
            }
            NextLimit::Ratchet => limit.max(take.saturating_mul(2)),
        }
    }

    /// The next limit, if on a stack of `coins` every take leaves the same choices.
    pub(crate) fn constant_on(self, coins: usize) -> Option<usize> {
        match self.next {
            NextLimit::Linear { factor, after_one } if factor == 0 || after_one >= coins => {
                Some(after_one)
            }
            _ => None,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::XOINC
    }
}
