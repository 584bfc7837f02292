//! The one reader: text to coins, as people save or type them.
//!
//! ```text
//! file  = {title} stack {title} [output section]
//! stack = [count] [label] coins  |  [count] [code] "[" coins "]" [count]
//! ```
//!
//! The [`lexer`] cuts the text into tokens, and [`scan`] takes them through these stages:
//!
//! 1. [`heading`] says what a line is, if it does not start with a number.
//! 2. [`role`] chooses what to do with such a line, from how far the stack has come.
//! 3. [`parts`] collects the count, the coins, and what was skipped.
//! 4. [`ending`] checks the parts against each other, and gives the [`Reading`].
//!
//! Every number or cell becomes a coin or the count, or is named in a note, or is an error. What
//! could be read in two ways is a [`doubt`], which only a count that agrees can settle.
//! `tests.rs` is the table of cases. Each spelling is promised for ever, so add no new ones.

mod columns;
mod doubt;
mod ending;
mod games;
mod grouping;
mod heading;
pub mod lexer;
mod number;
mod parts;
pub mod place;
mod refusal;
mod role;
mod scan;
#[cfg(test)]
mod tests;
mod vocabulary;
mod wrapper;

use std::borrow::Cow;

use self::lexer::{Kind, Lexer};
use crate::failure::Result;
use crate::game::Preset;

pub const NO_COUNT_HELP: &str = "if every number is a coin, pass --no-count";

/// What the first number is, unless the coins are in brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    First,
    Absent,
    /// The number of games, each with its own count. One plain stack is read too.
    OfGames,
}

impl Count {
    /// What the first number is in the files of this game's judge.
    pub fn of(preset: &Preset) -> Self {
        if preset.problem.most_games.is_some() { Self::OfGames } else { Self::First }
    }
}

pub struct Reading {
    /// The coins of every game, one game after another.
    pub coins: Vec<i64>,
    /// How many coins each game has, if the text began with a number of games.
    pub games: Option<Vec<usize>>,
    /// What was skipped, for the user to be told.
    pub notes: Vec<String>,
}

impl Reading {
    pub fn into_stacks(self) -> Vec<Vec<i64>> {
        let Some(games) = self.games else { return vec![self.coins] };
        let mut coins = self.coins.into_iter();
        games.into_iter().map(|count| coins.by_ref().take(count).collect()).collect()
    }
}

/// UTF-8, or what a byte order mark names.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub fn stack(text: &str, count: Count) -> Result<Reading> {
    scan::scan(text, count)?.finish()
}

/// Each number in a short list, or the word that stands in its place.
pub fn values(text: &str) -> impl Iterator<Item = Result<i64, &str>> {
    Lexer { text, offset: 0 }.filter_map(|token| match token.kind {
        Kind::Number(value) => Some(Ok(value)),
        Kind::Word | Kind::Assign | Kind::ErrorCell => Some(Err(&text[token.span])),
        _ => None,
    })
}
