//! The lesson, as text.

use std::io::{self, Write};

use crate::{Line, Position};

use super::grid::Grid;
use super::worked::Worked;
use crate::cli::terminal::style::{STRONG, paragraph};
use crate::failure::Result;
use crate::game::turns;
use crate::lesson::index::Index;
use crate::lesson::subject::{Cells, Subject};
use crate::words::{count, listed};

pub fn write(
    out: &mut dyn Write,
    worked: &Worked,
    grid: &Grid,
    line: &Line,
    cells: &Cells,
) -> Result<()> {
    let Worked { subject, index, cell, .. } = *worked;
    let rules = subject.rules();
    let visited = || turns(&subject.game, &line.takes).map(|turn| turn.before);
    let stack = format!(
        "{}, top first: {}",
        count(subject.size(), "coin"),
        listed(subject.game.coins(), 20)
    );
    paragraph(out, 0, &stack)?;
    paragraph(out, 0, &rules.told())?;
    heading(out, "1. The state")?;
    paragraph(out, 2, &state(subject, index, grid, cells))?;
    heading(out, "2. The sums")?;
    paragraph(out, 2, &sums(subject, cell.left))?;
    heading(out, "3. The table")?;
    grid.write(
        out,
        cells,
        &visited().filter(|at| grid.rows.contains(&at.left)).collect::<Vec<_>>(),
    )?;
    heading(out, &format!("4. {} by trying every take (cubic)", worked.name()))?;
    worked.write_cubic(out, cells)?;
    heading(out, &format!("5. {} from its neighbour (quadratic)", worked.name()))?;
    worked.write_quadratic(out, cells)?;

    heading(out, "6. The answer")?;
    let name = index.name_of(rules, subject.game.position());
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
    let rules = subject.rules();
    if index == Index::LastTake {
        text += &if rules.never_falls() {
            " Here column k stands for the largest take so far, and a limit of 2k.".to_owned()
        } else {
            format!(" Column k stands for a limit of {}.", rules.formula())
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
