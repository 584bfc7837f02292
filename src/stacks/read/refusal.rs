//! Says why a word is no coin.

use super::number::{self, Flaw};
use crate::failure::Failure;
use crate::words::clipped;

/// `may_be_second_column` says that the word follows the first number of a text with no count.
pub fn not_a_coin(word: &str, may_be_second_column: bool) -> Failure {
    let shown = clipped(word, 24);
    let is_binary =
        word.contains(|mark: char| mark.is_control() || mark == char::REPLACEMENT_CHARACTER);
    let unexpected = || format!("expected a whole number, found `{shown}`");
    let (cause, help) = match number::parse(word) {
        _ if is_binary => (
            "this is not text in UTF-8, or in UTF-16 with a byte order mark".to_owned(),
            "save the file as plain text or CSV, in UTF-8",
        ),
        Err(Flaw::Fraction) => (
            format!("coins are whole numbers, but this is {shown}"),
            "multiply every coin by the same number to make them whole",
        ),
        Err(Flaw::PointOrThousands) => (
            format!("the point in {shown} is a thousands separator, or a decimal point?"),
            "coins are whole numbers; write them with digits alone",
        ),
        Err(Flaw::Rounded) => {
            (format!("{shown} may have been rounded"), "write the coin with all its digits")
        }
        Err(Flaw::TooLarge) => {
            (format!("{shown} is over the limit of {}", i64::MAX), "numbers must fit in 64 bits")
        }
        _ if word == "..." || word == "…" => (
            "some coins are left out here".to_owned(),
            "print the whole list; in NumPy, use tolist()",
        ),
        _ if word.chars().all(|mark| "-–—".contains(mark)) => {
            (unexpected(), "if the dash stands for zero, as in accounting formats, write 0")
        }
        _ if may_be_second_column => (
            unexpected(),
            "correct it or remove it; if it is in a second column, keep just the coins",
        ),
        _ => (unexpected(), "correct it or remove it; a remark can follow #"),
    };
    Failure::new(cause).help(help)
}
