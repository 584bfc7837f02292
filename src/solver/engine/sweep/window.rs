//! The window test: what each row would reach in a block, if no source changed.
//!
//! A row's *window* is the rows that it reads during the block. Its *ceiling* is
//!
//! ```text
//! ceiling[row] = max(best[row], sum[row] - min(best[window]))
//! ```
//!
//! Windows of neighbouring rows are `factor` apart, so this is a sliding minimum.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, SimdMask};

use super::aligned::Aligned;
use super::lane::{Lane, gather, least, load, width};
use super::runs::{Runs, overlap};
use super::schedule::{Schedule, Steps, Stretch};
use super::sliding;

/// How far past the last row the vector loops may read. What they find is never used.
pub(super) const OVERRUN: usize = 192;

/// Vectors that a sliding minimum reads beyond its windows: two for each round of doubling.
const READ_AHEAD: usize = 8;

/// The rows of a sweep, about to go through `steps`.
pub(super) struct WindowTest<'a, T> {
    pub schedule: Schedule<'a>,
    pub steps: &'a Steps,
    pub sums: &'a [T],
    pub best: &'a [T],
    pub ceilings: &'a mut [T],
    pub slots: &'a mut Aligned<T>,
    /// For each vector of rows, whether any is below its ceiling.
    pub flags: &'a mut Vec<bool>,
    /// Moving rows are joined across gaps up to this long.
    pub bridge: usize,
    pub moving: Runs,
}

