//! The kernel for large games of Xoinc: a few rows stay in registers for many steps.
//!
//! A block has [`TILE`] steps, and the rows born before it are cut into *tiles* of as many
//! rows, numbered from the youngest. Tile `k` reads only tiles `2k`, `2k + 1` and `2k + 2`:
//!
//! ```text
//!     rows, ascending    | 6 | 5 | 4 | 3 | 2 | 1 | 0 | newborn
//!     read by tile 2     '-----------'
//!     read by tile 1             '-----------'
//! ```
//!
//! So the needed tiles go depth first. Each does the whole block at once, and leaves what it showed
//! at each step in the *inbox* of each tile that reads it. The inboxes stay in the fastest
//! cache, and the rows are fetched once for a block instead of once for a step.
//!
//! # Invariants
//!
//! 1. When tile `k` runs, `inbox[u]` holds those rows of its three sources that have the
//!    parity of `u`, as they are after step `u` of the block.
//! 2. The tiles of one depth run in ascending order. So at most three of them hold an inbox: the
//!    present tile, the next, and the last, whose oldest source runs very early.
//! 3. It does no harm to run a row that is not needed. A constant or settled row cannot rise,
//!    since its sources have not fallen, and a frozen one reads the zeros below row 0.

use fearless_simd::{Simd, SimdBase};

use super::super::aligned::{Aligned, MARGIN};
use super::super::array::Array;
use super::super::runs::Runs;
use super::super::vectors::{Lane, in_vectors, load, width};
use super::youngest;

pub const TILE: usize = 32;

/// Before this step, a tile could lie below row 0.
pub(super) const FIRST_STEP: usize = 8 * TILE;

/// The rows of a tile that are read at one step.
pub(super) const HALF: usize = TILE / 2;
const LINE: usize = 3 * HALF;
const INBOXES_AT_A_DEPTH: usize = 3;

/// For each step, the rows of three tiles that are read at it.
pub(super) type Inbox<T> = [[T; LINE]; TILE];

/// How many values the inboxes of a game need.
pub fn room(coins: usize) -> usize {
    // Steps reach twice the coins, and the live rows are the younger half of those born.
    let depths = depth(coins / TILE + 1) + 1;
    depths * INBOXES_AT_A_DEPTH * TILE * LINE
}

fn depth(tile: usize) -> usize {
    (usize::BITS - tile.leading_zeros()) as usize
}

/// Working room, which [`run`] keeps between calls.
#[derive(Default)]
pub(super) struct TileRoom<T> {
    inboxes: Aligned<T>,
    /// By tile. All are [`TileState::Constant`] between calls.
    states: Vec<TileState>,
    /// The needed tiles, in ascending order.
    queue: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TileState {
    Constant,
    /// With the number of its inbox, once a source has run.
    Waiting(Option<u8>),
    Done,
}

/// Takes the live `rows`, and the others in their tiles, through [`TILE`] steps from `start`.
///
/// The `log` is the block's own part of one, or is empty.
pub(super) fn run<T: Lane>(
    array: &mut Array<T>,
    room: &mut TileRoom<T>,
    log: &mut [u16],
    rows: &Runs,
    start: usize,
) {
    debug_assert!(start >= FIRST_STEP && start.is_multiple_of(TILE));
    debug_assert!(2 * rows.hull().start >= start && rows.hull().end <= start + TILE);
    let tile_of = |row: usize| (start - 1).saturating_sub(row) / TILE;
    let tiles = || rows.iter().rev().map(|run| tile_of(run.end - 1)..tile_of(run.start) + 1);
    let TileRoom { inboxes, states, queue } = room;
    states.resize(states.len().max(start / TILE + 4), TileState::Constant);
    queue.clear();
    for tiles in tiles() {
        states[tiles.clone()].fill(TileState::Waiting(None));
        let unqueued = queue.last().map_or(0, |last| last + 1);
        queue.extend(tiles.start.max(unqueued)..tiles.end);
    }

    let (sums, best) = (&array.sums[..], array.best.with_margin());
    let inboxes: &mut [Inbox<T>] =
        inboxes.scratch(self::room(sums.len())).as_chunks_mut().0.as_chunks_mut().0;
    let free = (0..inboxes.len() as u8).rev().collect();
    // Rows past the end hold nonsense, which must not be logged.
    let has_all_newborn = rows.hull().end >= start + TILE - 1;
    let log = if has_all_newborn { log } else { &mut [] };
    let mut block =
        TileBlock { sums, best, inboxes, free, states, log, start, end: rows.hull().end };
    in_vectors!(array.level, simd => block.run_queue(simd, queue));
    tiles().for_each(|tiles| states[tiles].fill(TileState::Constant));
}

struct TileBlock<'a, T> {
    sums: &'a [T],
    /// Row `i` is at `MARGIN + i`.
    best: &'a mut [T],
    inboxes: &'a mut [Inbox<T>],
    /// The inboxes that no tile holds. The last one to be given back is the likeliest to be cached.
    free: Vec<u8>,
    states: &'a mut [TileState],
    /// The block's own part of the log, or nothing.
    log: &'a mut [u16],
    start: usize,
    /// No row from here on is needed.
    end: usize,
}

