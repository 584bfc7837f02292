//! A printed table, seen through one layout.

use super::frame::Framing;
use super::layout::Layout;
use super::printed::Entry;
use super::reach::Reached;
use super::recurrence::Recurrence;
use crate::Position;
use crate::lesson::index::Index;
use crate::lesson::subject::{Cells, Subject};

/// A cell of the game's table. The column is a limit or a last take, as the layout has it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub left: usize,
    pub column: usize,
}

#[derive(Clone, Copy)]
pub struct TableView<'a> {
    pub subject: &'a Subject,
    pub frame: Framing<'a>,
    pub layout: Layout,
    /// The rule that the program seems to have followed.
    pub recurrence: &'static Recurrence,
    /// No right cell is further from 0 than this.
    pub bound: u64,
}

impl TableView<'_> {
    /// The program's own indices for a cell, row first.
    pub fn indices(&self, cell: Cell) -> Option<[usize; 2]> {
        let depth = self.layout.mirrored(self.subject.size(), cell.left)?;
        Some(self.layout.turned([depth, cell.column]))
    }

    /// The row and the column of the frame that hold a cell, if it reaches that far.
    pub fn spot(&self, cell: Cell) -> Option<[usize; 2]> {
        let ([row, column], [first_row, first_column]) = (self.indices(cell)?, self.layout.first);
        let (row, column) = (row.checked_sub(first_row)?, column.checked_sub(first_column)?);
        (column < self.frame.entries(row).len()).then_some([row, column])
    }

    pub fn entry(&self, cell: Cell) -> Entry {
        self.spot(cell).and_then(|[row, column]| self.frame.entries(row)[column])
    }

    /// The number that the program most likely got when it read a cell.
    pub fn as_read(&self, cell: Cell) -> Entry {
        if cell.column == 0 || cell.left == 0 {
            return self.filled(cell).or(Some(0));
        }
        if let Some(filled) = self.stand_in(cell) {
            return self.entry(filled);
        }
        let is_sparse =
            self.entry(Cell { column: cell.column.saturating_add(1), ..cell }) == self.entry(cell);
        // Many programs return the sum at once where all the coins may be taken, and store nothing.
        if is_sparse && self.position(cell).max_take() == cell.left {
            return Some(self.subject.sums[cell.left]);
        }
        self.entry(cell)
    }

    /// The cell at which the game starts, if the layout has one.
    pub fn answer_cell(&self) -> Option<Cell> {
        self.cell_for(Reached { position: self.subject.game.position(), take: 0 })
    }

    /// The cell's number, unless that is one which marks a cell as never filled.
    pub fn filled(&self, cell: Cell) -> Entry {
        self.entry(cell).filter(|&number| !is_marker(number, self.bound))
    }

    /// What a cell should hold. `cells` must have its position.
    pub fn right(&self, cells: &Cells, cell: Cell) -> i64 {
        self.layout.holding.cell(self.subject, cell.left, cells.total(self.position(cell)))
    }

    pub fn position(&self, Cell { left, column }: Cell) -> Position {
        Position { left, limit: self.layout.index.limit(self.subject.rules(), column) }
    }

    /// The cell that a program would look up on coming to a position, if it has one.
    pub fn cell_for(&self, Reached { position, take }: Reached) -> Option<Cell> {
        let (index, rules) = (self.layout.index, self.subject.rules());
        let column = match index {
            Index::LastTake if take > 0 && !rules.never_falls() && !self.is_flat() => take,
            _ => index.column(rules, position)?,
        };
        Some(Cell { left: position.left, column })
    }

    /// The cell itself if it is filled, or else a filled one of its row that has the same takes.
    ///
    /// Many programs cut a large limit down to the coins that are left, and fill nothing beyond.
    pub fn stand_in(&self, cell: Cell) -> Option<Cell> {
        let (index, position) = (self.layout.index, self.position(cell));
        let cut_down = Position { limit: position.max_take().max(1), ..position };
        let first_equal = index.column(self.subject.rules(), cut_down).unwrap_or(cell.column);
        let columns = [cell.column, first_equal, cell.left, self.subject.size()];
        let mut cells = columns.into_iter().map(|column| Cell { column, ..cell });
        cells.find(|&other| {
            let has_same_takes = self.position(other).max_take() == position.max_take();
            other.column > 0 && has_same_takes && self.filled(other).is_some()
        })
    }

    /// The cell that a take from `from` reads.
    pub fn read_by(&self, from: Position, take: usize) -> Option<Cell> {
        self.cell_for(Reached { position: self.subject.handed(from, take), take })
    }

    /// The worth of a take, if the cell that it reads held what `read` gives.
    fn worth_by(&self, from: Position, take: usize, read: impl Fn(Cell) -> Entry) -> Option<i128> {
        let cell = self.read_by(from, take)?;
        let reply = read(cell).or((cell.left == 0).then_some(0))?;
        let before_reply = self.layout.holding.before_reply(self.subject, from.left, take);
        Some(i128::from(before_reply) - i128::from(reply))
    }

    /// The best take and its worth, in the same way.
    pub fn best_by(&self, from: Position, read: impl Fn(Cell) -> Entry) -> Option<(usize, i128)> {
        let mut best = None;
        for take in 1..=from.max_take() {
            let worth = self.worth_by(from, take, &read)?;
            best = best.filter(|&(_, best)| best >= worth).or(Some((take, worth)));
        }
        best
    }

    /// Whether the table has one line of cells, for the depth, and so one index.
    pub fn is_flat(&self) -> bool {
        if self.layout.is_swapped { self.frame.rows.len() == 1 } else { self.frame.width == 1 }
    }

    /// `dp[3][1]`, in the program's own indices.
    pub fn name(&self, cell: Cell) -> String {
        let indices = self.indices(cell).expect("no cell has more coins than the stack");
        if self.is_flat() {
            format!("dp[{}]", self.layout.turned(indices)[0])
        } else {
            format!("dp[{}][{}]", indices[0], indices[1])
        }
    }
}

/// Whether a number is 0, -1, or a usual stand-in for an infinity that no cell could reach.
pub fn is_marker(number: i64, bound: u64) -> bool {
    const LEAST_INFINITY: u64 = 9_999;
    /// As in `1e9 + 7`.
    const NEAR: u64 = 9;
    let size = number.unsigned_abs();
    if size <= bound || size < LEAST_INFINITY {
        return number == 0 || number == -1;
    }
    let is_round = |near: u64| near.to_string().trim_end_matches('0').len() == 1;
    let is_near_round = (size - NEAR..=size + 1).any(is_round);
    let is_near_power = (size - 1..=size + 1).any(u64::is_power_of_two);
    // `memset` gives every byte one value, such as 0x3f.
    let repeats = |bits: u64| bits.to_le_bytes()[..4].iter().all(|&byte| byte == bits as u8);
    is_near_round || is_near_power || repeats(number as u64) || repeats(size)
}
