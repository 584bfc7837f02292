//! Holds the coins to their count, or else to the shape of a row or a column.

use super::{EMPTY_ROW, Parser};
use crate::failure::{Failure, Result};
use crate::stacks::read::lexer::is_newline;
use crate::stacks::read::place::{fault, locate, point};
use crate::stacks::read::{Count, NO_COUNT_HELP, games, title};
use crate::words::{self, grouped};

impl Parser<'_> {
    /// The row `coins,1,3,1,7,2` needs no count. If its first number fits as one, it is one.
    pub(super) fn find_count_after_label(&mut self) -> Result<()> {
        let Some(&first) = self.coins.first().filter(|_| self.count.is_none()) else {
            return Ok(());
        };
        if self.has_rows || (first > 0 && first as usize + 1 == self.coins.len()) {
            self.coins.remove(0);
            self.set_count(first, self.first_coin.clone())?;
            self.notes
                .push(format!("read the first number, {first}, as the count; {NO_COUNT_HELP}"));
        }
        Ok(())
    }

    /// Checks the coins against the count, or else their shape. Gives the size of each game.
    pub(super) fn check(&mut self, layout: Count) -> Result<Option<Vec<usize>>> {
        let (text, found) = (self.text, self.coins.len());
        let wrong_count = self.count.clone().filter(|(count, _)| *count != found);
        let games = wrong_count.as_ref().filter(|_| layout == Count::OfGames);
        let games = games.map(|(games, _)| games::split(*games, &mut self.coins));
        let counted = self.count.is_some() && wrong_count.is_none() || matches!(games, Some(Ok(_)));

        if let Some(cell) = self.grouping.empty_cell.clone() {
            let help = "write 0 in it, or remove it";
            self.doubt(&cell, "there is an empty cell between two coins", help);
            self.notes
                .push(format!("skipped an empty cell in line {}", locate(text, cell.start).0));
        }
        if let Some(doubt) = self.doubt.take().filter(|_| !counted) {
            return Err(doubt);
        }
        self.grouping.check(text, counted)?;
        if !self.in_list {
            self.check_shape()?;
        }
        let Some((count, span)) = wrong_count.filter(|_| !counted) else {
            return Ok(games.and_then(Result::ok));
        };
        if let Some(Err(cause)) = games {
            let help = "give the number of games, and then a count and the coins for each";
            let failure = Failure::new(cause).help(help);
            return Err(point(failure, text, &span, "read as the number of games"));
        }
        let (said, follow) =
            (words::count(count, "coin"), if found == 1 { "follows" } else { "follow" });
        let or_else =
            if self.is_count_named { String::new() } else { format!("; {NO_COUNT_HELP}") };
        let failure =
            Failure::new(format!("the count says {said}, but {} {follow}", grouped(found)))
                .help(format!("correct the count or the coins{or_else}"));
        Err(point(failure, text, &span, "read as the count"))
    }

    /// Coins with neither a count nor brackets must be one row or one column.
    fn check_shape(&mut self) -> Result<()> {
        let (text, has_count) = (self.text, self.count.is_some());
        let first = self.count.as_ref().map_or(&self.first_coin, |(_, span)| span);
        let margin = text[..first.start].rsplit(is_newline).next().unwrap_or("");
        let row = &text[first.start - margin.len()..];
        if !has_count && self.coins.is_empty() {
            return Err(Failure::new("there are no coins in the input")
                .help("give a count and then the coins, such as `5 1 3 1 7 2`"));
        } else if let (Some(span), true, false) = (&self.second_column, self.has_rows, has_count) {
            let help = "keep just the coins, in one row or one column, or put them in brackets";
            return Err(fault(text, span, "this is a table of two columns or more", help));
        } else if title::has_other_column(&text[self.last_title.clone()], row, has_count) {
            let cause = "this row has another column, such as an id, beside its coins";
            return Err(fault(
                text,
                first,
                cause,
                "keep just the coins; `xoinc batch` takes games with an id",
            ));
        }
        self.skipped.retain(|skipped| skipped.what != EMPTY_ROW || self.has_rows);
        let has_margin = margin.trim_matches([' ', '"']).starts_with([',', ';']);
        if has_margin && !has_count && self.second_column.is_some() {
            self.notes.push("skipped an empty cell before the first coin".to_owned());
        }
        Ok(())
    }
}
