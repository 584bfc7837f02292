//! The lesson, as text.

use std::io::{self, Write};

use crate::Position;

use super::grid::Grid;
use super::index::Index;
use super::subject::{Cells, Subject};
use super::worked::{self, Worked};
use crate::cli::failure::{Failure, Result};
use crate::cli::options::rules::Described;
use crate::cli::style::{STRONG, paragraph};
use crate::cli::turns::turns;
use crate::cli::words::{count, listed};

pub fn write(
    out: &mut dyn Write,
    subject: &Subject,
    index: Index,
    cell: Option<Position>,
) -> Result<()> {
    if subject.size() == 0 {
        return Ok(paragraph(out, 0, "There are no coins, so each player gets 0.")?);
    }
    let rules = subject.rules();
    if let Some(cell) = cell.filter(|&cell| index.column(rules, cell).is_none()) {
        return Err(Failure::new(format!("no last take gives a limit of {}", cell.limit)).help(
            format!(
                "--cell names the limit, which is {} after a take of k",
                Described(rules).formula()
            ),
        ));
    }
    let line = subject.line()?;
    let visited = || turns(&subject.game, &line.takes).map(|turn| turn.before);
    let cell = cell
        .or_else(|| worked::interesting(visited().filter(|&at| index.column(rules, at).is_some())))
        .unwrap_or(Position { left: subject.size(), limit: index.limit(rules, 1) });
    let column = index.column(rules, cell).expect("the cell has a column");
    let worked = Worked { subject, index, cell, column };
    let grid = Grid::around(subject, index, cell.left, column);
    let cells = subject.cells(grid.positions().chain(worked.positions()))?;

    let stack = format!(
        "{}, top first: {}",
        count(subject.size(), "coin"),
        listed(subject.game.coins(), 20)
    );
    paragraph(out, 0, &stack)?;
    paragraph(out, 0, &Described(rules).to_string())?;
    heading(out, "1. The state")?;
    paragraph(out, 2, &state(subject, index, &grid, &cells))?;
    heading(out, "2. The sums")?;
    paragraph(out, 2, &sums(subject, cell.left))?;
    heading(out, "3. The table")?;
    grid.write(
        out,
        &cells,
        &visited().filter(|at| grid.rows.contains(&at.left)).collect::<Vec<_>>(),
    )?;
    heading(out, &format!("4. {} by trying every take (cubic)", worked.name()))?;
    worked.write_cubic(out, &cells)?;
    heading(out, &format!("5. {} from its neighbour (quadratic)", worked.name()))?;
    worked.write_quadratic(out, &cells)?;

    heading(out, "6. The answer")?;
    let start = subject.game.position();
    let name = match index.column(rules, start) {
        Some(column) => index.cell_name(start.left, column),
        None => Index::Limit.cell_name(start.left, start.limit),
    };
    let (first, second, takes) = (line.score.mover, line.score.opponent, listed(&line.takes, 20));
    let answer = format!(
        "The game starts at {name}, so the first player gets {first} and the second {second}. \
         The optimal line takes {takes}."
    );
    Ok(paragraph(out, 2, &answer)?)
}

fn heading(out: &mut dyn Write, text: &str) -> io::Result<()> {
    writeln!(out)?;
    paragraph(out, 0, &format!("{STRONG}{text}{STRONG:#}"))
}

fn state(subject: &Subject, index: Index, grid: &Grid, cells: &Cells) -> String {
    let mut text = format!(
        "What can happen next depends only on the coins left and the limit. {}[left][{}] is what \
         the player to move collects from there on.",
        index.table_name(),
        index.column_name(),
    );
    let rules = Described(subject.rules());
    if index == Index::LastTake {
        text += &match rules.never_falls() {
            true => {
                " Here column k stands for the largest take so far, and a limit of 2k.".to_owned()
            }
            false => format!(" Column k stands for a limit of {}.", rules.formula()),
        };
    }
    let positions: Vec<_> = grid.positions().collect();
    let gap = |pair: &&[Position]| cells.total(pair[0]).abs_diff(cells.total(pair[1]));
    let neighbours = positions.windows(2).filter(|pair| pair[0].left == pair[1].left);
    text + &match neighbours.rev().max_by_key(gap).filter(|pair| gap(pair) > 0) {
        Some(&[low, high]) => format!(
            " The limit matters: with {} left, the mover gets {} at limit {}, but {} at limit {}.",
            count(low.left, "coin"),
            cells.total(low),
            low.limit,
            cells.total(high),
            high.limit,
        ),
        _ => " The limit decides which takes are open, though the rows shown below are level."
            .to_owned(),
    }
}

fn sums(subject: &Subject, left: usize) -> String {
    let coin = subject.game.coins()[subject.size() - left];
    format!(
        "sum[left] adds up the bottom coins, the ones still to be shared out. Each is a coin plus \
         the sum below it: sum[{left}] = {coin} + sum[{}] = {}. They stand beside the table.",
        left - 1,
        subject.sums[left],
    )
}
