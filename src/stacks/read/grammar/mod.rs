//! Goes through the text once: the head, the coins and the tail.

mod counting;
mod skipped;

use self::skipped::Skipped;
use super::grouping::Grouping;
use super::lexer::{Kind, Lexer, Span, Token, is_newline};
use super::line::{self, Heading};
use super::place::{fault, locate, point, quote};
use super::refusal::{changed_by_code, not_a_coin, other_key};
use super::title::{self, Section};
use super::{Count, NO_COUNT_HELP, Reading, code};
use crate::Game;
use crate::failure::{Failure, Result, too_many_coins};
use crate::words::grouped;

/// Empty rows in one run are counted up to here, so that they take little memory.
const MOST_EMPTY_ROWS: usize = 1 << 20;

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    offset: usize,
    count: Option<(usize, Span)>,
    is_count_named: bool,
    in_list: bool,
    coins: Vec<i64>,
    first_coin: Span,
    grouping: Grouping,
    /// The first coin that shares its line with another, and whether any starts a new line.
    second_column: Option<Span>,
    has_rows: bool,
    last_title: Span,
    /// The first thing that may stand for a coin. Only a count that agrees shows that it does not.
    doubt: Option<Failure>,
    skipped: Vec<Skipped>,
    notes: Vec<String>,
}

const RULER: &str = "a ruler";
const EMPTY_ROW: &str = "an empty row";

pub fn read(text: &str, layout: Count) -> Result<Reading> {
    let mut parser = Parser { text, ..Parser::default() };
    let (start, span) = parser.head(layout != Count::Absent)?;
    let other_game = title::game_named(&text[..span.end]);
    if let Some(Heading::List { depth, size }) = start {
        parser.list(&span, depth, size)?;
    } else {
        parser.coins()?;
    }
    parser.tail()?;
    if matches!(start, Some(Heading::Label { .. })) && layout != Count::Absent {
        parser.find_count_after_label()?;
    }
    let games = parser.check(layout)?;
    Ok(Reading { notes: parser.all_notes(), coins: parser.coins, games, other_game })
}

