//! Tables of totals, and reading answers from them.

use crate::solver::meter::Meter;
use crate::{Error, Game, Position};

pub(super) trait Table {
    /// What the mover collects from `position` under perfect play.
    fn total(&self, position: Position) -> i64;
}

/// A total for every position: `rows[left][limit - 1]`, for limits up to `left`.
///
/// A larger limit allows no further take, so it reads the last cell of the row.
pub(super) struct Triangle {
    rows: Vec<Vec<i64>>,
}

impl Triangle {
    /// Starts with the row for no coins.
    pub fn new() -> Self {
        Self { rows: vec![Vec::new()] }
    }

    pub fn push(&mut self, row: Vec<i64>) {
        self.rows.push(row);
    }

    /// The cells, and for each row its sum and bookkeeping.
    pub fn words(coins: u64) -> u64 {
        coins * (coins + 1) / 2 + 9 * coins
    }
}

impl Table for Triangle {
    #[inline]
    fn total(&self, position: Position) -> i64 {
        match position.left {
            0 => 0,
            left => self.rows[left][position.max_take() - 1],
        }
    }
}

pub(super) fn totals(
    table: &dyn Table,
    positions: &[Position],
    meter: &mut Meter,
) -> Result<Vec<i64>, Error> {
    let mut totals = Vec::with_capacity(positions.len());
    for &position in positions {
        // A table may have to try every take of a position that it does not store.
        meter.tick(position.max_take(), || 1.0)?;
        totals.push(table.total(position));
    }
    Ok(totals)
}

/// Plays the game out, each time with the first take that earns the position's total.
pub(super) fn line(table: &dyn Table, game: &Game) -> Vec<usize> {
    let mut takes = Vec::new();
    let mut position = game.position();
    let mut sum: i64 = game.coins().iter().sum();
    let (mut take, mut gain) = (0, 0);
    let mut total = table.total(position);
    for coin in game.coins() {
        take += 1;
        gain += coin;
        let handed = position.after(take, game.rules());
        let reply = table.total(handed);
        if sum - reply == total {
            takes.push(take);
            (position, sum, total) = (handed, sum - gain, reply);
            (take, gain) = (0, 0);
        }
    }
    takes
}
