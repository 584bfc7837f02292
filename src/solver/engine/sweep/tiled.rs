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
//! 2. The tiles of one depth run in ascending order. So a depth needs three inboxes: for the
//!    present tile, for the next, and for the last, whose oldest source runs very early.
//! 3. It does no harm to run a row that is not needed. A constant or settled row cannot rise,
//!    since its sources have not fallen, and a frozen one reads the zeros below row 0.

use fearless_simd::{Level, Simd, SimdBase, dispatch};

use super::aligned::{Aligned, MARGIN};
use super::lane::{Lane, load, width};
use super::runs::Runs;

pub(super) const TILE: usize = 32;

/// Before this step, a tile could lie below row 0.
pub(super) const FIRST_STEP: usize = 8 * TILE;

/// The rows of a tile that are read at one step.
const HALF: usize = TILE / 2;
const LINE: usize = 3 * HALF;
const INBOXES_AT_A_DEPTH: usize = 3;

/// A spare inbox of depth 0, for what no needed tile reads.
const UNREAD: usize = 0;

/// For each step, the rows of three tiles that are read at it.
type Inbox<T> = [[T; LINE]; TILE];

/// How many values the inboxes of a game need.
pub(super) fn room(coins: usize) -> usize {
    // Steps reach twice the coins, and the live rows are the younger half of those born.
    let depths = depth(coins / TILE + 1) + 1;
    depths * INBOXES_AT_A_DEPTH * TILE * LINE
}

fn depth(tile: usize) -> usize {
    (usize::BITS - tile.leading_zeros()) as usize
}

fn inbox(tile: usize) -> usize {
    let is_last = (tile + 1).is_power_of_two();
    INBOXES_AT_A_DEPTH * depth(tile) + if is_last { 2 } else { tile % 2 }
}

/// Working room, which [`run`] keeps between calls.
#[derive(Default)]
pub(super) struct Room<T> {
    inboxes: Aligned<T>,
    /// By tile. All are [`TileState::Constant`] between calls.
    states: Vec<TileState>,
    /// The needed tiles, in ascending order.
    queue: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TileState {
    Constant,
    Waiting,
    Done,
}

/// Takes the live `rows`, and the others in their tiles, through [`TILE`] steps from `start`.
pub(super) fn run<T: Lane>(
    level: Level,
    sums: &[T],
    best: &mut Aligned<T>,
    room: &mut Room<T>,
    rows: &Runs,
    start: usize,
) {
    debug_assert!(start >= FIRST_STEP && start.is_multiple_of(TILE));
    debug_assert!(2 * rows.hull().start >= start && rows.hull().end <= start + TILE);
    let tile_of = |row: usize| (start - 1).saturating_sub(row) / TILE;
    let tiles = || rows.iter().rev().map(|run| tile_of(run.end - 1)..tile_of(run.start) + 1);
    let Room { inboxes, states, queue } = room;
    states.resize(states.len().max(start / TILE + 4), TileState::Constant);
    queue.clear();
    for tiles in tiles() {
        states[tiles.clone()].fill(TileState::Waiting);
        let unqueued = queue.last().map_or(0, |last| last + 1);
        queue.extend(tiles.start.max(unqueued)..tiles.end);
    }

    let inboxes = inboxes.scratch(self::room(sums.len())).as_chunks_mut().0.as_chunks_mut().0;
    let best = best.with_margin();
    let mut block = TileBlock { sums, best, inboxes, states, start, end: rows.hull().end };
    dispatch!(level, simd => block.run_queue(simd, queue));
    tiles().for_each(|tiles| states[tiles].fill(TileState::Constant));
}

struct TileBlock<'a, T> {
    sums: &'a [T],
    /// Row `i` is at `MARGIN + i`.
    best: &'a mut [T],
    inboxes: &'a mut [Inbox<T>],
    states: &'a mut [TileState],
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
                    sources.find(|&source| self.states[source] == TileState::Waiting)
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

    /// Completes a tile's inbox with its constant sources.
    #[inline(always)]
    fn fill_inbox<S: Simd>(&mut self, simd: S, tile: usize) {
        for (third, source) in (2 * tile..2 * tile + 3).rev().enumerate() {
            if self.states[source] == TileState::Constant {
                let halves: [[T; HALF]; 2] =
                    split_by_parity(simd, &self.best[self.place(source)..]);
                for (step, line) in self.inboxes[inbox(tile)].iter_mut().enumerate() {
                    line[third * HALF..][..HALF].copy_from_slice(&halves[step % 2]);
                }
            }
        }
    }