impl Parser<'_> {
    fn lexer(&self) -> Lexer<'_> {
        Lexer { text: self.text, offset: self.offset }
    }

    /// Passes over blanks and comments, and stops before the token that it gives.
    fn peek(&mut self) -> Result<Option<Token>> {
        while let Some(token) = self.lexer().next() {
            match token.kind {
                Kind::Comment if self.starts_output(&token) => return Ok(Some(token)),
                Kind::Space | Kind::Separator | Kind::Newline | Kind::Comment => {}
                Kind::ErrorCell => self.error_cell(&token.span)?,
                _ => return Ok(Some(token)),
            }
            self.offset = token.span.end;
        }
        Ok(None)
    }

    /// Reads the titles and the count. Gives the line that brings in the coins, if one does.
    fn head(&mut self, wants_count: bool) -> Result<(Option<Heading>, Span)> {
        let mut titles_end = 0;
        while let Some(token) = self.peek()? {
            if let Kind::Number(count) = token.kind {
                if self.count.is_some() || !(wants_count || self.is_count_named) {
                    // Go back, so that an empty row above the first coin is seen.
                    self.offset = titles_end;
                    return Ok((None, 0..token.span.start));
                }
                self.set_count(count, token.span.clone())?;
                (self.offset, titles_end) = (token.span.end, token.span.end);
                continue;
            }
            let (line, span) = line::classify(self.text, token.span.start)?;
            (self.offset, titles_end) = (span.end, span.end);
            let takes_titles = self.count.is_none() || self.is_count_named;
            match line {
                Heading::Count if self.count.is_none() => self.is_count_named = true,
                Heading::List { .. } | Heading::Label { names_coins: true } => {
                    return Ok((Some(line), span));
                }
                Heading::Label { .. } if self.text[span.clone()].contains([':', '：', '=']) => {}
                Heading::Label { .. } => self.skip("a label", &span),
                Heading::Decoration => {}
                Heading::Title { may_be_coin }
                    if takes_titles || line::names_coins(&self.text[span.clone()]) =>
                {
                    // `Sample 1` is a usual first line, but `x,5` is not.
                    let has_mark = self.text[span.clone()].contains([':', ',', ';', '\t']);
                    if may_be_coin && (has_mark || !self.last_title.is_empty()) {
                        let cause = format!("`{}` may stand for a coin", quote(self.text, &span));
                        let help = "write the coin alone, or start the line with # and a space";
                        self.doubt(&span, &cause, help);
                    }
                    self.skip("a title", &span);
                    self.last_title = span;
                }
                _ => return Err(not_a_coin(self.text, &token.span)),
            }
        }
        Ok((None, 0..self.offset))
    }

    fn set_count(&mut self, count: i64, span: Span) -> Result<()> {
        let cause = match usize::try_from(count) {
            Ok(count @ ..=Game::MAX_COINS) => {
                self.count = Some((count, span));
                return Ok(());
            }
            _ if count < 0 => format!("the count is {count}, but a count cannot be negative"),
            _ => format!("the count is over the limit of {} coins", grouped(Game::MAX_COINS)),
        };
        Err(point(Failure::new(cause).help(NO_COUNT_HELP), self.text, &span, "read as the count"))
    }

    /// Never goes past the most coins, so a full vector is the only test for that.
    #[cold]
    fn make_room(&mut self) -> Result<()> {
        let found = self.coins.len();
        if found == Game::MAX_COINS {
            return Err(too_many_coins());
        }
        // A count that lies takes no more memory than the text could fill.
        let promised =
            self.count.as_ref().map_or(0, |(count, _)| (self.text.len() / 2).min(*count));
        let more = if found < promised { promised - found } else { found.max(16) };
        self.coins.try_reserve_exact(more.min(Game::MAX_COINS - found)).map_err(|_| {
            Failure::new("the system has too little free memory for these coins")
                .help("use a smaller stack")
        })
    }

    /// Reads numbers, and stops before the first token that cannot stand among them.
    fn coins(&mut self) -> Result<Option<Token>> {
        let text = self.text;
        let is_bare = self.count.is_none() && !self.in_list;
        let (mut last, mut on_line, mut is_blank) = (0..0, 0_usize, self.offset == 0);
        // Empty rows matter only once a coin follows them.
        let (mut line_start, mut empty_rows) = (self.offset, Vec::new());
        for token in (Lexer { text, offset: self.offset }) {
            match token.kind {
                Kind::Number(coin) => {
                    if self.in_list && may_be_octal(&text[token.span.clone()], coin) {
                        let cause = "in code, a number that starts with 0 may be octal";
                        return Err(fault(text, &token.span, cause, "leave out the zeros"));
                    }
                    if self.coins.len() == self.coins.capacity() {
                        self.make_room()?;
                    }
                    if self.coins.is_empty() {
                        self.first_coin = token.span.clone();
                    } else {
                        self.grouping.note(text, &last, &token.span, self.in_list);
                        self.has_rows |= on_line == 0;
                    }
                    if on_line == 1 && self.second_column.is_none() {
                        self.second_column = Some(token.span.clone());
                    }
                    if !empty_rows.is_empty() {
                        for row in empty_rows.drain(..) {
                            self.skip(EMPTY_ROW, &(row..row));
                        }
                    }
                    self.coins.push(coin);
                    (last, on_line, is_blank) = (token.span, on_line + 1, false);
                }
                Kind::Newline => {
                    if is_blank && is_bare && empty_rows.len() < MOST_EMPTY_ROWS {
                        empty_rows.push(line_start);
                    }
                    (on_line, is_blank, line_start) = (0, true, token.span.end);
                }
                Kind::Space | Kind::Separator => {}
                Kind::Comment if self.in_list && self.may_divide(&token, last.end) => {
                    return Err(changed_by_code(text, &token.span));
                }
                Kind::Comment if on_line > 0 || !self.starts_output(&token) => is_blank = false,
                Kind::ErrorCell => self.error_cell(&token.span)?,
                _ => {
                    self.offset = token.span.start;
                    return Ok(Some(token));
                }
            }
        }
        self.offset = text.len();
        Ok(None)
    }

    /// Reads the coins after `lead`, and the `depth` brackets that close them.
    fn list(&mut self, lead: &Span, mut depth: usize, size: Option<usize>) -> Result<()> {
        let text = self.text;
        // What stands above a list is none of its coins.
        (self.in_list, self.doubt) = (true, None);
        let mut next = self.coins()?;
        let (found, coins_end) = (self.coins.len(), self.offset);
        while depth > 0 {
            let Some(Token { kind, span }) = next else {
                let bracket = text.floor_char_boundary(lead.end - 1)..lead.end;
                let help = "add the closing bracket, if no coins were cut off";
                return Err(fault(text, &bracket, "the list of coins is never closed", help));
            };
            // NumPy names the type of an array after it.
            let word = &text[span.clone()];
            let is_type = code::is_harmless(word.rsplit('.').next().unwrap_or(word));
            match kind {
                Kind::Close => depth -= 1,
                _ if span.start == coins_end => return Err(not_a_coin(text, &span)),
                Kind::Word if is_key(text, &span) && !is_type => {
                    return Err(other_key(text, &span));
                }
                _ if is_type || kind == Kind::Assign => {}
                _ => return Err(self.more_after(&span)),
            }
            self.offset = span.end;
            next = if depth > 0 { self.peek()? } else { None };
        }

        let after = self.lexer().find(|token| token.kind != Kind::Space);
        if let Some(comment) = after.filter(|token| text[token.span.clone()].starts_with("//")) {
            // Of all lists, only NumPy's can be divided by a name.
            if self.may_divide(&comment, self.offset) || text[lead.clone()].contains("array(") {
                return Err(changed_by_code(text, &comment.span));
            }
        }
        if found == 2 && text[self.first_coin.end..].starts_with(';') {
            let cause = "this is one coin repeated, or is it two coins?";
            let help = "write out every coin, with commas between them";
            return Err(fault(text, &(lead.end..coins_end), cause, help));
        }
        match size.filter(|&size| size != found) {
            Some(size) if found <= 1 || size < found => return Err(line::only_a_size(text, lead)),
            Some(size) => self.notes.push(format!(
                "the array has room for {size} coins, and only the {found} listed are read"
            )),
            None => {}
        }
        Ok(())
    }

    /// Whether a comment may be Python's `// 10`, which divides the value that ends at `value_end`.
    fn may_divide(&self, comment: &Token, value_end: usize) -> bool {
        let divisor = self.text[comment.span.clone()].strip_prefix("//").map(str::trim_start);
        divisor.is_some_and(|it| it.starts_with(|mark: char| mark.is_numeric() || mark == '('))
            && self.text[value_end..comment.span.start].bytes().all(|byte| byte == b' ')
    }

    /// Only rulers, a list's count and an example's output may follow the coins.
    fn tail(&mut self) -> Result<()> {
        let text = self.text;
        while let Some(token) = self.peek()? {
            if self.starts_output(&token) {
                return self.skip_output(token.span.start);
            }
            let Ok((line, span)) = line::classify(text, token.span.start) else {
                return Err(self.more_after(&token.span));
            };
            self.offset = span.end;
            match (line, self.lexer().next()) {
                (Heading::Decoration, _) => self.skip(RULER, &span),
                (Heading::Count, Some(Token { kind: Kind::Number(count), span }))
                    if self.in_list && self.count.is_none() =>
                {
                    (self.offset, self.is_count_named) = (span.end, true);
                    self.set_count(count, span)?;
                }
                _ => return Err(self.more_after(&token.span)),
            }
        }
        Ok(())
    }

    fn more_after(&self, span: &Span) -> Failure {
        let (text, help) = (self.text, "give one stack, and start a remark with # and a space");
        let rest = title::start_of(&text[span.start..]);
        if title::is_setting(rest.split(is_newline).next().unwrap_or(rest)) {
            other_key(text, span)
        } else if self.in_list {
            fault(text, span, "there is more after the list, which may change it", help)
        } else if rest.starts_with(|mark: char| mark.is_ascii_digit()) && self.has_ruler() {
            fault(text, span, "the ruler above this may stand for a coin", "remove it, or write 0")
        } else {
            not_a_coin(text, span)
        }
    }

    fn has_ruler(&self) -> bool {
        self.skipped.iter().any(|skipped| skipped.what == RULER)
    }

    /// Whether this is a heading such as `Output:`. The remark `# output: 9` is none.
    fn starts_output(&self, token: &Token) -> bool {
        let is_remark = token.kind == Kind::Comment && {
            let value = self.text[token.span.clone()].split_once([':', '=', '：']);
            value.is_some_and(|(_, value)| !value.trim().is_empty())
                || self.count.as_ref().is_some_and(|(count, _)| *count > self.coins.len())
        };
        !self.coins.is_empty()
            && !is_remark
            && title::section(&self.text[token.span.start..]) == Some(Section::Output)
    }

    fn skip_output(&mut self, start: usize) -> Result<()> {
        let (text, mut offset) = (self.text, start);
        for line in text[start..].split_inclusive(is_newline) {
            if title::section(line) == Some(Section::Input) {
                let span = offset..offset + line.trim_end().len();
                let help = "give one example at a time";
                return Err(fault(text, &span, "a second example starts here", help));
            }
            offset += line.len();
        }
        let lines = match [start, text.trim_end().len()].map(|offset| locate(text, offset).0) {
            [first, last] if first == last => format!("line {first}"),
            [first, last] => format!("lines {first} to {last}"),
        };
        self.notes.push(format!("skipped {lines} as the example's output"));
        Ok(())
    }

    /// `#N/A` is surely a missing coin, but `#TODO` and `#####` may be remarks.
    fn error_cell(&mut self, span: &Span) -> Result<()> {
        let cell = quote(self.text, span);
        let cause = format!("expected a whole number, found `{cell}`, a spreadsheet's error");
        let help = "mend the cell or widen its column; if it is a remark, put a space after the #";
        if cell.contains(['!', '?', '/']) {
            return Err(fault(self.text, span, &cause, help));
        }
        self.doubt(span, &cause, help);
        self.skip("a remark", span);
        Ok(())
    }

    fn doubt(&mut self, span: &Span, cause: &str, help: &str) {
        self.doubt.get_or_insert_with(|| fault(self.text, span, cause, help));
    }
}

/// Whether a word is given a value, as `first_limit` is in `{'coins': [1], 'first_limit': 5}`.
fn is_key(text: &str, word: &Span) -> bool {
    text[word.end..].trim_start_matches(['"', '\'', ' ']).starts_with([':', '='])
}

/// C reads `010` as 8.
fn may_be_octal(word: &str, value: i64) -> bool {
    value.unsigned_abs() > 7
        && matches!(word.trim_start_matches('-').as_bytes(), [b'0', b'0'..=b'9', ..])
}
