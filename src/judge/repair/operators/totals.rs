//! Edits of what a player collects.

use super::statements::indent;
use super::values::{enclosed, is_in_answer, total};
use crate::judge::regex;
use crate::judge::repair::spot::{Change, NumberUse, Spot};
use crate::judge::source::syntax::{Form, Piece};

/// The target and the value of a statement that stores a total.
fn stored(spot: Spot<'_>) -> Option<(&str, Piece<'_>)> {
    let [target, symbol, value] = spot.operands()?;
    total(Spot { piece: value, ..spot }).filter(|_| symbol.kind() == "=")?;
    Some((target.text(), value))
}

/// `x = max(x, e)` for `x = e`.
pub fn keep_the_better(spot: Spot) -> Option<Vec<Change>> {
    let (target, value) = stored(spot)?;
    Some(
        ["max", "min"]
            .map(|which| (value.span(), spot.extreme(which, target, value.text())))
            .into(),
    )
}

/// `dp[j] = max(dp[j - 1], e)` for `dp[j] = e`.
pub fn keep_the_left_cell(spot: Spot) -> Option<Vec<Change>> {
    let (target, value) = stored(spot)?;
    let left_cell = format!("{} - 1]", target.strip_suffix(']')?);
    Some(vec![(value.span(), spot.extreme("max", &left_cell, value.text()))])
}

/// `(a + b) / 2` for `a / 2 + b / 2`, which rounds twice.
pub fn halve_once(spot: Spot) -> Option<Vec<Change>> {
    let [left, symbol, right] = spot.operands()?;
    let [[first, division, divisor], [second, _, other_divisor]] =
        [Spot { piece: left, ..spot }.operands()?, Spot { piece: right, ..spot }.operands()?];
    let is_halved =
        division.kind().starts_with('/') && [divisor.text(), other_divisor.text()] == ["2"; 2];
    let [first, symbol, second, division] = [first, symbol, second, division].map(Piece::text);
    is_halved.then(|| spot.becomes([format!("({first} {symbol} {second}) {division} 2")]))
}

/// `a[i] + a[i + 1]` for `a[i]`, where a take of several coins lacks one.
pub fn add_next_coin(spot: Spot) -> Option<Vec<Change>> {
    let cell = regex(r"^(\w+\[\w+)(?: ?\+ ?(\d))?\]$").captures(spot.text())?;
    let offset: u8 = cell.get(2).map_or(Ok(0), |offset| offset.as_str().parse()).ok()?;
    let is_value = spot.usage().is_some_and(|usage| usage != NumberUse::Index);
    is_value.then(|| spot.becomes([format!("{} + {} + {}]", spot.text(), &cell[1], offset + 1)]))
}

/// The same step for a take of `2 * j - 1` coins, where only `2 * j` is tried.
pub fn add_odd_take(spot: Spot) -> Option<Vec<Change>> {
    let (text, even_take) = (spot.text(), regex(r"2 ?\* ?\w+|\w+ ?\* ?2\b"));
    let even = even_take.find(text)?.as_str();
    let odd_take = |found: &regex::Captures| {
        let around = &text[..found.get_match().start()].trim_end();
        if around.ends_with('-') { format!("({even} - 1)") } else { format!("{even} - 1") }
    };
    let for_odd = regex(&regex::escape(even)).replace_all(text, odd_take);
    if let Some(indent) = indent(spot).filter(|_| text.contains("max") && !text.contains("for")) {
        let start = spot.piece.span().start;
        return Some(vec![(start..start, format!("{for_odd}\n{indent}"))]);
    }
    let call = Spot { piece: spot.piece.ancestors().nth(1)?, ..spot }.call().or_else(|| {
        // A list such as `max({a, b})` lies one level deeper.
        Spot { piece: spot.piece.ancestors().nth(2)?, ..spot }.call()
    });
    let is_choice = call?.0.text() == "max" && spot.piece.parent()?.form() != Form::Binary;
    is_choice.then(|| spot.becomes([spot.extreme("max", &for_odd, text)]))
}

pub fn other_cell(spot: Spot) -> Option<Vec<Change>> {
    let is_value =
        matches!(spot.usage()?, NumberUse::Result | NumberUse::Argument | NumberUse::Operand);
    let is_simple = matches!(spot.piece.form(), Form::Subscript | Form::Name | Form::Number);
    let before = |cell: &&str| Some(format!("{} - 1]", cell.strip_suffix(']')?));
    let mut texts = Vec::from_iter(spot.cells().into_iter().map(String::from));
    if spot.piece.form() == Form::Number {
        texts.extend(spot.cells().iter().filter_map(before));
        // A base case gives all that is left, from some position.
        for table in spot.names(1).into_iter().filter(|_| spot.usage() == Some(NumberUse::Result)) {
            texts.extend(spot.names(0).iter().map(|name| format!("{table}[{name}]")));
        }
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
