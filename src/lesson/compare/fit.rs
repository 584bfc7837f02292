//! How well each layout explains a printed table.
//!
//! A layout has a *cost*, which adds up all that is surprising about it: a rare choice, a slip in
//! the program, and each number that is neither right nor follows from the table's earlier cells.
//! One unit of cost makes a layout about three times less likely.

use std::collections::HashSet;

use super::frame::{self, Framing};
use super::layout::{GivenLayout, Layout};
use super::meaning::{Meaning, OTHER_MEANINGS};
use super::printed::Printed;
use super::recurrence::{RIGHT, Recurrence, SLIPS};
use super::view::{Cell, TableView, is_marker};
use crate::lesson::subject::{Cells, Subject};
use crate::{Error, Solver};

/// A layout is judged on the rows with the fewest coins left, and on their first columns.
const SAMPLED_ROWS: usize = 24;
const SAMPLED_COLUMNS: usize = 30;

/// Fewer right numbers than this may be chance.
const FEWEST_CONFIRMING: usize = 3;

const SLIP_COST: f64 = 3.0;
const STRAY_NUMBER_COST: f64 = 3.0;
/// For a table that lacks the answer's cell, or has an empty column for a limit of 1.
const GAP_COST: f64 = 3.0;
const PART_LEFT_OUT_COST: f64 = 0.25;
/// Of two names for one layout, the one that needs no correction comes first.
const CORRECTION_COST: f64 = 0.01;

/// A layout is clearly better than another if it costs less by this much, and by a share of the
/// cost of its own stray numbers.
const CLEAR_LEAD: f64 = 2.25;
const DOUBT: f64 = 0.35;

#[derive(Clone, Copy)]
pub struct Fit<'a> {
    /// The layout as it would be asked for. The view has it as the text corrects it.
    pub asked: Layout,
    pub view: TableView<'a>,
    pub cost: f64,
    /// Different numbers that are right, or that follow from earlier cells.
    pub explained: usize,
    /// Different numbers that are neither.
    pub strays: usize,
    pub has_slip: bool,
    /// Different numbers that are right, and that are wrong.
    pub right: usize,
    pub wrong: usize,
    /// The other meaning that fits the cells best, with the different numbers that it leaves wrong.
    pub other_meaning: Option<(&'static Meaning, usize)>,
}

impl Fit<'_> {
    /// Whether chance could not explain so many numbers.
    pub fn is_plausible(&self) -> bool {
        let fewest = if self.strays > 0 || self.has_slip { 3 } else { 1 };
        self.explained >= fewest && 2 * self.explained >= self.strays
    }

    /// Whether enough cells are right to show that this is the layout. A slip that gives every
    /// other number counts for it too.
    pub fn is_confirmed(&self) -> bool {
        match self.strays {
            0 => self.right >= FEWEST_CONFIRMING - 1,
            strays => self.right >= FEWEST_CONFIRMING.max(2 * strays),
        }
    }

    pub fn is_clearly_better_than(&self, other: &Self) -> bool {
        let doubt = DOUBT * STRAY_NUMBER_COST * self.strays.saturating_sub(1) as f64;
        other.cost - self.cost > CLEAR_LEAD + doubt
    }
}

/// Every open layout in the frame that suits it best, the cheapest first.
pub fn ranked<'a>(
    solver: &Solver,
    subject: &'a Subject,
    printed: &'a Printed,
    settled: &GivenLayout,
) -> Result<Vec<Fit<'a>>, Error> {
    let bound = crate::game::magnitude(subject.game.coins()) as u64;
    let layouts = settled.layouts();
    let mut samples = Vec::new();
    for frame in frame::frames(subject, printed) {
        let filled = FilledCounts::of(&frame, bound);
        for &asked in &layouts {
            let layout = frame.corrected(asked, subject.rules());
            samples.push(
                filled
                    .sample(asked, TableView { subject, frame, layout, recurrence: &RIGHT, bound }),
            );
        }
    }
    let positions = samples.iter().flat_map(|sample| {
        sample.cells.iter().flat_map(move |&cell| {
            let others =
                OTHER_MEANINGS.iter().filter_map(move |it| it.position(&sample.view, cell));
            others.chain([sample.view.position(cell)]).filter(|position| position.left > 0)
        })
    });
    let first_turns =
        samples.iter().filter_map(|sample| Some(sample.view.position(sample.view.answer_cell()?)));
    let positions = positions.chain(first_turns);
    let right = subject.cells(solver, HashSet::<_>::from_iter(positions).into_iter())?;

    let mut fits = Vec::from_iter(samples.iter().map(|sample| sample.fit(&right)));
    fits.sort_by(|first, second| first.cost.total_cmp(&second.cost));
    let mut names = HashSet::new();
    fits.retain(|fit| names.insert(fit.asked.name()));
    Ok(fits)
}

/// The filled cells on which a layout is judged.
struct Sample<'a> {
    asked: Layout,
    view: TableView<'a>,
    cells: Vec<Cell>,
    /// Filled cells that stand for no position.
    outside: usize,
    has_empty_first_column: bool,
}

