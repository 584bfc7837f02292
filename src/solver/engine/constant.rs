//! Solves a game whose next limit is a constant, in linear time however large it is.
//!
//! After the first take every position has the same limit, so the table is one column:
//!
//! ```text
//! column[left] = sum[left] - min(column[left - limit..left])
//! ```

use std::cell::OnceCell;

use super::table::Table;
use crate::solver::meter::{Meter, share};
use crate::{Error, Game, Position};

/// The minimum of the last `width` values pushed, in constant time and without a deque.
///
/// Values are cut into segments of `width`. A window is then the tail of the last
/// full segment and the head of the present one.
pub(super) struct TrailingMinimum {
    /// Below `filled`, the present segment. From there on, minima of the last one's tails.
    slots: Vec<i64>,
    filled: usize,
    head: i64,
}

impl TrailingMinimum {
    pub fn new(width: usize) -> Self {
        Self { slots: vec![i64::MAX; width], filled: 0, head: i64::MAX }
    }

    /// Adds a value and returns the minimum of the window that ends with it.
    #[inline]
    pub fn push(&mut self, value: i64) -> i64 {
        self.slots[self.filled] = value;
        self.filled += 1;
        self.head = self.head.min(value);
        if let Some(&tail) = self.slots.get(self.filled) {
            return self.head.min(tail);
        }
        let mut tail = i64::MAX;
        for slot in self.slots.iter_mut().rev() {
            tail = tail.min(*slot);
            *slot = tail;
        }
        (self.filled, self.head) = (0, i64::MAX);
        tail
    }
}

pub(super) struct Column<'a> {
    game: &'a Game,
    limit: usize,
    totals: Vec<i64>,
    /// Only positions with another limit need these.
    sums: OnceCell<Vec<i64>>,
}

pub(super) fn words(coins: u64, limit: u64) -> u64 {
    2 * (coins + 1) + limit.min(coins)
}

pub(super) fn fill<'a>(
    game: &'a Game,
    limit: usize,
    meter: &mut Meter,
) -> Result<Column<'a>, Error> {
    let coins = game.coins().len();
    let mut totals = Vec::with_capacity(coins + 1);
    let mut window = TrailingMinimum::new(limit.min(coins + 1));
    let mut least_reply = 0;
    for sum in game.sums() {
        totals.push(sum - least_reply);
        least_reply = window.push(sum - least_reply);
        meter.tick(1, || share(totals.len(), coins, 1))?;
    }
    Ok(Column { game, limit, totals, sums: OnceCell::new() })
}

impl Table for Column<'_> {
    fn total(&self, position: Position) -> i64 {
        let (left, takes) = (position.left, position.max_take());
        if takes == self.limit.min(left) {
            return self.totals[left];
        }
        let sums = self.sums.get_or_init(|| self.game.sums().collect());
        sums[left] - self.totals[left - takes..left].iter().min().unwrap_or(&0)
    }
}
