//! Small pieces of the sentences that commands write.

use std::fmt::Display;

use indicatif::HumanCount;

/// A size or a count, with thousands separators. Coins and totals never have them.
pub fn grouped(number: usize) -> HumanCount {
    HumanCount(number as u64)
}

/// `1 coin`, `2,000 coins`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The player who makes the take with this index.
pub fn player(turn: usize) -> &'static str {
    ["first", "second"][turn % 2]
}

/// The first `most` items, and how many more there are.
pub fn listed<T: Display>(items: &[T], most: usize) -> String {
    let mut words: Vec<String> = items.iter().take(most).map(T::to_string).collect();
    if items.len() > most {
        words.push(format!("... ({} more)", grouped(items.len() - most)));
    }
    words.join(" ")
}

/// `1`, `1 or 2`, `1 to 6`.
pub fn takes_up_to(max_take: usize) -> String {
    match max_take {
        1 => "1".to_owned(),
        2 => "1 or 2".to_owned(),
        _ => format!("1 to {max_take}"),
    }
}

/// Someone else's text, cut short, with nothing in it that a terminal would act on.
pub fn clipped(text: &str, most: usize) -> String {
    let mut shown: String = text.chars().take(most).map(printable).collect();
    if text.chars().nth(most).is_some() {
        shown += "...";
    }
    shown
}

pub fn printable(character: char) -> char {
    match character {
        _ if character.is_whitespace() => ' ',
        // The marks that reorder text.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
