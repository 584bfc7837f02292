//! The rules by which a program may have worked out each cell from its earlier ones.
//!
//! A faulty program makes nearly every cell wrong, and so its table would fit no layout well. But
//! the table does follow the program's own rule, and that rule is the clue to its fault.

use std::ops::RangeInclusive;

use super::view::{Cell, TableView};
use crate::{Rules, mistakes};

/// The right rule, or that rule with one usual slip.
#[derive(Clone, Copy)]
pub struct Recurrence {
    /// What a program with this slip does.
    deed: &'static str,
    /// The known mistakes that it may be, under different rules.
    known_as: &'static [&'static str],
    /// The takes that are tried, given the limit.
    takes: fn(usize) -> RangeInclusive<usize>,
    /// Whether a take is tried, given the coins left.
    tries: fn(usize, usize) -> bool,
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
    deed: "",
    known_as: &[],
    takes: |limit| 1..=limit,
    tries: |_, _| true,
    reads: |right, _, _| right,
    sum_shift: 0,
    reply_sign: -1,
    keep: i128::max,
    start: None,
};

const fn slip(deed: &'static str, known_as: &'static [&'static str]) -> Recurrence {
    Recurrence { deed, known_as, ..RIGHT }
}

pub const SLIPS: [Recurrence; 18] = [
    Recurrence {
        takes: |limit| 1..=limit.div_ceil(2),
        ..slip("tries takes up to only half of the limit", &["limit-not-doubled"])
    },
    Recurrence {
        takes: |limit| 1..=limit.saturating_add(1),
        ..slip("tries one take past the limit", &["limit-2k-plus-1", "one-take-too-many"])
    },
    Recurrence {
        takes: |limit| 1..=(limit - 1).max(1),
        ..slip("stops one take short of the limit", &["limit-2k-minus-1", "one-take-short"])
    },
    Recurrence {
        takes: |limit| 1..=limit.saturating_mul(2),
        ..slip("tries takes up to twice the limit", &["limit-doubled-twice"])
    },
    Recurrence { takes: |_| 1..=usize::MAX, ..slip("ignores the limit", &[]) },
    Recurrence {
        takes: |limit| (limit - 1).max(1)..=limit,
        ..slip("tries only the two largest takes", &["no-prefix-max"])
    },
    Recurrence {
        tries: |take, left| take < left,
        ..slip("never tries the take that empties the stack", &["last-coin-untakeable"])
    },
    Recurrence {
        reads: |_, take, _| take,
        ..slip("reads column k after a take of k", &["xoinc-rule"])
    },
    Recurrence { reads: |_, take, _| 2 * take, ..slip("reads column 2k after a take of k", &[]) },
    Recurrence {
        reads: |right, _, column| right.max(column),
        ..slip("never reads a lower column than its own", &["stone-game-2-rule"])
    },
    Recurrence {
        reads: |_, _, column| column,
        ..slip("reads its own column, whatever it takes", &["fixed-limit-2"])
    },
    Recurrence {
        reads: |right, _, _| right.saturating_add(1),
        ..slip("reads one column too far", &[])
    },
    Recurrence { reads: |right, _, _| right - 1, ..slip("reads one column too early", &[]) },
    Recurrence { sum_shift: 1, ..slip("has one coin too many in its sum", &[]) },
    Recurrence { sum_shift: -1, ..slip("has one coin too few in its sum", &[]) },
    Recurrence {
        reply_sign: 1,
        ..slip("adds the opponent's cell, where it should subtract it", &[])
    },
    Recurrence { keep: i128::min, ..slip("keeps the worst take, and not the best", &[]) },
    Recurrence { start: Some(0), ..slip("starts its maximum from 0", &["total-floored-at-0"]) },
];

/// These skip whole cells too, and so would seem to explain any table with gaps. They can be clues,
/// but are no evidence for a layout.
pub const SKIPPING_SLIPS: [Recurrence; 4] = [
    Recurrence { takes: |limit| limit..=limit, ..slip("tries only the largest take", &["greedy"]) },
    Recurrence { tries: |take, _| take > 1, ..slip("never tries a take of 1", &[]) },
    Recurrence {
        tries: |take, _| take % 2 == 0,
        ..slip("tries only even takes", &["missing-odd-takes"])
    },
    Recurrence {
        tries: |take, _| take % 2 == 1,
        ..slip("tries only odd takes", &["missing-even-takes"])
    },
];

impl Recurrence {
    pub fn is_slip(&self) -> bool {
        !self.deed.is_empty()
    }

    /// What the rule makes of a cell, or None if it needs a cell that the table lacks.
    pub fn value(&self, view: &TableView, cell: Cell) -> Option<i128> {
        self.value_reading(view, cell, &|read| view.as_read(read))
    }

    /// The same, where `number_in` says what the program got from each cell that it read.
    pub fn value_reading(
        &self,
        view: &TableView,
        cell: Cell,
        number_in: &dyn Fn(Cell) -> Option<i64>,
    ) -> Option<i128> {
        let (subject, from) = (view.subject, view.position(cell));
        let summed = cell.left.checked_add_signed(self.sum_shift)?.min(subject.size());
        let shift = i128::from(subject.sums[summed]) - i128::from(subject.sums[cell.left]);
        let mut kept = self.start;
        let takes = (self.takes)(from.limit).take_while(|&take| take <= cell.left);
        for take in takes.filter(|&take| (self.tries)(take, cell.left)) {
            let read = view.read_by(from, take)?;
            let read = Cell { column: (self.reads)(read.column, take, cell.column), ..read };
            let before_reply = view.layout.holding.before_reply(subject, cell.left, take);
            let worth =
                i128::from(before_reply) + shift + self.reply_sign * i128::from(number_in(read)?);
            kept = Some(kept.map_or(worth, |kept| (self.keep)(kept, worth)));
        }
        // With no take to try, a cell stays as it started.
        kept.or((cell.left > 0).then_some(0))
    }

    /// It follows "a program that".
    pub fn in_words(&self, rules: Rules) -> String {
        let known = mistakes::under(rules).find(|mistake| self.known_as.contains(&mistake.name));
        let advice = known
            .map(|it| format!(" That is the mistake {}. {} {}", it.name, it.cause(), it.change()));
        format!("{}.{}", self.deed, advice.unwrap_or_default())
    }
}
