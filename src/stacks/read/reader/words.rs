//! Everything in the text that is not a number: titles, labels, brackets and mistakes.

use super::{List, Reader};
use crate::failure::Result;
use crate::stacks::read::doubt::Doubt;
use crate::stacks::read::heading::{self, Heading};
use crate::stacks::read::lexer::{Kind, Lexer, Span, Token, is_newline};
use crate::stacks::read::number::{self, Flaw};
use crate::stacks::read::place::{locate, quote};
use crate::stacks::read::vocabulary::{self, Section};
use crate::words::clipped;

const BATCH_HELP: &str =
    "give the coins alone and the rules as flags; `xoinc batch` reads games as JSON objects";

/// Only the first few doubts are ever shown.
const MOST_DOUBTS: usize = 8;

impl Reader<'_> {
    /// Its other keys could change the rules, so picking out the coins would misread it.
    pub(super) fn refuse_json_object(&self) -> Result<()> {
        let text = self.lexer.text.trim_start();
        let key = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
        if key.is_some_and(|key| key.starts_with(char::is_alphabetic)) {
            let start = self.lexer.text.len() - text.len();
            return self.fault(
                &(start..start + 1),
                "",
                "this is a JSON object, not a stack",
                BATCH_HELP,
            );
        }
        Ok(())
    }

    #[cold]
    pub(super) fn other_token(&mut self, mut token: Token) -> Result<()> {
        let in_list = matches!(self.list, List::Open(_));
        if !in_list && self.skip_output(&token)? || token.kind == Kind::Comment {
            return Ok(());
        } else if token.kind == Kind::ErrorCell {
            return self.error_cell(token.span);
        }
        let closed = matches!(self.list, List::Closed(_));
        let starts_statement =
            self.numbers_on_line == 0 || (self.count_is_named && self.coins.is_empty());
        if closed && self.skip_dtype(&token) {
            return Ok(());
        } else if (starts_statement || closed) && !in_list && token.kind != Kind::Close {
            let (heading, end) =
                heading::classify(&Lexer { offset: token.span.start, ..self.lexer });
            if let Heading::List { size } = heading {
                (self.lexer.offset, self.declared) = (end, size);
                token = self.lexer.next().unwrap_or(token);
            } else if self.accept(heading, token.span.start..end, starts_statement)? {
                self.lexer.offset = end;
                return Ok(());
            }
        }
        match (token.kind, &self.list) {
            (Kind::Open, List::Closed(_)) => return self.second_stack(&token.span),
            (Kind::Open, _) if self.coins.is_empty() => {
                (self.list, self.wants_count) = (List::Open(token.span), false);
            }
            (Kind::Close, List::Open(open)) => self.list = List::Closed(open.start..token.span.end),
            (Kind::Close, List::Closed(_)) => {}
            _ => return self.not_a_coin(&token.span),
        }
        Ok(())
    }

    /// Acts on a heading, and returns whether it may stand here.
    fn accept(&mut self, heading: Heading, span: Span, starts_statement: bool) -> Result<bool> {
        let begun = self.count.is_some() || !self.coins.is_empty();
        let closed = matches!(self.list, List::Closed(_));
        match heading {
            Heading::Setting => {
                let cause =
                    "there is another key or a rule beside the coins, which could change the game";
                return self.fault(&span, "", cause, BATCH_HELP);
            }
            Heading::Count if self.count.is_none() && (closed || !begun) => {
                (self.wants_count, self.count_is_named) = (true, true);
            }
            _ if !starts_statement => return Ok(false),
            Heading::Ruler if self.coins.is_empty() || closed => {}
            Heading::Ruler => self.doubt(Doubt::Line(span)),
            Heading::Label { names_coins } if self.coins.is_empty() && !closed => match names_coins
            {
                true => self.coins_label = Some(span.end).filter(|_| !begun),
                false if self.lexer.text[span.clone()].ends_with([':', '=', '：']) => {}
                false => self.skip_title(span),
            },
            Heading::Keyed if !begun || closed => self.doubt(Doubt::Line(span)),
            Heading::Declaration if self.coins.is_empty() || closed => {
                self.declared =
                    self.declared.take().or(Some((0, span.clone())).filter(|_| !closed));
                self.skip_title(span);
            }
            // Under a column's heading, with no count to show that a coin was dropped.
            Heading::Numbered if self.titles > 0 && !self.wants_count && !closed => {
                return Ok(false);
            }
            Heading::Title | Heading::Numbered if !begun || closed => self.skip_title(span),
            Heading::Label { .. } if closed => return self.second_stack(&span).map(|()| false),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn skip_title(&mut self, span: Span) {
        self.first_title.get_or_insert(span.clone());
        self.titles += 1;
        if self.coins.is_empty() {
            self.header = span;
        }
    }

    fn doubt(&mut self, doubt: Doubt) {
        if self.doubts.len() < MOST_DOUBTS {
            self.doubts.push(doubt);
        }
    }

    fn error_cell(&mut self, span: Span) -> Result<()> {
        let text = self.lexer.text;
        let cell = &text[span.clone()];
        let line_above = text[..span.start].trim_end().rsplit(is_newline).next().unwrap_or("");
        let is_remark = |line: &str| {
            line.trim_start().trim_start_matches('#').starts_with(' ')
                && line.trim_start().starts_with('#')
        };
        let is_banner = cell.bytes().all(|mark| mark == b'#')
            && self.numbers_on_line == 0
            && (is_remark(line_above) || is_remark(&text[span.end..]));
        if cell.contains(['!', '?', '/']) {
            return Err(Doubt::ErrorCell(span).failure(text));
        } else if !is_banner {
            self.doubt(Doubt::ErrorCell(span));
        }
        Ok(())
    }

    /// Passes over NumPy's `dtype=int32`.
    fn skip_dtype(&mut self, token: &Token) -> bool {
        let is_dtype = &self.lexer.text[token.span.clone()] == "dtype";
        if is_dtype {
            self.lexer.find(|token| matches!(token.kind, Kind::Word | Kind::Newline));
        }
        is_dtype
    }

    /// Once there are coins, skips from a heading such as `Output:` to the end of the text.
    fn skip_output(&mut self, token: &Token) -> Result<bool> {
        let (text, start) = (self.lexer.text, token.span.start);
        // A remark among the coins, such as `# output: 9`, is no heading.
        let is_remark = token.kind == Kind::Comment && {
            let coins_are_due = self.count.as_ref().is_some_and(|count| count.0 > self.coins.len());
            let value = text[token.span.clone()]
                .split_once([':', '=', '：'])
                .map_or("", |(_, value)| value);
            coins_are_due || self.numbers_on_line > 0 || !value.trim().is_empty()
        };
        if self.coins.is_empty()
            || is_remark
            || vocabulary::section(&text[start..]) != Some(Section::Output)
        {
            return Ok(false);
        }
        let mut offset = start;
        for line in text[start..].split_inclusive(is_newline) {
            if vocabulary::section(line) == Some(Section::Input) {
                let (span, help) =
                    (offset..offset + line.trim_end().len(), "give one example at a time");
                return self.fault(&span, "", "a second example starts here", help);
            }
            offset += line.len();
        }
        let (first, last) = (locate(text, start).0, locate(text, text.trim_end().len()).0);
        let lines = if first == last {
            format!("line {first}")
        } else {
            format!("lines {first} to {last}")
        };
        let heading = text[start..].split(is_newline).next().unwrap_or("");
        let heading = quote(text, &(start..start + heading.len()));
        self.notes.push(format!("skipped {lines}, from `{heading}` on, as the example's output"));
        self.lexer.offset = text.len();
        Ok(true)
    }

    fn not_a_coin(&self, span: &Span) -> Result<()> {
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
            _ if word == "..." || word == "…" => (
                "some coins are left out here".to_owned(),
                "print the whole list; in NumPy, use tolist()",
            ),
            _ if word.chars().all(|mark| "-–—".contains(mark)) => (
                format!("expected a whole number, found `{shown}`"),
                "if the dash stands for zero, as in accounting formats, write 0",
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
        self.fault(span, "", cause, help)
    }
}