    #[inline(always)]
    fn run_tile<S: Simd>(&mut self, simd: S, tile: usize) {
        // An even tile is the oldest source of this reader, and the youngest of the next.
        let (reader, third) = ((tile - 1) / 2, tile % 2);
        let outbox_index =
            if self.states[reader] == TileState::Waiting { inbox(reader) } else { UNREAD };
        let is_leaf = self.states[2 * tile..2 * tile + 3] == [TileState::Constant; 3];
        if !is_leaf {
            self.fill_inbox(simd, tile);
        }
        let (own_place, sources_place) = (self.place(tile), self.place(2 * tile + 2));
        let sums = &self.sums[own_place - MARGIN..][..TILE];
        let (below, own) = self.best.split_at_mut(own_place);
        let own = &mut own[..TILE];
        let [outbox, own_inbox] =
            self.inboxes.get_disjoint_mut([outbox_index, inbox(tile)]).expect("depths differ");
        if is_leaf {
            let lines: [[T; LINE]; 2] = split_by_parity(simd, &below[sources_place..]);
            run_rows(simd, sums, own, |step| &lines[step % 2], outbox, third);
        } else {
            run_rows(simd, sums, own, |step| &own_inbox[step], outbox, third);
        }
        if tile.is_multiple_of(2) && self.states[reader + 1] == TileState::Waiting {
            let [from, to] = self
                .inboxes
                .get_disjoint_mut([outbox_index, inbox(reader + 1)])
                .expect("neighbours differ");
            for (from, to) in from.iter().zip(to) {
                to[2 * HALF..].copy_from_slice(&from[..HALF]);
            }
        }
    }

    /// Tile 0 and the newborn rows, which read each other and so go step by step.
    #[inline(always)]
    fn run_youngest<S: Simd>(&mut self, simd: S) {
        self.fill_inbox(simd, 0);
        let (place, first_row) = (self.place(0), self.start - TILE);
        let sums = &self.sums[first_row..][..2 * TILE];
        let best = &mut self.best[place..][..2 * TILE];
        let older = (TILE - 1).min(self.end - first_row);
        let mut least = [T::GREATEST; 2 * TILE];
        (0..older).for_each(|row| least[row] = sums[row] - best[row]);

        // What the even and the odd rows show, from tile 2 up to the newborn rows.
        let (mut even, mut odd) = ([T::default(); 2 * TILE], [T::default(); 2 * TILE]);
        for (pair, lines) in self.inboxes[inbox(0)].chunks_exact(2).enumerate() {
            even[..TILE].copy_from_slice(&lines[0][..TILE]);
            odd[..TILE].copy_from_slice(&lines[1][..TILE]);
            // Two rows go through two steps, and each shows itself after the step of its parity.
            // Rows past the end hold nonsense, which no needed row reads.
            let twins = HALF + pair;
            for twin in 0..twins {
                let (row, source) = (2 * twin, HALF + 2 * twin - pair);
                let early = least[row].smaller(even[source]);
                even[TILE + twin] = sums[row].wrapping_less(early);
                least[row] = early.smaller(odd[source - 1]);
                least[row + 1] = least[row + 1].smaller(even[source + 1]).smaller(odd[source]);
                odd[TILE + twin] = sums[row + 1].wrapping_less(least[row + 1]);
            }
            // This row is born at the second step.
            least[2 * twins] = odd[TILE + twins - 1];
        }
        let born = (self.end - first_row).min(2 * TILE - 1);
        (0..born).for_each(|row| best[row] = sums[row] - least[row]);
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

/// Runs one tile, two vectors of rows at a time. It tracks the least that the opponent gets.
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
    for row in (0..TILE).step_by(2 * width) {
        let (low_sums, high_sums) = (load(simd, sums, row), load(simd, sums, row + width));
        let (even_sums, odd_sums) = low_sums.deinterleave(high_sums);
        let mut low = low_sums - load(simd, best, row);
        let mut high = high_sums - load(simd, best, row + width);
        for pair in 0..TILE / 2 {
            for parity in 0..2 {
                let step = 2 * pair + parity;
                let source = HALF + row - pair - parity;
                low = low.min(load(simd, inbox_at(step), source));
                high = high.min(load(simd, inbox_at(step), source + width));
                let shown = match parity {
                    0 => even_sums - low.unzip_low(high),
                    _ => odd_sums - low.unzip_high(high),
                };
                shown.store_slice(&mut outbox[step][third * HALF + row / 2..][..width]);
            }
        }
        (low_sums - low).store_slice(&mut best[row..][..width]);
        (high_sums - high).store_slice(&mut best[row + width..][..width]);
    }
}
