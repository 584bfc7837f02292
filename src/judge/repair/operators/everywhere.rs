//! One change that must be made in several places at once.

use crate::judge::regex;
use crate::judge::repair::spot::{Change, Spot};
use crate::judge::source::syntax::Grammar;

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
