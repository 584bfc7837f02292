//! The choices that affect a sweep's speed and memory, but never its result.

use fearless_simd::Level;

use super::aligned::{CACHE_LINE, MARGIN};
use super::schedule::{Schedule, Steps};
use super::window::OVERRUN;

/// Tests turn these down, so that tiny games reach every branch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(super) factor: usize,
    pub(super) prune: bool,
    pub(super) level: Level,
    /// The length of the shortest block. At most 64: a line keeps a bit for each step.
    pub(super) base: i64,
    /// The number of parts that a longer block is split into.
    pub(super) fan_out: i64,
    /// The longest block that goes to the dense kernel when pruning finds little in it.
    pub(super) hand_over: i64,
    /// The fewest steps that repay copying the rows for the paired kernel.
    pub(super) pair_from: i64,
    /// Runs of needed rows are widened to multiples of this many bytes.
    pub(super) grain: usize,
    /// Runs of moving rows are joined across gaps up to this long.
    pub(super) bridge: usize,
}

impl Plan {
    /// The fastest settings found by timing every shape at up to a million coins.
    pub(crate) fn new(factor: usize, prune: bool) -> Self {
        Self {
            factor,
            prune,
            level: Level::new(),
            base: if factor == 2 { 32 } else { 64 },
            fan_out: 6,
            hand_over: 512,
            pair_from: 4,
            // With a large factor few rows are live, and a widened run would read itself.
            grain: if factor <= 8 { CACHE_LINE } else { 1 },
            bridge: 8,
        }
    }

    pub(super) fn schedule(self, coins: usize) -> Schedule {
        Schedule::new(self.factor, coins)
    }

    /// The shortest block that reaches `horizon` and splits evenly down to the base.
    pub(super) fn root(self, horizon: i64) -> Steps {
        let mut length = self.base;
        while length < horizon {
            length *= self.fan_out;
        }
        0..length
    }

    /// The parts of a block that start before `horizon`.
    pub(super) fn parts(self, steps: &Steps, horizon: i64) -> impl Iterator<Item = Steps> + use<> {
        let (end, mut length) = (steps.end.min(horizon), (steps.end - steps.start) / self.fan_out);
        // One or two parts would give a line no checkpoints worth having.
        if end - steps.start <= 2 * length && length > self.base {
            length /= self.fan_out;
        }
        (steps.start..end).step_by(length as usize).map(move |start| start..start + length)
    }

    /// Whether to run a block as it is, now that `needed` of its `tested` rows are left.
    pub(super) fn stops_splitting(
        self,
        length: i64,
        tested: usize,
        needed: usize,
        live: usize,
    ) -> bool {
        // While pruning works, each split leaves a fraction of the rows.
        let futile = 4 * needed > 3 * tested && 2 * needed > live;
        // The live rows of a long block may be few at any one step, or none.
        let busy = live as i64 * self.fan_out >= length;
        length <= self.base || if self.prune { futile && length <= self.hand_over } else { busy }
    }

    /// An upper bound on the 8-byte words that a sweep needs, with or without a `line`.
    pub(crate) fn words(self, coins: usize, line: bool) -> u64 {
        let rows = (coins + OVERRUN + 2 * MARGIN) as u64;
        // Sums, totals and scratch; a window holds at most every row, or every pair of them.
        let slots = if !self.prune {
            0
        } else if self.factor == 2 {
            rows / 2
        } else {
            rows
        };
        3 * rows + slots + if line { self.line_words(coins) } else { 0 }
    }

    /// A checkpoint of the live rows at each depth, and a word of bits for each at the last.
    fn line_words(self, coins: usize) -> u64 {
        let Schedule { factor, .. } = self.schedule(coins);
        let coins = coins as i64;
        let most_live = |length: i64| coins.min((coins + length) / factor + 2) as u64;
        let lengths = std::iter::successors(Some(self.root(factor * coins + 1).end), |length| {
            (*length > self.base).then(|| length / self.fan_out)
        });
        lengths.map(most_live).sum()
    }
}
