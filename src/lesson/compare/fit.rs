//! How well each layout fits a printed table.
//!
//! A cell *agrees* with a layout if it is right, or if it follows from the table's own earlier
//! cells. So a wrong cell counts against the true layout once, and not again in all its heirs.

use super::layout::Settled;
use super::printed::{Entry, Printed};
use super::view::{Cell, View, is_marker};
use crate::lesson::subject::{Cells, Subject};
use crate::{Error, Solver};

/// A layout is judged on the rows with the fewest coins left, and on their first columns.
const SAMPLED_ROWS: usize = 40;
const SAMPLED_COLUMNS: usize = 60;

/// A layout must beat another by this share of the cells that it fails to explain.
const DOUBT: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Fit<'a> {
    pub view: View<'a>,
    pub agreeing: Evidence,
    /// Filled cells that do not agree, or that stand for no position.
    pub disagreeing: Evidence,
}

/// Some cells. Those with few coins left weigh most, since a bug in every cell spares them longest.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    pub cells: usize,
    weight: f64,
}

impl Fit<'_> {
    /// Whether chance could not explain the agreement.
    pub fn is_plausible(&self) -> bool {
        let (agreeing, disagreeing) = (self.agreeing.cells, self.disagreeing.cells);
        agreeing > 2 * disagreeing.min(1) && 2 * agreeing >= disagreeing
    }

    /// Whether another layout, which fits no better, cannot be ruled out.
    pub fn is_rivalled_by(&self, other: &Self) -> bool {
        other.agreeing.weight + DOUBT * self.disagreeing.weight >= self.agreeing.weight
    }

    /// Whether so many cells disagree that the learner should check the layout.
    pub fn is_loose(&self) -> bool {
        self.disagreeing.cells > 2
    }

    pub fn ties_with(&self, other: &Self) -> bool {
        other.agreeing.weight >= self.agreeing.weight
    }
}

/// Every open layout, the best first. Of those that fit alike, the commoner comes first.
pub fn ranked<'a>(
    solver: &Solver,
    subject: &'a Subject,
    printed: &'a Printed,
    settled: Settled,
) -> Result<Vec<Fit<'a>>, Error> {
    let bound = crate::game::magnitude(subject.game.coins()) as u64;
    let filled = FilledCounts::of(printed, bound);
    let layouts = margins(printed).into_iter().flat_map(|margins| settled.layouts(margins));
    let views = layouts.map(|layout| View { subject, printed, layout, bound });
    let views = views.filter(|view| settled.names_a_first_index() || !filled.belies(view));
    let samples = Vec::from_iter(views.map(|view| (view, filled.sample(&view))));
    let positions = samples.iter().flat_map(|(view, (cells, _))| {
        cells.iter().filter(|cell| cell.left > 0).map(|&cell| view.position(cell))
    });
    let distinct = std::collections::HashSet::<_>::from_iter(positions);
    let right = subject.cells(solver, distinct.into_iter())?;

    let fit = |(view, (cells, outside)): (View<'a>, (Vec<Cell>, usize))| {
        let (mut agreeing, mut disagreeing) =
            (Evidence::default(), Evidence { cells: outside, ..Evidence::default() });
        let fewest_left = cells.first().map_or(0, |cell| cell.left.saturating_sub(1));
        for cell in cells {
            let evidence =
                if agrees(&view, &right, cell) { &mut agreeing } else { &mut disagreeing };
            evidence.cells += 1;
            evidence.weight += 1.0 / (2 + cell.left - fewest_left) as f64;
        }
        Fit { view, agreeing, disagreeing }
    };
    let mut fits = Vec::from_iter(samples.into_iter().map(fit));
    fits.sort_by(|first, second| {
        let by_weight = second.agreeing.weight.total_cmp(&first.agreeing.weight);
        by_weight.then(first.disagreeing.cells.cmp(&second.disagreeing.cells))
    });
    Ok(fits)
}

