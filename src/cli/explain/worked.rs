//! One cell, worked twice with real numbers.

use std::io::{self, Write};

use crate::{Move, Position};

use crate::cli::terminal::style::paragraph;
use crate::lesson::index::Index;
use crate::lesson::subject::{Cells, Subject};
use crate::words::count;

/// Takes listed at either end of a long run, besides the best.
const TAKES_AT_EACH_END: usize = 4;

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

    fn worth(&self, cells: &Cells, take: usize) -> i64 {
        self.subject.worth(cells, self.cell, take).total
    }

    /// Lists the takes from `first` up, and returns the smallest best of them with its worth.
    fn try_takes(
        &self,
        out: &mut dyn Write,
        cells: &Cells,
        first: usize,
    ) -> io::Result<Option<(usize, i64)>> {
        let (left, last) = (self.cell.left, self.cell.max_take());
        let best =
            Move::best((first..=last).map(|take| self.subject.worth(cells, self.cell, take)));
        let best = best.map(|best| best.take);
        let mut skipped = 0;
        for take in first..=last {
            if (take - first).min(last - take) >= TAKES_AT_EACH_END && Some(take) != best {
                skipped += 1;
                continue;
            } else if skipped > 0 {
                paragraph(
                    out,
                    4,
                    &format!("({} left out)", count(std::mem::take(&mut skipped), "take")),
                )?;
            }
            let handed = self.subject.handed(self.cell, take);
            let column = self.index.column(self.subject.rules(), handed).unwrap_or(take);
            let (name, reply) = (self.index.cell_name(handed.left, column), cells.total(handed));
            let reply = if reply < 0 { format!("({reply})") } else { reply.to_string() };
            let (sum, worth) = (self.subject.sums[left], self.worth(cells, take));
            paragraph(
                out,
                4,
                &format!("take {take}: sum[{left}] - {name} = {sum} - {reply} = {worth}"),
            )?;
        }
        Ok(best.map(|take| (take, self.worth(cells, take))))
    }

    pub fn write_cubic(&self, out: &mut dyn Write, cells: &Cells) -> io::Result<()> {
        let idea = "Whatever the opponent does not collect, the mover does. So a take is worth \
                    the sum, less the cell that it hands to the opponent.";
        paragraph(out, 2, idea)?;
        let (take, worth) = self.try_takes(out, cells, 1)?.expect("a cell has a take");
        let size = self.subject.size() as u128;
        let text = format!(
            "The best is take {take}, so {} = {worth}. Work: {} here, and {} for a whole table by limit.",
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
                "The cell to the left, {} = {total}, is already the best of the takes up to {tried}. {}",
                self.index.cell_name(self.cell.left, self.column - 1),
                if tried == self.cell.max_take() {
                    "No take is new."
                } else {
                    "Try only what is new:"
                },
            ),
        };
        paragraph(out, 2, &start)?;
        let new = self.try_takes(out, cells, tried + 1)?.map(|(_, worth)| worth);
        let total = known.max(new).expect("a cell has a take");
        let sum = match (known, new) {
            (Some(known), Some(new)) => format!("max({known}, {new}) = {total}"),
            _ => total.to_string(),
        };
        let size = self.subject.size() as u128;
        let end = if self.subject.rules().never_falls() {
            format!(
                "That gives {sum}, and the cell is {}. Under these rules the shortcut is not valid, even \
                 where it happens to agree: a larger limit also helps the opponent, so the earlier takes \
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
