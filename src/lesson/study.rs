//! Everything that a page shows about a game's table, worked out before it is drawn.

use super::review::handed_over;
use super::subject::{Cells, Subject, interesting};
use crate::game::turns;
use crate::{Error, Line, Position, Solver};

/// Up to here a page holds every take of every cell: about 11,000 of them.
pub const WHOLE_TABLE_COINS: usize = 40;

/// How finely a larger table is sampled. At worst each sample is a shape of 30 bytes.
const SAMPLED_ROWS: usize = 160;
const SAMPLED_LIMITS: usize = 280;

pub struct Study {
    /// The cell that is worked through at first.
    pub focus: Position,
    /// The first positions of the optimal line, which is all of them on a small stack.
    pub visited: Vec<Position>,
    /// The rows and the limits at which the table is known, both ascending.
    pub rows: Vec<usize>,
    pub limits: Vec<usize>,
    pub cells: Cells,
}

impl Study {
    /// With no cell asked for, it picks one on the optimal line.
    pub fn new(
        solver: &Solver,
        subject: &Subject,
        line: &Line,
        asked: Option<Position>,
    ) -> Result<Self, Error> {
        let (size, game) = (subject.size(), &subject.game);
        let visited = turns(game, &line.takes).map(|turn| turn.before);
        let visited = Vec::from_iter(visited.take(WHOLE_TABLE_COINS));
        let focus = asked.or(interesting(visited.iter().copied())).unwrap_or(game.position());
        let (rows, limits) = match size {
            ..=WHOLE_TABLE_COINS => ((1..=size).collect(), (1..=size).collect()),
            _ => sample(subject),
        };
        let row = |&left: &usize| limits.iter().map(move |&limit| Position { left, limit });
        let worked = handed_over(game, focus).chain([focus]);
        let cells = subject.cells(solver, rows.iter().flat_map(row).chain(worked))?;
        Ok(Self { focus, visited, rows, limits, cells })
    }
}

/// Evenly spaced rows, and limits that grow by a constant factor. Only limits of the rules appear.
fn sample(subject: &Subject) -> (Vec<usize>, Vec<usize>) {
    let (size, rules) = (subject.size(), subject.rules());
    let limit = |step: usize| {
        let limit = (size as f64).powf(step as f64 / SAMPLED_LIMITS as f64).round() as usize;
        rules.constant().unwrap_or(if rules.never_falls() {
            limit.next_multiple_of(2)
        } else {
            limit
        })
    };
    let mut rows =
        Vec::from_iter((1..=SAMPLED_ROWS).map(|row| (row * size).div_ceil(SAMPLED_ROWS)));
    let mut limits = Vec::from_iter((0..=SAMPLED_LIMITS).map(limit));
    rows.dedup();
    limits.dedup();
    (rows, limits)
}
