//! Edits of the numbers, names and sums in an expression.

use crate::judge::regex;
use crate::judge::repair::spot::{Change, NumberUse, Spot};
use crate::judge::repair::variables::scope_declared_by;
use crate::judge::source::syntax::{Form, Piece};

/// Larger numbers are sizes or infinities.
const LARGEST_SMALL_NUMBER: i64 = 12;

fn small_number(spot: Spot) -> Option<i64> {
    let number = spot.text().parse::<i64>().ok().filter(|_| spot.usage().is_some())?;
    (number.abs() <= LARGEST_SMALL_NUMBER).then_some(number)
}

/// The text of a position, such as an index or a bound, that is not a plain number.
fn position(spot: Spot<'_>) -> Option<&str> {
    let is_position = spot.stands_alone() && spot.text().parse::<i64>().is_err();
    let is_cell = spot.piece.descendants().iter().any(|part| part.form() == Form::Subscript);
    (is_position && !is_cell).then(|| spot.text())
}

/// The text of a total: something stored, returned, printed or given to `max`.
fn total(spot: Spot<'_>) -> Option<&str> {
    let is_total = matches!(spot.usage()?, NumberUse::Result | NumberUse::Argument);
    (is_total && spot.piece.form() != Form::Number).then(|| spot.text())
}

/// The same text, ready to be multiplied or subtracted.
fn enclosed(spot: Spot) -> String {
    let is_sum = spot.operands().is_some_and(|[_, symbol, _]| ["+", "-"].contains(&symbol.kind()));
    if is_sum { format!("({})", spot.text()) } else { spot.text().to_owned() }
}

pub fn next_number(spot: Spot) -> Option<Vec<Change>> {
    let number = small_number(spot)?;
    let is_operand = spot.usage() == Some(NumberUse::Operand);
    // Adding 0 or multiplying by 1 is better said by leaving the number out.
    let above = spot.piece.parent()?.operator().map(Piece::kind);
    let least_useful = if matches!(above, Some("*" | "/" | "//" | "%")) { 2 } else { 1 };
    let is_idle = |other: i64| is_operand && other < least_useful;
    let others = [number + 1, number - 1, 2 * number, number / 2].into_iter();
    Some(spot.becomes(others.filter(|&other| other != number && !is_idle(other))))
}

pub fn other_start_value(spot: Spot) -> Option<Vec<Change>> {
    let is_stored = matches!(spot.usage()?, NumberUse::Result | NumberUse::Argument);
    let has_no_variable = spot
        .piece
        .descendants()
        .into_iter()
        .all(|piece| Spot { piece, ..spot }.variable().is_none());
    let is_constant =
        regex(r"^-?\s*[\d(]|(?i)inf|M(?:IN|AX)\b|_VALUE|maxsize").is_match(spot.text());
    let is_infinity = regex(r"(?i)^-?\s*inf$").is_match(spot.text());
    // A loop that starts from infinity is only a roundabout way to delete it.
    let starts_loop = spot.piece.ancestors().take(3).any(|above| above.kind() == "for_statement");
    if !is_stored || starts_loop || !((has_no_variable && is_constant) || is_infinity) {
        return None;
    }
    let negated = spot.text().strip_prefix('-').map_or(format!("-{}", spot.text()), str::to_owned);
    let others = spot.infinities().concat().into_iter().chain(["0", "-1"]).map(String::from);
    Some(spot.becomes(
        (!spot.text().starts_with(['0', '1'])).then_some(negated).into_iter().chain(others),
    ))
}

/// A start value for each player, where one seeks the most and the other the least.
pub fn start_for_each_player(spot: Spot) -> Option<Vec<Change>> {
    other_start_value(spot)?;
    let is_flag = |other: Spot| {
        let above = other.piece.ancestors().find(|above| {
            !above.kind().contains("parenthesized") && above.kind() != "condition_clause"
        });
        let is_tested = above.is_some_and(|above| above.kind() == "if_statement");
        is_tested && regex(r"^\w+(?: ?== ?[01])?$").is_match(other.text())
    };
    let [lowest, highest] = spot.infinities().map(|spellings| spellings[0]);
    let mut texts = Vec::new();
    for flag in spot.borrowed(is_flag).into_iter().map(Piece::text) {
        for [first, second] in
            [[spot.text(), highest], [highest, spot.text()], [lowest, highest], [highest, lowest]]
        {
            texts.push(match spot.is_python() {
                true => format!("{first} if {flag} else {second}"),
                false => format!("{flag} ? {first} : {second}"),
            });
        }
    }
    Some(spot.becomes(texts))
}

/// `(1, 2, 3)` for `(1, 2)`, or the other way round.
pub fn longer_run(spot: Spot) -> Option<Vec<Change>> {
    let is_list =
        ["array_initializer", "initializer_list", "list", "tuple"].contains(&spot.piece.kind());
    let [.., before, last] = spot.piece.parts()[..] else { return None };
    let number = last.text().parse::<u8>().ok().filter(|_| is_list)?;
    let longer = (last.span(), format!("{number}, {}", u32::from(number) + 1));
    Some(vec![longer, (before.span().end..last.span().end, String::new())])
}

