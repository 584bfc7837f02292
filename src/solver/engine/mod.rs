//! The engines, and the choice among them.

mod constant;
mod cubic;
mod method;
mod quadratic;
mod ratchet;
mod sweep;
mod table;

#[cfg(any(feature = "examine", feature = "web"))]
pub(super) use method::BYTES_PER_POSITION;
pub(crate) use method::{Method, Request};

use crate::Rules;
use crate::game::NextLimit;

/// A way to solve a game of `N` coins. All engines give the same scores and moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest exact method for the rules and the size.
    #[default]
    Auto,
    /// The definition: `O(N³)` time, `O(N²)` memory.
    Cubic,
    /// A table of running maxima: `O(N²)` time and memory.
    Quadratic,
    /// The same recurrence in one array, vectorised: `O(N²)` time, `O(N)` memory.
    Sweep,
    /// The sweep, skipping what provably does not change: close to linear time on
    /// ordinary and smoothly falling stacks, `O(N²)` at worst, and `O(N)` memory.
    Pruned,
}

impl Engine {
    /// Returns whether this engine can solve games under `rules`.
    ///
    /// ```
    /// use xoinc::{Engine, Rules};
    ///
    /// assert!(Engine::Quadratic.supports(Rules::STONE_GAME_3));
    /// assert!(!Engine::Quadratic.supports(Rules::STONE_GAME_2));
    /// ```
    pub fn supports(self, rules: Rules) -> bool {
        match self {
            Self::Auto | Self::Cubic => true,
            // Under a ratchet a larger limit helps the opponent too, so a row can fall.
            Self::Quadratic => rules.next != NextLimit::Ratchet,
            Self::Sweep | Self::Pruned => {
                matches!(rules.next, NextLimit::Linear { factor: 1.., .. })
            }
        }
    }
}
