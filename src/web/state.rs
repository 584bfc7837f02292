//! What the page's address holds. Anyone can write a link, so every value is checked.
//!
//! | Keys | Meaning |
//! |---|---|
//! | `coins`, `count`, `game` | The stack's text; `first` or `absent`; which game of several |
//! | `shape`, `size`, `seed` | A dealt stack, in place of a text |
//! | `rules`, `first`, `next` | The named game, and either limit in place of its own |
//! | `view` | `line`, `play`, `lesson` or `table` |
//! | `takes`, `side`, `show` | A game in play; `second`; `hint`, `worth` or `review` |
//! | `cell`, `table`, `layout` | The lesson's cell; the visitor's table, and its layout |

use std::collections::HashMap;
use std::str::FromStr;

use serde::Deserialize;

use crate::failure::{Failure, Result};
use crate::game::{RuleChoice, syntax};
use crate::words::clipped;

#[derive(Default, Deserialize)]
pub struct State(HashMap<String, String>);

impl State {
    /// Empty if it is missing.
    pub fn text(&self, key: &str) -> &str {
        self.0.get(key).map_or("", |value| value.trim())
    }

    pub fn parsed<T>(
        &self,
        key: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let text = Some(self.text(key)).filter(|text| !text.is_empty());
        let refuse = |help| {
            Failure::new(format!("`{}` will not do here", clipped(self.text(key), 30))).help(help)
        };
        text.map(parse).transpose().map_err(refuse)
    }

    pub fn number<T: FromStr>(&self, key: &str, usual: T) -> Result<T> {
        let parse = |text: &str| {
            let digits = text.replace([',', ' ', '_'], "");
            digits
                .parse()
                .map_err(|_| format!("the {key} must be a whole number, and not a huge one"))
        };
        Ok(self.parsed(key, parse)?.unwrap_or(usual))
    }

    pub fn rules(&self) -> Result<RuleChoice> {
        Ok(RuleChoice {
            preset: self.parsed("rules", str::parse)?.unwrap_or_default(),
            first_limit: self.parsed("first", syntax::first_limit)?,
            next_limit: self.parsed("next", str::parse)?,
        })
    }
}
