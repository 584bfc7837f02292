//! Everything that can go wrong.

/// Why a game could not be built, played or solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The stack has more than [`Game::MAX_COINS`](crate::Game::MAX_COINS) coins.
    #[error("{coins} coins are more than the limit of {max_coins}")]
    #[non_exhaustive]
    TooManyCoins {
        /// The size of the stack.
        coins: usize,
        /// The largest size allowed.
        max_coins: usize,
    },

    /// The coins' magnitudes add up to more than [`i64::MAX`].
    #[error("the coins add up past the limit of {}", i64::MAX)]
    Overflow,

    /// A limit would be less than one coin.
    #[error("a limit of less than 1 coin would leave a player no move")]
    NoMove,

    /// A take was 0, or more than the limit or the coins left.
    #[error("cannot take {take}: the limit is {limit}, with {left} left")]
    #[non_exhaustive]
    IllegalTake {
        /// The take that was tried.
        take: usize,
        /// The limit that held.
        limit: usize,
        /// The number of coins left.
        left: usize,
    },

    /// A position has more coins than the game.
    #[error("no position has {left} coins left: the stack has {coins}")]
    #[non_exhaustive]
    NoSuchPosition {
        /// The coins left in the position.
        left: usize,
        /// The size of the stack.
        coins: usize,
    },

    /// The chosen engine cannot solve these rules; see
    /// [`Engine::supports`](crate::Engine::supports).
    #[error("this engine cannot solve these rules")]
    UnsupportedRules,

    /// The work would pass the solver's memory limit.
    #[error("this needs {needed} bytes, over the limit of {limit}; {max_coins} coins would fit")]
    #[non_exhaustive]
    MemoryLimit {
        /// The bytes that the work could take.
        needed: u64,
        /// The bytes allowed.
        limit: u64,
        /// The largest stack for which the same work would fit.
        max_coins: usize,
    },

    /// The chosen engine could not finish a stack of this size in reasonable time.
    #[error("this engine is too slow for {coins} coins; it takes at most {max_coins}")]
    #[non_exhaustive]
    TooSlow {
        /// The size of the stack.
        coins: usize,
        /// The largest stack that the engine accepts.
        max_coins: usize,
    },

    /// The progress callback asked to stop.
    #[error("the work was cancelled")]
    Cancelled,
}
