//! Cuts text into numbers, words and the marks between them.

use std::ops::Range;

use super::number;

pub type Span = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number(i64),
    /// Anything else between marks. [`number::parse`] says why it is no number.
    Word,
    Newline,
    Space,
    /// A comma, semicolon, quote or the like.
    Separator,
    /// `=` or `:`.
    Assign,
    Open,
    Close,
    /// From `#` or `//` to the end of the line.
    Comment,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    pub text: &'a str,
    pub offset: usize,
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    /// A shortcut for what large files are made of; [`any_token`] gives the same tokens.
    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        let rest = &self.text.as_bytes()[self.offset..];
        let shortcut = match rest.first()? {
            b'\n' => Some((Kind::Newline, 1)),
            b' ' => Some((Kind::Space, 1)),
            b',' => Some((Kind::Separator, 1)),
            _ => plain_number(rest),
        };
        let (kind, length) = shortcut.unwrap_or_else(|| any_token(&self.text[self.offset..]));
        self.offset += length;
        Some(Token { kind, span: self.offset - length..self.offset })
    }
}

/// Up to 18 digits, which cannot overflow, before one of the usual separators.
#[inline(always)]
fn plain_number(bytes: &[u8]) -> Option<(Kind, usize)> {
    let minus = usize::from(bytes[0] == b'-');
    let mut value = 0;
    for (length, &byte) in bytes[minus..].iter().enumerate() {
        match byte {
            b'0'..=b'9' if length < 18 => value = value * 10 + i64::from(byte - b'0'),
            b'\n' | b'\r' | b' ' | b'\t' | b',' | b';' | b'"' if length > 0 => {
                return Some((
                    Kind::Number(if minus == 1 { -value } else { value }),
                    minus + length,
                ));
            }
            _ => break,
        }
    }
    None
}

/// The kind and length of the token that starts `text`, which is not empty.
pub fn any_token(text: &str) -> (Kind, usize) {
    let first = text.chars().next().unwrap_or_default();
    if text.starts_with("\r\n") {
        (Kind::Newline, 2)
    } else if text.starts_with("//") || (first == '#' && !is_spreadsheet_error(text)) {
        (Kind::Comment, text.find(is_newline).unwrap_or(text.len()))
    } else if let Some(kind) = mark(first) {
        (kind, first.len_utf8())
    } else {
        let length = word_length(text);
        (number::parse(&text[..length]).map_or(Kind::Word, Kind::Number), length)
    }
}

pub fn is_newline(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn mark(character: char) -> Option<Kind> {
    match character {
        '[' | '{' | '(' | '［' | '｛' | '（' | '【' => Some(Kind::Open),
        ']' | '}' | ')' | '］' | '｝' | '）' | '】' => Some(Kind::Close),
        '=' | ':' | '＝' | '：' => Some(Kind::Assign),
        ',' | ';' | '|' | '，' | '；' | '、' => Some(Kind::Separator),
        '"' | '\'' | '`' | '“' | '”' | '‘' | '’' => Some(Kind::Separator),
        _ if is_newline(character) => Some(Kind::Newline),
        // The last is the end-of-file mark of old DOS editors.
        _ if character.is_whitespace() || is_invisible(character) || character == '\x1a' => {
            Some(Kind::Space)
        }
        _ => None,
    }
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// A word ends at a mark, but `1'000` and `12:30` are not two coins each.
fn word_length(text: &str) -> usize {
    let ends_word = |&(index, character): &(usize, char)| {
        let rest = &text[index + character.len_utf8()..];
        let may_join = matches!(character, '\'' | '’' | ':') || is_invisible(character);
        let joins = may_join
            && text[..index].ends_with(char::is_numeric)
            && rest.starts_with(char::is_numeric);
        let comments = character == '#' || (character == '/' && rest.starts_with('/'));
        comments || (mark(character).is_some() && !joins)
    };
    text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(index, _)| index)
}

/// A cell that should hold a coin. Read as a comment, it would silently drop that coin.
fn is_spreadsheet_error(text: &str) -> bool {
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NUM!", "#NAME?", "#NULL!", "#SPILL!", "#ERROR!"]
        .iter()
        .any(|error| text.starts_with(error))
}
