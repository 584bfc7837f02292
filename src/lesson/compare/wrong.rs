//! One wrong cell, worked through in the program's own indices.

use super::view::{Cell, TableView};
use crate::lesson::review::handed_over;
use crate::lesson::subject::Cells;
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
    /// What their number is the value of.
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
        let neighbours = neighbours(view, cell);
        let every_take = handed_over(&subject.game, Position { limit: cell.left, ..position });
        let positions = handed_over(&subject.game, position)
            .chain(every_take.filter(|_| !subject.rules().never_falls()))
            .chain(neighbours.iter().chain([&cell]).map(|&cell| view.position(cell)));
        let cells = subject.cells(solver, positions)?;
        let suspect = Misfit { view, cells: &cells, cell, position };
        let working = Working { subject, cells: &cells, from: position, holding };

        let unfilled = suspect.unfilled_read();
        let same_worth = suspect.take_of_same_worth().filter(|_| unfilled.is_none());
        let neighbour =
            neighbours.into_iter().find(|&other| suspect.right(other) == suspect.theirs());
        let neighbour = neighbour.filter(|_| unfilled.is_none()).map(|other| {
            let name = view.name(other);
            match same_worth {
                Some(_) => format!("It is also the right value for the neighbouring cell {name}."),
                None => format!(
                    "Your value is the right one for the neighbouring cell {name}. An \
                    index may be off by one."
                ),
            }
        });
        let take_clue = unfilled.or(same_worth);
        let never_filled = view.filled(cell).is_none().then(|| {
            let theirs = suspect.theirs();
            format!(
                "If your table starts out full of {theirs}, check that this cell is ever filled."
            )
        });
        let steps = working.named_steps(take_clue.as_ref().map(|clue| clue.0), |worked| {
            view.read_by(position, worked.take)
                .map_or("the reply".to_owned(), |read| view.name(read))
        });
        let [row, column] = view.spot(cell).expect("the file has the cell");
        Ok(Self {
            spot: [view.frame.rows[row].number, column + view.frame.side],
            position,
            name: view.name(cell),
            theirs: suspect.theirs(),
            right: suspect.right(cell),
            idea: match cell.left {
                0 => IDEA_WITH_NO_COINS,
                _ => holding.idea(),
            },
            steps,
            clues: [take_clue.map(|clue| clue.1), neighbour, never_filled]
                .into_iter()
                .flatten()
                .collect(),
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

fn neighbours(view: &TableView, cell: Cell) -> Vec<Cell> {
    let moved = |(down, along): (isize, isize)| {
        let left =
            cell.left.checked_add_signed(down).filter(|&left| left <= view.subject.size())?;
        let column = cell.column.checked_add_signed(along).filter(|&column| column > 0)?;
        Some(Cell { left, column }).filter(|_| along == 0 || !view.is_flat())
    };
    [(0, -1), (0, 1), (-1, 0), (1, 0)].into_iter().filter_map(moved).collect()
}

struct Misfit<'a> {
    view: &'a TableView<'a>,
    cells: &'a Cells,
    cell: Cell,
    position: Position,
}

impl Misfit<'_> {
    fn theirs(&self) -> i64 {
        self.view.entry(self.cell).expect("a wrong cell is filled")
    }

    fn right(&self, cell: Cell) -> i64 {
        let TableView { subject, layout, .. } = *self.view;
        layout.holding.cell(subject, cell.left, self.cells.total(self.view.position(cell)))
    }

    /// The take that gives their value by reading a cell that was never filled.
    fn unfilled_read(&self) -> Option<(usize, String)> {
        let view = self.view;
        let as_it_is = |cell| view.entry(cell).or_else(|| Some(self.right(cell)));
        let (take, worth) = view.best_by(self.position, as_it_is)?;
        let read = view.read_by(self.position, take)?;
        let (held, right) = (view.entry(read)?, self.right(read));
        if worth != i128::from(self.theirs()) || held == right {
            return None;
        }
        let clue = format!(
            "Your value is what take {take} gives if it reads {} as it stands. That cell holds \
             {held}, as if it was never filled, and it should hold {right}.",
            view.name(read)
        );
        Some((take, clue))
    }

    fn take_of_same_worth(&self) -> Option<(usize, String)> {
        let TableView { subject, layout, .. } = *self.view;
        let (from, legal) = (self.position, self.position.max_take());
        let worth = |take| {
            layout.holding.cell(subject, from.left, subject.worth(self.cells, from, take).total)
        };
        // Far beyond the limit, some take could have that worth by chance.
        let last = if subject.rules().never_falls() { legal } else { from.left.min(2 * legal + 2) };
        let take = (1..=last).find(|&take| worth(take) == self.theirs())?;
        let remark = if take <= legal {
            "which is not the best. Check that every take is tried, and that the largest \
                 worth is kept"
        } else {
            "which the limit does not allow. Check where your loop over the takes ends"
        };
        Some((take, format!("Your value is that of take {take}, {remark}.")))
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
