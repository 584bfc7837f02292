//! What the page's address holds. Anyone can write a link, so every value is checked.
//!
//! The texts of the stack and of the visitor's table, `coins` and `table`, come beside the state.

use std::str::FromStr;

use serde::Deserialize;

use crate::failure::{Failure, Result};
use crate::game::{RuleChoice, syntax};
use crate::words::clipped;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct State {
    pub count: FirstNumber,
    /// Which game of several in the text.
    pub game: Typed,
    /// A dealt stack has these three in place of a text.
    pub shape: Typed,
    pub size: Typed,
    pub seed: Typed,
    /// The named game, and either limit in place of its own.
    rules: Typed,
    first: Typed,
    next: Typed,
    pub view: View,
    /// The takes of a game in play, and one more that has just been chosen.
    pub takes: Typed,
    pub take: Typed,
    pub side: Side,
    pub show: Help,
    /// The lesson's cell, and the index that its second number is.
    pub cell: Typed,
    pub by: Typed,
    /// The layout of the visitor's table.
    pub layout: Typed,
    /// The first turn that the script wants.
    pub turn: Typed,
}

/// What the first number of the stack's text is.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum FirstNumber {
    First,
    Absent,
    /// The text was typed, and the visitor is asked if it could be read both ways.
    Ask,
    /// Older links do not say. It is the count if it fits.
    #[default]
    #[serde(other)]
    Unsaid,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    Play,
    Lesson,
    Table,
    #[default]
    #[serde(other)]
    Line,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Second,
    #[default]
    #[serde(other)]
    First,
}

/// The help that is open during play.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Help {
    Hint,
    Worth,
    Review,
    #[default]
    #[serde(other)]
    None,
}

impl Help {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Worth => "worth",
            Self::Review => "review",
            Self::None => "",
        }
    }
}

/// A value that a person may have typed, and that may therefore need an error message.
#[derive(Default, Deserialize)]
pub struct Typed(String);

impl Typed {
    /// Empty if it is missing.
    pub fn text(&self) -> &str {
        self.0.trim()
    }

    pub fn parsed<T>(&self, parse: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>> {
        let text = Some(self.text()).filter(|text| !text.is_empty());
        let refuse = |help| {
            Failure::new(format!("`{}` will not do here", clipped(self.text(), 30))).help(help)
        };
        text.map(parse).transpose().map_err(refuse)
    }

    pub fn number<T: FromStr>(&self, usual: T) -> Result<T> {
        let parse = |text: &str| {
            let digits = text.replace([',', ' ', '_'], "");
            digits.parse().map_err(|_| "it must be a whole number, and not a huge one".to_owned())
        };
        Ok(self.parsed(parse)?.unwrap_or(usual))
    }
}

impl State {
    pub fn rules(&self) -> Result<RuleChoice> {
        Ok(RuleChoice {
            preset: self.rules.parsed(str::parse)?.unwrap_or_default(),
            first_limit: self.first.parsed(syntax::first_limit)?,
            next_limit: self.next.parsed(str::parse)?,
        })
    }
}
