//! Says in constant time whether a range of coins is sorted, and bounds its coins.
//!
//! Coin `x` is the one that row `x` has and row `x - 1` lacks, and coin 0 is zero. Ranges are
//! widened to whole chunks, so the answers err on the safe side.

use std::ops::Range;

/// A range is covered by at most this many cells of one layer.
const CELLS_PER_RANGE: usize = 8;

pub(super) struct Bounds {
    chunk_bits: u32,
    /// How many coins before each chunk exceed the next coin, and how many fall short of it.
    turns: Vec<[u32; 2]>,
    /// The least and greatest coin of each chunk, then of each two chunks, and so on.
    layers: Vec<Vec<(i64, i64)>>,
}

impl Bounds {
    pub fn new(top_first: &[i64], chunk_bits: u32) -> Self {
        let coin = |index: usize| match index {
            0 => 0,
            _ => top_first[top_first.len().saturating_sub(index)],
        };
        let chunks = (top_first.len() >> chunk_bits) + 1;
        let (mut turns, mut extremes) =
            (Vec::with_capacity(chunks + 1), Vec::with_capacity(chunks));
        let (mut falls, mut rises) = (0, 0);
        for chunk in 0..chunks {
            turns.push([falls, rises]);
            let (mut least, mut greatest) = (i64::MAX, i64::MIN);
            for index in chunk << chunk_bits..(chunk + 1) << chunk_bits {
                let (this, next) = (coin(index), coin(index + 1));
                (least, greatest) = (least.min(this), greatest.max(this));
                falls += u32::from(this > next);
                rises += u32::from(this < next);
            }
            extremes.push((least, greatest));
        }
        turns.push([falls, rises]);

        let coarser =
            |layer: &Vec<_>| (layer.len() > 1).then(|| layer.chunks(2).map(merged).collect());
        Self { chunk_bits, turns, layers: std::iter::successors(Some(extremes), coarser).collect() }
    }

    pub fn words(coins: usize, chunk_bits: u32) -> usize {
        5 * (coins >> chunk_bits) + 256
    }

    pub fn is_sorted(&self, coins: &Range<usize>) -> bool {
        let before = self.turns[coins.start >> self.chunk_bits];
        let through = self.turns[((coins.end - 1) >> self.chunk_bits) + 1];
        before[0] == through[0] || before[1] == through[1]
    }

    /// No coin of the range is below the first of these, or above the second.
    pub fn extremes(&self, coins: &Range<usize>) -> (i64, i64) {
        debug_assert!(!coins.is_empty());
        let (first, last) = (coins.start >> self.chunk_bits, (coins.end - 1) >> self.chunk_bits);
        let layer = (2 * (last - first) / CELLS_PER_RANGE).checked_ilog2().unwrap_or(0) as usize;
        merged(&self.layers[layer][first >> layer..=last >> layer])
    }
}

fn merged(cells: &[(i64, i64)]) -> (i64, i64) {
    cells.iter().fold((i64::MAX, i64::MIN), |all, cell| (all.0.min(cell.0), all.1.max(cell.1)))
}
