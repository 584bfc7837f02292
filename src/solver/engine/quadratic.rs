//! Solves a game with a running maximum along each row of the table.
//!
//! Raising the limit by one keeps every take that the mover had, at the same worth,
//! and adds one: the whole limit. So each cell needs only its left neighbour and
//! that one new take, where the cubic engine tries them all again.
//!
//! "At the same worth" needs a next limit that depends on the take alone. In Stone
//! Game II it also depends on the present limit, and this method is wrong.
//!
//! # Cost
//!
//! `n²/2` takes and `n²/2` cells, for `n` coins.

use super::table::{Table, Triangle};
use crate::solver::meter::{Meter, share};
use crate::{Error, Game, Position};

pub(super) fn fill(game: &Game, meter: &mut Meter) -> Result<Triangle, Error> {
    let mut table = Triangle::new();
    for (left, sum) in game.sums().enumerate().skip(1) {
        let mut row = Vec::with_capacity(left);
        let mut best = i64::MIN;
        for limit in 1..=left {
            let handed = Position { left, limit }.after(limit, game.rules());
            best = best.max(sum - table.total(handed));
            row.push(best);
        }
        table.push(row);
        meter.tick(left, || share(left, game.coins().len(), 2))?;
    }
    Ok(table)
}
