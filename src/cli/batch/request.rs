//! One line of a batch, as a game.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::coins::Coins;
use crate::Game;
use crate::failure::{Failure, Result};
use crate::game::{RuleChoice, syntax};
use crate::words::clipped;

#[derive(Default)]
pub struct GameRequest<'a> {
    pub id: Option<&'a RawValue>,
    coins: Option<Coins>,
    /// The values of [`SETTINGS`].
    settings: [Option<&'a RawValue>; 3],
}

const SETTINGS: [&str; 3] = ["rules", "first_limit", "next_limit"];

/// A key without its letter case, its separators and its final s.
fn stem(key: &str) -> String {
    let mut letters = key.to_lowercase();
    letters.retain(char::is_alphanumeric);
    letters.strip_suffix('s').unwrap_or(&letters).to_owned()
}

fn setting_named(key: &str) -> Option<usize> {
    SETTINGS.iter().position(|setting| stem(setting) == stem(key))
}

/// Refuses an unknown key that may be meant as one of ours, as ignoring it could change the game.
fn check_unknown(key: &str) -> Result<(), String> {
    /// One slip is allowed for each five letters of our key.
    const LETTERS_PER_SLIP: usize = 5;
    let letters = |key: &str| key.to_lowercase().replace(|mark: char| !mark.is_alphanumeric(), "");
    let given = letters(key);
    let is_near = |ours: &&str| {
        let slips = ours.len() / LETTERS_PER_SLIP;
        given.len() <= ours.len() + slips && strsim::osa_distance(&given, &letters(ours)) <= slips
    };
    let key = clipped(key, 40);
    // `id` changes no game, and is so short that many keys are near it.
    match SETTINGS.into_iter().chain(["coins"]).find(is_near) {
        Some(ours) => Err(format!("unknown key `{key}` (did you mean `{ours}`?)")),
        None if given.contains("rule") || given.contains("limit") => {
            Err(format!("unknown key `{key}` (the rules are set by {})", SETTINGS.join(", ")))
        }
        None => Ok(()),
    }
}

impl<'de> Deserialize<'de> for GameRequest<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for GameRequest<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a game")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(key) = object.next_key::<Cow<str>>()? {
            let is_repeated = match key.as_ref() {
                "id" => self.id.replace(object.next_value()?).is_some(),
                "coins" => self.coins.replace(object.next_value()?).is_some(),
                other => match setting_named(other) {
                    Some(index) => {
                        // A data frame writes a missing setting as null or as an empty string.
                        let value: &RawValue = object.next_value()?;
                        let is_given =
                            !["null", ""].contains(&value.get().trim_matches(['"', ' ']));
                        is_given && self.settings[index].replace(value).is_some()
                    }
                    None => {
                        check_unknown(other).map_err(de::Error::custom)?;
                        object.next_value::<IgnoredAny>().map(|_| false)?
                    }
                },
            };
            if is_repeated {
                return Err(de::Error::custom(format!("`{key}` repeats an earlier key")));
            }
        }
        match self.coins {
            Some(_) => Ok(self),
            None => Err(de::Error::missing_field("coins")),
        }
    }
}

/// The `id` of a line that is otherwise bad.
pub fn id_of(line: &[u8]) -> Option<&RawValue> {
    #[derive(Deserialize)]
    struct Named<'a> {
        #[serde(borrow)]
        id: &'a RawValue,
    }
    serde_json::from_slice(object(line)?).ok().map(|named: Named| named.id)
}

/// Serde would also read an array as a struct. Joined files can have a BOM on any line.
fn object(line: &[u8]) -> Option<&[u8]> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii_end();
    line.trim_ascii_start().starts_with(b"{").then_some(line)
}

impl<'a> GameRequest<'a> {
    pub fn parse(line: &'a [u8]) -> Result<Self> {
        let not_object =
            || Failure::new(r#"expected one JSON object, such as {"coins":[1,3,1,7,2]}"#);
        serde_json::from_slice(object(line).ok_or_else(not_object)?).map_err(|error| {
            // Serde counts lines within this one.
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
            Failure::new(format!("{} at column {}", clipped(cause, 160), error.column()))
        })
    }

    pub fn into_game(self, defaults: RuleChoice) -> Result<Game> {
        let [rules, first_limit, next_limit] =
            std::array::from_fn(|index| (SETTINGS[index], self.settings[index]));
        // A named game is whole, so the flags' limits are not for it.
        let named = setting(rules, str::parse)?;
        let defaults =
            named.map_or(defaults, |preset| RuleChoice { preset, ..RuleChoice::default() });
        let choice = RuleChoice {
            preset: defaults.preset,
            first_limit: setting(first_limit, syntax::first_limit)?.or(defaults.first_limit),
            next_limit: setting(next_limit, str::parse)?.or(defaults.next_limit),
        };
        Ok(Game::new(self.coins.expect("it was required").0, choice.rules())?)
    }
}

/// Reads a string or a number just as the flag of the same name is read.
fn setting<T>(
    (key, value): (&str, Option<&RawValue>),
    parse: fn(&str) -> Result<T, String>,
) -> Result<Option<T>> {
    let read = |value: &RawValue| {
        let text = serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned());
        parse(&text)
            .map_err(|why| Failure::new(format!("{key} is {}: {why}", clipped(value.get(), 40))))
    };
    value.map(read).transpose()
}
