//! Linked rows: those that are proved to make their newest take at every step of a block.
//!
//! On a stack that falls steeply, wide regions of rows rise at every step while their sources
//! rise too, so nothing is constant. But such a row has no memory. It need not be stepped, and
//! is worked out when it is read, by following a *chain* in which the limit multiplies.
//! Under `2k`, at step `t`:
//!
//! ```text
//!     row         t - 8m        t - 4m    t - 2m   t - m
//!     is         constant  <--  linked <- linked <- linked
//!     total(t - m) = sum[t - m] - sum[t - 2m] + sum[t - 4m] - best[t - 8m]
//! ```
//!
//! # Invariants
//!
//! 1. After each step `t` of its block, a linked row `j` is worth `sum[j] - total(a j - t)`,
//!    where sums and totals are zero below row 0.
//! 2. A linked row reads only linked and constant rows. For one limit and one place in the
//!    chain, it is the same kind at every step of the block.
//! 3. What `best` holds for a linked row may be out of date, but is never too high.
//!
//! [`rising`] has the proof that makes a link, and [`feed`] serves linked rows to a kernel.
//! Links are made under every next limit `a k` with `a` at least 2.

mod bounds;
mod feed;
mod rising;

use std::cell::OnceCell;
use std::ops::Range;

use self::bounds::Bounds;
pub(super) use self::feed::Feed;
use self::feed::{COLUMN, FedGroup};
use super::aligned::Aligned;
use super::array::Array;
use super::plan::Linking;
use super::prune::Pruning;
use super::runs::Runs;
use super::schedule::Steps;
use super::vectors::Lane;

/// The most rows whose chains are followed together, so that their totals stay in the cache.
const ROWS_AT_ONCE: usize = 512;

/// A limit at least doubles at each link, and so soon passes the largest stack.
const LONGEST_CHAIN: usize = 32;

pub(super) struct Links<'a, T> {
    /// Top first.
    coins: &'a [i64],
    tuning: Option<Linking>,
    rows: Runs,
    /// The same by row. It is empty until some links have been kept.
    marks: Vec<bool>,
    /// Rows up to here are frozen and have taken everything, so they count as linked to the
    /// zeros. It stays fixed while any other row is linked.
    floor: i64,
    coins_below_first_negative: OnceCell<usize>,
    bounds: OnceCell<Bounds>,
    /// By the logarithm of a block's length, how many blocks in a row have gone without links.
    failures: [u32; 64],
    /// Room for the columns of a [`Feed`].
    columns: Aligned<T>,
}

impl<'a, T: Lane> Links<'a, T> {
    pub fn new(coins: &'a [i64], tuning: Option<Linking>) -> Self {
        Self {
            coins,
            tuning,
            rows: Runs::default(),
            marks: Vec::new(),
            floor: 0,
            coins_below_first_negative: OnceCell::new(),
            bounds: OnceCell::new(),
            failures: [0; 64],
            columns: Aligned::default(),
        }
    }

    pub fn rows(&self) -> &Runs {
        &self.rows
    }

