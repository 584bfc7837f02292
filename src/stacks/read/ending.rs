//! The last stage: the faults that only show once every part of the text is known.

use super::NO_COUNT_HELP;
use super::doubt::Doubt;
use super::grouping::Ambiguity;
use super::lexer::{Span, is_newline};
use super::parts::{List, Parts};
use super::place::{locate, quote};
use super::{Count, Reading, columns, games};
use crate::failure::{Failure, Result};
use crate::words::{self, clipped, grouped};

impl Parts<'_> {
    pub(super) fn finish(mut self) -> Result<Reading> {
        self.check_list()?;
        self.take_count_as_coin_after_label();
        let found = self.numbers.coins.len();
        let games = match self.frame.count {
            Some((games, _)) if games != found && self.layout == Count::OfGames => {
                Some(games::split(games, &mut self.numbers.coins))
            }
            _ => None,
        };
        let counted = self.frame.count.as_ref().is_some_and(|(count, _)| *count == found)
            || matches!(games, Some(Ok(_)));

        self.settle_doubts(counted)?;
        self.check_grouping(counted)?;
        if let (Some(Err(cause)), Some((_, span))) = (&games, &self.frame.count) {
            let help = "give the number of games, and then a count and the coins for each";
            return self.fault(span, "read as the number of games", cause, help);
        }
        self.check_shape(counted)?;
        self.note_what_was_skipped();
        Ok(Reading {
            coins: self.numbers.coins,
            games: games.and_then(Result::ok),
            notes: self.skipped.notes,
        })
    }

    fn check_list(&mut self) -> Result<()> {
        let found = self.numbers.coins.len();
        match (&self.frame.list, &self.frame.declared) {
            (List::Open(bracket), _) => {
                let help = "add the closing bracket, if no coins were cut off";
                self.fault(bracket, "opened here", "the list of coins is never closed", help)
            }
            (List::Closed(list), _) if found == 2 && self.is_repeat(list) => {
                let cause = format!(
                    "`{}` is one coin repeated, or is it two coins?",
                    quote(self.text, list)
                );
                self.fault(list, "", cause, "write out every coin, with commas between them")
            }
            (List::Closed(_), Some((size, span))) if found <= 1 && *size != found as i64 => {
                self.not_coins(span)
            }
            (List::Closed(_), Some((size, _))) if *size != found as i64 => {
                self.skipped.notes.push(format!(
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
        let text = self.text;
        text[list.clone()].starts_with('[')
            && text[self.numbers.first_coin.end..self.numbers.last_coin.start].trim() == ";"
    }

    fn not_coins(&self, span: &Span) -> Result<()> {
        let help = "list the coins themselves, as in `int a[] = {1, 3, 1, 7, 2};`";
        self.fault(span, "", "this gives the size of an array, and not its coins", help)
    }

    /// The row `coins,1,3,1,7,2` needs no count. If its first number fits as one, it is one.
    fn take_count_as_coin_after_label(&mut self) {
        let (Some(label), Some((count, span)), List::None) =
            (self.frame.coins_label, self.frame.count.clone(), &self.frame.list)
        else {
            return;
        };
        if self.numbers.coins.is_empty()
            || self.text[label..self.numbers.last_coin.end].contains(is_newline)
        {
            return;
        } else if count == self.numbers.coins.len() {
            return self
                .skipped
                .notes
                .push(format!("read the first number, {count}, as the count; {NO_COUNT_HELP}"));
        }
        self.numbers.grouping.note(self.text, &span, &self.numbers.first_coin, false);
        self.numbers.coins.insert(0, count as i64);
        (self.frame.count, self.numbers.first_coin) = (None, span);
    }

    fn settle_doubts(&mut self, counted: bool) -> Result<()> {
        let text = self.text;
        self.skipped.doubts.extend(self.numbers.grouping.empty_cell.clone().map(Doubt::EmptyCell));
        let last_coin_start = self.numbers.last_coin.start;
        for doubt in &self.skipped.doubts {
            let is_harmless = match &self.frame.list {
                List::Closed(list) => !list.contains(&doubt.span().start),
                // A ruler under the last coin closes a table.
                _ if self.numbers.coins.is_empty() => false,
                _ => matches!(doubt, Doubt::Line(span) if span.start > last_coin_start),
            };
            if !counted && !is_harmless {
                return Err(doubt.failure(text));
            }
            self.skipped.notes.push(doubt.note(text));
        }
        Ok(())
    }

    fn check_grouping(&self, counted: bool) -> Result<()> {
        let (span, what, help) = match self.numbers.grouping.ambiguity(counted) {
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
        let cause = format!("`{}` has {what}, or is it two coins?", quote(self.text, &span));
        self.fault(&span, "", cause, help)
    }

    /// The count must agree, and without one the coins must be a row or a column.
    fn check_shape(&self, counted: bool) -> Result<()> {
        let (text, found) = (self.text, self.numbers.coins.len());
        let first = self.frame.count.as_ref().map_or(&self.numbers.first_coin, |(_, span)| span);
        let row = &text[text[..first.start].rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        let has_other_column = matches!(self.frame.list, List::None)
            && columns::has_other_column(
                &text[self.skipped.header.clone()],
                row,
                self.frame.count.is_some(),
            );
        match (&self.frame.count, &self.frame.list, &self.numbers.beside_another) {
            (None, List::None, Some(span)) if self.numbers.several_lines => {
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
                let mut help = "correct the count or the coins".to_owned();
                if !self.frame.count_is_named {
                    help += &format!("; {NO_COUNT_HELP}");
                }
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
        let text = self.text;
        if let Some(title) = &self.skipped.first_title {
            let more = match self.skipped.titles - 1 {
                0 => String::new(),
                more => format!(", and {more} more like it"),
            };
            let (line, title) = (locate(text, title.start).0, clipped(&text[title.clone()], 40));
            self.skipped
                .notes
                .insert(0, format!("skipped line {line}, `{title}`, as a title{more}"));
        }
        // These may be a sheet's empty margin and empty rows, so they are not errors.
        if self.frame.count.is_none() && !self.numbers.coins.is_empty() {
            let margin = text[..self.numbers.first_coin.start]
                .rsplit(is_newline)
                .next()
                .unwrap_or("")
                .trim_matches(['[', ' ', '"']);
            if self.numbers.beside_another.is_some() && margin.starts_with([',', ';']) {
                self.skipped.notes.push("skipped an empty cell before the first coin".to_owned());
            }
            if let Some(gap) = &self.numbers.grouping.empty_row {
                self.skipped.notes.push(format!(
                    "skipped an empty cell below line {}",
                    locate(text, gap.start).0
                ));
            }
        }
    }
}
