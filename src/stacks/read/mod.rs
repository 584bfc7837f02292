//! The one reader: text to coins, as people save or type them.
//!
//! ```text
//! file = {title} [count] (row | list) {ruler} [output section]
//! row  = [label] coins
//! list = [code] "[" coins "]" [count]
//! ```
//!
//! [`grammar`] follows these rules, and refuses all else. It asks [`mod@line`] what a line of words is,
//! and [`code`] says what may stand before a list. Whatever may be a coin is read, or named in a
//! note, or refused. `tests.rs` is the table of cases.

mod code;
mod games;
mod grammar;
mod grouping;
pub mod lexer;
mod line;
mod number;
pub mod place;
mod refusal;
#[cfg(test)]
mod tests;
mod title;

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
    /// A game besides the default one that the words above the coins name.
    pub other_game: Option<&'static Preset>,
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
    grammar::read(text, count)
}

/// Each number in a short list, or the word that stands in its place.
pub fn values(text: &str) -> impl Iterator<Item = Result<i64, &str>> {
    Lexer { text, offset: 0 }.filter_map(|token| match token.kind {
        Kind::Number(value) => Some(Ok(value)),
        Kind::Word | Kind::Assign | Kind::ErrorCell => Some(Err(&text[token.span])),
        _ => None,
    })
}
