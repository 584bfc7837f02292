//! One line of a batch, as a game.

use std::fmt;

use crate::Game;
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Unexpected, Visitor};
use serde_json::value::RawValue;

use crate::cli::failure::{Failure, Result};
use crate::cli::options::rules::{self, RuleOptions};
use crate::cli::options::solver::too_many_coins;
use crate::cli::words::clipped;

#[derive(Deserialize)]
pub struct Request<'a> {
    #[serde(borrow, default, deserialize_with = "even_if_null")]
    pub id: Option<&'a RawValue>,
    coins: Coins,
    #[serde(borrow)]
    rules: Option<&'a RawValue>,
    #[serde(borrow)]
    first_limit: Option<&'a RawValue>,
    #[serde(borrow)]
    next_limit: Option<&'a RawValue>,
}

fn even_if_null<'a, D: Deserializer<'a>>(from: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(from).map(Some)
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

impl<'a> Request<'a> {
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

    pub fn into_game(self, defaults: RuleOptions) -> Result<Game> {
        let options = RuleOptions {
            preset: setting("rules", self.rules, str::parse)?.unwrap_or(defaults.preset),
            first_limit: setting("first_limit", self.first_limit, rules::first_limit)?
                .or(defaults.first_limit),
            next_limit: setting("next_limit", self.next_limit, str::parse)?.or(defaults.next_limit),
        };
        Ok(Game::new(self.coins.0, options.rules())?)
    }
}

/// Reads a string or a number just as the flag of the same name is read.
fn setting<T>(
    key: &str,
    value: Option<&RawValue>,
    parse: fn(&str) -> Result<T, String>,
) -> Result<Option<T>> {
    let read = |value: &RawValue| {
        let text = serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned());
        parse(&text)
            .map_err(|why| Failure::new(format!("{key} is {}: {why}", clipped(value.get(), 40))))
    };
    value.map(read).transpose()
}

/// Stops at the size limit, where a `Vec` would go on growing.
struct Coins(Vec<i64>);

impl<'de> Deserialize<'de> for Coins {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Coins {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array of coins")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(coin) = array.next_element_seed(Coin)? {
            if self.0.len() == Game::MAX_COINS {
                return Err(de::Error::custom(too_many_coins().cause));
            }
            self.0.push(coin);
        }
        Ok(self)
    }
}

/// Also takes `7.0`, as data frames write it, where a double is sure to be exact.
struct Coin;

impl<'de> de::DeserializeSeed<'de> for Coin {
    type Value = i64;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<i64, D::Error> {
        from.deserialize_i64(self)
    }
}

impl Visitor<'_> for Coin {
    type Value = i64;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a whole number that fits in 64 bits")
    }

    fn visit_i64<E>(self, coin: i64) -> Result<i64, E> {
        Ok(coin)
    }

    fn visit_u64<E: de::Error>(self, coin: u64) -> Result<i64, E> {
        coin.try_into().map_err(|_| E::invalid_value(Unexpected::Unsigned(coin), &self))
    }

    fn visit_f64<E: de::Error>(self, coin: f64) -> Result<i64, E> {
        match coin.fract() == 0.0 && coin.abs() < 1e12 {
            true => Ok(coin as i64),
            false => Err(E::invalid_value(Unexpected::Float(coin), &self)),
        }
    }
}
