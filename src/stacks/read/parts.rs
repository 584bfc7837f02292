//! The parts of a text: what stands around its coins, the coins, and what was skipped.

use super::doubt::Doubt;
use super::grouping::Grouping;
use super::lexer::Span;
use super::place::point;
use super::{Count, NO_COUNT_HELP};
use crate::Game;
use crate::failure::{Failure, Result, too_many_coins};
use crate::words::grouped;

/// Only the first few doubts are ever shown.
const MOST_DOUBTS: usize = 8;

pub struct Parts<'a> {
    pub text: &'a str,
    pub layout: Count,
    pub frame: Frame,
    pub numbers: Numbers,
    pub skipped: Skipped,
}

/// The count, the label and the brackets.
#[derive(Default)]
pub struct Frame {
    /// Whether the next number is the count.
    pub wants_count: bool,
    pub count: Option<(usize, Span)>,
    /// The count was named, as in `n = 5`, so more code may follow on its line.
    pub count_is_named: bool,
    /// The size in `int a[5] = {`, or in a declaration with no list.
    pub declared: Option<(i64, Span)>,
    /// Where a label such as `coins:` ends, before any number. Its row needs no count.
    pub coins_label: Option<usize>,
    pub list: List,
}

#[derive(Default)]
pub enum List {
    #[default]
    None,
    /// With its bracket.
    Open(Span),
    Closed(Span),
}

/// The coins, and how they are laid out.
#[derive(Default)]
pub struct Numbers {
    pub coins: Vec<i64>,
    pub first_coin: Span,
    pub last_coin: Span,
    /// The first coin to share a line.
    pub beside_another: Option<Span>,
    pub several_lines: bool,
    pub grouping: Grouping,
}

#[derive(Default)]
pub struct Skipped {
    pub first_title: Option<Span>,
    /// The last title above the numbers.
    pub header: Span,
    pub titles: usize,
    pub doubts: Vec<Doubt>,
    pub notes: Vec<String>,
}

impl<'a> Parts<'a> {
    pub fn new(text: &'a str, layout: Count) -> Self {
        let frame = Frame { wants_count: layout != Count::Absent, ..Frame::default() };
        Self { text, layout, frame, numbers: Numbers::default(), skipped: Skipped::default() }
    }

    pub fn fault<T>(
        &self,
        span: &Span,
        label: &'static str,
        cause: impl ToString,
        help: &str,
    ) -> Result<T> {
        Err(point(Failure::new(cause.to_string()).help(help), self.text, span, label))
    }

    #[inline]
    pub fn add_number(&mut self, value: i64, span: Span, starts_line: bool) -> Result<()> {
        if self.frame.wants_count {
            return self.set_count(value, span);
        }
        if matches!(self.frame.list, List::Closed(_)) {
            return self.second_stack(&span);
        }
        let numbers = &mut self.numbers;
        if numbers.coins.len() == numbers.coins.capacity() {
            numbers.make_room(numbers.coins.len().max(16))?;
        }
        if numbers.coins.is_empty() {
            numbers.first_coin = span.clone();
        } else {
            let in_list = matches!(self.frame.list, List::Open(_));
            numbers.grouping.note(self.text, &numbers.last_coin, &span, in_list);
            if starts_line {
                numbers.several_lines = true;
            } else {
                numbers.beside_another.get_or_insert(span.clone());
            }
        }
        numbers.last_coin = span;
        numbers.coins.push(value);
        Ok(())
    }

    #[cold]
    fn set_count(&mut self, value: i64, span: Span) -> Result<()> {
        let cause = match usize::try_from(value) {
            Ok(count @ ..=Game::MAX_COINS) => {
                if self.numbers.coins.is_empty() {
                    // A count that lies takes no more memory than the text could fill.
                    self.numbers.make_room(count.min(self.text.len() / 2))?;
                }
                self.frame.count = Some((count, span));
                self.frame.wants_count = false;
                return Ok(());
            }
            _ if value < 0 => format!("the count is {value}, but a count cannot be negative"),
            _ => format!("the count is over the limit of {} coins", grouped(Game::MAX_COINS)),
        };
        self.fault(&span, "read as the count", cause, NO_COUNT_HELP)
    }

    pub fn second_stack(&self, span: &Span) -> Result<()> {
        let help = "give one stack, or use `xoinc batch` for many";
        self.fault(span, "after the list", "there is more after the list of coins", help)
    }

    pub fn skip_title(&mut self, span: Span) {
        self.skipped.first_title.get_or_insert(span.clone());
        self.skipped.titles += 1;
        if self.numbers.coins.is_empty() {
            self.skipped.header = span;
        }
    }

    pub fn doubt(&mut self, doubt: Doubt) {
        if self.skipped.doubts.len() < MOST_DOUBTS {
            self.skipped.doubts.push(doubt);
        }
    }
}

impl Numbers {
    /// Never goes past the most coins, so a full vector is the only test for that.
    #[cold]
    fn make_room(&mut self, more: usize) -> Result<()> {
        if self.coins.len() == Game::MAX_COINS {
            return Err(too_many_coins());
        }
        self.coins.try_reserve_exact(more.min(Game::MAX_COINS - self.coins.len())).map_err(|_| {
            Failure::new("the system has too little free memory for these coins")
                .help("use a smaller stack")
        })
    }
}
