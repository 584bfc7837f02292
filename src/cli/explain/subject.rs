//! The game being explained, and the library's answers about it.

use std::collections::HashMap;

use crate::{Game, Line, Position, Rules};

use crate::cli::failure::Result;
use crate::cli::options::solver::SolverOptions;
use crate::cli::turns;

pub struct Subject {
    pub game: Game,
    pub solver: SolverOptions,
    /// The sum of the bottom 0, 1, 2, ... coins.
    pub sums: Vec<i64>,
}

/// Cells of the table, each with its limit cut down to the coins left.
pub struct Cells(HashMap<(usize, usize), i64>);

impl Cells {
    /// The mover's total in a position that was asked for, or in its equal.
    pub fn total(&self, position: Position) -> i64 {
        if position.left == 0 { 0 } else { self.0[&(position.left, position.max_take())] }
    }
}

impl Subject {
    pub fn new(game: Game, solver: SolverOptions) -> Self {
        let sums = game.coins().iter().rev().scan(0, |sum, coin| {
            *sum += coin;
            Some(*sum)
        });
        Self { sums: [0].into_iter().chain(sums).collect(), game, solver }
    }

    pub fn size(&self) -> usize {
        self.game.coins().len()
    }

    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    pub fn handed(&self, from: Position, take: usize) -> Position {
        turns::handed(self.rules(), from, take)
    }

    pub fn line(&self) -> Result<Line> {
        self.solver.ask(self.rules(), |solver| solver.line(&self.game))
    }

    pub fn totals(&self, positions: &[Position]) -> Result<Vec<i64>> {
        self.solver.ask(self.rules(), |solver| solver.totals(&self.game, positions))
    }

    pub fn cells(&self, positions: impl Iterator<Item = Position>) -> Result<Cells> {
        let positions: Vec<_> = positions.collect();
        let keys = positions.iter().map(|position| (position.left, position.max_take()));
        Ok(Cells(keys.zip(self.totals(&positions)?).collect()))
    }
}
