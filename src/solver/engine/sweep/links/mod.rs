//! Linked rows: those that are proved to make their newest take at every step of a block.
//!
//! On a stack that falls steeply, wide regions of rows rise at every step while their sources
//! rise too, so nothing is constant. But such a row has no memory. It need not be stepped, and
//! is worked out when it is read, by following a *chain* in which the limit doubles:
//!
//! ```text
//!     row         t - 8m        t - 4m    t - 2m   t - m
//!     is         constant  <--  linked <- linked <- linked
//!     total(t - m) = sum[t - m] - sum[t - 2m] + sum[t - 4m] - best[t - 8m]
//! ```
//!
//! # Invariants
//!
//! 1. After each step `t` of its block, a linked row `j` is worth `sum[j] - total(2j - t)`,
//!    where sums and totals are zero below row 0.
//! 2. A linked row reads only linked and constant rows. For one limit and one place in the
//!    chain, it is the same kind at every step of the block.
//! 3. What `best` holds for a linked row may be out of date, but is never too high.
//!
//! [`rising`] has the proof that makes a link, and [`feed`] serves linked rows to a kernel.
//! Links are made under Xoinc's rule alone.

mod bounds;
mod feed;
mod rising;

use std::cell::OnceCell;
use std::ops::Range;

use self::bounds::Bounds;
pub(super) use self::feed::COLUMN;
use super::lane::Lane;
use super::plan::Linking;
use super::prune::Settling;
use super::runs::Runs;
use super::schedule::Steps;
use super::state::Sweep;

pub(super) struct Links<'a> {
    /// Top first.
    coins: &'a [i64],
    tuning: Option<Linking>,
    rows: Runs,
    /// The same by row, once a link has been made.
    marks: Vec<bool>,
    /// Rows up to here are frozen and have taken everything, so they count as linked to the
    /// zeros. It stays fixed while any other row is linked.
    floor: i64,
    /// How many coins lie below the lowest negative one.
    gainful: OnceCell<usize>,
    bounds: OnceCell<Bounds>,
    /// By the logarithm of a block's length, how many blocks in a row have gone without links.
    droughts: [u32; 64],
}

impl<'a> Links<'a> {
    pub fn new(coins: &'a [i64], tuning: Option<Linking>) -> Self {
        let (gainful, bounds) = (OnceCell::new(), OnceCell::new());
        Self {
            coins,
            tuning,
            rows: Runs::default(),
            marks: Vec::new(),
            floor: 0,
            gainful,
            bounds,
            droughts: [0; 64],
        }
    }

    pub fn rows(&self) -> &Runs {
        &self.rows
    }

    /// An upper bound on the 8-byte words that links need.
    pub fn words(coins: usize, tuning: Linking) -> usize {
        coins / 8 + Bounds::words(coins, tuning.chunk_bits) + COLUMN * tuning.most_columns
    }

    #[cfg(test)]
    pub fn were_made(&self) -> bool {
        !self.marks.is_empty()
    }

    fn add(&mut self, rows: Range<usize>) {
        if self.marks.is_empty() {
            self.marks = vec![false; self.coins.len() + 1];
        }
        self.marks[rows.clone()].fill(true);
        self.rows = self.rows.or(&Runs::of(rows));
    }

    fn remove(&mut self, rows: &Runs) {
        rows.iter().for_each(|run| self.marks[run].fill(false));
        self.rows = self.rows.without(rows);
    }

    /// How many links the chain of each of `rows` has after `step`, if all have as many.
    fn depth(&self, rows: Range<i64>, step: i64) -> Option<u32> {
        let (mut lowest, mut highest, mut depth) = (rows.start, rows.end - 1, 0);
        loop {
            let rows = lowest.max(0) as usize..highest.max(0) as usize + 1;
            if !self.rows.meets(&rows) {
                return Some(depth);
            } else if !self.rows.covers(&rows) {
                return None;
            }
            (lowest, highest, depth) = (2 * lowest - step, 2 * highest - step, depth + 1);
        }
    }
}

/// Links are tried in at least one of this many blocks of each length.
const LONGEST_PAUSE: u32 = 16;

/// The most rows whose chains are followed together, so that their totals stay in the cache.
const ROWS_AT_ONCE: usize = 512;

