//! One cell, worked twice with real numbers.

use std::io::{self, Write};

use crate::{Move, Position};

use crate::cli::terminal::style::paragraph;
use crate::lesson::index::Index;
use crate::lesson::subject::{Cells, Subject};
use crate::lesson::working::{Holding, Step, WorkedTake, Working};
use crate::words::count;

pub struct Worked<'a> {
    pub subject: &'a Subject,
    pub index: Index,
    pub cell: Position,
    pub column: usize,
}

impl Worked<'_> {
    pub fn name(&self) -> String {
        self.index.cell_name(self.cell.left, self.column)
    }

    fn neighbour(&self) -> Option<Position> {
        let limit = |column| self.index.limit(self.subject.rules(), column);
        (self.column > 1).then(|| Position { limit: limit(self.column - 1), ..self.cell })
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let handed = (1..=self.cell.max_take()).map(|take| self.subject.handed(self.cell, take));
        handed.chain([self.cell]).chain(self.neighbour())
    }

    /// Lists the takes from `first` up, and returns the smallest best of them.
    fn try_takes(
        &self,
        out: &mut dyn Write,
        cells: &Cells,
        first: usize,
    ) -> io::Result<Option<Move>> {
        let Self { subject, index, cell, .. } = *self;
        let working = Working { subject, cells, from: cell, holding: Holding::Totals };
        for step in working.steps(first..=cell.max_take(), None) {
            let line = match step {
                Step::LeftOut(takes) => format!("({} left out)", count(takes, "take")),
                Step::Take(WorkedTake { take, handed, arithmetic, .. }) => {
                    let name = index.name_of(subject.rules(), handed);
                    format!("take {take}: sum[{}] - {name} = {arithmetic}", cell.left)
                }
            };
            paragraph(out, 4, &line)?;
        }
        Ok(working.best(first..=cell.max_take()))
    }

    pub fn write_cubic(&self, out: &mut dyn Write, cells: &Cells) -> io::Result<()> {
        let idea = "Whatever the opponent does not collect, the mover does. So a take is worth \
                    the sum, less the cell that it hands to the opponent.";
        paragraph(out, 2, idea)?;
        let Move { take, total: worth } =
            self.try_takes(out, cells, 1)?.expect("a cell has a take");
        let size = self.subject.size() as u128;
        let text = format!(
            "The best is take {take}, so {} = {worth}. Work: {} here, and {} for a whole table by \
             limit.",
            self.name(),
            count(self.cell.max_take(), "take"),
            size * (size + 1) * (size + 2) / 6,
        );
        paragraph(out, 2, &text)
    }

    pub fn write_quadratic(&self, out: &mut dyn Write, cells: &Cells) -> io::Result<()> {
        let tried = self.neighbour().map_or(0, Position::max_take);
        let known = self.neighbour().map(|neighbour| cells.total(neighbour));
        let start = match known {
            None => {
                "This cell starts its row, so it has no neighbour, and each take is new.".to_owned()
            }
            Some(total) => format!(
                "The cell to the left, {} = {total}, is already the best of the takes up to \
                 {tried}. {}",
                self.index.cell_name(self.cell.left, self.column - 1),
                if tried == self.cell.max_take() {
                    "No take is new."
                } else {
                    "Try only what is new:"
                },
            ),
        };
        paragraph(out, 2, &start)?;
        let new = self.try_takes(out, cells, tried + 1)?.map(|best| best.total);
        let total = known.max(new).expect("a cell has a take");
        let sum = match (known, new) {
            (Some(known), Some(new)) => format!("max({known}, {new}) = {total}"),
            _ => total.to_string(),
        };
        let size = self.subject.size() as u128;
        let end = if self.subject.rules().never_falls() {
            format!(
                "That gives {sum}, and the cell is {}. Under these rules the shortcut is not \
                 valid, even where it happens to agree: a larger limit also helps the opponent, \
                 so the earlier takes \
                 change their worth. On 1 1 1 1 1 9, limit 2 is worth 11 and limit 4 only 10.",
                cells.total(self.cell),
            )
        } else {
            format!(
                "So {} = {sum}. Work: {} here, and {} for a whole table by limit.",
                self.name(),
                count(self.cell.max_take() - tried, "take"),
                size * (size + 1) / 2,
            )
        };
        paragraph(out, 2, &end)
    }
}
