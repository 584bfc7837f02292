//! The cells of a small stack's table under one index, with all that the script shows of them.

use serde::Serialize;

use crate::Position;
use crate::lesson::index::Index;
use crate::lesson::study::Study;
use crate::lesson::subject::Subject;
use crate::lesson::working::{Holding, IDEA_WITH_NO_COINS, Working};

#[derive(Serialize)]
pub struct Sheet {
    /// Row by row. The first, for no coins left, is never filled.
    pub cells: Vec<SheetCell>,
    /// The other cells in the order of the sweep, if the rules allow that.
    pub sweep: Option<Vec<usize>>,
    idea: &'static str,
    #[serde(rename = "ideaWithNoCoins")]
    idea_with_no_coins: &'static str,
}

#[derive(Serialize)]
pub struct SheetCell {
    pub left: usize,
    pub limit: usize,
    pub column: usize,
    /// As in `best[5][2] = 9`. Totals are text, because JavaScript's numbers would round them.
    heading: String,
    total: String,
    takes: Vec<SheetTake>,
}

#[derive(Serialize)]
struct SheetTake {
    /// The number of the cell that it reads, and that cell's name.
    reads: usize,
    name: String,
    arithmetic: String,
    best: bool,
}

impl SheetCell {
    pub fn position(&self) -> Position {
        Position { left: self.left, limit: self.limit }
    }
}

impl Sheet {
    pub fn new(subject: &Subject, study: &Study, index: Index) -> Self {
        let row = |left| {
            let columns = columns(subject, study, index, left).into_iter();
            columns.map(move |column| {
                (column, Position { left, limit: index.limit(subject.rules(), column) })
            })
        };
        let places = Vec::from_iter((0..=subject.size()).flat_map(row));
        let positions = Vec::from_iter(places.iter().map(|(_, position)| *position));
        let cell = |&(column, from): &(usize, Position)| {
            let total = study.cells.total(from);
            let working = Working { subject, cells: &study.cells, from, holding: Holding::Totals };
            let take = |take| {
                let worked = working.take(take, total);
                let read = positions.iter().position(|&other| is_same_cell(other, worked.handed));
                let name = index.name_of(subject.rules(), worked.handed);
                let reads = read.expect("every limit of the rules has a cell");
                SheetTake { reads, name, arithmetic: worked.arithmetic, best: worked.is_best }
            };
            SheetCell {
                left: from.left,
                limit: from.limit,
                column,
                heading: format!("{} = {total}", index.cell_name(from.left, column)),
                total: total.to_string(),
                takes: (1..=from.max_take()).map(take).collect(),
            }
        };
        let sweep = subject.rules().multiple().map(|factor| sweep_order(factor, &positions));
        Self {
            cells: places.iter().map(cell).collect(),
            sweep,
            idea: Holding::Totals.idea(),
            idea_with_no_coins: IDEA_WITH_NO_COINS,
        }
    }
}

pub fn is_same_cell(first: Position, second: Position) -> bool {
    first.left == second.left && first.max_take() == second.max_take()
}

/// The columns of one row, up to the first that frees all its coins.
///
/// A limit that cannot occur is left out, unless it is a step to the next cell or was asked for.
fn columns(subject: &Subject, study: &Study, index: Index, left: usize) -> Vec<usize> {
    let rules = subject.rules();
    let special = [subject.game.position(), study.focus].into_iter();
    let mut columns = match rules.constant() {
        Some(limit) => {
            let in_this_row = special.filter(|position| position.left == left);
            Vec::from_iter(in_this_row.map(|position| position.limit).chain([limit]))
        }
        None if rules.never_falls() && index == Index::Limit => {
            let even = (1..=subject.size()).map(|take| rules.next_limit(1, take));
            even.chain(special.map(|position| position.limit)).collect()
        }
        None => (1..=subject.size()).collect(),
    };
    columns.sort_unstable();
    columns.dedup();
    let short = columns.iter().take_while(|&&column| index.limit(rules, column) < left).count();
    columns.truncate(short + 1);
    columns
}

/// With a next limit of `factor * k`, a cell's step is `(factor - 1) * left + limit`.
fn sweep_order(factor: usize, positions: &[Position]) -> Vec<usize> {
    let step = |Position { left, limit }| (factor - 1) as u128 * left as u128 + limit as u128;
    let mut order = Vec::from_iter(1..positions.len());
    order.sort_by_key(|&cell| step(positions[cell]));
    order
}
