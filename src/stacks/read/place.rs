//! Points at a spot in the text, briefly however long its line is.

use super::lexer::{Span, is_newline};
use crate::failure::{Failure, Place};
use crate::words::clipped;

/// Characters shown before the spot, of it, and after it.
const CONTEXT: usize = 24;

/// The line and column of an offset, both counted from 1.
pub fn locate(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line = before.matches(is_newline).count() - before.matches("\r\n").count();
    (line + 1, before.chars().rev().take_while(|&character| !is_newline(character)).count() + 1)
}

/// The spot's own text, for quoting.
pub fn quote(text: &str, span: &Span) -> String {
    clipped(text[span.clone()].trim_end(), CONTEXT)
}

pub fn fault(text: &str, span: &Span, cause: &str, help: &str) -> Failure {
    point(Failure::new(cause).help(help), text, span, "")
}

pub fn point(failure: Failure, text: &str, span: &Span, label: &'static str) -> Failure {
    let (line, column) = locate(text, span.start);
    let context = text[..span.start].char_indices().rev().take(CONTEXT.min(column - 1));
    let start = context.last().map_or(span.start, |(start, _)| start);
    let ellipsis = if column - 1 > CONTEXT { "..." } else { "" };
    let place = Place {
        source: String::new(),
        line,
        column,
        before: ellipsis.to_owned() + &clipped(&text[start..span.start], CONTEXT),
        spot: clipped(&text[span.clone()], CONTEXT),
        after: clipped(text[span.end..].split(is_newline).next().unwrap_or(""), CONTEXT),
        label,
    };
    Failure { place: Some(Box::new(place)), ..failure }
}