impl<T: Lane> TileBlock<'_, T> {
    /// Runs each tile after its sources, and after the earlier tiles of its depth.
    #[inline(always)]
    fn run_queue<S: Simd>(&mut self, simd: S, queue: &[usize]) {
        // By depth, the place in the queue of its first waiting tile.
        let mut next = [0; 32];
        for (place, &tile) in queue.iter().enumerate().rev() {
            next[depth(tile)] = place;
        }
        let mut wanted = Vec::with_capacity(next.len());
        for &root in queue {
            wanted.push(root);
            while let Some(&target) = wanted.last() {
                if self.states[target] == TileState::Done {
                    wanted.pop();
                    continue;
                }
                let tile = queue[next[depth(target)]];
                let mut sources = (2 * tile).max(1)..2 * tile + 3;
                if let Some(source) =
                    sources.find(|&source| matches!(self.states[source], TileState::Waiting(_)))
                {
                    wanted.push(source);
                    continue;
                }
                match tile {
                    0 => self.run_youngest(simd),
                    _ => self.run_tile(simd, tile),
                }
                self.states[tile] = TileState::Done;
                next[depth(tile)] += 1;
            }
        }
    }

    /// Where a tile starts in `best`.
    fn place(&self, tile: usize) -> usize {
        MARGIN + self.start - (tile + 1) * TILE
    }

    /// The inbox of a tile, if it is waiting.
    #[inline(always)]
    fn inbox(&mut self, tile: usize) -> Option<usize> {
        let TileState::Waiting(inbox) = &mut self.states[tile] else { return None };
        Some(usize::from(*inbox.get_or_insert_with(|| self.free.pop().expect("invariant 2"))))
    }

    /// Completes a tile's inbox with its constant sources, and returns it.
    #[inline(always)]
    fn fill_inbox<S: Simd>(&mut self, simd: S, tile: usize) -> usize {
        let inbox = self.inbox(tile).expect("the tile is waiting");
        for (third, source) in (2 * tile..2 * tile + 3).rev().enumerate() {
            if self.states[source] == TileState::Constant {
                let halves: [[T; HALF]; 2] =
                    split_by_parity(simd, &self.best[self.place(source)..]);
                for (step, line) in self.inboxes[inbox].iter_mut().enumerate() {
                    line[third * HALF..][..HALF].copy_from_slice(&halves[step % 2]);
                }
            }
        }
        inbox
    }

    #[inline(always)]
    fn run_tile<S: Simd>(&mut self, simd: S, tile: usize) {
        // An even tile is the oldest source of this reader, and the youngest of the next.
        let (reader, third) = ((tile - 1) / 2, tile % 2);
        let next_inbox = if third == 0 { self.inbox(reader + 1) } else { None };
        let is_leaf = self.states[tile] == TileState::Waiting(None);
        let inbox = if is_leaf { None } else { Some(self.fill_inbox(simd, tile)) };
        // What no needed tile reads goes into a free inbox.
        let (outbox, third, copy) = match (self.inbox(reader), next_inbox) {
            (Some(outbox), copy) => (outbox, third, copy),
            (None, Some(outbox)) => (outbox, 2, None),
            (None, None) => (usize::from(self.free[self.free.len() - 1]), 0, None),
        };

        let (own_place, sources_place) = (self.place(tile), self.place(2 * tile + 2));
        let sums = &self.sums[own_place - MARGIN..][..TILE];
        let (below, own) = self.best.split_at_mut(own_place);
        let own = &mut own[..TILE];
        if let Some(inbox) = inbox {
            let [outbox, lines] =
                self.inboxes.get_disjoint_mut([outbox, inbox]).expect("they differ");
            run_rows(simd, sums, own, |step| &lines[step], outbox, third);
            self.free.push(inbox as u8);
        } else {
            let lines: [[T; LINE]; 2] = split_by_parity(simd, &below[sources_place..]);
            run_rows(simd, sums, own, |step| &lines[step % 2], &mut self.inboxes[outbox], third);
        }
        if let Some(copy) = copy {
            let [from, to] = self.inboxes.get_disjoint_mut([outbox, copy]).expect("they differ");
            for (from, to) in from.iter().zip(to) {
                to[2 * HALF..].copy_from_slice(&from[..HALF]);
            }
        }
    }

    #[inline(always)]
    fn run_youngest<S: Simd>(&mut self, simd: S) {
        let inbox = self.fill_inbox(simd, 0);
        let (place, first_row) = (self.place(0), self.start - TILE);
        let sums = self.sums[first_row..].first_chunk().expect("the array has an overrun");
        let best = &mut self.best[place..MARGIN + self.end];
        youngest::run(simd, sums, best, &self.inboxes[inbox], self.log);
    }
}

