//! Holds each cell that a game can reach to its right value, under one layout.

use std::collections::HashSet;

use super::reach::Reached;
use super::view::{Cell, TableView, is_marker};
use crate::lesson::working::Holding;
use crate::words::count;

/// So many missing cells are named.
const NAMED_CELLS: usize = 6;

pub enum Checked {
    /// The wrong cell with the fewest coins left, and what it should hold.
    Wrong {
        cell: Cell,
        right: i64,
    },
    NoneWrong(Coverage),
}

/// How much of a table with no wrong cell was there to be compared.
pub struct Coverage {
    /// Whether every cell that the answer depends on was compared, its own included.
    pub is_whole: bool,
    pub in_words: String,
}

/// `reached` ends with the start of the game, and each position comes with its total.
pub fn check(view: &TableView, reached: &[(Reached, i64)]) -> Checked {
    let needed = || {
        reached.iter().filter(|(at, _)| at.position.left > 0 || is_filled(view, *at)).filter_map(
            |&(at, total)| {
                let cell = view.cell_for(at)?;
                Some((cell, view.layout.holding.cell(view.subject, cell.left, total)))
            },
        )
    };
    let (mut compared, mut missing, mut named) = (0, 0, Vec::new());
    // A row is done before the next starts, so this never holds more than a row.
    let mut seen = (0, HashSet::new());
    for (exact, right) in needed() {
        let cell = if view.entry(exact) == Some(right) || is_wrong_marker(view, exact, reached) {
            Some(exact)
        } else {
            view.stand_in(exact)
        };
        if seen.0 != exact.left {
            seen = (exact.left, HashSet::new());
        }
        let is_new = seen.1.insert(cell.unwrap_or(exact).column);
        match cell {
            Some(cell) if view.entry(cell) != Some(right) => return Checked::Wrong { cell, right },
            Some(_) => compared += usize::from(is_new),
            None if is_new => {
                missing += 1;
                named.extend((named.len() < NAMED_CELLS).then(|| view.name(exact)));
            }
            None => {}
        }
    }
    let total = reached.last().expect("a game has a start").1;
    let in_words = coverage_in_words(view, total, compared, missing, &named);
    let is_whole = missing == 0 && view.answer_cell().is_some();
    Checked::NoneWrong(Coverage { is_whole, in_words })
}

fn is_filled(view: &TableView, at: Reached) -> bool {
    view.cell_for(at).is_some_and(|cell| view.filled(cell).is_some())
}

/// Whether a 0 or a -1, which is not the cell's right value, is a value all the same.
///
/// It is one if it follows from earlier cells, or if a later cell was built on it. Otherwise it is
/// "not filled in" only where the table leaves other cells unfilled in the same way, or where no
/// cell could come to that number.
fn is_wrong_marker(view: &TableView, cell: Cell, reached: &[(Reached, i64)]) -> bool {
    let Some(marker) = view.entry(cell).filter(|&entry| is_marker(entry, view.bound)) else {
        return false;
    };
    let was_worked_out = view.recurrence.value(view, cell) == Some(marker.into());
    if was_worked_out {
        return true;
    }
    // A program with a slip may never come to a column.
    let is_column_empty =
        || (1..=view.subject.size()).all(|left| view.filled(Cell { left, ..cell }).is_none());
    if view.recurrence.is_slip() && cell.column > 1 && is_column_empty() {
        return false;
    }
    if is_built_on(view, cell, reached) {
        return true;
    }
    let could_be_negative = view.layout.holding == Holding::Leads
        || view.subject.game.coins().iter().any(|&coin| coin < 0);
    let could_be_value = marker == 0 || (marker == -1 && could_be_negative);
    let is_answer = view.answer_cell() == Some(cell);
    could_be_value && (is_answer || !leaves_cells_unfilled(view, cell, marker, reached))
}

