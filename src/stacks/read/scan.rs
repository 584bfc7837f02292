//! Goes through the text a token at a time, and sorts it into its parts.

use super::doubt::Doubt;
use super::heading::{self, Heading};
use super::lexer::{Kind, Lexer, Span, Token, is_newline};
use super::parts::{List, Parts};
use super::place::{locate, point, quote};
use super::role::{self, Role};
use super::vocabulary::{self, Section};
use super::{Count, refusal, wrapper};
use crate::failure::Result;

const BATCH_HELP: &str =
    "give the coins alone and the rules as flags; `xoinc batch` reads games as JSON objects";

struct Scanner<'a> {
    lexer: Lexer<'a>,
    numbers_on_line: usize,
    parts: Parts<'a>,
}

pub fn scan(text: &str, layout: Count) -> Result<Parts<'_>> {
    let parts = Parts::new(text, layout);
    refuse_json_object(&parts)?;
    let mut scanner = Scanner { lexer: Lexer { text, offset: 0 }, numbers_on_line: 0, parts };
    while let Some(token) = scanner.lexer.next() {
        match token.kind {
            Kind::Number(value) => {
                scanner.parts.add_number(value, token.span, scanner.numbers_on_line == 0)?;
                scanner.numbers_on_line += 1;
            }
            Kind::Newline => scanner.numbers_on_line = 0,
            Kind::Space | Kind::Separator => {}
            _ => scanner.other_token(token)?,
        }
    }
    Ok(scanner.parts)
}

/// Its other keys could change the rules, so picking out the coins would misread it.
fn refuse_json_object(parts: &Parts) -> Result<()> {
    let text = parts.text.trim_start();
    let key = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    if key.is_some_and(|key| key.starts_with(char::is_alphabetic)) {
        let start = parts.text.len() - text.len();
        return parts.fault(
            &(start..start + 1),
            "",
            "this is a JSON object, not a stack",
            BATCH_HELP,
        );
    }
    Ok(())
}

