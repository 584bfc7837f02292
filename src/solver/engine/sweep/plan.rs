//! The choices that affect a sweep's speed and memory, but never its result.

use fearless_simd::Level;

use super::aligned::{CACHE_LINE, MARGIN};
use super::array::OVERRUN;
use super::kernel::tiled;
use super::links;
use super::offsets::Growth;
use super::schedule::Steps;
use crate::Game;

/// Tests turn these down, so that tiny games reach every branch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(super) growth: Growth,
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
    /// Whether the rule `k + b` uses its own kernel.
    pub(super) strips: bool,
    /// Whether dense blocks of light rows run in 32-bit lanes.
    pub(super) light: bool,
    /// The longest block that is tried in 32-bit lanes.
    pub(super) narrow_up_to: i64,
    /// If there are tiles, the bytes of needed rows from which a dense block uses them.
    pub(super) tiles_from: Option<usize>,
    /// For how many steps the tiled kernel logs the small takes of a line.
    pub(super) logged_steps: usize,
    pub(super) linking: Option<Linking>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Linking {
    /// The shortest block in which rows are linked.
    pub shortest: i64,
    /// Links are tried if a block needs more than this many rows for each one born in it.
    pub rows_per_birth: i64,
    /// New links are kept if at most this share of them are read.
    pub most_read_percent: usize,
    /// Coins are bounded in chunks of two to this power.
    pub chunk_bits: u32,
    pub most_columns: usize,
}

/// While the rows of a dense block fit in the second cache, the paired kernel is quicker.
const TILES_FROM: usize = 250_000;

/// Found by timing. Links in shorter blocks, or for fewer rows, cost more to prove than they save.
/// The columns take at most 2 MB, and so stay in the cache.
const LINKING: Linking = Linking {
    shortest: 64,
    rows_per_birth: 2,
    most_read_percent: 75,
    chunk_bits: 4,
    most_columns: 1 << 13,
};

/// The fewest coins that repay the search for links.
const LINKS_FROM: usize = 12_000;

/// From this size, dense blocks are long enough for tiles to pay.
const LARGE_GAME: usize = 100_000;

impl Plan {
    /// The fastest settings found by timing every shape at up to a million coins.
    pub(crate) fn new(growth: Growth, prune: bool, coins: usize) -> Self {
        let (fan_out, hand_over) = match growth.factor {
            2 if coins >= LARGE_GAME => (4, 1024),
            2 => (4, 512),
            _ => (6, 512),
        };
        Self {
            growth,
            prune,
            level: Level::new(),
            base: 64,
            fan_out,
            hand_over,
            pair_from: 4,
            // With a large factor few rows are live, and a widened run would read itself.
            grain: if growth.factor <= 8 { CACHE_LINE } else { 1 },
            strips: true,
            light: true,
            narrow_up_to: 0,
            tiles_from: None,
            logged_steps: 0,
            // Without links a steep stack takes quadratic time, so they count as needed memory.
            linking: (prune && growth.multiplies() && coins >= LINKS_FROM).then_some(LINKING),
        }
    }

    /// Adds the shortcuts that `spare` bytes can pay for, and takes their cost out of it.
    ///
    /// Each saves only a fixed share of the time.
    pub(crate) fn with_shortcuts(mut self, coins: usize, spare: &mut u64) -> Self {
        let suits_tiles = self.prune || coins >= LARGE_GAME;
        if self.growth.is_xoinc() && suits_tiles && pay(spare, 2 * tiled::room(coins + OVERRUN)) {
            self.tiles_from = Some(TILES_FROM);
        }
        // Three arrays of half a word for each row, and the slots.
        let narrow_words = 2 * (coins + OVERRUN + MARGIN);
        if self.prune && self.growth.factor == 2 && pay(spare, narrow_words) {
            self.narrow_up_to = 1024;
        }
        self
    }

    /// The same plan, with the rule cut down to the size of `game`.
    pub(super) fn on(self, game: &Game) -> Self {
        Self { growth: self.growth.on(game.coins().len()), ..self }
    }

