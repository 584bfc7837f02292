//! Everything that a page shows about a game, worked out before it is drawn.

use super::subject::{Cells, Subject};
use crate::{Error, Line, Position, Solver};

/// Up to here a page holds every take of every cell: about 11,000 of them.
pub const WHOLE_TABLE_COINS: usize = 40;

/// How finely a larger table is sampled. At worst each sample is a shape of 30 bytes.
const SAMPLED_ROWS: usize = 160;
const SAMPLED_LIMITS: usize = 280;

pub struct Study {
    pub line: Line,
    /// The rows and the limits at which the table is known, both ascending.
    pub rows: Vec<usize>,
    pub limits: Vec<usize>,
    pub cells: Cells,
}

impl Study {
    pub fn new(solver: &Solver, subject: &Subject) -> Result<Self, Error> {
        let size = subject.size();
        let line = subject.line(solver)?;
        let (mut rows, mut limits): (Vec<usize>, Vec<usize>) =
            ((1..=size).collect(), (1..=size).collect());
        if size > WHOLE_TABLE_COINS {
            let limit =
                |step| (size as f64).powf(step as f64 / SAMPLED_LIMITS as f64).round() as usize;
            rows = (1..=SAMPLED_ROWS).map(|row| (row * size).div_ceil(SAMPLED_ROWS)).collect();
            limits = (0..=SAMPLED_LIMITS).map(limit).collect();
            rows.dedup();
            limits.dedup();
        }
        let row = |&left: &usize| limits.iter().map(move |&limit| Position { left, limit });
        let cells = subject.cells(solver, rows.iter().flat_map(row))?;
        Ok(Self { line, rows, limits, cells })
    }
}
