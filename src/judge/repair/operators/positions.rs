//! Edits of an index, a bound or a count of coins.

use super::values::{enclosed, is_in_answer, position};
use crate::judge::regex;
use crate::judge::repair::spot::{Change, NumberUse, Spot};
use crate::judge::source::syntax::{Form, Piece};

pub fn plus_or_minus_one(spot: Spot) -> Option<Vec<Change>> {
    let text = position(spot)?;
    if spot.operands().is_some_and(|[_, symbol, right]| {
        ["+", "-"].contains(&symbol.kind()) && right.form() == Form::Number
    }) {
        return None;
    }
    Some(spot.becomes([format!("{text} + 1"), format!("{text} - 1")]))
}

pub fn mirror_index(spot: Spot) -> Option<Vec<Change>> {
    position(spot).filter(|_| spot.usage() == Some(NumberUse::Index))?;
    let index = enclosed(spot);
    let ends = |count: &str| {
        [
            format!("{count} - 1 - {index}"),
            format!("{count} - {index}"),
            format!("{count} + 1 - {index}"),
        ]
    };
    let mut texts = Vec::from_iter(spot.counts().into_iter().flat_map(ends));
    let is_variable = |&piece: &Piece| Spot { piece, ..spot }.variable().is_some();
    let inner = spot.piece.descendants().into_iter().skip(1).filter(is_variable);
    texts.extend(inner.flat_map(|name| [name.text().to_owned(), format!("{} - 1", name.text())]));
    Some(spot.becomes(texts))
}

/// A cap on a position. A range of Python leaves its end out, so its cap is one higher.
fn capped(spot: Spot, caps: impl Iterator<Item = String>) -> Option<Vec<Change>> {
    let text = position(spot)?;
    let is_range_end = spot.is_python() && spot.usage() == Some(NumberUse::Bound);
    let caps =
        caps.flat_map(|cap| is_range_end.then(|| format!("{cap} + 1")).into_iter().chain([cap]));
    Some(spot.becomes(caps.map(|cap| spot.extreme("min", text, &cap))))
}

pub fn clamp_by_variable(spot: Spot) -> Option<Vec<Change>> {
    let mut names = spot.names(0);
    names.retain(|name| *name != spot.text());
    let mut changes = Vec::new();
    if spot.piece.form() == Form::Binary || spot.usage() == Some(NumberUse::Index) {
        changes = capped(spot, names.iter().chain(&spot.counts()).map(|name| (*name).to_owned()))?;
    }
    if matches!(spot.usage()?, NumberUse::Index | NumberUse::Argument | NumberUse::Result) {
        let text = position(spot)?;
        changes.extend(
            spot.becomes(names.iter().chain(&["0"]).map(|name| spot.extreme("max", name, text))),
        );
    }
    Some(changes)
}

pub fn clamp_by_coins_left(spot: Spot) -> Option<Vec<Change>> {
    spot.operands()?;
    let is_difference = |other: Spot| {
        let has_minus = other.operands().is_some_and(|[_, symbol, _]| symbol.kind() == "-");
        has_minus && position(other).is_some()
    };
    let written = spot.borrowed(is_difference).into_iter().map(|piece| piece.text().to_owned());
    let count = *spot.counts().first()?;
    let left = spot
        .names(0)
        .into_iter()
        .filter(|name| *name != count)
        .map(|name| format!("{count} - {name}"));
    capped(spot, written.chain(left))
}

/// The take that another position of the statement is moved by, as in `dp[i + 2 * j][2 * j]`.
pub fn same_take(spot: Spot) -> Option<Vec<Change>> {
    position(spot)
        .filter(|_| matches!(spot.usage(), Some(NumberUse::Index | NumberUse::Argument)))?;
    let is_holder = |above: &Piece| above.is_statement() || above.form() == Form::Declaration;
    let others = spot.piece.ancestors().find(is_holder)?.descendants().into_iter();
    let positions = others.filter_map(|piece| position(Spot { piece, ..spot }));
    let takes = positions.filter_map(|text| {
        let moved = regex(r"^\w+ ?([+-]) ?(.+)$").captures(text)?;
        // What is taken away has its own signs the other way round.
        let turn = |sign| {
            if sign == '+' {
                '-'
            } else if sign == '-' {
                '+'
            } else {
                sign
            }
        };
        let is_turned = &moved[1] == "-" && !moved[2].starts_with('(');
        Some(if is_turned { moved[2].chars().map(turn).collect() } else { moved[2].to_owned() })
    });
    Some(spot.becomes(takes.filter(|take: &String| take.contains(char::is_alphabetic))))
}

/// A small number in place of a variable: `dp[n][1]` for `dp[n][n]` in the answer, or at the start
/// of a loop.
pub fn number_for_variable(spot: Spot) -> Option<Vec<Change>> {
    spot.variable()?;
    let is_position = matches!(spot.usage()?, NumberUse::Index | NumberUse::Argument);
    let before = &spot.all.file.submitted[..spot.piece.span().start];
    let starts_loop = regex(r"(?:range\(|for ?\([\w ]+= ?)$").is_match(before);
    (starts_loop || (is_position && is_in_answer(spot))).then(|| spot.becomes(0..=2))
}

/// Another neighbour of the cell that is being set, as `dp[i][j - 1]` for `dp[i - 1][j]`.
pub fn other_neighbour(spot: Spot) -> Option<Vec<Change>> {
    spot.usage().filter(|_| spot.piece.form() == Form::Subscript)?;
    let assignment = spot.piece.ancestors().find(|above| above.form() == Form::Assignment)?;
    let target = assignment.field("left")?.text();
    let (table, _) = target.split_once('[')?;
    let beside = |(end, _): (usize, &str)| {
        ["- 1", "+ 1"].map(|step| format!("{} {step}{}", &target[..end], &target[end..]))
    };
    let is_same_table = spot.text().starts_with(&format!("{table}["));
    is_same_table.then(|| spot.becomes(target.match_indices(']').flat_map(beside)))
}
