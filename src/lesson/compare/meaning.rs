//! Tables that are right in their own way, since their cells mean something else than ours.

use super::view::{Cell, TableView};
use crate::Position;
use crate::lesson::subject::Cells;

pub struct Meaning {
    pub in_words: &'static str,
    /// The position whose total decides a cell, and the coins that are left where its value is
    /// counted. None if the cell stands for no take.
    source: fn(&TableView, Cell) -> Option<(Position, usize)>,
    /// Whether the value is that of the player who is not to move there.
    is_for_the_other: bool,
}

pub const OTHER_MEANINGS: [Meaning; 4] = [
    Meaning {
        in_words: "what the opponent gets",
        source: |view, cell| Some((view.position(cell), cell.left)),
        is_for_the_other: true,
    },
    Meaning {
        in_words: "the worth of taking exactly k coins, where k is the other index",
        source: |view, cell| Some((after_take(view, cell.left, cell.column)?, cell.left)),
        is_for_the_other: true,
    },
    Meaning {
        in_words: "what the opponent gets after a take of exactly k coins",
        source: |view, cell| {
            let after = after_take(view, cell.left, cell.column)?;
            Some((after, after.left))
        },
        is_for_the_other: false,
    },
    Meaning {
        in_words: "the worth of the take of k coins that has just been made",
        source: |view, cell| {
            let before =
                Some(cell.left + cell.column).filter(|&left| left <= view.subject.size())?;
            Some((after_take(view, before, cell.column)?, before))
        },
        is_for_the_other: true,
    },
];

fn after_take(view: &TableView, left: usize, take: usize) -> Option<Position> {
    let is_possible = take <= left && !view.is_flat();
    is_possible.then(|| view.subject.handed(Position { left, limit: 1 }, take))
}

impl Meaning {
    pub fn position(&self, view: &TableView, cell: Cell) -> Option<Position> {
        Some((self.source)(view, cell)?.0)
    }

    /// What a cell should hold. `right` must have its [`Self::position`].
    pub fn value(&self, view: &TableView, right: &Cells, cell: Cell) -> Option<i64> {
        let (position, left) = (self.source)(view, cell)?;
        let (subject, movers) = (view.subject, right.total(position));
        let total = if self.is_for_the_other { subject.sums[left] - movers } else { movers };
        Some(view.layout.holding.cell(subject, left, total))
    }
}