impl<T: Lane> Sweep<'_, '_, T> {
    /// Links what it can of the needed rows. Returns those that are left, and the new links.
    pub fn link(&mut self, verdict: Settling, steps: &Steps, probed: &Runs) -> (Runs, Runs) {
        let Settling { moving, needed } = verdict;
        let length = steps.end - steps.start;
        let worth_trying = |tuning: &Linking| {
            length >= tuning.shortest && needed.count() as i64 > tuning.rows_per_step * length
        };
        let Some(tuning) = self.links.tuning.filter(worth_trying) else {
            return (needed, Runs::default());
        };
        // The longer links have failed, the more rarely they are tried.
        let scale = length.ilog2() as usize;
        let drought = self.links.droughts[scale];
        self.links.droughts[scale] = drought.wrapping_add(1);
        if !drought.is_multiple_of((drought / 4 + 1).next_power_of_two().min(LONGEST_PAUSE)) {
            return (needed, Runs::default());
        }

        let steps = steps.start..steps.end.min(self.horizon);
        if self.links.rows.is_empty() {
            let coins = self.links.coins.iter().rev();
            let gainful =
                self.links.gainful.get_or_init(|| coins.take_while(|&&coin| coin >= 0).count());
            self.links.floor = (*gainful as i64).min((steps.start - 1) / 2);
        }

        let candidates = needed.within(&(0..self.schedule.row(steps.start - 1))).without(probed);
        let before = self.links.rows.clone();
        for run in candidates.iter() {
            self.link_run(run, &steps, &moving);
        }
        let linked = self.links.rows.without(&before);
        let left = needed.without(&linked);
        // Reading a linked row costs more than stepping it, so enough of them must go unread.
        let read = left.map(|run| self.schedule.windows(run, &steps)).and(&linked);
        if linked.is_empty() || 100 * read.count() > tuning.most_read_percent * linked.count() {
            self.links.remove(&linked);
            return (needed, Runs::default());
        }
        self.links.droughts[scale] = 0;
        (left, linked)
    }

    /// Gives the rows that were linked for `steps` their values at the end.
    pub fn unlink(&mut self, rows: &Runs, steps: &Steps) {
        if !rows.is_empty() {
            self.refresh(rows, steps.end.min(self.horizon) - 1);
            self.links.remove(rows);
        }
    }

    /// The linked rows that `rows` read during `steps`.
    pub fn linked_sources(&self, rows: &Runs, steps: &Steps) -> Runs {
        if self.links.rows.is_empty() {
            return Runs::default();
        }
        rows.map(|run| self.schedule.windows(run, steps)).and(&self.links.rows)
    }

    /// Sets linked `rows` to what they are worth after `step`.
    pub fn refresh(&mut self, rows: &Runs, step: i64) {
        for run in rows.iter() {
            debug_assert!(self.links.rows.covers(&run));
            self.newest_takes(run.clone(), step);
            self.best[run.clone()].copy_from_slice(&self.scratch[run]);
        }
    }

    /// Leaves in `scratch` the worth of the take that each of `rows` tries at `step`.
    ///
    /// Their sources must be linked or constant.
    fn newest_takes(&mut self, rows: Range<usize>, step: i64) {
        let (first, count) = (rows.start as i64, rows.len() as i64);
        let first_source = 2 * first - step;
        let depth = self.links.depth(first_source..first_source + 2 * count - 1, step);
        let Some(depth) = depth.filter(|_| rows.len() <= ROWS_AT_ONCE) else {
            let middle = rows.start.midpoint(rows.end);
            self.newest_takes(rows.start..middle, step);
            return self.newest_takes(middle..rows.end, step);
        };
        // The rows at one place in the chains are evenly spaced. Start from the far end.
        let place = |links: u32| (step - ((step - first) << links), 1_usize << links);
        let totals = &mut self.scratch[rows];
        let (start, stride) = place(depth + 1);
        for (index, total) in totals.iter_mut().enumerate() {
            *total = self.best[(start + index as i64 * stride as i64).max(0) as usize];
        }
        for (start, stride) in (0..=depth).rev().map(place) {
            let sums = self.sums[start as usize..][..(totals.len() - 1) * stride + 1].iter();
            totals
                .iter_mut()
                .zip(sums.step_by(stride))
                .for_each(|(total, &sum)| *total = sum - *total);
        }
    }
}
