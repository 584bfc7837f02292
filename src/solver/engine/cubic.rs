//! Solves a game by its definition: try every take of every position.
//!
//! Whatever the opponent does not collect, the mover does. So a take is worth the
//! sum of the coins left, less the opponent's total in the position handed over.
//! That position has fewer coins, so its row of the table is already filled.
//!
//! # Cost
//!
//! `n³/6` takes and `n²/2` cells, for `n` coins.

use super::table::{Table, Triangle};
use crate::solver::meter::{Meter, share};
use crate::{Error, Game, Position};

pub(super) fn fill(game: &Game, meter: &mut Meter) -> Result<Triangle, Error> {
    let mut table = Triangle::new();
    for (left, sum) in game.sums().enumerate().skip(1) {
        let mut row = Vec::with_capacity(left);
        for limit in 1..=left {
            let position = Position { left, limit };
            let mut best = i64::MIN;
            for take in 1..=limit {
                let handed = position.after(take, game.rules());
                best = best.max(sum - table.total(handed));
            }
            row.push(best);
        }
        table.push(row);
        meter.tick(left * left / 2, || share(left, game.coins().len(), 3))?;
    }
    Ok(table)
}
