//! What a line is, when it does not start with a number.

use super::code::{self, is_harmless, is_in, words};
use super::lexer::{Kind, Lexer, Span, Token};
use super::place::fault;
use super::refusal::{changed_by_code, not_a_coin, other_key};
use super::title::{self, is_prose};
use crate::failure::{Failure, Result};

pub const COUNTS: &str = "n count size len length";
const COINS: &str = "coins coin piles stack stones stonevalue values bricks nums arr";

/// No label or declaration has more tokens, and a line can be the whole file.
const MOST_TOKENS: usize = 64;

pub enum Heading {
    /// `n =`, before the count.
    Count,
    /// `piles = np.array([`, with the number of brackets that it leaves open.
    List { depth: usize, size: Option<usize> },
    /// `coins:` or `coins,`, before numbers.
    Label { names_coins: bool },
    /// `Seed: 42` or `about 5` may be a coin with a remark, and so is in doubt.
    Title { may_be_coin: bool },
    /// `-----`, or the `sep=;` that a spreadsheet writes.
    Decoration,
}

/// Reads from `start`, and gives the span that it has dealt with.
pub fn classify(text: &str, start: usize) -> Result<(Heading, Span)> {
    let tokens = first_tokens(text, start);
    let kind = |index: usize| tokens.get(index).map(|token| token.kind);
    let is_number = |index| matches!(kind(index), Some(Kind::Number(_)));

    if let Some(first) = (0..tokens.len()).find(|&index| is_number(index)) {
        let span = start..tokens[first].span.start;
        let label = &text[span.clone()];
        let is_plain = |mark: char| mark.is_alphanumeric() || "_=:＝：,，;|\"'".contains(mark);
        let is_label = label.chars().all(|mark| is_plain(mark) || mark.is_whitespace())
            || label.trim_end().strip_suffix(':').is_some_and(code::is_caption);
        let has_mark = !label.trim_end_matches(' ').ends_with(char::is_alphanumeric);
        let names = Vec::from_iter(words(label).map(|(_, it)| it).filter(|it| !is_harmless(it)));
        let is_named = |list| matches!(names[..], [name] if is_in(list, name));
        let is_row = is_number(first + 1) || names.is_empty();
        if is_label && has_mark && is_named(COUNTS) {
            return Ok((Heading::Count, span));
        } else if is_label && title::is_setting(label) {
            return Err(other_key(text, &span));
        } else if is_label && (is_named(COINS) || (has_mark && is_row && is_prose(label))) {
            // `Stack 1` is a title, but `stack 1 3` and `stack: 1` are coins.
            if is_number(first + 1) || (has_mark && kind(first + 1) != Some(Kind::Word)) {
                return Ok((Heading::Label { names_coins: is_named(COINS) }, span));
            }
        }
    }

    if let Some(index) = (0..tokens.len()).find(|&index| opens_list(text, &tokens[index..])) {
        let open = &tokens[index].span;
        let (lead, bracket) = (&text[start..open.start], &text[open.clone()]);
        let times = |kind| tokens[..=index].iter().filter(|token| token.kind == kind).count();
        // A title may have brackets too, as `Case (3)` and `In [1]:` do.
        let is_aside = kind(index + 2) == Some(Kind::Close)
            || (matches!(bracket, "(" | "（") && !is_number(index + 2));
        if code::keeps_list(lead, bracket) && times(Kind::Open) > times(Kind::Close) {
            let depth = times(Kind::Open) - times(Kind::Close);
            return Ok((Heading::List { depth, size: code::declared_size(lead) }, start..open.end));
        } else if lead.contains(',') && times(Kind::Assign) > 1 && !lead.contains('<') {
            return Err(other_key(text, &(start..open.start)));
        } else if !is_aside {
            return Err(changed_by_code(text, &(start..open.start)));
        }
    }

    let line = Lexer { text, offset: start };
    let ends_line = |token: &Token| matches!(token.kind, Kind::Newline | Kind::Comment);
    let span = start..line.clone().find(ends_line).map_or(text.len(), |token| token.span.start);
    let whole = text[span.clone()].trim_end();
    if title::is_decoration(whole) {
        Ok((Heading::Decoration, span))
    } else if title::is_setting(whole) {
        Err(other_key(text, &span))
    } else if is_prose(whole) && code::declared_size(whole).is_some() && whole.ends_with(';') {
        Err(only_a_size(text, &span))
    } else if is_prose(whole) && title::is_code(whole) {
        let sets_number = is_number(tokens.len() - 1);
        Err(if sets_number { other_key(text, &span) } else { changed_by_code(text, &span) })
    } else if !title::is_title(whole) {
        Err(not_a_coin(text, &tokens[0].span))
    } else {
        let may_be_coin = is_number(tokens.len() - 1) && words(whole).count() == 2;
        Ok((Heading::Title { may_be_coin }, span))
    }
}

pub fn only_a_size(text: &str, span: &Span) -> Failure {
    let help = "list the coins themselves, as in `int a[] = {1, 3, 1, 7, 2};`";
    fault(text, span, "this gives the size of an array, and not its coins", help)
}

pub fn names_coins(title: &str) -> bool {
    words(title).all(|(_, word)| is_in(COINS, word))
}

/// The words, numbers and brackets of a line. It goes on after a lone `=` or an opening bracket.
fn first_tokens(text: &str, start: usize) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for token in (Lexer { text, offset: start }) {
        let goes_on = |last: &Token| {
            let line = &text[start..last.span.end];
            last.kind == Kind::Open
                || (line.ends_with('=') && !line.ends_with("==") && !line.starts_with("sep="))
        };
        match token.kind {
            _ if tokens.len() == MOST_TOKENS => break,
            Kind::Newline if !tokens.last().is_some_and(goes_on) => break,
            Kind::Newline | Kind::Space | Kind::Separator | Kind::Comment => {}
            _ => tokens.push(token),
        }
    }
    tokens
}

/// Whether the first token starts the coins, unlike the brackets of `a[5]`, `[]int` and `[Input]`.
fn opens_list(text: &str, tokens: &[Token]) -> bool {
    let [open @ Token { kind: Kind::Open, .. }, inside, ..] = tokens else { return false };
    let is_size =
        tokens[1..].iter().take(2).find(|it| it.kind == Kind::Close).is_some_and(|close| {
            text[open.span.start..].starts_with('[')
                && (text[..open.span.start].ends_with(char::is_alphanumeric)
                    || text[close.span.end..].starts_with(char::is_alphabetic))
        });
    let is_name = inside.kind == Kind::Word && is_prose(&text[inside.span.clone()]);
    !is_size && !is_name && inside.kind != Kind::Open
}