    pub fn are_made(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn were_ever_made(&self) -> bool {
        !self.marks.is_empty()
    }

    /// Links what it can of the needed rows for `steps`, the wanted part of a block of `length`.
    /// Returns the new links.
    pub fn link(
        &mut self,
        array: &Array<T>,
        Pruning { moving, needed }: &Pruning,
        probed: &Runs,
        length: i64,
        steps: &Steps,
    ) -> Runs {
        let schedule = array.schedule;
        let worth_trying = |tuning: &Linking| {
            length >= tuning.shortest
                && needed.count() as i64 * schedule.pace() > tuning.rows_per_birth * length
        };
        let Some(tuning) = self.tuning.filter(worth_trying) else { return Runs::default() };
        let scale = length.ilog2() as usize;
        let failures = self.failures[scale];
        self.failures[scale] = failures.wrapping_add(1);
        if !self.is_due(failures) {
            return Runs::default();
        }

        if self.rows.is_empty() {
            let count = || self.coins.iter().rev().take_while(|&&coin| coin >= 0).count();
            let takes_all = *self.coins_below_first_negative.get_or_init(count);
            self.floor = (takes_all as i64).min((steps.start - 1) / schedule.factor);
        }
        let candidates = needed.within(&(0..schedule.newborn(steps).start)).without(probed);
        let before = self.rows.clone();
        candidates.iter().for_each(|run| self.link_run(array, run, steps, moving));
        let linked = self.rows.without(&before);
        // Reading a linked row costs more than stepping it, so enough of them must go unread.
        let read = needed.without(&linked).map(|run| schedule.windows(run, steps)).and(&linked);
        if linked.is_empty() || 100 * read.count() > tuning.most_read_percent * linked.count() {
            self.rows = before;
            return Runs::default();
        }
        if self.marks.is_empty() {
            self.marks = vec![false; self.coins.len() + 1];
        }
        linked.iter().for_each(|run| self.marks[run].fill(true));
        self.failures[scale] = 0;
        linked
    }

    /// Links are tried in every block at first, and more rarely the longer they have failed.
    fn is_due(&self, failures: u32) -> bool {
        const FAILURES_PER_BLOCK_OF_PAUSE: u32 = 4;
        // Most stacks never link, and should not pay for the search.
        let longest_pause = if self.were_ever_made() { 16 } else { 1024 };
        let pause = (1 + failures / FAILURES_PER_BLOCK_OF_PAUSE).next_power_of_two();
        failures.is_multiple_of(pause.min(longest_pause))
    }

    /// Gives linked `rows` their values after `step`, and ends their links.
    pub fn unlink(&mut self, array: &mut Array<T>, rows: &Runs, step: i64) {
        if !rows.is_empty() {
            self.refresh(array, rows, step);
            rows.iter().for_each(|run| self.marks[run].fill(false));
            self.rows = self.rows.without(rows);
        }
    }

    /// Brings the linked rows that `rows` read during `steps` up to the first of those steps.
    pub fn refresh_sources(&self, array: &mut Array<T>, rows: &Runs, steps: &Steps) {
        self.refresh(array, &self.read_by(array, rows, steps), steps.start);
    }

    /// The linked rows that `rows` read during `steps`.
    fn read_by(&self, array: &Array<T>, rows: &Runs, steps: &Steps) -> Runs {
        if self.rows.is_empty() {
            return Runs::default();
        }
        rows.map(|run| array.schedule.windows(run, steps)).and(&self.rows)
    }

    /// Sets linked `rows` to what they are worth after `step`, by invariant 1.
    fn refresh(&self, array: &mut Array<T>, rows: &Runs, step: i64) {
        let mut totals = vec![T::default(); rows.count().min(ROWS_AT_ONCE)];
        for piece in rows.iter().flat_map(pieces) {
            debug_assert!(self.rows.covers(&piece));
            let totals = &mut totals[..piece.len()];
            self.newest_takes(array, piece.start as i64, step, totals);
            array.best[piece].copy_from_slice(totals);
        }
    }

    /// Finds the worth of the take that each row from `first` on tries at `step`.
    ///
    /// Their sources must be linked or constant.
    fn newest_takes(&self, array: &Array<T>, first: i64, step: i64, totals: &mut [T]) {
        let (factor, count) = (array.schedule.factor, totals.len());
        let source = |row: i64| factor * row - step;
        let Some(depth) = self.depth(first, first + count as i64 - 1, source) else {
            let (lower, upper) = totals.split_at_mut(count / 2);
            self.newest_takes(array, first, step, lower);
            return self.newest_takes(array, first + lower.len() as i64, step, upper);
        };
        // The rows at one place in the chains are evenly spaced. Start from the far end.
        let (mut places, mut place) = ([(0, 0); LONGEST_CHAIN], (first, 1_i64));
        for (start, stride) in &mut places[..=depth as usize] {
            // A single row may have a stride that no index could hold.
            (*start, *stride) = (place.0 as usize, place.1.min(array.sums.len() as i64) as usize);
            place = (source(place.0), place.1.saturating_mul(factor));
        }
        let ((start, stride), best) = (place, &array.best[..]);
        if start + (count as i64 - 1) * stride <= 0 {
            totals.fill(T::default());
        } else {
            for (index, total) in totals.iter_mut().enumerate() {
                *total = best[(start + index as i64 * stride).max(0) as usize];
            }
        }
        let sums_at = |links: u32| {
            let (start, stride) = places[links as usize];
            array.sums[start..][..(count - 1) * stride + 1].iter().step_by(stride)
        };
        // Two places go in one pass, since each pass waits for memory.
        if depth % 2 == 0 {
            totals.iter_mut().zip(sums_at(depth)).for_each(|(total, &sum)| *total = sum - *total);
        }
        for near in (0..depth.div_ceil(2)).rev().map(|pair| 2 * pair) {
            let sums = sums_at(near).zip(sums_at(near + 1));
            totals
                .iter_mut()
                .zip(sums)
                .for_each(|(total, (&near, &far))| *total = near - (far - *total));
        }
    }

    /// How many linked rows follow each row from `lowest` to `highest`, if as many follow all.
    fn depth(&self, mut lowest: i64, mut highest: i64, source: impl Fn(i64) -> i64) -> Option<u32> {
        let mut depth = 0;
        loop {
            (lowest, highest) = (source(lowest), source(highest));
            let rows = lowest.max(0) as usize..highest.max(0) as usize + 1;
            if !self.rows.meets(&rows) {
                return Some(depth);
            } else if !self.rows.covers(&rows) {
                return None;
            }
            depth += 1;
        }
    }
}

/// An upper bound on the 8-byte words that links need.
pub(super) fn words(coins: usize, tuning: Linking) -> usize {
    // The list of groups grows by doubling.
    let column = COLUMN + 2 * size_of::<FedGroup>().div_ceil(8);
    coins / 8 + Bounds::words(coins, tuning.chunk_bits) + column * tuning.most_columns
}

fn pieces(run: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    run.clone().step_by(ROWS_AT_ONCE).map(move |start| start..run.end.min(start + ROWS_AT_ONCE))
}