fn agrees(view: &View, right: &Cells, cell: Cell) -> bool {
    let (position, theirs) = (view.position(cell), view.entry(cell));
    let follows = |read: &dyn Fn(Cell) -> Entry| {
        view.best_by(position, read).map(|(_, worth)| worth) == theirs.map(i128::from)
    };
    let standing_in = |cell| view.stand_in(cell).map_or(view.entry(cell), |cell| view.entry(cell));
    theirs == Some(view.layout.holding.cell(view.subject, cell.left, right.total(position)))
        || follows(&|cell| view.entry(cell))
        || follows(&standing_in)
}

/// The margins that the table may have. A first row or column that counts may be a heading.
fn margins(printed: &Printed) -> Vec<[usize; 2]> {
    let counts = |entries: &[Entry]| {
        let numbers = Vec::from_iter(entries.iter().flatten().map(|&number| i128::from(number)));
        let steps_by = |step| numbers.windows(2).all(|pair| pair[1] - pair[0] == step);
        numbers.len() >= 3 && (steps_by(1) || steps_by(-1))
    };
    let rows = &printed.rows;
    // A lone number above the table is the answer, or the count of coins.
    let is_lone = rows.len() > 1 && rows[0].entries.len() == 1 && rows[1].entries.len() > 2;
    let mut margins = Vec::new();
    for top in 0..=usize::from(is_lone || counts(&rows[0].entries)) {
        let wide_rows = rows[top..].iter().filter(|row| row.entries.len() > 1);
        let first_column = Vec::from_iter(wide_rows.map(|row| row.entries[0]));
        margins.extend((0..=usize::from(counts(&first_column))).map(|side| [top, side]));
    }
    margins
}

/// How many cells are filled in each row of the file, and in each column.
struct FilledCounts([Vec<usize>; 2]);

impl FilledCounts {
    fn of(printed: &Printed, bound: u64) -> Self {
        let width = printed.rows.iter().map(|row| row.entries.len()).max().unwrap_or(0);
        let (mut by_row, mut by_column) = (vec![0; printed.rows.len()], vec![0; width]);
        for (row, in_row) in printed.rows.iter().zip(&mut by_row) {
            for (entry, in_column) in row.entries.iter().zip(&mut by_column) {
                let is_filled = entry.is_some_and(|number| !is_marker(number, bound));
                *in_row += usize::from(is_filled);
                *in_column += usize::from(is_filled);
            }
        }
        Self([by_row, by_column])
    }

    /// Whether a layout starts at a limit or take of 1, where an empty line before two filled
    /// ones shows that it is the unused index 0.
    fn belies(&self, view: &View) -> bool {
        let axis = view.layout.turned([0, 1])[1];
        let lines = self.0[axis].get(view.layout.margins[axis]..).unwrap_or_default();
        view.layout.first[axis] == 1
            && matches!(*lines, [0, second, third, ..] if second > 0 && third > 0)
    }

    /// The filled cells on which to judge a layout, and how many lie outside the game's table.
    fn sample(&self, view: &View) -> (Vec<Cell>, usize) {
        let [depth_axis, limit_axis] = view.layout.turned([0, 1]);
        let lines = |axis: usize| {
            let counts = self.0[axis].iter().enumerate().filter(|(_, filled)| **filled > 0);
            counts.filter_map(move |(place, &filled)| Some((view.index_at(axis, place)?, filled)))
        };
        let size = view.subject.size();
        let (mut lefts, mut columns, mut outside) = (Vec::new(), Vec::new(), 0);
        for (depth, filled) in lines(depth_axis) {
            match view.layout.mirrored(size, depth).filter(|&left| left <= size) {
                Some(left) => lefts.push(left),
                None => outside += filled,
            }
        }
        for (column, filled) in lines(limit_axis) {
            match column {
                0 => outside += filled,
                _ => columns.push(column),
            }
        }
        lefts.sort_unstable();
        columns.truncate(SAMPLED_COLUMNS);
        let row = |&left: &usize| columns.iter().map(move |&column| Cell { left, column });
        let cells = lefts.iter().take(SAMPLED_ROWS).flat_map(row);
        (cells.filter(|&cell| view.filled(cell).is_some()).collect(), outside)
    }
}
