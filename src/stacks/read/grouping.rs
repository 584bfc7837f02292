//! Notices a comma or space that may be inside a coin, as in `100,000` or `1,5`.
//!
//! A mark is in doubt when it only ever stands where a thousands separator could, and
//! something else separates coins too. One real use as a separator clears it.

use super::lexer::{Span, is_newline};
use super::place::{fault, quote};
use crate::failure::Result;

#[derive(Default)]
pub struct Grouping {
    comma: MarkUses,
    space: MarkUses,
    /// Coins are separated by line breaks or by a comma and a space.
    other: bool,
    /// Coins are in cells, as where the comma is a decimal mark.
    cells: bool,
    /// The first gap with a whole cell in it.
    pub empty_cell: Option<Span>,
}

#[derive(Default)]
struct MarkUses {
    /// The two numbers around its first use.
    first: Option<Span>,
    /// Its first use before a group such as `000`, which nobody writes as a coin.
    padded: Option<Span>,
    separates: bool,
}

impl Grouping {
    /// Looks at what lies between two neighbouring coins. A list may wrap anywhere.
    #[inline]
    pub fn note(&mut self, text: &str, before: &Span, after: &Span, in_list: bool) {
        let mark = match &text.as_bytes()[before.end..after.start] {
            b"\n" | b"\r\n" => return self.other |= !in_list,
            b"," => &mut self.comma,
            b" " => &mut self.space,
            _ => match &text[before.end..after.start] {
                "\u{a0}" | "\u{202f}" | "\u{2009}" => &mut self.space,
                _ => return self.note_unusual(text, before.end..after.start, in_list),
            },
        };
        let (head, group) = (&text.as_bytes()[before.clone()], &text.as_bytes()[after.clone()]);
        let head = head.strip_prefix(b"-").unwrap_or(head);
        let both = before.start..after.end;
        mark.first.get_or_insert(both.clone());
        if head.len() > 3 || group.len() != 3 || !group[0].is_ascii_digit() {
            mark.separates = true;
        } else if group[0] == b'0' && head[0] != b'0' {
            mark.padded.get_or_insert(both);
        }
    }

    fn note_unusual(&mut self, text: &str, span: Span, in_list: bool) {
        let gap = &text[span.clone()];
        if matches!(gap, "\t" | ";" | "\",\"" | "\";\"") {
            (self.other, self.cells) = (true, true);
        } else if gap == ", " {
            self.other = true;
        } else if gap.contains(is_newline) {
            self.other |= !in_list;
        } else if gap.trim_matches(' ').is_empty() {
            self.space.separates = true;
        } else {
            self.other = true;
            self.cells |= gap.contains([';', '\t', '|', '"']);
            if has_empty_cell(gap, in_list) {
                self.empty_cell.get_or_insert(span);
            }
        }
    }

    /// `counted` says that a count agrees with reading every mark as a separator.
    pub fn check(&self, text: &str, counted: bool) -> Result<()> {
        let (comma, space) = (&self.comma, &self.space);
        let unclear = |mark: &MarkUses, rival: &MarkUses| {
            let rivalled = self.other || rival.separates;
            let only_groups = mark.first.clone().filter(|_| rivalled && !mark.separates);
            mark.padded.clone().or(only_groups)
        };
        let thousands = if counted {
            comma.padded.clone()
        } else {
            unclear(comma, space).or(unclear(space, comma)).or_else(|| {
                // Both marks could be grouping digits, and a comma is the likelier.
                comma.first.clone().filter(|_| space.first.is_some() && !comma.separates)
            })
        };
        let decimal = comma.first.clone().filter(|_| self.cells && !counted);
        let (span, what) = match (thousands, decimal) {
            (Some(span), _) => (span, "a thousands separator"),
            (_, Some(span)) => (span, "a decimal comma"),
            _ => return Ok(()),
        };
        let cause = format!("`{}` has {what}, or is it two coins?", quote(text, &span));
        let help = "write whole coins with digits alone, and separate them all in the same way";
        Err(fault(text, &span, &cause, help))
    }
}

/// Whether what lies between two coins of a row holds a whole cell.
fn has_empty_cell(gap: &str, in_list: bool) -> bool {
    let times = |mark: char| gap.matches(mark).count();
    let marks = [',', ';', '|', '，', '；', '、'].map(times);
    // In code, and beside another mark, tabs only line things up.
    let tabs_separate = !in_list && marks.iter().all(|&times| times == 0);
    marks.iter().any(|&times| times > 1) || (tabs_separate && times('\t') > 1)
}
