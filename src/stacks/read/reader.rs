//! Follows the grammar, a token at a time.

mod ending;
mod words;

use super::doubt::Doubt;
use super::grouping::Grouping;
use super::lexer::{Kind, Lexer, Span};
use super::place::point;
use super::{Count, Reading};
use crate::Game;
use crate::failure::{Failure, Result, too_many_coins};
use crate::words::grouped;

const NO_COUNT_HELP: &str = "if every number is a coin, pass --no-count";

enum List {
    None,
    /// With its bracket.
    Open(Span),
    Closed(Span),
}

pub struct Reader<'a> {
    lexer: Lexer<'a>,
    layout: Count,
    wants_count: bool,
    count: Option<(usize, Span)>,
    /// The count was named, as in `n = 5`, so more code may follow on its line.
    count_is_named: bool,
    /// The size in `int a[5] = {`, or in a declaration with no list.
    declared: Option<(i64, Span)>,
    /// Where a label such as `coins:` ends, before any number. Its row needs no count.
    coins_label: Option<usize>,
    list: List,
    coins: Vec<i64>,
    first_coin: Span,
    last_coin: Span,
    numbers_on_line: usize,
    /// The first coin to share a line, and whether coins are on several lines.
    beside_another: Option<Span>,
    several_lines: bool,
    grouping: Grouping,
    doubts: Vec<Doubt>,
    /// The first title, the last one above the numbers, and how many there are.
    first_title: Option<Span>,
    header: Span,
    titles: usize,
    notes: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, layout: Count) -> Self {
        Self {
            lexer: Lexer { text, offset: 0 },
            layout,
            wants_count: layout != Count::Absent,
            count: None,
            count_is_named: false,
            declared: None,
            coins_label: None,
            list: List::None,
            coins: Vec::new(),
            first_coin: 0..0,
            last_coin: 0..0,
            numbers_on_line: 0,
            beside_another: None,
            several_lines: false,
            grouping: Grouping::default(),
            doubts: Vec::new(),
            first_title: None,
            header: 0..0,
            titles: 0,
            notes: Vec::new(),
        }
    }

    pub fn read(mut self) -> Result<Reading> {
        self.refuse_json_object()?;
        while let Some(token) = self.lexer.next() {
            match token.kind {
                Kind::Number(value) => self.number(value, token.span)?,
                Kind::Newline => self.numbers_on_line = 0,
                Kind::Space | Kind::Separator => {}
                _ => self.other_token(token)?,
            }
        }
        self.finish()
    }

    fn fault<T>(
        &self,
        span: &Span,
        label: &'static str,
        cause: impl ToString,
        help: &str,
    ) -> Result<T> {
        Err(point(Failure::new(cause.to_string()).help(help), self.lexer.text, span, label))
    }

    #[inline]
    fn number(&mut self, value: i64, span: Span) -> Result<()> {
        if self.wants_count {
            return self.set_count(value, span);
        } else if matches!(self.list, List::Closed(_)) {
            return self.second_stack(&span);
        } else if self.coins.len() == self.coins.capacity() {
            self.make_room(self.coins.len().max(16))?;
        }
        if self.coins.is_empty() {
            self.first_coin = span.clone();
        } else {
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

    #[cold]
    fn set_count(&mut self, value: i64, span: Span) -> Result<()> {
        let cause = match usize::try_from(value) {
            Ok(count @ ..=Game::MAX_COINS) => {
                if self.coins.is_empty() {
                    // A count that lies takes no more memory than the text could fill.
                    self.make_room(count.min(self.lexer.text.len() / 2))?;
                }
                (self.count, self.wants_count) = (Some((count, span)), false);
                self.numbers_on_line += 1;
                return Ok(());
            }
            _ if value < 0 => format!("the count is {value}, but a count cannot be negative"),
            _ => format!("the count is over the limit of {} coins", grouped(Game::MAX_COINS)),
        };
        self.fault(&span, "read as the count", cause, NO_COUNT_HELP)
    }

    fn second_stack(&self, span: &Span) -> Result<()> {
        let help = "give one stack, or use `xoinc batch` for many";
        self.fault(span, "after the list", "there is more after the list of coins", help)
    }
}