impl<T: Lane> WindowTest<'_, T> {
    /// Finds the ceilings of a run of rows, and adds to `moving` all that are below theirs.
    ///
    /// Runs must come in ascending order, since ceilings are written past the end of each.
    #[inline(always)]
    pub fn test<S: Simd>(&mut self, simd: S, run: Range<usize>) {
        debug_assert!(run.end <= self.schedule.end_born(self.steps.start - 1), "no row is newborn");
        let length = (self.steps.end - self.steps.start) as usize;
        let factor = self.schedule.factor as usize;
        if factor >= length || !length.is_multiple_of(2 * width::<S, T>()) {
            return self.one_by_one(simd, run);
        }
        let mut done = run.start;
        for stretch in self.schedule.stretches(run.clone(), self.steps.start) {
            let (rows, last_clock) = (self.regular(&stretch), stretch.clock + length as i64 - 1);
            if rows.is_empty() {
                continue;
            }
            self.irregular(simd, done..rows.start);
            // Each arm is compiled with its factor known, which turns gathers into shuffles.
            done = match factor {
                1 => self.vectorised(simd, 1, rows, last_clock),
                2 => self.vectorised(simd, 2, rows, last_clock),
                3 => self.vectorised(simd, 3, rows, last_clock),
                _ => self.vectorised(simd, factor, rows, last_clock),
            };
        }
        self.irregular(simd, done..run.end);
    }

    /// The rows of a stretch that try one take at every step: they meet no bend, nor freeze.
    #[inline(always)]
    fn regular(&self, stretch: &Stretch) -> Range<usize> {
        let Self { schedule, steps, .. } = self;
        let last_clock = stretch.clock + (steps.end - 1 - steps.start);
        let before_next_bend = schedule.end_aged(last_clock, stretch.takes.end - 1);
        let past_last_bend = schedule.end_aged(stretch.clock, stretch.takes.start + 1);
        let unfrozen = schedule.first_reading(0, steps.end - 1);
        overlap(&stretch.rows, &(before_next_bend.max(unfrozen)..past_last_bend))
    }

    /// The definition, which also serves windows that are short or do not overlap.
    #[inline(always)]
    fn one_by_one<S: Simd>(&mut self, simd: S, rows: Range<usize>) {
        for row in rows {
            let window = self.schedule.windows(row..row + 1, self.steps);
            let least = (!window.is_empty()).then(
                #[inline(always)]
                || least(simd, &self.best[window]),
            );
            self.note(row, least);
        }
    }

    /// Windows of any lengths. Each is the tail of a segment, and the rows that follow it.
    #[inline(always)]
    fn irregular<S: Simd>(&mut self, simd: S, rows: Range<usize>) {
        let (mut segment, mut head, mut seen) = (0..0, T::GREATEST, 0);
        let schedule = self.schedule.around(&rows, self.steps);
        for row in rows {
            let window = schedule.windows(row..row + 1, self.steps);
            if window.is_empty() {
                self.note(row, None);
                continue;
            }
            if window.start > segment.end {
                (segment, head, seen) = (window.clone(), T::GREATEST, window.end);
                let tails = self.slots.scratch(segment.len());
                let mut tail = T::GREATEST;
                for (slot, &value) in tails.iter_mut().zip(&self.best[window.clone()]).rev() {
                    tail = tail.smaller(value);
                    *slot = tail;
                }
            }
            head = head.smaller(least(simd, &self.best[seen..window.end]));
            seen = window.end;
            let tails = &self.slots[..segment.len()];
            let tail = tails.get(window.start - segment.start).copied().unwrap_or(T::GREATEST);
            self.note(row, Some(tail.smaller(head)));
        }
    }

    #[inline(always)]
    fn note(&mut self, row: usize, least: Option<T>) {
        let best = self.best[row];
        self.ceilings[row] = least.map_or(best, |least| best.larger(self.sums[row] - least));
        if best < self.ceilings[row] {
            self.moving.push_bridged(row..row + 1, self.bridge);
        }
    }

    /// Regular rows, a vector at a time. Returns the first row that it left.
    #[inline(always)]
    fn vectorised<S: Simd>(
        &mut self,
        simd: S,
        factor: usize,
        rows: Range<usize>,
        last_clock: i64,
    ) -> usize {
        let width = width::<S, T>();
        let length = (self.steps.end - self.steps.start) as usize;
        let lowest_source = factor as i64 * rows.start as i64 - last_clock;
        let sources = &self.best[lowest_source as usize..];
        // A last vector that is not full reads past its rows' windows.
        let room = sources.len().saturating_sub(length + READ_AHEAD * width) / (factor * width);
        let vectors = rows.len().div_ceil(width).min(room);
        if vectors == 0 {
            return rows.start;
        }
        let padded = rows.start..rows.start + vectors * width;

        self.flags.resize(self.flags.len().max(vectors), false);
        let sums = self.sums[padded.clone()].chunks_exact(width);
        let best = self.best[padded.clone()].chunks_exact(width);
        let ceilings = self.ceilings[padded.clone()].chunks_exact_mut(width);
        let mut cells = sums.zip(best).zip(ceilings).zip(&mut self.flags[..vectors]);

        // Minima of pairs turn a factor of 2 into a factor of 1, on half as many values.
        let fold = if factor == 2 { 2 } else { 1 };
        let span = length / fold;
        let (slots, minima) = self.slots.scratch(span + factor * width).split_at_mut(span);
        let (first, rest) = sources.split_at(sliding::lag::<S, T>(span) * fold * width);
        let first = first.chunks_exact(fold * width).map(
            #[inline(always)]
            |values| folded(simd, values),
        );
        let rest = rest[..factor * padded.len()].chunks_exact(fold * width);
        if factor == fold {
            let rest = rest.zip(cells).map(
                #[inline(always)]
                |(values, cells)| (folded(simd, values), cells),
            );
            sliding::minima::<S, T, _>(
                simd,
                slots,
                first,
                rest,
                #[inline(always)]
                |least, cells| raise(simd, least, cells),
            );
        } else {
            let rest = rest.map(
                #[inline(always)]
                |values| (load(simd, values, 0), ()),
            );
            let mut filled = 0;
            sliding::minima::<S, T, _>(
                simd,
                slots,
                first,
                rest,
                #[inline(always)]
                |least, ()| {
                    least.store_slice(&mut minima[filled..filled + width]);
                    filled += width;
                    if filled == minima.len()
                        && let Some(cells) = cells.next()
                    {
                        raise(simd, gather(simd, minima, factor), cells);
                        filled = 0;
                    }
                },
            );
        }

        let mut flags = &self.flags[..vectors];
        let row_of = |flags: &[bool]| rows.end.min(padded.end - flags.len() * width);
        while let Some(constant) = position(flags, true) {
            let start = row_of(&flags[constant..]);
            flags = &flags[constant..];
            flags = &flags[position(flags, false).unwrap_or(flags.len())..];
            self.moving.push_bridged(start..row_of(flags), self.bridge);
        }
        rows.end.min(padded.end)
    }
}

/// The sums, totals, ceilings and flag of one vector of rows.
type VectorOfRows<'a, T> = (((&'a [T], &'a [T]), &'a mut [T]), &'a mut bool);

#[inline(always)]
fn raise<S: Simd, T: Lane>(simd: S, least: T::Vector<S>, cells: VectorOfRows<T>) {
    let (((sums, best), ceilings), is_moving) = cells;
    let (best, offer) = (load(simd, best, 0), load(simd, sums, 0) - least);
    best.max(offer).store_slice(ceilings);
    *is_moving = best.simd_lt(offer).any_true();
}

/// The same as [`Iterator::position`], passing over eight flags at a time.
#[inline(always)]
fn position(flags: &[bool], wanted: bool) -> Option<usize> {
    let (groups, _) = flags.as_chunks::<8>();
    let skipped = 8 * groups.iter().take_while(|&&group| group == [!wanted; 8]).count();
    Some(skipped + flags[skipped..].iter().position(|&flag| flag == wanted)?)
}

/// One vector of `values` as it is, or the minimum of each pair in two.
#[inline(always)]
fn folded<S: Simd, T: Lane>(simd: S, values: &[T]) -> T::Vector<S> {
    if values.len() == width::<S, T>() {
        return load(simd, values, 0);
    }
    let (even, odd) = load(simd, values, 0).deinterleave(load(simd, values, width::<S, T>()));
    even.min(odd)
}
