//! Points at a place in the input, in a few short lines however long its own line is.

use unicode_width::UnicodeWidthStr;

use super::lexer::{Span, is_newline};
use crate::cli::style::BAD;
use crate::cli::words::{clipped, printable};

/// Characters shown before the place, of it, and after it.
const CONTEXT: usize = 24;

/// The line and column of an offset, both counted from 1.
pub fn locate(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line = before.matches(is_newline).count() - before.matches("\r\n").count();
    (line + 1, before.chars().rev().take_while(|&character| !is_newline(character)).count() + 1)
}

pub fn draw(name: &str, text: &str, span: Span, label: &str) -> String {
    let (line, column) = locate(text, span.start);
    let nearest: Vec<char> =
        text[..span.start].chars().rev().take(CONTEXT.min(column - 1)).collect();
    let ellipsis = if column - 1 > CONTEXT { "..." } else { "" };
    let before: String = ellipsis.chars().chain(nearest.into_iter().rev().map(printable)).collect();
    let place = clipped(&text[span.clone()], CONTEXT);
    let after = clipped(text[span.end..].split(is_newline).next().unwrap_or(""), CONTEXT);

    let gutter = " ".repeat(line.to_string().len());
    let pointer = format!("{} {label}", "^".repeat(place.width().max(1)));
    let (indent, pointer) = (" ".repeat(before.width()), pointer.trim_end());
    format!(
        "{gutter}--> {name}:{line}:{column}\n\
         {gutter} |\n\
         {line} | {before}{place}{after}\n\
         {gutter} | {indent}{BAD}{pointer}{BAD:#}\n\
         {gutter} |\n"
    )
}
