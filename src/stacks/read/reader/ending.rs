//! The faults that only show once everything has been read.

use super::{List, NO_COUNT_HELP, Reader};
use crate::failure::{Failure, Result};
use crate::stacks::read::doubt::Doubt;
use crate::stacks::read::grouping::Ambiguity;
use crate::stacks::read::lexer::{Span, is_newline};
use crate::stacks::read::place::{locate, quote};
use crate::stacks::read::{Count, Reading, columns, games};
use crate::words::{self, clipped, grouped};

impl Reader<'_> {
    pub(super) fn finish(mut self) -> Result<Reading> {
        self.check_list()?;
        self.take_count_as_coin_after_label();
        let found = self.coins.len();
        let games = match self.count {
            Some((games, _)) if games != found && self.layout == Count::OfGames => {
                Some(games::split(games, &mut self.coins))
            }
            _ => None,
        };
        let counted = self.count.as_ref().is_some_and(|(count, _)| *count == found)
            || matches!(games, Some(Ok(_)));

        self.settle_doubts(counted)?;
        self.check_grouping(counted)?;
        if let (Some(Err(cause)), Some((_, span))) = (&games, &self.count) {
            let help = "give the number of games, and then a count and the coins for each";
            return self.fault(span, "read as the number of games", cause, help);
        }
        self.check_shape(counted)?;
        self.note_what_was_skipped();
        Ok(Reading { coins: self.coins, games: games.and_then(Result::ok), notes: self.notes })
    }

    fn check_list(&mut self) -> Result<()> {
        let found = self.coins.len();
        match (&self.list, &self.declared) {
            (List::Open(bracket), _) => {
                let help = "add the closing bracket, if no coins were cut off";
                self.fault(bracket, "opened here", "the list of coins is never closed", help)
            }
            (List::Closed(list), _) if found == 2 && self.is_repeat(list) => {
                let cause = format!(
                    "`{}` is one coin repeated, or is it two coins?",
                    quote(self.lexer.text, list)
                );
                self.fault(list, "", cause, "write out every coin, with commas between them")
            }
            (List::Closed(_), Some((size, span))) if found <= 1 && *size != found as i64 => {
                self.not_coins(span)
            }
            (List::Closed(_), Some((size, _))) if *size != found as i64 => {
                self.notes.push(format!(
                    "the array has room for {size} coins, and only the {found} listed are read"
                ));
                Ok(())
            }
            (List::None, Some((_, span))) if found == 0 => self.not_coins(span),
            _ => Ok(()),
        }
    }

    /// Rust's `[7; 100]`.
    fn is_repeat(&self, list: &Span) -> bool {
        let text = self.lexer.text;
        text[list.clone()].starts_with('[')
            && text[self.first_coin.end..self.last_coin.start].trim() == ";"
    }

    fn not_coins(&self, span: &Span) -> Result<()> {
        let help = "list the coins themselves, as in `int a[] = {1, 3, 1, 7, 2};`";
        self.fault(span, "", "this gives the size of an array, and not its coins", help)
    }

    /// The row `coins,1,3,1,7,2` needs no count. If its first number fits as one, it is one.
    fn take_count_as_coin_after_label(&mut self) {
        let (Some(label), Some((count, span)), List::None) =
            (self.coins_label, self.count.clone(), &self.list)
        else {
            return;
        };
        if self.coins.is_empty() || self.lexer.text[label..self.last_coin.end].contains(is_newline)
        {
            return;
        } else if count == self.coins.len() {
            return self
                .notes
                .push(format!("read the first number, {count}, as the count; {NO_COUNT_HELP}"));
        }
        self.grouping.note(self.lexer.text, &span, &self.first_coin, false);
        self.coins.insert(0, count as i64);
        (self.count, self.first_coin) = (None, span);
    }

    fn settle_doubts(&mut self, counted: bool) -> Result<()> {
        let text = self.lexer.text;
        self.doubts.extend(self.grouping.empty_cell.clone().map(Doubt::EmptyCell));
        for doubt in &self.doubts {
            let is_harmless = match &self.list {
                List::Closed(list) => !list.contains(&doubt.span().start),
                // A ruler under the last coin closes a table.
                _ => {
                    matches!(doubt, Doubt::Line(span) if !self.coins.is_empty() && span.start > self.last_coin.start)
                }
            };
            if !counted && !is_harmless {
                return Err(doubt.failure(text));
            }
            self.notes.push(doubt.note(text));
        }
        Ok(())
    }

    fn check_grouping(&self, counted: bool) -> Result<()> {
        let (span, what, help) = match self.grouping.ambiguity(counted) {
            Some(Ambiguity::Thousands(span)) => (
                span,
                "a thousands separator",
                "write coins with digits alone, and separate them all in the same way",
            ),
            Some(Ambiguity::Decimal(span)) => (
                span,
                "a decimal comma",
                "coins are whole numbers; separate them all in the same way",
            ),
            None => return Ok(()),
        };
        let cause = format!("`{}` has {what}, or is it two coins?", quote(self.lexer.text, &span));
        self.fault(&span, "", cause, help)
    }

    /// The count must agree, and without one the coins must be a row or a column.
    fn check_shape(&self, counted: bool) -> Result<()> {
        let (text, found) = (self.lexer.text, self.coins.len());
        let first = self.count.as_ref().map_or(&self.first_coin, |(_, span)| span);
        let row = &text[text[..first.start].rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        let has_other_column = matches!(self.list, List::None)
            && columns::has_other_column(&text[self.header.clone()], row, self.count.is_some());
        match (&self.count, &self.list, &self.beside_another) {
            (None, List::None, Some(span)) if self.several_lines => {
                let help = "keep just the coins, in one row or one column, or put them in brackets";
                self.fault(span, "a second column", "this is a table of two columns or more", help)
            }
            _ if has_other_column => {
                let help = "keep just the coins; `xoinc batch` takes games with an id";
                self.fault(
                    first,
                    "",
                    "this row has another column, such as an id, beside its coins",
                    help,
                )
            }
            (Some((count, span)), ..) if !counted => {
                let follow = if found == 1 { "follows" } else { "follow" };
                let cause = format!(
                    "the count says {}, but {} {follow}",
                    words::count(*count, "coin"),
                    grouped(found)
                );
                let help = match self.count_is_named {
                    true => "correct the count or the coins".to_owned(),
                    false => format!("correct the count or the coins; {NO_COUNT_HELP}"),
                };
                self.fault(span, "read as the count", cause, &help)
            }
            (None, List::None, _) if found == 0 => {
                Err(Failure::new("there are no coins in the input")
                    .help("give a count and then the coins, such as `5 1 3 1 7 2`"))
            }
            _ => Ok(()),
        }
    }

    fn note_what_was_skipped(&mut self) {
        let text = self.lexer.text;
        if let Some(title) = &self.first_title {
            let more = match self.titles - 1 {
                0 => String::new(),
                more => format!(", and {more} more like it"),
            };
            let (line, title) = (locate(text, title.start).0, clipped(&text[title.clone()], 40));
            self.notes.insert(0, format!("skipped line {line}, `{title}`, as a title{more}"));
        }
        // These may be a sheet's empty margin and empty rows, so they are not errors.
        if self.count.is_none() && !self.coins.is_empty() {
            let margin = text[..self.first_coin.start]
                .rsplit(is_newline)
                .next()
                .unwrap_or("")
                .trim_matches(['[', ' ', '"']);
            if self.beside_another.is_some() && margin.starts_with([',', ';']) {
                self.notes.push("skipped an empty cell before the first coin".to_owned());
            }
            if let Some(gap) = &self.grouping.empty_row {
                self.notes.push(format!(
                    "skipped an empty cell below line {}",
                    locate(text, gap.start).0
                ));
            }
        }
    }
}
