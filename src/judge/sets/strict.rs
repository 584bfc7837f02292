//! Lists every departure from the judge's format and limits.

use std::ops::RangeInclusive;

use crate::files::input::Input;
use crate::game::presets::Limits;
use crate::judge::problem::task::Task;
use crate::stacks::read::lexer::{Kind, Lexer, Token};
use crate::words::{self, clipped, grouped};

pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

fn outside<T: std::fmt::Display>(what: &str, value: T, range: &RangeInclusive<T>) -> String {
    format!("{what} {value} is outside {} to {}", range.start(), range.end())
}

struct Checker<'a, F> {
    text: &'a str,
    limits: &'a Limits,
    report: F,
    line: usize,
    column: usize,
    values_on_line: usize,
    values: usize,
    count: Option<(i64, usize, usize)>,
}

/// Reports each fault as it is met, and last of all a count that does not match.
pub fn check(source: &Input, limits: &Limits, report: impl FnMut(Fault)) {
    let text = source.text();
    let mut checker = Checker {
        text: &text,
        limits,
        report,
        line: 1,
        column: 1,
        values_on_line: 0,
        values: 0,
        count: None,
    };
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(&source.bytes) {
        checker.fault(format!("a {} byte order mark; save as plain ASCII", encoding.name()));
    }
    let mut tokens = Lexer { text: &text, offset: 0 }.peekable();
    while let Some(mut token) = tokens.next() {
        while let Some(more) =
            tokens.next_if(|next| next.kind == Kind::Space && token.kind == Kind::Space)
        {
            token.span.end = more.span.end;
        }
        let ends_line = tokens.peek().is_none_or(|next| next.kind == Kind::Newline);
        checker.token(&token, ends_line);
    }
    checker.end();
}

/// The same for a judge whose files hold several games. It stops at the first fault of layout.
pub fn check_games(source: &Input, task: &Task, mut report: impl FnMut(Fault)) {
    let mut fault = |line, column, cause: String| report(Fault { line, column, cause });
    let stacks = match source.read(task.count()) {
        Ok(reading) => reading.into_stacks(),
        Err(failure) => {
            let (line, column) = failure.place.map_or((1, 1), |place| (place.line, place.column));
            return fault(line, column, failure.cause);
        }
    };
    let expected = task.input(stacks.iter().map(Vec::as_slice));
    if source.bytes != expected.as_bytes() {
        let same = source
            .bytes
            .iter()
            .zip(expected.bytes())
            .take_while(|(found, wanted)| **found == *wanted)
            .count();
        let (line, column) = (
            expected[..same].split('\n').count(),
            expected[..same].rsplit('\n').next().map_or(0, str::len) + 1,
        );
        let layout = "the number of games, then for each a line with its count and a line of \
            coins, with single spaces";
        return fault(line, column, format!("not the judge's layout: {layout}"));
    }
    let (limits, most_games) = (&task.limits, task.problem.most_games.unwrap_or(1));
    if !(1..=most_games).contains(&stacks.len()) {
        fault(1, 1, format!("the number of games is outside 1 to {most_games}"));
    }
    for (game, coins) in stacks.iter().enumerate() {
        if !limits.coins.contains(&coins.len()) {
            fault(2 * game + 2, 1, outside("the count", coins.len(), &limits.coins));
        }
        let mut column = 1;
        for coin in coins {
            if !limits.values.contains(coin) {
                fault(2 * game + 3, column, outside("the coin", *coin, &limits.values));
            }
            column += coin.to_string().len() + 1;
        }
    }
}

impl<F: FnMut(Fault)> Checker<'_, F> {
    fn fault(&mut self, cause: impl Into<String>) {
        (self.report)(Fault { line: self.line, column: self.column, cause: cause.into() });
    }

    fn token(&mut self, token: &Token, ends_line: bool) {
        let spelling = &self.text[token.span.clone()];
        match token.kind {
            Kind::Newline => return self.newline(spelling),
            Kind::Number(value) => self.value(Some(value), spelling),
            // A word that is alone on its line stands in the place of a coin.
            Kind::Word if self.values > 0 && self.column == 1 && ends_line => {
                self.value(None, spelling)
            }
            Kind::Space if ends_line => self.fault("trailing white space"),
            Kind::Space if self.column == 1 => self.fault("leading white space"),
            Kind::Space => {}
            Kind::Comment => self.fault("a comment"),
            _ => self.not_a_number(spelling),
        }
        self.column += spelling.chars().count();
    }

    fn not_a_number(&mut self, spelling: &str) {
        self.fault(format!("expected a whole number, found `{}`", clipped(spelling, 24)));
    }

    fn newline(&mut self, spelling: &str) {
        if self.column == 1 {
            self.fault("a blank line");
        }
        match spelling {
            "\n" => {}
            "\r\n" => self.fault("a CRLF line ending; use LF"),
            _ => self.fault("a line ending other than LF"),
        }
        (self.line, self.column, self.values_on_line) = (self.line + 1, 1, 0);
    }

    fn value(&mut self, value: Option<i64>, spelling: &str) {
        self.values += 1;
        self.values_on_line += 1;
        if self.values_on_line == 2 {
            self.fault("several values on one line");
        }
        let Some(value) = value else { return self.not_a_number(spelling) };
        if spelling != value.to_string() {
            let flaw = match spelling.as_bytes() {
                [b'+', ..] => "a plus sign",
                [b'0', b'0'..=b'9', ..] => "a leading zero",
                _ => "not plain digits",
            };
            self.fault(format!("{flaw}: write `{}` as {value}", clipped(spelling, 24)));
        }
        if self.values == 1 {
            self.count = Some((value, self.line, self.column));
            let sizes = &self.limits.coins;
            self.bound("the count", value, *sizes.start() as i64..=*sizes.end() as i64);
        } else {
            self.bound("the coin", value, self.limits.values.clone());
        }
    }

    fn bound(&mut self, what: &str, value: i64, range: RangeInclusive<i64>) {
        if !range.contains(&value) {
            self.fault(outside(what, value, &range));
        }
    }

    fn end(&mut self) {
        if self.column > 1 {
            self.fault("no final newline");
        }
        let found = self.values.saturating_sub(1);
        match self.count {
            None => self.fault("no count and no coins"),
            Some((count, line, column)) if count != found as i64 => {
                (self.line, self.column) = (line, column);
                let says = usize::try_from(count).map_or(count.to_string(), grouped);
                self.fault(format!(
                    "the count says {says}, but the file has {}",
                    words::count(found, "coin")
                ));
            }
            Some(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stacks::patterns::Random;
    use crate::stacks::read::Count;

    #[test]
    fn what_passes_is_just_what_we_would_write() {
        let (mut random, mut passed) = (Random::new(1), 0);
        for length in (0..8).cycle().take(40_000) {
            let pieces = ["0", "1", "1\n", "2\n", "25", "-", "+", " ", "\n", "\r", "#", "x", "１"];
            let text: String = (0..length).map(|_| random.pick(&pieces)).collect();
            let (source, mut faults) = (Input::flag("", &text), 0);
            check(&source, &Limits { coins: 0..=9, values: -99..=99 }, |_| faults += 1);
            if faults == 0 {
                assert_eq!(
                    crate::stacks::input_text(&source.read(Count::First).unwrap().coins),
                    text
                );
                passed += 1;
            }
        }
        assert!(passed > 50);
    }
}
