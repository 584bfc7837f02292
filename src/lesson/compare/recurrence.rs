//! The rules by which a program may have worked out each cell from its earlier ones.
//!
//! A faulty program makes nearly every cell wrong, and so its table would fit no layout well. But
//! the table does follow the program's own rule, and only in its true layout.

use std::ops::RangeInclusive;

use super::view::{Cell, TableView};

/// The right rule, or that rule with one usual slip.
#[derive(Clone, Copy)]
pub struct Recurrence {
    /// The takes that are tried, given the limit and the column of the cell.
    takes: fn(usize, usize) -> RangeInclusive<usize>,
    /// The column that is read, given the right one, the take, and the column of the cell.
    reads: fn(usize, usize, usize) -> usize,
    /// How far the sum of the coins is from the right one, in coins.
    sum_shift: isize,
    /// -1, since the opponent's reply is taken away.
    reply_sign: i128,
    keep: fn(i128, i128) -> i128,
    /// What the best so far starts from.
    start: Option<i128>,
}

pub const RIGHT: Recurrence = Recurrence {
    takes: |limit, _| 1..=limit,
    reads: |right, _, _| right,
    sum_shift: 0,
    reply_sign: -1,
    keep: i128::max,
    start: None,
};

pub const SLIPS: [Recurrence; 17] = [
    Recurrence { takes: |limit, _| 1..=limit.div_ceil(2), ..RIGHT },
    Recurrence { reply_sign: 1, ..RIGHT },
    Recurrence { takes: |limit, _| 1..=limit.saturating_add(1), ..RIGHT },
    Recurrence { takes: |limit, _| 1..=(limit - 1).max(1), ..RIGHT },
    Recurrence { takes: |_, column| 1..=column, ..RIGHT },
    Recurrence { takes: |_, column| 1..=2 * column, ..RIGHT },
    Recurrence { takes: |_, _| 1..=usize::MAX, ..RIGHT },
    Recurrence { takes: |limit, _| (limit - 1).max(1)..=limit, ..RIGHT },
    Recurrence { reads: |_, take, _| take, ..RIGHT },
    Recurrence { reads: |_, take, _| 2 * take, ..RIGHT },
    Recurrence { reads: |_, _, column| column, ..RIGHT },
    Recurrence { reads: |right, _, _| right.saturating_add(1), ..RIGHT },
    Recurrence { reads: |right, _, _| right - 1, ..RIGHT },
    Recurrence { sum_shift: 1, ..RIGHT },
    Recurrence { sum_shift: -1, ..RIGHT },
    Recurrence { keep: i128::min, ..RIGHT },
    Recurrence { start: Some(0), ..RIGHT },
];

impl Recurrence {
    /// What the rule makes of a cell, or None if it needs a cell that the table lacks.
    pub fn value(&self, view: &TableView, cell: Cell) -> Option<i128> {
        let (subject, from) = (view.subject, view.position(cell));
        let summed = cell.left.checked_add_signed(self.sum_shift)?.min(subject.size());
        let shift = i128::from(subject.sums[summed]) - i128::from(subject.sums[cell.left]);
        let mut kept = self.start;
        for take in (self.takes)(from.limit, cell.column).take_while(|&take| take <= cell.left) {
            let read = view.read_by(from, take)?;
            let read = Cell { column: (self.reads)(read.column, take, cell.column), ..read };
            let before_reply = view.layout.holding.before_reply(subject, cell.left, take);
            let worth = i128::from(before_reply)
                + shift
                + self.reply_sign * i128::from(view.as_read(read)?);
            kept = Some(kept.map_or(worth, |kept| (self.keep)(kept, worth)));
        }
        kept
    }
}