    /// Whether to test a block. In one that is long for its place, nearly every row moves.
    pub(super) fn prunes(self, steps: &Steps) -> bool {
        let length = steps.end - steps.start;
        let is_too_long = length > self.hand_over && steps.start < 4 * length;
        self.prune && !is_too_long
    }

    /// Lets the tiled kernel log the small takes of a line, if `spare` bytes can pay for it.
    pub(crate) fn with_log(mut self, coins: usize, spare: &mut u64) -> Self {
        // There are two bytes for each step.
        let steps = coins + 2 * tiled::TILE;
        if self.tiles_from.is_some() && pay(spare, steps / 4 + 1) {
            self.logged_steps = steps;
        }
        self
    }

    /// The plan while rows are linked. They cost much to read, so blocks are cut finer.
    pub(super) fn with_links(self, are_made: bool) -> Self {
        match self.fan_out {
            2 | 4 if are_made => Self { base: (self.base / 2).max(1), fan_out: 2, ..self },
            _ => self,
        }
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
        debug_assert!(steps.end - steps.start > self.base);
        let end = steps.end.min(horizon);
        let mut length = (steps.end - steps.start) / self.fan_out;
        // One or two parts would give a line no checkpoints worth having.
        if end - steps.start <= 2 * length && length > self.base {
            length /= self.fan_out;
        }
        let starts = std::iter::successors(Some(steps.start), move |start| Some(start + length));
        starts.take_while(move |&start| start < end).map(move |start| start..start + length)
    }

    /// Whether pruning has left most of the `live` rows.
    pub(super) fn is_dense(self, needed: usize, live: usize) -> bool {
        2 * needed > live
    }

    /// Whether to run a block as it is, now that `needed` of its `tested` rows are left.
    pub(super) fn stops_splitting(
        self,
        length: i64,
        tested: usize,
        needed: usize,
        live: usize,
    ) -> bool {
        if length <= self.base {
            return true;
        }
        if self.prune {
            // While pruning works, each split leaves a fraction of the rows.
            let is_futile = 4 * needed > 3 * tested && self.is_dense(needed, live);
            return is_futile && length <= self.hand_over;
        }
        // The live rows of a long block may be few at any one step, or none.
        live as i64 * self.fan_out >= length
    }

    /// An upper bound on the 8-byte words that a sweep needs, with or without a `line`.
    pub(crate) fn words(self, coins: usize, line: bool) -> u64 {
        let rows = (coins + OVERRUN + MARGIN) as u64;
        let sums_totals_and_scratch = 3 * rows;
        // A window holds at most every row, and Xoinc's sliding minimum keeps one of each pair.
        let window = if self.growth.is_xoinc() { rows / 2 } else { rows };
        let slots = if self.prune || self.growth.creeps() { window } else { 0 };
        // A stage is two words, in a list that grows by doubling.
        let stages = 4 * self.growth.most_stages(coins) as u64;
        let links = self.linking.map_or(0, |tuning| links::words(coins, tuning)) as u64;
        let line = if line { self.line_words(coins) } else { 0 };
        sums_totals_and_scratch + slots + stages + links + line
    }

    /// A checkpoint of the live rows at each depth, and the bits of each row at the last.
    fn line_words(self, coins: usize) -> u64 {
        let growth = self.growth.on(coins);
        let (factor, coins) = (growth.pace() + 1, coins as i64);
        let last_step = if growth.creeps() { coins * coins } else { factor * coins };
        let shorter = |length: &i64| (*length > self.base).then(|| length / self.fan_out);
        let lengths = std::iter::successors(Some(self.root(last_step + 1).end), shorter);
        if growth.has_offset() {
            return (lengths.count() as u64 + 2) * coins as u64;
        }
        lengths.map(|length| coins.min((coins + length) / factor + 2) as u64).sum()
    }
}

/// Takes the bytes of so many `words` out of `spare`, and says whether it had them.
fn pay(spare: &mut u64, words: usize) -> bool {
    let bytes = 8 * words as u64;
    let can_pay = bytes <= *spare;
    if can_pay {
        *spare -= bytes;
    }
    can_pay
}
