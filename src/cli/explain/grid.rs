//! The part of the table that fits the terminal, around one cell.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use crate::Position;

use crate::cli::terminal::style::{self, FOCUS, GOOD, PLAIN, STRONG};
use crate::lesson::index::Index;
use crate::lesson::subject::{Cells, Subject};
use crate::words::grouped;

const MOST_ROWS: usize = 20;

pub struct Grid<'a> {
    subject: &'a Subject,
    index: Index,
    /// The row and column of the cell that is worked through.
    focus: (usize, usize),
    pub rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
}

/// Up to `most` of `1..=last`, with `focus` among them and mostly what lies before it.
fn window(focus: usize, last: usize, most: usize) -> RangeInclusive<usize> {
    let end = focus.saturating_add(most / 4).max(most).min(last);
    (end + 1).saturating_sub(most).max(1)..=end
}

impl<'a> Grid<'a> {
    pub fn around(subject: &'a Subject, index: Index, left: usize, column: usize) -> Self {
        let rows = window(left, subject.size(), MOST_ROWS);
        let mut grid = Self { subject, index, focus: (left, column), rows, columns: 1..=1 };
        grid.focus.1 = grid.drawn_column(left, column);
        // As many as could fit; `write` drops some once it knows how wide the totals are.
        grid.columns = window(grid.focus.1, grid.last_column(*grid.rows.end()), style::width() / 4);
        grid
    }

    /// Columns past this one would only repeat it.
    fn last_column(&self, left: usize) -> usize {
        match self.index {
            Index::Limit => left,
            Index::LastTake if self.subject.rules().constant().is_some() => 1,
            Index::LastTake => self.subject.size(),
        }
    }

    fn drawn_column(&self, left: usize, column: usize) -> usize {
        column.min(self.last_column(left))
    }

    fn position(&self, left: usize, column: usize) -> Position {
        Position { left, limit: self.index.limit(self.subject.rules(), column) }
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let row = move |left| self.columns.clone().map(move |column| self.position(left, column));
        self.rows.clone().flat_map(row)
    }

    /// `line` holds the positions of the optimal line.
    pub fn write(&self, out: &mut dyn Write, cells: &Cells, line: &[Position]) -> io::Result<()> {
        let sums = self.rows.clone().map(|left| self.subject.sums[left]);
        let sum_width = widest(sums).max("sum".len());
        let left_width = widest([*self.rows.end()]).max("left".len());
        let totals = self.positions().map(|position| cells.total(position));
        let width = widest(totals).max(widest([*self.columns.end()]));
        let fit = style::width().saturating_sub(left_width + sum_width + 6) / (width + 3);
        let columns =
            window(self.focus.1, *self.columns.end(), fit.clamp(1, self.columns.clone().count()));
        let columns = *columns.start().max(self.columns.start())..=*columns.end();

        writeln!(out, "  {:left_width$}  {:sum_width$} | {}", "", "", self.index.column_name())?;
        let headings: String =
            columns.clone().map(|column| format!("  {column:>width$} ")).collect();
        writeln!(
            out,
            "  {STRONG}{:>left_width$}  {:>sum_width$} |{}{STRONG:#}",
            "left",
            "sum",
            headings.trim_end()
        )?;
        for left in self.rows.clone().rev() {
            let on_line = line.iter().find(|position| position.left == left);
            let on_line =
                on_line.and_then(|&position| self.index.column(self.subject.rules(), position));
            let on_line = on_line.map(|column| self.drawn_column(left, column));
            let mut row =
                format!("  {left:>left_width$}  {:>sum_width$} |", self.subject.sums[left]);
            for column in columns.clone().take_while(|&column| column <= self.last_column(left)) {
                let total = cells.total(self.position(left, column));
                let star = if on_line == Some(column) { "*" } else { "" };
                let (text, colour, end) = if self.focus == (left, column) {
                    (format!("[{star}{total}]"), FOCUS, "")
                } else if star.is_empty() {
                    (total.to_string(), PLAIN, " ")
                } else {
                    (format!("{star}{total}"), GOOD, " ")
                };
                row += &format!("{colour}{text:>0$}{colour:#}{end}", width + 3 - end.len());
            }
            writeln!(out, "{}", row.trim_end())?;
        }
        writeln!(out)?;
        style::paragraph(out, 2, &self.legend(&columns))
    }

    fn legend(&self, columns: &RangeInclusive<usize>) -> String {
        let size = self.subject.size();
        let mut legend = "* is on the optimal line; [ ] is the cell worked below.".to_owned();
        legend += match self.index {
            Index::Limit => " A limit above the coins left reads the last cell of its row.",
            Index::LastTake if self.last_column(size) < size => " Every column is the same.",
            Index::LastTake => "",
        };
        if self.rows != (1..=size) || *columns != (1..=self.last_column(size)) {
            let span = |range: &RangeInclusive<usize>, all| {
                format!(
                    "{} to {} of {}",
                    grouped(*range.start()),
                    grouped(*range.end()),
                    grouped(all)
                )
            };
            legend += &format!(
                " Left out: all but rows {} and columns {}. --cell moves the view, and --csv \
                 exports the table.",
                span(&self.rows, size),
                span(columns, self.last_column(size)),
            );
        }
        legend
    }
}

fn widest<T: ToString>(numbers: impl IntoIterator<Item = T>) -> usize {
    numbers.into_iter().map(|number| number.to_string().len()).max().unwrap_or(0)
}
