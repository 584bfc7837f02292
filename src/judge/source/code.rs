//! Blanks parts of a text. That keeps its length and its lines, so messages name the user's own.

use std::ops::Range;

use super::syntax::Piece;

/// The text with spaces in place of some spans.
pub fn blanked(text: &str, spans: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for span in spans {
        bytes[span].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8(bytes).expect("spans end between characters")
}

/// The line of a place in some text, counted from 1.
pub fn line_at(text: &str, place: usize) -> usize {
    1 + text[..place].matches('\n').count()
}

/// The names and numbers in some text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|mark: char| !mark.is_alphanumeric() && mark != '_')
}

/// Where the comments and the strings are.
pub(super) fn prose(root: Piece) -> Vec<Range<usize>> {
    let prose_in = |token: Piece| {
        let Range { start, end } = token.span();
        if token.kind() == "preproc_arg" {
            // The grammar leaves the rest of a `#define` line unread.
            let starts = ["//", "\"", "'"].map(|mark| token.text().find(mark));
            return Some(start + starts.into_iter().flatten().min()?..end);
        }
        (token.is_comment() || token.is_quoted()).then_some(start..end)
    };
    root.tokens_and_comments().into_iter().filter_map(prose_in).collect()
}
