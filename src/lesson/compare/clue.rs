//! Why a cell is wrong. A clue is given only if it reproduces the learner's own numbers.

use super::recurrence::{Recurrence, SKIPPING_SLIPS, SLIPS};
use super::view::{Cell, TableView};
use crate::lesson::subject::Cells;

/// The rows and columns on which a slip is tried.
const MOST_LINES: usize = 40;

/// With more slips than this, the numbers say too little.
const MOST_SLIPS: usize = 3;

/// The take that gives the cell's number by reading a cell that was never filled, with the clue.
pub fn unfilled_read(view: &TableView, cells: &Cells, cell: Cell) -> Option<(usize, String)> {
    let (position, right) = (view.position(cell), |cell| view.right(cells, cell));
    let (take, worth) = view.best_by(position, |cell| view.entry(cell).or(Some(right(cell))))?;
    let read = view.read_by(position, take)?;
    let (held, right) = (view.entry(read)?, right(read));
    if Some(worth) != view.entry(cell).map(i128::from) || held == right {
        return None;
    }
    let clue = format!(
        "Your value is what take {take} gives if it reads {} as it stands. That cell holds \
         {held}, as if it was never filled, and it should hold {right}.",
        view.name(read)
    );
    Some((take, clue))
}

/// Each slip that gives the wrong cell, and every filled cell too.
pub fn slips(view: &TableView, wrong: Cell) -> Vec<String> {
    let rows = 1..=view.subject.size().min(MOST_LINES);
    let cells = rows.flat_map(|left| (1..=MOST_LINES).map(move |column| Cell { left, column }));
    let filled = Vec::from_iter(cells.filter(|&cell| view.filled(cell).is_some()));
    let reproduces_reading = |slip: &Recurrence, number_in: &dyn Fn(Cell) -> Option<i64>| {
        let gives = |cell: Cell| {
            slip.value_reading(view, cell, number_in) == view.entry(cell).map(i128::from)
        };
        // Many programs store the sum at once where all the coins may be taken.
        let is_sum = |cell: Cell| {
            view.position(cell).max_take() == cell.left
                && view.entry(cell) == Some(view.subject.sums[cell.left])
        };
        gives(wrong) && filled.iter().all(|&cell| gives(cell) || is_sum(cell))
    };
    // A 0 may be a cell that a memo never stored, or one that the slip left at 0.
    let reproduces = |slip: &&Recurrence| {
        reproduces_reading(slip, &|cell| view.as_read(cell))
            || reproduces_reading(slip, &|cell| view.entry(cell).or(view.as_read(cell)))
    };
    let found = Vec::from_iter(SLIPS.iter().chain(&SKIPPING_SLIPS).filter(reproduces));
    let clue = |(index, slip): (usize, &&Recurrence)| {
        let opening = if index == 0 { "Your numbers are just" } else { "They are also just" };
        format!("{opening} those of a program that {}", slip.in_words(view.subject.rules()))
    };
    found.iter().enumerate().map(clue).filter(|_| found.len() <= MOST_SLIPS).collect()
}
