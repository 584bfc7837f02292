//! The kernel for a factor of 2: two steps in each pass, so each source is loaded once.
//!
//! Step `t` reads only rows of `t`'s parity. So a pass for an even `t` and for `t + 1` can
//! *show* each even row as it is after `t`, and each odd row as it is after `t + 1`:
//!
//! ```text
//! for each row i, ascending:
//!     early    = max(ahead[i], sum[i] - best[2i - t])
//!     ahead[i] = max(early,    sum[i] - best[2i - t - 1])
//!     best[i]  = early if i is even, else ahead[i]
//! ```
//!
//! # Invariants
//!
//! 1. After a pass, `ahead[i]` is exact for step `t + 1`, and `best[i]` for the one of the
//!    two steps that reads it.
//! 2. A row's last take is at an even step, so `best` is final for a frozen row.
//! 3. Zeros lie below row 0. Reading one counts as taking everything, which a frozen row
//!    may do. So a pass can start among the frozen rows, on a whole vector.

use std::ops::Range;

use fearless_simd::{Select, Simd, SimdBase};

use super::super::aligned::MARGIN;
use super::super::array::Array;
use super::super::links::Feed;
use super::super::runs::Runs;
use super::super::schedule::Steps;
use super::super::vectors::{Lane, in_vectors, width};

/// Runs the passes for `steps`, whose ends are even, on `rows`, none of them frozen before.
///
/// Before each pass, the `feed` sets the linked rows to what they show in it.
pub(super) fn run<T: Lane>(
    array: &mut Array<T>,
    ahead: &mut [T],
    rows: &Runs,
    steps: &Steps,
    feed: Option<&Feed<T>>,
) {
    in_vectors!(array.level, simd => run_inlined(simd, array, ahead, rows, steps, feed));
}

#[inline(always)]
fn run_inlined<S: Simd, T: Lane>(
    simd: S,
    array: &mut Array<T>,
    ahead: &mut [T],
    rows: &Runs,
    steps: &Steps,
    feed: Option<&Feed<T>>,
) {
    let (sums, best) = (&array.sums[..], &mut array.best);
    let steps = steps.start as usize..steps.end as usize;
    debug_assert!(steps.start.is_multiple_of(2) && steps.end.is_multiple_of(2));
    debug_assert!(rows.is_empty() || 2 * rows.hull().start >= steps.start, "no row is frozen");
    let width = width::<S, T>();
    rows.iter().for_each(|run| ahead[run.clone()].copy_from_slice(&best[run]));
    let mut pass = Pass { sums, best: best.with_margin(), ahead, step: 0 };
    for step in steps.step_by(2) {
        pass.step = step;
        if let Some(feed) = feed {
            feed.serve_pair::<S>(step, &mut pass.best[MARGIN..]);
        }
        // Invariant 3 lets the pass start on a whole vector.
        let first_unfrozen = step / 2;
        let first_vector = first_unfrozen / width * width;
        for run in rows.iter() {
            // Rows from `step` upwards are not born yet.
            let (mut row, end) = (run.start.max(first_vector), run.end.min(step));
            if !row.is_multiple_of(width) {
                let aligned = row.next_multiple_of(width).min(end);
                pass.plain(row..aligned);
                row = row.max(aligned);
            }
            row = pass.vectorised::<S, T::Vector<S>>(simd, row..end);
            if width > T::FourLanes::<S>::LEN {
                row = pass.vectorised::<S, T::FourLanes<S>>(simd, row..end);
            }
            pass.plain(row..end);
            if run.contains(&step) {
                // This row is born at the second of the two steps.
                pass.ahead[step] = sums[step] - pass.best[MARGIN + step - 1];
            }
        }
    }
    rows.iter().for_each(|run| best[run.clone()].copy_from_slice(&ahead[run]));
}

struct Pass<'a, T> {
    sums: &'a [T],
    /// Row `i` is at `MARGIN + i`.
    best: &'a mut [T],
    ahead: &'a mut [T],
    step: usize,
}

impl<T: Lane> Pass<'_, T> {
    #[inline(always)]
    fn plain(&mut self, rows: Range<usize>) {
        for row in rows {
            let source = MARGIN + 2 * row - self.step;
            let early = self.ahead[row].larger(self.sums[row] - self.best[source]);
            self.ahead[row] = early.larger(self.sums[row] - self.best[source - 1]);
            self.best[MARGIN + row] = if row % 2 == 0 { early } else { self.ahead[row] };
        }
    }

    /// Rows can go at once if all their sources lie below the first of them. Returns the
    /// first row from which that does not fill a vector.
    #[inline(always)]
    fn vectorised<S: Simd, V: SimdBase<S, Element = T>>(
        &mut self,
        simd: S,
        rows: Range<usize>,
    ) -> usize {
        let parities = V::from_fn(simd, |lane| T::from_total(lane as i64 % 2));
        let is_even = parities.simd_eq(T::default());
        let load = |values: &[T]| V::from_slice(simd, values);
        let mut row = rows.start;
        while row + V::LEN <= rows.end && row + 2 * V::LEN <= self.step + 1 {
            let reading_below = (self.step + 1 - row) / 2;
            let vectors = reading_below.min(rows.end - row) / V::LEN;
            let end = row + vectors * V::LEN;
            let (below, own) = self.best.split_at_mut(MARGIN + row);
            let sources = below[MARGIN + 2 * row - self.step - 1..].chunks_exact(2 * V::LEN);
            let sums = self.sums[row..end].chunks_exact(V::LEN);
            let outputs =
                own.chunks_exact_mut(V::LEN).zip(self.ahead[row..end].chunks_exact_mut(V::LEN));
            for (((shown, ahead), sums), sources) in outputs.zip(sums).zip(sources) {
                let (low, high) = sources.split_at(V::LEN);
                let (second, first) = load(low).deinterleave(load(high));
                let early = load(ahead).max(load(sums) - first);
                let late = early.max(load(sums) - second);
                late.store_slice(ahead);
                is_even.select(early, late).store_slice(shown);
            }
            row = end;
        }
        row
    }
}
