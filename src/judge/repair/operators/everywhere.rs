//! One change that must be made in several places at once.

use crate::judge::regex;
use crate::judge::repair::spot::{Change, Spot};
use crate::judge::source::syntax::{Form, Grammar, Piece};

/// Several changes, in the order of the text, as one. None if there are not several.
pub fn together(spot: Spot, changes: Vec<Change>) -> Option<Change> {
    let [(first, _), _, ..] = &changes[..] else { return None };
    let (mut text, mut done) = (String::new(), first.start);
    for (span, new) in &changes {
        text.extend([spot.all.file.submitted.get(done..span.start)?, new]);
        done = span.end;
    }
    Some((first.start..done, text))
}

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

/// The same wider type for every sum of a C or C++ file, with its formats.
pub fn wider_types(spot: Spot) -> Option<Vec<Change>> {
    if spot.all.grammar != Grammar::C || spot.piece.parent().is_some() {
        return None;
    }
    let mut changes = Vec::new();
    for piece in &spot.all.pieces {
        let rest = &spot.all.file.submitted[piece.span().end..];
        if piece.kind() == "primitive_type"
            && piece.text() == "int"
            && !regex(r"^\s*main\b").is_match(rest)
        {
            changes.push((piece.span(), "long long".to_owned()));
        } else if piece.kind() == "string_literal" && piece.text().contains("%d") {
            changes.push((piece.span(), piece.text().replace("%d", "%lld")));
        }
    }
    Some(vec![together(spot, changes)?])
}
