//! Says why some text is no coin.

use super::lexer::Span;
use super::number::{self, Flaw};
use super::place::fault;
use crate::failure::Failure;
use crate::words::clipped;

pub fn changed_by_code(text: &str, span: &Span) -> Failure {
    let help = "give the coins themselves, in the order that you mean";
    fault(text, span, "this code may change the list", help)
}

pub fn other_key(text: &str, span: &Span) -> Failure {
    let cause = "there is another key or a rule beside the coins, which could change the game";
    let help =
        "give the coins alone and the rules as flags; `xoinc batch` reads games as JSON objects";
    fault(text, span, cause, help)
}

pub fn not_a_coin(text: &str, span: &Span) -> Failure {
    let word = &text[span.clone()];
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
        _ => (unexpected(), "correct it, or remove it or its column; a remark can follow #"),
    };
    fault(text, span, &cause, help)
}
