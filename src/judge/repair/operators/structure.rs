//! Edits that move, swap, group or delete whole statements.

use std::ops::Range;

use super::statements::indent;
use crate::judge::repair::spot::{Change, Spot};
use crate::judge::source::syntax::{Form, Piece};

pub const LOOPS: [&str; 4] =
    ["enhanced_for_statement", "for_range_loop", "for_statement", "while_statement"];

/// The statement after the spot in its block.
fn next_statement(spot: Spot<'_>) -> Option<Piece<'_>> {
    let block = spot.piece.parent().filter(|above| above.form() == Form::Block)?;
    let next = block.parts().into_iter().skip_while(|&other| other != spot.piece).nth(1)?;
    let is_movable = |piece: Piece| piece.is_statement() || piece.form() == Form::Declaration;
    (is_movable(spot.piece) && is_movable(next)).then_some(next)
}

fn body_of(piece: Piece<'_>) -> Option<Piece<'_>> {
    piece.field("body").or(piece.field("consequence")).filter(|_| piece.is_statement())
}

/// One change that swaps two spans, the first of which comes earlier.
pub fn swapped(spot: Spot, first: Range<usize>, second: Range<usize>) -> Change {
    let text = &spot.all.file.submitted;
    let parts = [&text[second.clone()], &text[first.end..second.start], &text[first.clone()]];
    (first.start..second.end, parts.concat())
}

pub fn swap_statements(spot: Spot) -> Option<Vec<Change>> {
    // A declaration that came too late would not compile.
    let next = next_statement(spot).filter(|_| spot.piece.form() != Form::Declaration)?;
    let is_pointless = next.form() == Form::Declaration || next.kind() == "return_statement";
    (!is_pointless).then(|| vec![swapped(spot, spot.piece.span(), next.span())])
}

/// The headers of a loop and of the one loop in it.
pub fn swap_loops(spot: Spot) -> Option<Vec<Change>> {
    let body = body_of(spot.piece).filter(|_| LOOPS.contains(&spot.piece.kind()))?;
    let inner = match body.parts()[..] {
        [only] if body.form() == Form::Block => only,
        _ => body,
    };
    let header = |piece: Piece| {
        let span = piece.span().start..body_of(piece)?.span().start;
        Some(span.start..span.start + spot.all.file.submitted[span].trim_end().len())
    };
    let inner = header(inner).filter(|_| LOOPS.contains(&inner.kind()))?;
    Some(vec![swapped(spot, header(spot.piece)?, inner)])
}

/// The whole line of a statement that has one to itself.
fn own_line(spot: Spot, statement: Piece) -> Option<Range<usize>> {
    let (span, text) = (statement.span(), &spot.all.file.submitted);
    let start = span.start - indent(Spot { piece: statement, ..spot })?.len();
    let rest = &text[span.end..=span.end + text[span.end..].find('\n')?];
    let is_alone = rest.trim().is_empty() && !statement.text().contains('\n');
    is_alone.then(|| start..span.end + rest.len())
}

/// A statement's line, moved to stand before or after another statement, with that one's indent.
fn moved(spot: Spot, statement: Piece, beside: Piece, is_after: bool) -> Option<Change> {
    let (from, text) = (own_line(spot, statement)?, &spot.all.file.submitted);
    let is_fixed = statement.kind() == "return_statement" && !spot.is_python();
    if is_fixed || !(Spot { piece: statement, ..spot }).can_stand_at(beside.span().start) {
        return None;
    }
    let margin = indent(Spot { piece: beside, ..spot })?;
    let Range { start, end } = beside.span();
    let to = if is_after { end + text[end..].find('\n')? + 1 } else { start - margin.len() };
    let line = format!("{margin}{}\n", statement.text());
    Some(match to <= from.start {
        true => (to..from.end, line + &text[to..from.start]),
        false => (from.start..to, text.get(from.end..to)?.to_owned() + &line),
    })
}

/// A statement taken into or out of a loop or an `if`, at either end.
pub fn move_across_brace(spot: Spot) -> Option<Vec<Change>> {
    let inside = body_of(spot.piece).filter(|body| body.form() == Form::Block)?.parts();
    let (&first, &last) = (inside.first()?, inside.last()?);
    let siblings = spot.piece.parent()?.parts();
    let before = siblings.into_iter().take_while(|&other| other != spot.piece).last();
    let has_others = inside.len() > 1;
    let moves = [
        before.and_then(|before| moved(spot, before, first, false)),
        next_statement(spot).and_then(|next| moved(spot, next, last, true)),
        moved(spot, first, spot.piece, false).filter(|_| has_others),
        moved(spot, last, spot.piece, true).filter(|_| has_others),
    ];
    Some(moves.into_iter().flatten().collect())
}

/// Braces round a body of one statement and the statement after it, or the `;` of an empty body
/// taken away.
pub fn longer_body(spot: Spot) -> Option<Vec<Change>> {
    let mut body = body_of(spot.piece).filter(|_| !spot.is_python())?;
    while let Some(inner) = body_of(body) {
        body = inner;
    }
    let (span, text) = (body.span(), &spot.all.file.submitted);
    if body.text() == ";" {
        let siblings = spot.piece.parent()?.parts();
        let next = siblings.into_iter().find(|other| other.span().start >= span.end)?;
        return Some(vec![(
            span.start..next.span().end,
            text[span.end..next.span().end].to_owned(),
        )]);
    }
    let is_jump = ["break", "continue", "return"].iter().any(|word| body.kind().starts_with(word));
    let body = Some(body).filter(|_| !is_jump)?;
    let span = span.start..next_statement(spot).filter(|_| body.form() != Form::Block)?.span().end;
    Some(vec![(span.clone(), format!("{{ {} }}", &text[span]))])
}

/// Two `if`s for an `if` with an `else if`, or a statement that always runs for an `else`.
pub fn drop_else(spot: Spot) -> Option<Vec<Change>> {
    let other = spot.piece.field("alternative").filter(|_| spot.piece.kind() == "if_statement")?;
    let (after_if, text) = (body_of(spot.piece)?.span().end, &spot.all.file.submitted);
    let word = if spot.is_python() { "elif" } else { "else" };
    let start = after_if + text[after_if..other.span().end].find(word)?;
    let kept = text[start + word.len()..other.span().end].trim_start();
    let kept = if spot.is_python() { format!("if {kept}") } else { kept.to_owned() };
    Some(vec![(start..other.span().end, kept)])
}

/// A statement deleted, or Python's `pass` where its block would be empty.
pub fn deleted(spot: Spot) -> Option<Change> {
    let block = spot.piece.parent().filter(|above| above.form() == Form::Block)?;
    let is_alone = spot.is_python() && block.parts().len() == 1;
    Some((spot.piece.span(), if is_alone { "pass" } else { "" }.to_owned()))
}

pub fn remove(spot: Spot) -> Option<Vec<Change>> {
    let kinds = ["break_statement", "continue_statement", "expression_statement", "if_statement"];
    Some(vec![deleted(spot).filter(|_| kinds.contains(&spot.piece.kind()))?])
}