impl<'a> Sample<'a> {
    fn fit(&self, right: &Cells) -> Fit<'a> {
        let mut view = self.view;
        let is_wrong = |cell: &Cell| view.entry(*cell) != Some(view.right(right, *cell));
        let wrong = Vec::from_iter(self.cells.iter().copied().filter(is_wrong));
        // A 0 or a -1 that is the right answer is no gap.
        let has_answer = view
            .answer_cell()
            .is_some_and(|cell| view.stand_in(cell).is_some() || !is_wrong(&cell));
        let strays_under = |recurrence: &Recurrence| {
            let is_stray = |cell: &&Cell| {
                recurrence.value(&view, **cell) != view.entry(**cell).map(i128::from)
            };
            self.different_numbers(wrong.iter().filter(is_stray))
        };
        let without_slip = strays_under(&RIGHT);
        let strays_by_slip = SLIPS.each_ref().map(strays_under);
        let with_slip = strays_by_slip.into_iter().min().expect("there are slips");
        // Of slips that give the wrong cells equally well, the true one gives the right cells too.
        let misses = |slip: &&Recurrence| {
            let is_missed =
                |cell: &&Cell| slip.value(&view, **cell) != view.entry(**cell).map(i128::from);
            self.cells.iter().filter(is_missed).count()
        };
        let best_slips =
            SLIPS.iter().zip(strays_by_slip).filter(|(_, strays)| *strays == with_slip);
        let slip = best_slips
            .map(|(slip, _)| slip)
            .filter(|_| with_slip < without_slip)
            .min_by_key(misses);
        let right_numbers =
            self.different_numbers(self.cells.iter().filter(|cell| !is_wrong(cell)));
        let has_slip = slip.is_some();
        let strays = with_slip.min(without_slip);
        view.recurrence = slip.unwrap_or(&RIGHT);

        let gaps = usize::from(!has_answer) + usize::from(self.has_empty_first_column);
        let cost = view.layout.rarity()
            + STRAY_NUMBER_COST * (strays + self.outside) as f64
            + SLIP_COST * f64::from(has_slip)
            + GAP_COST * gaps as f64
            + PART_LEFT_OUT_COST * view.frame.parts_left_out() as f64
            + CORRECTION_COST * f64::from(self.asked != view.layout);
        let explained = self.different_numbers(self.cells.iter()) - strays;
        Fit {
            asked: self.asked,
            view,
            cost,
            explained,
            strays: strays + self.outside,
            has_slip,
            right: right_numbers,
            wrong: self.different_numbers(wrong.iter()),
            other_meaning: self.other_meaning(right),
        }
    }

    fn other_meaning(&self, right: &Cells) -> Option<(&'static Meaning, usize)> {
        let judged = |meaning: &'static Meaning| {
            let should_hold = |cell: &Cell| meaning.value(&self.view, right, *cell);
            let cells = self.cells.iter().filter(|cell| should_hold(cell).is_some());
            let (fitting, others): (Vec<&Cell>, Vec<_>) =
                cells.partition(|&cell| should_hold(cell) == self.view.entry(*cell));
            let [fitting, others] =
                [fitting, others].map(|it| self.different_numbers(it.into_iter()));
            let is_covered = 2 * fitting >= self.different_numbers(self.cells.iter());
            (fitting >= FEWEST_CONFIRMING && is_covered).then_some((meaning, others + self.outside))
        };
        OTHER_MEANINGS.iter().filter_map(judged).min_by_key(|(_, wrong)| *wrong)
    }

    /// A row repeats its last number to its end, and that is no further evidence.
    fn different_numbers<'c>(&self, cells: impl Iterator<Item = &'c Cell>) -> usize {
        HashSet::<_>::from_iter(cells.map(|&cell| (cell.left, self.view.entry(cell)))).len()
    }
}

/// How many cells are filled in each row of a frame, and in each column.
struct FilledCounts([Vec<usize>; 2]);

impl FilledCounts {
    fn of(frame: &Framing, bound: u64) -> Self {
        let (mut by_row, mut by_column) = (vec![0; frame.rows.len()], vec![0; frame.width]);
        for (row, in_row) in by_row.iter_mut().enumerate() {
            for (entry, in_column) in frame.entries(row).iter().zip(&mut by_column) {
                let is_filled = entry.is_some_and(|number| !is_marker(number, bound));
                *in_row += usize::from(is_filled);
                *in_column += usize::from(is_filled);
            }
        }
        Self([by_row, by_column])
    }

    fn sample<'a>(&self, asked: Layout, view: TableView<'a>) -> Sample<'a> {
        let (layout, size) = (view.layout, view.subject.size());
        let [depth_axis, limit_axis] = layout.turned([0, 1]);
        let filled_lines = |axis: usize| {
            let lines = (layout.first[axis]..).zip(self.0[axis].iter().copied());
            lines.filter(|&(_, filled)| filled > 0)
        };
        let (mut lefts, mut columns, mut outside) = (Vec::new(), Vec::new(), 0);
        for (depth, filled) in filled_lines(depth_axis) {
            match layout.mirrored(size, depth).filter(|&left| left <= size) {
                Some(left) => lefts.push(left),
                None => outside += filled,
            }
        }
        for (column, filled) in filled_lines(limit_axis) {
            match column {
                0 => outside += filled,
                _ => columns.push(column),
            }
        }
        // No game has a limit of 1 under most rules, so only a column for a take of 1 is missed.
        let is_needed = layout.index.limit(view.subject.rules(), 1) > 1;
        let has_empty_first_column =
            layout.first[limit_axis] == 1 && is_needed && columns.first() != Some(&1);
        lefts.sort_unstable();
        columns.truncate(SAMPLED_COLUMNS);
        let row = |&left: &usize| columns.iter().map(move |&column| Cell { left, column });
        let cells = lefts.iter().take(SAMPLED_ROWS).flat_map(row);
        let cells = cells.filter(|&cell| view.filled(cell).is_some()).collect();
        Sample { asked, view, cells, outside, has_empty_first_column }
    }
}
