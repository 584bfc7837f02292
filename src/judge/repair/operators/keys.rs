//! Edits of a memo's key, which must tell every two positions apart.

use super::everywhere::together;
use crate::judge::regex;
use crate::judge::repair::spot::{Change, NumberUse, Spot};
use crate::judge::source::syntax::{Form, Piece};

/// The table of which a piece is an index or a key, as in `memo[i]` and Python's `i in memo`.
fn table_of(piece: Piece<'_>) -> Option<&str> {
    let above = piece.parent().filter(|_| piece.kind() != "subscript_argument_list")?;
    let cell = if above.kind() == "subscript_argument_list" { above.parent()? } else { above };
    let (first, last) = (*cell.parts().first()?, *cell.parts().last()?);
    if cell.form() == Form::Subscript {
        return (first != piece).then(|| first.text());
    }
    let is_look_up = cell.kind() == "comparison_operator" && cell.text().contains(" in ");
    (is_look_up && first == piece).then(|| last.text())
}

/// Another key for a memo, wherever it has this one.
pub fn other_key(spot: Spot) -> Option<Vec<Change>> {
    let table = table_of(spot.piece)?;
    let is_alike = |other: &&Piece| other.text() == spot.text() && table_of(**other) == Some(table);
    let places = Vec::from_iter(spot.all.pieces.iter().filter(is_alike).copied());
    let mut keys = Vec::new();
    for name in
        spot.names(0).into_iter().filter(|&name| places[0] == spot.piece && name != spot.text())
    {
        keys.push(name.to_owned());
        keys.extend(spot.is_python().then(|| format!("({}, {name})", spot.text())));
    }
    let everywhere =
        |key: String| together(spot, places.iter().map(|it| (it.span(), key.clone())).collect());
    Some(keys.into_iter().filter_map(everywhere).collect())
}

/// Whether the piece is the value of a variable that the program uses as a key.
fn is_stored_key(spot: Spot) -> bool {
    let above = spot.piece.parent();
    let target = above.and_then(|it| it.parts().first().copied()).filter(|it| *it != spot.piece);
    let name = target.filter(|target| target.form() == Form::Name).map(Piece::text);
    let is_stored = spot.usage() == Some(NumberUse::Result) || spot.piece.kind() == "tuple";
    let is_looked_up = |name| {
        let look_up =
            format!(r"\b{name} (?:not )?in \w|\.(?:containsKey|count|find|get)\({name}\b");
        regex(&look_up).is_match(&spot.all.file.submitted)
    };
    is_stored && name.is_some_and(is_looked_up)
}

/// Two parts as one key: a tuple in Python, and else a number with room for both.
fn joined(spot: Spot, first: &str, second: &str) -> String {
    if spot.is_python() {
        return format!("({first}, {second})");
    }
    let room = 10_u64.pow((2 * spot.all.task.most_coins()).ilog10() + 1);
    format!("{first} * {room} + {second}")
}

/// `key = (i, m)` for `key = i`, or `(i, m, turn)` for `(i, m)`.
pub fn longer_key(spot: Spot) -> Option<Vec<Change>> {
    let has_room = spot.variable().is_some() || spot.piece.kind() == "tuple";
    let parts = spot.text().trim_matches(['(', ')']);
    let longer = spot.names(0).into_iter().map(|name| joined(spot, parts, name));
    (has_room && is_stored_key(spot)).then(|| spot.becomes(longer))
}

/// A key such as `i + m` or `i + "" + m`, in which two positions can look the same.
pub fn keep_parts_apart(spot: Spot) -> Option<Vec<Change>> {
    let [first, _, second] = spot.operands().filter(|_| is_stored_key(spot))?;
    let text = spot.text();
    Some(spot.becomes([match text.contains('"') || text.contains("str") {
        true => {
            format!(r#"{} + "," + {}"#, first.text().trim_end_matches(r#" + """#), second.text())
        }
        false => joined(spot, regex(r"^\w+").find(text)?.as_str(), second.text()),
    }]))
}