/// Whether some wrong cell has just the value that it would get by reading this one as it stands.
fn is_built_on(view: &TableView, cell: Cell, reached: &[(Reached, i64)]) -> bool {
    readers(view, cell, reached).any(|(reader, worth, right)| {
        let theirs = view.filled(reader);
        theirs.map(i128::from) == Some(worth) && theirs != Some(right)
    })
}

/// Whether the program clearly passed over this cell, or over others that hold the same marker.
fn leaves_cells_unfilled(
    view: &TableView,
    cell: Cell,
    marker: i64,
    reached: &[(Reached, i64)],
) -> bool {
    let size = view.subject.size();
    let beside = (1..=size.min(cell.left + 2))
        .rev()
        .flat_map(|left| (1..=left.max(2)).map(move |column| Cell { left, column }));
    let mut others = beside.filter(|&other| other != cell && view.entry(other) == Some(marker));
    let was_passed_over = readers(view, cell, reached).any(|(reader, worth, _)| {
        view.filled(reader).is_some_and(|theirs| i128::from(theirs) < worth)
    });
    let has_filled_readers =
        readers(view, cell, reached).any(|(reader, ..)| view.filled(reader).is_some());
    let is_beyond_filled_part = view.stand_in(cell).is_some();
    let is_in_sparse_table = !has_filled_readers
        && view.answer_cell().is_some_and(|answer| view.filled(answer).is_some());
    others.next().is_some() && (was_passed_over || is_beyond_filled_part || is_in_sparse_table)
}

/// Each cell that reads this one, the worth of that take as the table stands, and its right value.
fn readers(
    view: &TableView,
    cell: Cell,
    reached: &[(Reached, i64)],
) -> impl Iterator<Item = (Cell, i128, i64)> {
    let holding = view.layout.holding;
    let held = view.entry(cell).map_or(0, i128::from);
    // No take that leads to a cell is larger than the cell's limit, or than its column.
    let furthest = cell.left.saturating_add(cell.column.max(view.position(cell).limit));
    let start = reached.partition_point(|(at, _)| at.position.left <= cell.left);
    let later = reached[start..].iter().take_while(move |(at, _)| at.position.left <= furthest);
    later.filter_map(move |&(at, total)| {
        let (from, take) = (at.position, at.position.left - cell.left);
        if take > from.max_take() || view.read_by(from, take) != Some(cell) {
            return None;
        }
        let worth = i128::from(holding.before_reply(view.subject, from.left, take)) - held;
        Some((view.cell_for(at)?, worth, holding.cell(view.subject, from.left, total)))
    })
}

fn coverage_in_words(
    view: &TableView,
    total: i64,
    compared: usize,
    missing: usize,
    named: &[String],
) -> String {
    let right = view.layout.holding.cell(view.subject, view.subject.size(), total);
    let exact = view.answer_cell();
    let cell = exact.map(|cell| view.stand_in(cell).unwrap_or(cell));
    let answer = match cell {
        Some(cell) if view.entry(cell) == Some(right) => format!(
            "The game starts at {}, and the first player gets {total}. If your program prints \
             something else, look at how it gets its answer from the table.",
            view.name(cell)
        ),
        Some(cell) => format!(
            "The game starts at {}, which is not filled here. It should hold {right}.",
            view.name(cell)
        ),
        None => {
            format!("No cell stands for the first turn, in which the first player gets {total}.")
        }
    };
    let cells = count(compared, "cell");
    match missing {
        0 if cell.is_some() => {
            format!("No cell is wrong, among the {cells} that the answer depends on. {answer}")
        }
        0 => format!("The {cells} that could be compared hold the right values. {answer}"),
        _ => {
            let more = if missing > named.len() { ", and others" } else { "" };
            format!(
                "The {cells} that could be compared hold the right values. But the answer also \
                 depends on {} that your table does not fill: {}{more}. {answer}",
                count(missing, "cell"),
                named.join(", ")
            )
        }
    }
}
