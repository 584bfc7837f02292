//! Small pieces of the sentences that commands write.

use std::fmt::Display;

/// A size or a count, with thousands separators. Coins and totals in a terminal never have them.
pub fn grouped(number: impl Display) -> String {
    let plain = number.to_string();
    let (sign, digits) = plain.split_at(usize::from(plain.starts_with('-')));
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}", groups.join(","))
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

/// Someone else's text, cut short and on one line.
pub fn clipped(text: &str, most: usize) -> String {
    let flatten = |character: char| if character.is_whitespace() { ' ' } else { character };
    let start: String = text.chars().take(most).map(flatten).collect();
    escaped(&start) + if text.chars().nth(most).is_some() { "..." } else { "" }
}

/// Spells out, as in `\u{1b}`, each character that a terminal would act on.
pub fn escaped(text: &str) -> String {
    let escape = |character: char| {
        let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders_text {
            character.escape_default().to_string()
        } else {
            character.to_string()
        }
    };
    text.chars().map(escape).collect()
}

/// A file's name, safe to print.
pub fn shown(path: &std::path::Path) -> String {
    escaped(&path.to_string_lossy())
}

/// `15.3 MB`, in the units of 2^20 bytes that judges use.
pub fn megabytes(bytes: u64) -> String {
    let number = format!("{:.1}", bytes as f64 / f64::from(1 << 20));
    format!("{} MB", number.trim_end_matches(".0"))
}
