//! Reads a stack as people save or type it, and refuses what could be read two ways.

use crate::Game;

use super::grouping::{Doubt, Grouping};
use super::heading::{self, Heading};
use super::lexer::{Kind, Lexer, Span, Token};
use super::number::{self, Flaw};
use crate::cli::failure::Failure;
use crate::cli::options::solver::too_many_coins;
use crate::cli::words::{self, clipped, grouped};

/// Where the number of coins is, unless they are in brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    First,
    Absent,
}

pub struct Fault {
    pub failure: Failure,
    pub span: Option<Span>,
    pub label: &'static str,
}

type Result<T = ()> = std::result::Result<T, Box<Fault>>;

fn fault<T>(span: &Span, label: &'static str, cause: impl ToString, help: &str) -> Result<T> {
    let failure = Failure::new(cause.to_string()).help(help);
    Err(Box::new(Fault { failure, span: Some(span.clone()), label }))
}

enum List {
    None,
    Open(Span),
    Closed,
}

pub struct Reader<'a> {
    lexer: Lexer<'a>,
    wants_count: bool,
    count: Option<(usize, Span)>,
    list: List,
    pub coins: Vec<i64>,
    last_coin: Span,
    numbers_on_line: usize,
    /// The first coin to share a line, and whether coins are on several lines.
    beside_another: Option<Span>,
    several_lines: bool,
    grouping: Grouping,
    pub first_title: Option<Span>,
    pub titles: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, count: Count) -> Self {
        Self {
            lexer: Lexer { text, offset: 0 },
            wants_count: count == Count::First,
            count: None,
            list: List::None,
            coins: Vec::new(),
            last_coin: 0..0,
            numbers_on_line: 0,
            beside_another: None,
            several_lines: false,
            grouping: Grouping::default(),
            first_title: None,
            titles: 0,
        }
    }

    pub fn read(&mut self) -> Result {
        self.refuse_json_object()?;
        while let Some(token) = self.lexer.next() {
            match token.kind {
                Kind::Number(value) => self.number(value, token.span)?,
                Kind::Newline => self.numbers_on_line = 0,
                Kind::Space | Kind::Separator | Kind::Comment => {}
                _ => self.word_or_bracket(token)?,
            }
        }
        self.check_whole()
    }

    /// Its other keys could change the rules, so picking out the coins would misread it.
    fn refuse_json_object(&self) -> Result {
        let text = self.lexer.text.trim_start();
        let key = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
        if key.is_some_and(|key| key.starts_with(char::is_alphabetic)) {
            let start = self.lexer.text.len() - text.len();
            let help = "`xoinc batch` reads games as JSON objects, one to a line";
            return fault(&(start..start + 1), "", "this is a JSON object, not a stack", help);
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, value: i64, span: Span) -> Result {
        if matches!(self.list, List::Closed) {
            return self.second_stack(&span);
        } else if self.wants_count {
            return self.set_count(value, span);
        } else if self.coins.len() == Game::MAX_COINS {
            return Err(Box::new(Fault { failure: too_many_coins(), span: None, label: "" }));
        }
        if !self.coins.is_empty() {
            let in_list = matches!(self.list, List::Open(_));
            self.grouping.note(self.lexer.text, &self.last_coin, &span, in_list);
            match self.numbers_on_line {
                0 => self.several_lines = true,
                _ => _ = self.beside_another.get_or_insert(span.clone()),
            }
        }
        self.numbers_on_line += 1;
        self.last_coin = span;
        self.coins.push(value);
        Ok(())
    }

    #[cold]
    fn set_count(&mut self, value: i64, span: Span) -> Result {
        let cause = match usize::try_from(value) {
            Ok(count @ ..=Game::MAX_COINS) => {
                // A count that lies takes no more memory than the text could fill.
                self.coins.reserve_exact(count.min(self.lexer.text.len() / 2));
                (self.count, self.wants_count) = (Some((count, span)), false);
                self.numbers_on_line += 1;
                return Ok(());
            }
            _ if value < 0 => format!("the count is {value}, but a count cannot be negative"),
            _ => format!("the count is over the limit of {} coins", grouped(Game::MAX_COINS)),
        };
        fault(&span, "read as the count", cause, NO_COUNT_HELP)
    }

    #[cold]
    fn word_or_bracket(&mut self, mut token: Token) -> Result {
        let begun = self.count.is_some() || !self.coins.is_empty();
        let closed = matches!(self.list, List::Closed);
        if self.numbers_on_line == 0
            && !matches!(self.list, List::Open(_))
            && token.kind != Kind::Close
        {
            let resume = match heading::classify(&Lexer { offset: token.span.start, ..self.lexer })
            {
                Heading::List(offset) => {
                    self.lexer.offset = offset;
                    token = self.lexer.next().unwrap_or(token);
                    None
                }
                Heading::Ruler(offset) => Some(offset),
                Heading::Label(offset) if self.coins.is_empty() => Some(offset),
                Heading::Count(offset) if !begun => {
                    self.wants_count = true;
                    Some(offset)
                }
                // Under a column's heading, with no count to show that a coin was dropped.
                Heading::Numbered(_) if self.titles > 0 && !self.wants_count && !closed => None,
                Heading::Title(offset) | Heading::Numbered(offset) if !begun || closed => {
                    self.first_title.get_or_insert(token.span.start..offset);
                    self.titles += 1;
                    Some(offset)
                }
                _ => None,
            };
            if let Some(offset) = resume {
                self.lexer.offset = offset;
                return Ok(());
            }
        }
        match (token.kind, &self.list) {
            (Kind::Open, List::Closed) => return self.second_stack(&token.span),
            (Kind::Open, _) if self.coins.is_empty() => {
                (self.list, self.wants_count) = (List::Open(token.span), false);
            }
            (Kind::Close, List::Open(_) | List::Closed) => self.list = List::Closed,
            _ => return self.not_a_coin(&token.span),
        }
        Ok(())
    }

    fn second_stack(&self, span: &Span) -> Result {
        let help = "give one stack, or use `xoinc batch` for many";
        fault(span, "after the list", "there is more after the list of coins", help)
    }

    fn not_a_coin(&self, span: &Span) -> Result {
        let word = &self.lexer.text[span.clone()];
        let shown = clipped(word, 24);
        let (cause, help) = match number::parse(word) {
            _ if word.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) => (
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
            Err(Flaw::TooLarge) => (
                format!("{shown} is over the limit of {}", i64::MAX),
                "numbers must fit in 64 bits",
            ),
            _ if self.numbers_on_line == 1 && self.count.is_none() && !self.several_lines => (
                format!("expected a whole number, found `{shown}`"),
                "correct it or remove it; if it is in a second column, keep just the coins",
            ),
            _ => (
                format!("expected a whole number, found `{shown}`"),
                "correct it or remove it; a remark can follow #",
            ),
        };
        fault(span, "", cause, help)
    }

    /// The faults that only show once everything has been read.
    fn check_whole(&self) -> Result {
        let found = self.coins.len();
        if let List::Open(bracket) = &self.list {
            let help = "add the closing bracket, if no coins were cut off";
            return fault(bracket, "opened here", "the list of coins is never closed", help);
        }
        let counted = self.count.as_ref().is_some_and(|(count, _)| *count == found);
        let shown = |span: &Span| clipped(&self.lexer.text[span.clone()], 24);
        match self.grouping.doubt(counted) {
            Some(Doubt::Thousands(span)) => {
                let cause =
                    format!("`{}` has a thousands separator, or is it two coins?", shown(&span));
                let help = "write coins with digits alone, and separate them all in the same way";
                return fault(&span, "", cause, help);
            }
            Some(Doubt::Decimal(span)) => {
                let cause = format!("`{}` has a decimal comma, or is it two coins?", shown(&span));
                let help = "coins are whole numbers; separate them all in the same way";
                return fault(&span, "", cause, help);
            }
            None => {}
        }
        match (&self.count, &self.list, &self.beside_another) {
            (Some((count, span)), ..) if !counted => {
                let follow = if found == 1 { "follows" } else { "follow" };
                let cause = format!(
                    "the count says {}, but {} {follow}",
                    words::count(*count, "coin"),
                    grouped(found)
                );
                let help = format!("correct the count or the coins; {NO_COUNT_HELP}");
                fault(span, "read as the count", cause, &help)
            }
            (None, List::None, Some(span)) if self.several_lines => {
                let help = "keep just the coins, in one row or one column, or put them in brackets";
                fault(span, "a second column", "this is a table of two columns or more", help)
            }
            (None, List::None, _) if found == 0 => {
                let help = "give a count and then the coins, such as `5 1 3 1 7 2`";
                let failure = Failure::new("there are no coins in the input").help(help);
                Err(Box::new(Fault { failure, span: None, label: "" }))
            }
            _ => Ok(()),
        }
    }
}

const NO_COUNT_HELP: &str = "if every number is a coin, pass --no-count";
