//! The dense kernel for a factor of 2: half the updates, on contiguous vectors.
//!
//! Step `t` reads only rows of `t`'s parity. So only those need to be up to date, and a
//! row can wait a step and then try two takes at once. With `q = 2i - t`:
//!
//! ```text
//! for each row i of t's parity, ascending:
//!     best[i] = max(best[i], sum[i] - min(best[q], best[q + 1]))
//! ```
//!
//! # Invariants
//!
//! 1. After step `t`, rows of its parity are exact for `t`, and the others for `t - 1`.
//!    That is just what `best[q + 1]` must be, for the take that was put off.
//! 2. Even and odd rows live in separate *planes*, so a step writes contiguous cells.
//! 3. Each plane starts with zeros, so that a row may read below row 0: such a take
//!    counts as taking everything, which that row's limit allows. This lets the first
//!    vector of a step start among the frozen rows, and spares a scalar edge.

use fearless_simd::{Simd, SimdBase};

use super::lane::{Lane, load, width};
use super::runs::Runs;
use super::schedule::Steps;

/// Zeros at either end of a plane: more than twice the widest vector.
pub(super) const PADDING: usize = 40;

/// Row `i` is at `[i % 2][PADDING + i / 2]`.
#[derive(Default)]
pub(super) struct Planes<T> {
    sums: [Vec<T>; 2],
    best: [Vec<T>; 2],
}

impl<T: Lane> Planes<T> {
    /// Takes a copy of the rows below `end`.
    pub fn load(&mut self, sums: &[T], best: &[T], end: usize) {
        if self.sums[0].is_empty() {
            self.sums = [0, 1].map(|_| vec![T::default(); sums.len() / 2 + 2 * PADDING]);
            self.best = self.sums.clone();
            split(sums, &mut self.sums);
        }
        split(&best[..end.next_multiple_of(2)], &mut self.best);
    }

    /// Copies `rows` back.
    pub fn store(&self, best: &mut [T], rows: &Runs) {
        for row in rows.iter().flatten() {
            best[row] = self.best[row % 2][PADDING + row / 2];
        }
    }

    /// Runs `steps` on all rows up to `coins`.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, coins: usize, steps: Steps) {
        let width = width::<S, T>();
        for step in (steps.start as usize).max(3)..steps.end as usize {
            let parity = step % 2;
            let [even, odd] = &mut self.best;
            // `other[x]` is the row just above `own[x]`.
            let (own, other) = if parity == 0 { (even, &odd[..]) } else { (odd, &even[1..]) };
            let sums = &self.sums[parity];

            // Cell `x` holds a row that takes `2 * (birth - x)`, and reads cell `2x - birth`.
            let birth = PADDING + step / 2;
            let end = birth.min(PADDING + (coins + 2 - parity) / 2);
            let first_live = PADDING + (step / 2 + 1 - parity) / 2;
            let wide_end = end.min(birth + 1 - width);
            let vectors = wide_end.saturating_sub(first_live).div_ceil(width);

            let mut cell = if vectors == 0 { first_live } else { wide_end - vectors * width };
            for _ in 0..vectors {
                let source = 2 * cell - birth;
                let (now, before) = (&own[source..][..2 * width], &other[source..][..2 * width]);
                let low = load(simd, now, 0).min(load(simd, before, 0));
                let high = load(simd, now, width).min(load(simd, before, width));
                let totals = load(simd, sums, cell) - low.unzip_low(high);
                totals.max(load(simd, own, cell)).store_slice(&mut own[cell..cell + width]);
                cell += width;
            }
            for cell in cell..end {
                let source = 2 * cell - birth;
                // A row that will not be stored may read one that was never started.
                let reply = own[source].smaller(other[source]);
                own[cell] = own[cell].larger(sums[cell].wrapping_sub(reply));
            }
        }
    }
}

fn split<T: Lane>(rows: &[T], [even, odd]: &mut [Vec<T>; 2]) {
    let cells = even[PADDING..].iter_mut().zip(&mut odd[PADDING..]);
    for ((even, odd), pair) in cells.zip(rows.as_chunks::<2>().0) {
        [*even, *odd] = *pair;
    }
}
