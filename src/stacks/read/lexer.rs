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
    /// What a spreadsheet shows in place of a number, such as `#N/A` or `#####`.
    ErrorCell,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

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
    } else if let Some(length) = error_cell(text) {
        (Kind::ErrorCell, length)
    } else if text.starts_with("//") || first == '#' {
        (Kind::Comment, text.find(is_newline).unwrap_or(text.len()))
    } else if let Some(kind) = mark(first) {
        (kind, first.len_utf8())
    } else {
        let length = word_length(text);
        let plain = || (number::parse(&text[..length]).map_or(Kind::Word, Kind::Number), length);
        numpy_scalar(text, length).unwrap_or_else(plain)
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
        _ if QUOTES.contains(&character) => Some(Kind::Separator),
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

/// `np.int64(7)`, given the length of its name.
fn numpy_scalar(text: &str, name: usize) -> Option<(Kind, usize)> {
    /// Longer than any number with its brackets.
    const LONGEST: usize = 40;
    let kind = text[..name].strip_prefix("np.").or_else(|| text[..name].strip_prefix("numpy."))?;
    let inside = text[name..].strip_prefix('(')?;
    let length = inside.bytes().take(LONGEST).position(|byte| byte == b')')?;
    let value = number::parse(&inside[..length]).ok()?;
    let is_number = ["int", "uint", "float", "long"].iter().any(|number| kind.starts_with(number));
    is_number.then_some((Kind::Number(value), name + length + 2))
}

/// The length of a spreadsheet's error at the start of `text`. Read as a comment, it would drop
/// a coin. In every language it is one word in capitals, or ends in `!` or `?`, and fills its cell.
fn error_cell(text: &str) -> Option<usize> {
    let name = text.strip_prefix('#')?;
    let length = 1 + name.find(|character| mark(character).is_some()).unwrap_or(name.len());
    let (name, after) = (&text[1..length], text[length..].trim_start_matches([' ', '\u{a0}']));
    let is_shouted = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    let is_too_narrow =
        name.bytes().all(|byte| byte == b'#') && (length > 1 || text[1..].starts_with([',', ';']));
    let is_error = is_shouted || is_too_narrow || name.ends_with(['!', '?', '！', '？']);
    let next = after.trim_start_matches('-').chars().next();
    let fills_cell = next.is_none_or(|next| match mark(next) {
        Some(kind) => !matches!(kind, Kind::Assign | Kind::Open),
        // Cells that are pasted as text have only a space between them.
        None => {
            after.starts_with(['#', '!', '?'])
                || (next.is_ascii_digit() && (!is_too_narrow || length > 3))
        }
    });
    (is_error && fills_cell).then_some(length)
}
