//! The notes that say what was passed over.

use super::Parser;
use crate::stacks::read::lexer::Span;
use crate::stacks::read::place::locate;
use crate::words;

/// All the things of one kind that were passed over, for one note.
pub struct Skipped {
    pub what: &'static str,
    first: Span,
    last_start: usize,
    more: usize,
}

impl Parser<'_> {
    pub(super) fn skip(&mut self, what: &'static str, span: &Span) {
        let last_start = span.start;
        match self.skipped.iter_mut().find(|skipped| skipped.what == what) {
            // A place may be seen twice, as the head looks ahead.
            Some(same) if last_start <= same.last_start => {}
            Some(same) => (same.last_start, same.more) = (last_start, same.more + 1),
            None => self.skipped.push(Skipped { what, first: span.clone(), last_start, more: 0 }),
        }
    }

    pub(super) fn all_notes(&self) -> Vec<String> {
        let skipped = self.skipped.iter().map(|Skipped { what, first: span, more, .. }| {
            let (line, words) = (locate(self.text, span.start).0, &self.text[span.clone()]);
            let shown = match words.trim_end() {
                "" => String::new(),
                words => format!(", `{}`,", words::clipped(words, 40)),
            };
            let more = if *more > 0 { format!(", and {more} more like it") } else { String::new() };
            format!("skipped line {line}{shown} as {what}{more}")
        });
        skipped.chain(self.notes.iter().cloned()).collect()
    }
}
