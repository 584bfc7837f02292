//! The whole table, a row at a time, for stacks whose table is too large to hold.

use super::index::Index;
use super::subject::Subject;
use crate::{Error, Position, Solver};

/// A row for each number of coins left, from 0, with a total for each column from 1.
///
/// A row stops at the first limit that covers its coins. Its last total stands for the rest.
pub fn rows(
    solver: &Solver,
    subject: &Subject,
    index: Index,
) -> Result<impl Iterator<Item = Result<Vec<i64>, Error>>, Error> {
    let (size, rules) = (subject.size(), subject.rules());
    let row = move |left: usize| {
        let limits = (1..=size).map(move |column| index.limit(rules, column));
        let below_left = limits.clone().take_while(|&limit| limit < left).count();
        limits.take(below_left + 1).map(move |limit| Position { left, limit })
    };
    let mut totals = solver.each_total(&subject.game, true, (0..=size).flat_map(row))?;
    Ok((0..=size).map(move |left| totals.by_ref().take(row(left).count()).collect()))
}
