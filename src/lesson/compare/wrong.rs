//! One wrong cell, worked through in the program's own indices.

use super::clue;
use super::view::{Cell, TableView};
use crate::lesson::review::handed_over;
use crate::lesson::working::{IDEA_WITH_NO_COINS, Step, Working};
use crate::words::count;
use crate::{Error, Position, Solver};

/// The rows and the columns of the file that are shown on each side of the cell.
const AROUND: usize = 4;

pub struct WrongCell {
    /// Its row and column among the numbers of the file, from 0.
    pub spot: [usize; 2],
    pub position: Position,
    pub name: String,
    pub theirs: i64,
    pub right: i64,
    /// How a take is valued in a table of this kind.
    pub idea: &'static str,
    /// Each take, with the name of the cell that it reads.
    pub steps: Vec<(Step, String)>,
    /// How their numbers can be reproduced.
    pub clues: Vec<String>,
    pub excerpt: Excerpt,
}

/// The part of their table around the cell, under their own indices.
pub struct Excerpt {
    pub columns: Vec<usize>,
    pub rows: Vec<(usize, Vec<String>)>,
    /// The cell's place in `rows` and in `columns`.
    pub marked: [usize; 2],
}

impl WrongCell {
    pub fn find_out(solver: &Solver, view: &TableView, cell: Cell) -> Result<Self, Error> {
        let (subject, holding, position) = (view.subject, view.layout.holding, view.position(cell));
        let positions = handed_over(&subject.game, position).chain([position]);
        let cells = subject.cells(solver, positions)?;
        let working = Working { subject, cells: &cells, from: position, holding };
        let take_clue = clue::unfilled_read(view, &cells, cell);
        let steps = working.named_steps(take_clue.as_ref().map(|clue| clue.0), |worked| {
            view.read_by(position, worked.take)
                .map_or("the reply".to_owned(), |read| view.name(read))
        });
        let [row, column] = view.spot(cell).expect("the file has the cell");
        Ok(Self {
            spot: [view.frame.rows[row].number, column + view.frame.side],
            position,
            name: view.name(cell),
            theirs: view.entry(cell).expect("a wrong cell is filled"),
            right: view.right(&cells, cell),
            idea: match cell.left {
                0 => IDEA_WITH_NO_COINS,
                _ => holding.idea(),
            },
            steps,
            clues: take_clue.map_or_else(|| clue::slips(view, cell), |(_, clue)| vec![clue]),
            excerpt: excerpt(view, [row, column]),
        })
    }

    pub fn in_words(&self) -> String {
        let Self { name, theirs, right, position, .. } = self;
        format!(
            "The first wrong cell is {name}, for {} left and a limit of {}. It holds {theirs}, and \
             should hold {right}. Cells with more coins left may only inherit from it.",
            count(position.left, "coin"),
            position.limit
        )
    }
}

fn excerpt(view: &TableView, spot: [usize; 2]) -> Excerpt {
    let near = |axis: usize, end: usize| {
        spot[axis].saturating_sub(AROUND)..end.min(spot[axis] + AROUND + 1)
    };
    let near_rows = near(0, view.frame.rows.len());
    let width = near_rows.clone().map(|row| view.frame.entries(row).len()).max().unwrap_or(0);
    let near_columns = near(1, width);
    let index = |axis: usize, place: usize| place + view.layout.first[axis];
    let row = |place: usize| {
        let entries =
            near_columns.clone().map_while(|column| view.frame.entries(place).get(column));
        let texts = entries.map(|entry| entry.map_or(".".to_owned(), |number| number.to_string()));
        (index(0, place), texts.collect())
    };
    Excerpt {
        columns: near_columns.clone().map(|place| index(1, place)).collect(),
        marked: [spot[0] - near_rows.start, spot[1] - near_columns.start],
        rows: near_rows.map(row).collect(),
    }
}
