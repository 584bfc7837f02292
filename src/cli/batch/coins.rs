//! The coins of a batch line: an array of numbers, or the string that a data frame makes of one.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Unexpected, Visitor};

use crate::Game;
use crate::failure::too_many_coins;
use crate::stacks::read::{self, Count};

/// Stops at the size limit, where a `Vec` would go on growing.
pub struct Coins(pub Vec<i64>);

impl<'de> Deserialize<'de> for Coins {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Coins {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array of coins")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        let reading =
            read::stack(text, Count::Absent).map_err(|failure| E::custom(failure.cause))?;
        // A reply has no place for a note, so nothing may be skipped.
        if !reading.notes.is_empty() || reading.other_game.is_some() {
            return Err(E::custom("the string of coins holds something besides coins"));
        }
        Ok(Self(reading.coins))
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
        // Below this, a double keeps every whole number and still shows a fraction of an eighth.
        const EXACT_BELOW: f64 = 1e15;
        if coin.fract() == 0.0 && coin.abs() < EXACT_BELOW {
            Ok(coin as i64)
        } else {
            Err(E::invalid_value(Unexpected::Float(coin), &self))
        }
    }
}