/// `a[i] + a[i + 1]` for `a[i]`, where a take of several coins lacks one.
pub fn add_next_coin(spot: Spot) -> Option<Vec<Change>> {
    let cell = regex(r"^(\w+\[\w+)(?: ?\+ ?(\d))?\]$").captures(spot.text())?;
    let offset: u8 = cell.get(2).map_or(Ok(0), |offset| offset.as_str().parse()).ok()?;
    let is_value = spot.usage().is_some_and(|usage| usage != NumberUse::Index);
    is_value.then(|| spot.becomes([format!("{} + {} + {}]", spot.text(), &cell[1], offset + 1)]))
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

pub fn drop_plus_one(spot: Spot) -> Option<Vec<Change>> {
    let [left, symbol, right] = spot.operands()?;
    let is_step = ["+", "-"].contains(&symbol.kind()) && right.text() == "1";
    is_step.then(|| spot.becomes([left.text()]))
}

pub fn plus_or_minus_one(spot: Spot) -> Option<Vec<Change>> {
    let text = position(spot)?;
    if spot.operands().is_some_and(|[_, symbol, right]| {
        ["+", "-"].contains(&symbol.kind()) && right.form() == Form::Number
    }) {
        return None;
    }
    Some(spot.becomes([format!("{text} + 1"), format!("{text} - 1")]))
}

pub fn double(spot: Spot) -> Option<Vec<Change>> {
    spot.usage()?;
    // The rule is also mistaken for `k + 1` or `k + 2`.
    let sum = spot.operands().filter(|[_, symbol, _]| symbol.kind() == "+");
    let sum = sum.filter(|[.., right]| right.form() == Form::Number);
    let doubled = sum.map_or(spot, |[piece, ..]| Spot { piece, ..spot });
    doubled.variable()?;
    Some(spot.becomes([format!("2 * {}", doubled.text())]))
}

pub fn other_variable(spot: Spot) -> Option<Vec<Change>> {
    let own = spot.variable()?;
    let above = spot.piece.parent()?;
    let is_field_name =
        above.form() == Form::Member && above.span().start != spot.piece.span().start;
    let is_declared_here = scope_declared_by(spot.piece, spot.all.grammar).is_some()
        && above.form() != Form::Assignment;
    let is_name = matches!(spot.piece.form(), Form::Name | Form::Member);
    (is_name && !is_field_name && !is_declared_here).then(|| spot.becomes(spot.names(own.depth)))
}

/// A variable in place of a small number.
pub fn variable_for_number(spot: Spot) -> Option<Vec<Change>> {
    small_number(spot)?;
    let last_places = spot.counts().into_iter().map(|count| format!("{count} - 1"));
    let last_places = last_places.filter(|_| spot.stands_alone());
    Some(spot.becomes(spot.names(0).into_iter().map(String::from).chain(last_places)))
}

/// `x = max(x, e)` for `x = e`.
pub fn keep_the_better(spot: Spot) -> Option<Vec<Change>> {
    let [target, symbol, value] = spot.operands()?;
    total(Spot { piece: value, ..spot }).filter(|_| symbol.kind() == "=")?;
    let better = |which| (value.span(), spot.extreme(which, target.text(), value.text()));
    Some(["max", "min"].map(better).into())
}

/// One side of an operator or one argument, or the inside of a sign or a cast, in place of the
/// whole.
pub fn keep_one_part(spot: Spot) -> Option<Vec<Change>> {
    let piece = spot.piece;
    let parts = match piece.form() {
        Form::Binary if !["<<", ">>"].contains(&piece.operator()?.kind()) => piece.parts(),
        Form::Call if spot.usage().is_some() => spot.call()?.1,
        _ if regex("^(unary|not|cast|conditional|ternary)_").is_match(piece.kind()) => {
            piece.parts()
        }
        _ => return None,
    };
    let is_truth = |piece| Spot { piece, ..spot }.usage().is_none();
    let same_kind = parts
        .into_iter()
        .filter(|&part| is_truth(part) == is_truth(piece) || piece.form() == Form::Other);
    Some(spot.becomes(same_kind.filter(|part| !part.kind().contains("type")).map(Piece::text)))
}

/// Python's `(i, m)` in place of a key of `i` alone.
pub fn longer_key(spot: Spot) -> Option<Vec<Change>> {
    spot.variable().filter(|_| spot.is_python() && spot.usage() == Some(NumberUse::Result))?;
    Some(spot.becomes(spot.names(0).iter().map(|name| format!("({}, {name})", spot.text()))))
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

pub fn add_variable(spot: Spot) -> Option<Vec<Change>> {
    let text = position(spot).or(total(spot))?;
    let with = |name: &str| {
        [
            format!("{text} + {name}"),
            format!("{text} - {name}"),
            format!("{name} - {}", enclosed(spot)),
        ]
    };
    Some(spot.becomes(spot.names(0).into_iter().flat_map(with)))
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

pub fn add_cell(spot: Spot) -> Option<Vec<Change>> {
    let text = total(spot)?;
    let with = |cell: &str| {
        [
            format!("{cell} - {}", enclosed(spot)),
            format!("{text} + {cell}"),
            format!("{text} - {cell}"),
        ]
    };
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
    let text = total(spot)?;
    let statement = spot.piece.ancestors().find(|above| above.is_statement())?;
    if !regex(r"^return|print|cout").is_match(statement.text()) {
        return None;
    }
    let half = if spot.is_python() { "// 2" } else { "/ 2" };
    let mut sums = Vec::from_iter(spot.names(0).into_iter().map(String::from));
    for table in spot.names(1) {
        sums.extend(spot.counts().into_iter().chain(["0"]).map(|end| format!("{table}[{end}]")));
        sums.extend(spot.is_python().then(|| format!("sum({table})")));
    }
    let halves = sums.iter().map(|sum| format!("({sum} + {text}) {half}"));
    Some(spot.becomes(halves.chain([format!("{} {half}", enclosed(spot))])))
}
