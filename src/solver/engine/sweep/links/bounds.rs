//! Bounds any range of coins in constant time.
//!
//! Coin `x` is the one that row `x` has and row `x - 1` lacks, and coin 0 is zero. Ranges are
//! widened to whole chunks, so the answers err on the safe side.

use std::ops::Range;

/// A range is covered by at most this many cells of one layer.
const CELLS_PER_RANGE: usize = 8;

pub(super) struct Bounds {
    chunk_bits: u32,
    /// The least and greatest coin of each chunk, then of each two chunks, and so on.
    layers: Vec<Vec<(i64, i64)>>,
}

impl Bounds {
    pub fn new(top_first: &[i64], chunk_bits: u32) -> Self {
        let mut chunks = vec![(i64::MAX, i64::MIN); (top_first.len() >> chunk_bits) + 1];
        for (index, &coin) in [0].iter().chain(top_first.iter().rev()).enumerate() {
            let (least, greatest) = &mut chunks[index >> chunk_bits];
            (*least, *greatest) = (coin.min(*least), coin.max(*greatest));
        }
        let coarser =
            |layer: &Vec<_>| (layer.len() > 1).then(|| layer.chunks(2).map(merged).collect());
        Self { chunk_bits, layers: std::iter::successors(Some(chunks), coarser).collect() }
    }

    pub fn words(coins: usize, chunk_bits: u32) -> usize {
        4 * (coins >> chunk_bits) + 256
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