impl Scanner<'_> {
    #[cold]
    fn other_token(&mut self, token: Token) -> Result<()> {
        let text = self.lexer.text;
        let is_in_list = matches!(self.parts.frame.list, List::Open(_));
        let is_after_list = matches!(self.parts.frame.list, List::Closed(_));
        if !is_in_list && self.starts_output(&token) {
            return self.skip_output(token.span.start);
        }
        match token.kind {
            Kind::Comment => return Ok(()),
            Kind::ErrorCell => return self.error_cell(token.span),
            _ if is_after_list && &text[token.span.clone()] == "dtype" => {
                // NumPy names the type of an array after it.
                self.lexer.find(|token| matches!(token.kind, Kind::Word | Kind::Newline));
                return Ok(());
            }
            _ => {}
        }

        let follows_named_count =
            self.parts.frame.count_is_named && self.parts.numbers.coins.is_empty();
        let starts_statement = self.numbers_on_line == 0 || follows_named_count;
        if is_in_list || token.kind == Kind::Close || !(starts_statement || is_after_list) {
            return self.bracket(token);
        }
        let (heading, end) = heading::classify(&Lexer { offset: token.span.start, text });
        let span = token.span.start..end;
        self.lexer.offset = end;
        if let Heading::List { size } = heading {
            if wrapper::changes_list(&text[span.clone()]) {
                let help = "give the coins themselves, in the order that you mean";
                return self.parts.fault(&span, "", "this code may change the list after it", help);
            }
            self.parts.frame.declared = size;
            let bracket = self.lexer.next().unwrap_or(token);
            return self.bracket(bracket);
        }
        let role = role::of(&heading, &text[span.clone()], starts_statement, &self.parts);
        self.act_on(role, span, token)
    }

    /// `span` is the heading, and `token` its first token.
    fn act_on(&mut self, role: Role, span: Span, token: Token) -> Result<()> {
        let parts = &mut self.parts;
        match role {
            Role::Decoration => {}
            Role::Title => parts.skip_title(span),
            Role::Declaration => {
                if !matches!(parts.frame.list, List::Closed(_)) {
                    parts.frame.declared.get_or_insert((0, span.clone()));
                }
                parts.skip_title(span);
            }
            Role::Doubtful => parts.doubt(Doubt::Line(span)),
            Role::NamesCount => {
                parts.frame.wants_count = true;
                parts.frame.count_is_named = true;
            }
            Role::NamesCoins => {
                parts.frame.coins_label = parts.frame.count.is_none().then_some(span.end)
            }
            Role::Setting => {
                let cause =
                    "there is another key or a rule beside the coins, which could change the game";
                return parts.fault(&span, "", cause, BATCH_HELP);
            }
            Role::SecondStack => return parts.second_stack(&span),
            Role::Misplaced => {
                self.lexer.offset = token.span.end;
                return self.bracket(token);
            }
        }
        Ok(())
    }

    /// Opens or closes the list. Any other token is a mistake by now.
    fn bracket(&mut self, token: Token) -> Result<()> {
        let Parts { frame, numbers, text, .. } = &mut self.parts;
        match (token.kind, &frame.list) {
            (Kind::Open, List::Closed(_)) => return self.parts.second_stack(&token.span),
            (Kind::Open, _) if numbers.coins.is_empty() => {
                frame.list = List::Open(token.span);
                frame.wants_count = false;
            }
            (Kind::Close, List::Open(open)) => {
                frame.list = List::Closed(open.start..token.span.end)
            }
            (Kind::Close, List::Closed(_)) => {}
            _ => {
                let is_second =
                    self.numbers_on_line == 1 && frame.count.is_none() && !numbers.several_lines;
                let failure = refusal::not_a_coin(&text[token.span.clone()], is_second);
                return Err(point(failure, text, &token.span, ""));
            }
        }
        Ok(())
    }

    fn error_cell(&mut self, span: Span) -> Result<()> {
        let text = self.lexer.text;
        let cell = &text[span.clone()];
        if cell.contains(['!', '?', '/']) {
            return Err(Doubt::ErrorCell(span).failure(text));
        }
        let line_above = text[..span.start].trim_end().rsplit(is_newline).next().unwrap_or("");
        let is_remark = |line: &str| {
            let line = line.trim_start();
            line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
        };
        let is_banner = cell.bytes().all(|mark| mark == b'#')
            && self.numbers_on_line == 0
            && (is_remark(line_above) || is_remark(&text[span.end..]));
        if !is_banner {
            self.parts.doubt(Doubt::ErrorCell(span));
        }
        Ok(())
    }

    /// Whether this is a heading such as `Output:`, after some coins.
    fn starts_output(&self, token: &Token) -> bool {
        let Parts { text, frame, numbers, .. } = &self.parts;
        if token.kind == Kind::Comment {
            // A remark among the coins, such as `# output: 9`, is no heading.
            let coins_are_due =
                frame.count.as_ref().is_some_and(|(count, _)| *count > numbers.coins.len());
            let value = text[token.span.clone()].split_once([':', '=', '：']);
            let has_value = value.is_some_and(|(_, value)| !value.trim().is_empty());
            if coins_are_due || self.numbers_on_line > 0 || has_value {
                return false;
            }
        }
        !numbers.coins.is_empty()
            && vocabulary::section(&text[token.span.start..]) == Some(Section::Output)
    }

    /// Skips from `start` to the end of the text.
    fn skip_output(&mut self, start: usize) -> Result<()> {
        let text = self.lexer.text;
        let mut offset = start;
        for line in text[start..].split_inclusive(is_newline) {
            if vocabulary::section(line) == Some(Section::Input) {
                let span = offset..offset + line.trim_end().len();
                return self.parts.fault(
                    &span,
                    "",
                    "a second example starts here",
                    "give one example at a time",
                );
            }
            offset += line.len();
        }
        let [first, last] = [start, text.trim_end().len()].map(|offset| locate(text, offset).0);
        let lines = if first == last {
            format!("line {first}")
        } else {
            format!("lines {first} to {last}")
        };
        let heading = text[start..].split(is_newline).next().unwrap_or("");
        let heading = quote(text, &(start..start + heading.len()));
        self.parts
            .skipped
            .notes
            .push(format!("skipped {lines}, from `{heading}` on, as the example's output"));
        self.lexer.offset = text.len();
        Ok(())
    }
}
