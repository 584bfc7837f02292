//! Edits of what a player collects.

use super::values::{enclosed, is_in_answer, total};
use crate::judge::regex;
use crate::judge::repair::spot::{Change, NumberUse, Spot};
use crate::judge::source::syntax::Form;

/// `x = max(x, e)` for `x = e`, or the same with the cell to the left of `x`.
pub fn keep_the_better(spot: Spot) -> Option<Vec<Change>> {
    let [target, symbol, value] = spot.operands()?;
    total(Spot { piece: value, ..spot }).filter(|_| symbol.kind() == "=")?;
    let better = |which, kept: &str| (value.span(), spot.extreme(which, kept, value.text()));
    let mut changes = Vec::from(["max", "min"].map(|which| better(which, target.text())));
    changes
        .extend(target.text().strip_suffix(']').map(|row| better("max", &format!("{row} - 1]"))));
    Some(changes)
}

/// `a[i] + a[i + 1]` for `a[i]`, where a take of several coins lacks one.
pub fn add_next_coin(spot: Spot) -> Option<Vec<Change>> {
    let cell = regex(r"^(\w+\[\w+)(?: ?\+ ?(\d))?\]$").captures(spot.text())?;
    let offset: u8 = cell.get(2).map_or(Ok(0), |offset| offset.as_str().parse()).ok()?;
    let is_value = spot.usage().is_some_and(|usage| usage != NumberUse::Index);
    is_value.then(|| spot.becomes([format!("{} + {} + {}]", spot.text(), &cell[1], offset + 1)]))
}

pub fn other_cell(spot: Spot) -> Option<Vec<Change>> {
    let is_value =
        matches!(spot.usage()?, NumberUse::Result | NumberUse::Argument | NumberUse::Operand);
    let is_simple = matches!(spot.piece.form(), Form::Subscript | Form::Name | Form::Number);
    let before = |cell: &&str| Some(format!("{} - 1]", cell.strip_suffix(']')?));
    let mut texts = Vec::from_iter(spot.cells().into_iter().map(String::from));
    if spot.piece.form() == Form::Number {
        texts.extend(spot.cells().iter().filter_map(before));
    } else {
        texts.extend(spot.names(0).into_iter().map(String::from));
    }
    (is_value && is_simple).then(|| spot.becomes(texts))
}

/// `sum[i] - x` for `x`, where the opponent's total was taken for the mover's.
pub fn take_from_sum(spot: Spot) -> Option<Vec<Change>> {
    total(spot).filter(|_| spot.piece.form() != Form::Binary)?;
    let sums = spot.cells().into_iter().filter(|cell| cell.matches('[').count() == 1);
    Some(spot.becomes(sums.map(|sum| format!("{sum} - {}", spot.text()))))
}

pub fn add_cell(spot: Spot) -> Option<Vec<Change>> {
    let text = total(spot)?;
    let with = |cell: &str| [format!("{text} + {cell}"), format!("{text} - {cell}")];
    let mut texts = Vec::from_iter(spot.cells().into_iter().flat_map(with));
    // A running sum adds the cell beside the one that it sets.
    if let Some(row) =
        spot.piece.parent()?.field("left").and_then(|target| target.text().strip_suffix(']'))
    {
        texts.extend([format!("{row} - 1] + {text}"), format!("{row} + 1] + {text}")]);
    }
    Some(spot.becomes(texts))
}

/// `(sum + lead) / 2` for a lead that is given as the answer.
pub fn total_from_lead(spot: Spot) -> Option<Vec<Change>> {
    let text = total(spot).filter(|_| is_in_answer(spot))?;
    let half = if spot.is_python() { "// 2" } else { "/ 2" };
    let mut sums = Vec::from_iter(spot.names(0).into_iter().map(String::from));
    for table in spot.names(1) {
        sums.extend(spot.counts().into_iter().chain(["0"]).map(|end| format!("{table}[{end}]")));
        sums.extend(spot.is_python().then(|| format!("sum({table})")));
    }
    let halves = sums.iter().map(|sum| format!("({sum} + {text}) {half}"));
    Some(spot.becomes(halves.chain([format!("{} {half}", enclosed(spot))])))
}
