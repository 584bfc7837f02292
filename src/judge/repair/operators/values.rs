//! Edits of the numbers and names in an expression.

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
pub(super) fn position(spot: Spot<'_>) -> Option<&str> {
    let is_position = spot.stands_alone() && spot.text().parse::<i64>().is_err();
    let is_cell = spot.piece.descendants().iter().any(|part| part.form() == Form::Subscript);
    (is_position && !is_cell).then(|| spot.text())
}

/// The text of a total: something stored, returned, printed or given to `max`.
pub(super) fn total(spot: Spot<'_>) -> Option<&str> {
    let is_total = matches!(spot.usage()?, NumberUse::Result | NumberUse::Argument);
    (is_total && spot.piece.form() != Form::Number).then(|| spot.text())
}

/// The same text, ready to be multiplied or subtracted.
pub(super) fn enclosed(spot: Spot) -> String {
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

pub fn drop_plus_one(spot: Spot) -> Option<Vec<Change>> {
    let [left, symbol, right] = spot.operands()?;
    let is_step = ["+", "-"].contains(&symbol.kind()) && right.text() == "1";
    is_step.then(|| spot.becomes([left.text()]))
}

pub fn double(spot: Spot) -> Option<Vec<Change>> {
    spot.usage()?;
    // The rule is also mistaken for `k + 1`, `k + 2` or `k * k`.
    let grown = spot.operands().filter(|[left, symbol, right]| match symbol.kind() {
        "+" => right.form() == Form::Number,
        other => other == "*" && left.text() == right.text(),
    });
    let doubled = grown.map_or(spot, |[piece, ..]| Spot { piece, ..spot });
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

pub(super) fn is_in_answer(spot: Spot) -> bool {
    let statement = spot.piece.ancestors().find(|above| above.is_statement());
    statement.is_some_and(|statement| regex(r"^return|print|cout").is_match(statement.text()))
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
