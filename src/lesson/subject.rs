//! The game being explained, and cells of its table.

use std::collections::HashMap;

use crate::failure::Failure;
use crate::words::count;
use crate::{Error, Game, Move, Position, Rules, Solver};

pub struct Subject {
    pub game: Game,
    /// The sum of the bottom 0, 1, 2, ... coins.
    pub sums: Vec<i64>,
}

/// Some cells of the table. A limit above the coins left allows no further take, so
/// positions that differ only in that share a cell.
pub struct Cells(HashMap<(usize, usize), i64>);

impl Cells {
    /// The mover's total. The position's cell must be one of those that were asked for.
    pub fn total(&self, position: Position) -> i64 {
        if position.left == 0 { 0 } else { self.0[&(position.left, position.max_take())] }
    }
}

impl Subject {
    pub fn new(game: Game) -> Self {
        Self { sums: game.sums().collect(), game }
    }

    pub fn size(&self) -> usize {
        self.game.coins().len()
    }

    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    /// Refuses a cell with more coins than the stack has.
    pub fn admit_cell(&self, cell: Position) -> Result<Position, Failure> {
        if cell.left <= self.size() {
            return Ok(cell);
        }
        let cause = format!("no cell has {} left", count(cell.left, "coin"));
        Err(Failure::new(cause).help(format!("the stack has {}", self.size())))
    }

    pub fn handed(&self, from: Position, take: usize) -> Position {
        from.after(take, self.rules())
    }

    /// What a take is worth. `cells` must hold the position that it hands over.
    pub fn worth(&self, cells: &Cells, from: Position, take: usize) -> Move {
        Move::new(take, self.sums[from.left], cells.total(self.handed(from, take)))
    }

    /// The optimal line, unless it or the cells that are asked for next would not fit in memory.
    #[cfg(feature = "cli")]
    pub fn line(&self, solver: &Solver) -> Result<crate::Line, Error> {
        use crate::solver::Request;
        let game = &self.game;
        solver.admit_all(&[(game, Request::Line), (game, Request::in_pieces(game, true))])?;
        solver.line(game)
    }

    pub fn cells(
        &self,
        solver: &Solver,
        positions: impl Iterator<Item = Position>,
    ) -> Result<Cells, Error> {
        let positions: Vec<_> = positions.collect();
        let totals = solver.each_total(&self.game, true, positions.iter().copied())?;
        let cell =
            |(at, total): (&Position, Result<i64, Error>)| Ok(((at.left, at.max_take()), total?));
        positions.iter().zip(totals).map(cell).collect::<Result<_, _>>().map(Cells)
    }
}

/// Reads `3,2` as the cell for 3 coins left and column 2. `3 2`, `[3][2]` and `1,000,2` will do
/// too.
pub fn cell_named(text: &str) -> Result<Position, String> {
    let is_break = |mark: char| mark.is_whitespace() || "()[];".contains(mark);
    let words =
        text.split(is_break).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words.skip_while(|word| word.chars().all(char::is_alphabetic)));
    let readings = match words[..] {
        [left, column] => vec![(left, column)],
        // Any comma may be the one between the two numbers.
        [both] => both.match_indices(',').map(|(at, _)| (&both[..at], &both[at + 1..])).collect(),
        _ => Vec::new(),
    };
    let cell = |(left, column)| Some(Position { left: counted(left)?, limit: counted(column)? });
    match Vec::from_iter(readings.into_iter().filter_map(cell))[..] {
        [cell] => Ok(cell),
        [] => Err("expected the coins left and the column, both from 1, such as 3,2".into()),
        _ => Err("put a space between the coins left and the column, as in 1,000 200".into()),
    }
}

/// A number from 1, which may have a comma before each group of three digits.
fn counted(word: &str) -> Option<usize> {
    let is_grouped = word.split(',').skip(1).all(|group| group.len() == 3);
    let is_padded = word.starts_with('0');
    word.replace(',', "").parse().ok().filter(|_| is_grouped && !is_padded)
}

/// A cell on the optimal line with enough takes to be worth working, and few enough to read.
pub fn interesting(line: impl Iterator<Item = Position>) -> Option<Position> {
    const EARLY_TURNS: usize = 12;
    line.take(EARLY_TURNS).min_by_key(|position| match position.max_take() {
        3..=8 => 0,
        2 => 1,
        1 => 3,
        _ => 2,
    })
}