/// The even and the odd ones of the first `2 * COUNT` rows.
#[inline(always)]
fn split_by_parity<S: Simd, T: Lane, const COUNT: usize>(simd: S, rows: &[T]) -> [[T; COUNT]; 2] {
    let (width, rows) = (width::<S, T>(), &rows[..2 * COUNT]);
    let mut lines = [[T::default(); COUNT]; 2];
    for start in (0..COUNT).step_by(width) {
        let (even, odd) =
            load(simd, rows, 2 * start).deinterleave(load(simd, rows, 2 * start + width));
        even.store_slice(&mut lines[0][start..start + width]);
        odd.store_slice(&mut lines[1][start..start + width]);
    }
    lines
}

/// Runs one tile, up to four vectors of rows at a time. It tracks the least that the opponent gets.
#[inline(always)]
fn run_rows<'a, S: Simd, T: Lane + 'a>(
    simd: S,
    sums: &[T],
    best: &mut [T],
    inbox_at: impl Fn(usize) -> &'a [T; LINE],
    outbox: &mut Inbox<T>,
    third: usize,
) {
    let width = width::<S, T>();
    let count = (TILE / width).min(4);
    for row in (0..TILE).step_by(count * width) {
        let mut least = [load(simd, sums, row); 4];
        for (index, vector) in least[..count].iter_mut().enumerate() {
            *vector = load(simd, sums, row + index * width);
        }
        let shown_sums = [least[0].deinterleave(least[1]), least[2].deinterleave(least[3])];
        for (index, least) in least[..count].iter_mut().enumerate() {
            *least -= load(simd, best, row + index * width);
        }
        for pair in 0..TILE / 2 {
            for parity in 0..2 {
                let step = 2 * pair + parity;
                let source = HALF + row - pair - parity;
                for (index, least) in least[..count].iter_mut().enumerate() {
                    *least = least.min(load(simd, inbox_at(step), source + index * width));
                }
                let line = &mut outbox[step][third * HALF + row / 2..];
                for (index, &sums) in shown_sums[..count / 2].iter().enumerate() {
                    let shown = show(sums, least[2 * index], least[2 * index + 1], parity);
                    shown.store_slice(&mut line[index * width..][..width]);
                }
            }
        }
        for (index, &least) in least[..count].iter().enumerate() {
            let start = row + index * width;
            (load(simd, sums, start) - least).store_slice(&mut best[start..][..width]);
        }
    }
}

/// The totals of the rows that are read at `step`, from the sums of the even and of the odd rows,
/// and the least that the opponent gets in the lower and in the higher rows.
#[inline(always)]
pub(super) fn show<S: Simd, V: SimdBase<S>>(sums: (V, V), low: V, high: V, step: usize) -> V {
    if step.is_multiple_of(2) {
        sums.0 - low.unzip_low(high)
    } else {
        sums.1 - low.unzip_high(high)
    }
}
