//! The answer to one game, as `solve` and `batch` give it.

use std::cmp::Ordering;

use serde::Serialize;

use crate::solver::Request;
use crate::{Error, Game, Solver};

#[derive(Serialize)]
pub struct Answer {
    pub first: i64,
    pub second: i64,
    pub winner: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<usize>>,
}

impl Answer {
    /// What [`Answer::find`] will ask of the solver.
    pub fn request(with_line: bool) -> Request {
        if with_line { Request::Line } else { Request::Totals { count: 1, off_path: false } }
    }

    pub fn find(solver: &Solver, game: &Game, with_line: bool) -> Result<Self, Error> {
        let (score, line) = if with_line {
            solver.line(game).map(|line| (line.score, Some(line.takes)))?
        } else {
            (solver.solve(game)?, None)
        };
        let winner = match score.mover.cmp(&score.opponent) {
            Ordering::Greater => "first",
            Ordering::Less => "second",
            Ordering::Equal => "tie",
        };
        Ok(Self { first: score.mover, second: score.opponent, winner, line })
    }
}
