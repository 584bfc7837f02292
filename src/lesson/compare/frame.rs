//! Which of the printed numbers are the table itself, and which only stand around it.
//!
//! A header, row numbers, the coins, their sums and the answer all look like rows or columns. Each
//! is recognised by its numbers. That may be chance, so the table is also tried with it left in.

use super::layout::Layout;
use super::printed::{Entry, Printed, PrintedRow};
use crate::Rules;
use crate::lesson::index::Index;
use crate::lesson::subject::Subject;

/// The most rows that may stand above the table, or below it.
const MOST_OUTER_ROWS: usize = 4;

#[derive(Clone, Copy)]
pub struct Framing<'a> {
    pub rows: &'a [PrintedRow],
    /// 1 if the first number of each row is only its index, and otherwise 0.
    pub side: usize,
    pub width: usize,
    /// The indices of the first row and the first column, where the text gives them.
    first: [Option<usize>; 2],
    /// How many rows are left out above and below.
    outer_rows: [usize; 2],
}

/// Every way to draw the edges of the table.
pub fn frames<'a>(subject: &Subject, printed: &'a Printed) -> Vec<Framing<'a>> {
    let rows = &printed.rows[..];
    if printed.is_keyed {
        return vec![Framing { first: [Some(0); 2], ..Framing::around(rows, 0, [0, 0]) }];
    }
    let has_wide_rows = rows.iter().any(|row| row.entries.len() > 1);
    let is_outer = |row: &&PrintedRow| match numbers(row)[..] {
        [_] => has_wide_rows,
        ref numbers => step_of(numbers).is_some() || is_about_coins(subject, numbers),
    };
    let most_above = rows.iter().take(MOST_OUTER_ROWS).take_while(is_outer).count();
    let most_below = rows.iter().rev().take(MOST_OUTER_ROWS).take_while(is_outer).count();
    // No table shrinks from several cells to one at its end, so that number is the answer.
    let ends_in_answer =
        matches!(rows, [.., before, last] if before.entries.len() > 3 && last.entries.len() == 1);

    let mut frames = Vec::new();
    for above in 0..=most_above {
        let fewest_below = usize::from(ends_in_answer);
        for below in (fewest_below..=most_below).filter(|below| above + below < rows.len()) {
            let body = &rows[above..rows.len() - below];
            let first_column = Vec::from_iter(body.iter().filter_map(|row| *row.entries.first()?));
            let is_numbered =
                has_wide_rows && body[0].label.is_none() && step_of(&first_column).is_some();
            for side in 0..=usize::from(is_numbered) {
                let mut frame = Framing::around(body, side, [above, below]);
                let labels = Option::<Vec<_>>::from_iter(body.iter().map(|row| row.label));
                let counts_up = |labels: &Vec<usize>| {
                    labels.windows(2).all(|it| it[1].checked_sub(it[0]) == Some(1))
                };
                frame.first[0] = labels.filter(|it| it.len() > 1).filter(counts_up).map(|it| it[0]);
                if side == 1 {
                    frame.first[0] = first_index(&first_column, body.len());
                }
                let header = rows[..above].last().map_or(printed.header.clone(), numbers);
                let is_header = !is_about_coins(subject, &header);
                frame.first[1] = first_index(&header, frame.width).filter(|_| is_header);
                frames.push(frame);
            }
        }
    }
    frames
}

impl<'a> Framing<'a> {
    fn around(rows: &'a [PrintedRow], side: usize, outer_rows: [usize; 2]) -> Self {
        let widest = rows.iter().map(|row| row.entries.len()).max().unwrap_or(0);
        Self { rows, side, width: widest.saturating_sub(side), first: [None; 2], outer_rows }
    }

    pub fn entries(&self, row: usize) -> &'a [Entry] {
        self.rows.get(row).and_then(|row| row.entries.get(self.side..)).unwrap_or_default()
    }

    /// Whether it is one row or one column, and so has one index.
    pub fn is_flat(&self) -> bool {
        self.rows.len() == 1 || self.width == 1
    }

    pub fn parts_left_out(&self) -> usize {
        self.outer_rows[0] + self.outer_rows[1] + self.side
    }

    /// The layout, with those choices corrected that the text itself settles.
    pub fn corrected(&self, mut layout: Layout, rules: Rules) -> Layout {
        layout.first = [0, 1].map(|axis| self.first[axis].unwrap_or(layout.first[axis]));
        if self.is_flat() && rules.constant().is_some() {
            // Any last take gives the same limit, so the one line is that for a last take of 1.
            layout.index = Index::LastTake;
            layout.is_swapped = self.width > 1;
            layout.first[usize::from(!layout.is_swapped)] = 1;
        }
        layout
    }

    /// What is left out, as sentences that each start with a space.
    pub fn in_words(&self) -> String {
        let lines = |end: &str, lines: usize| match lines {
            0 => String::new(),
            1 => format!(" Its {end} line is no part of it."),
            _ => format!(" Its {end} {lines} lines are no part of it."),
        };
        let side = if self.side == 1 { " Each row starts with its own number." } else { "" };
        lines("first", self.outer_rows[0]) + &lines("last", self.outer_rows[1]) + side
    }
}

fn numbers(row: &PrintedRow) -> Vec<i64> {
    row.entries.iter().flatten().copied().collect()
}

/// The step of numbers that count up or down from a small index.
fn step_of(numbers: &[i64]) -> Option<i64> {
    let steps_by =
        |step: &i64| numbers.windows(2).all(|pair| pair[0].checked_add(*step) == Some(pair[1]));
    let starts_low = numbers.iter().min().is_some_and(|least| (0..=2).contains(least));
    [1, -1, 2].into_iter().find(steps_by).filter(|_| numbers.len() >= 2 && starts_low)
}

/// The index of the first of so many rows or columns, if the labels count up to the last one.
fn first_index(labels: &[i64], lines: usize) -> Option<usize> {
    let last = usize::try_from(*labels.last()?).ok()?;
    (last + 1).checked_sub(lines).filter(|&first| first <= 1 && step_of(labels) == Some(1))
}

/// Whether the numbers are the coins or their running sums, from either end, but for zeros.
fn is_about_coins(subject: &Subject, numbers: &[i64]) -> bool {
    let without_zeros =
        |numbers: &[i64]| Vec::from_iter(numbers.iter().copied().filter(|&n| n != 0));
    let whole = subject.sums[subject.size()];
    let from_top = Vec::from_iter(subject.sums.iter().map(|sum| whole - sum));
    let theirs = without_zeros(numbers);
    [subject.game.coins(), &subject.sums, &from_top]
        .map(without_zeros)
        .iter()
        .any(|ours| theirs == *ours || theirs.iter().eq(ours.iter().rev()))
}
