//! Checks an input's format and limits. An argument lowers the greatest count, for a group.

use std::io;
use std::ops::RangeInclusive;
use std::process::ExitCode;

const FEWEST_COINS: i64 = 5;
const MOST_COINS: i64 = 2000;
const LEAST_VALUE: i64 = 1;
const GREATEST_VALUE: i64 = 100000;
/// With several games, each has all of its coins on one line.
const MOST_GAMES: Option<i64> = None;

const VALID: u8 = 42;
const INVALID: u8 = 43;

/// Takes a plain number within `range` off the text, with the character that must end it.
fn number(text: &mut &str, range: RangeInclusive<i64>, end: char) -> Option<i64> {
    let (word, rest) = text.split_once(end)?;
    *text = rest;
    word.parse().ok().filter(|number: &i64| range.contains(number) && number.to_string() == word)
}

fn check(mut text: &str, most_coins: i64) -> Option<()> {
    let games = MOST_GAMES.map_or(Some(1), |most| number(&mut text, 1..=most, '\n'))?;
    for _ in 0..games {
        let count = number(&mut text, FEWEST_COINS.min(most_coins)..=most_coins, '\n')?;
        for place in 1..=count {
            let end = if MOST_GAMES.is_some() && place < count { ' ' } else { '\n' };
            number(&mut text, LEAST_VALUE..=GREATEST_VALUE, end)?;
        }
    }
    text.is_empty().then_some(())
}

fn main() -> ExitCode {
    let most_coins = std::env::args().nth(1).and_then(|word| word.parse().ok());
    let text = io::read_to_string(io::stdin()).unwrap_or_default();
    check(&text, most_coins.unwrap_or(MOST_COINS)).map_or(INVALID, |()| VALID).into()
}
