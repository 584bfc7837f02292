//! What a line is, when it does not start with a number.

use super::lexer::{Kind, Lexer, Token};

/// Each holds the offset at which reading goes on.
pub enum Heading {
    /// `piles = [`, up to its bracket.
    List(usize),
    /// `n =`, before the count.
    Count(usize),
    /// `coins:`, before several numbers.
    Label(usize),
    /// `-----` or the like.
    Ruler(usize),
    /// Mostly words.
    Title(usize),
    /// A word and a number: a title such as `Sample 1`, or a coin such as `about 5`.
    Numbered(usize),
    /// Probably a coin gone wrong, so never skipped.
    Unknown,
}

/// Classifies the rest of the line at which `lexer` stands.
pub fn classify(lexer: &Lexer) -> Heading {
    let line =
        lexer.clone().take_while(|token| !matches!(token.kind, Kind::Newline | Kind::Comment));
    let (mut words, mut numbers, mut prose, mut end) = (0, 0, false, lexer.offset);
    // Set while nothing but numbers has followed the first `=` or `:`.
    let mut label_end = None;
    for token in line {
        match token.kind {
            Kind::Open if numbers <= words && opens_list(lexer, &token) => {
                return Heading::List(token.span.start);
            }
            Kind::Assign if numbers == 0 => label_end = Some(token.span.end),
            Kind::Number(_) => numbers += 1,
            Kind::Word => {
                words += 1;
                prose |= is_prose(&lexer.text[token.span.clone()]);
                label_end = None;
            }
            _ => {}
        }
        end = token.span.end;
    }

    let line = &lexer.text[lexer.offset..end];
    let name = line.split(|character: char| !character.is_alphanumeric()).next().unwrap_or("");
    let names_count =
        words == 1 && ["n", "count"].iter().any(|count| name.eq_ignore_ascii_case(count));
    let is_binary =
        line.contains(|character: char| character.is_control() && !character.is_whitespace());
    match label_end {
        Some(end) if numbers > 0 && names_count => Heading::Count(end),
        Some(end) if numbers > 1 && prose => Heading::Label(end),
        _ if prose && (numbers, words) == (1, 1) && !is_binary => Heading::Numbered(end),
        _ if prose && numbers <= words && !is_binary => Heading::Title(end),
        _ if line.len() >= 3 && line.chars().all(|mark| "-=_*~+|: ".contains(mark)) => {
            Heading::Ruler(end)
        }
        _ => Heading::Unknown,
    }
}

/// Whether a word is surely not a mistyped coin (`l`, `1O`, `$5`) or a missing one.
fn is_prose(word: &str) -> bool {
    let missing = ["nan", "na", "n/a", "null", "none", "inf", "-inf"];
    word.contains(|letter: char| letter.is_alphabetic() && !"lIOo".contains(letter))
        && !word
            .trim_start_matches(['-', '+'])
            .starts_with(|first: char| first.is_numeric() || first == '#')
        && !missing.iter().any(|missing| word.eq_ignore_ascii_case(missing))
}

/// Whether a bracket starts the coins, unlike those in `int a[5] = {` and `Sample (1)`.
fn opens_list(line: &Lexer, open: &Token) -> bool {
    let before = line.text[line.offset..open.span.start].trim_end();
    let stands_alone = before.is_empty() || before.ends_with(['=', ':']);
    let is_round = line.text[open.span.clone()].starts_with(['(', '（']);
    let inside = Lexer { offset: open.span.end, ..line.clone() };
    let blank =
        |kind| matches!(kind, Kind::Space | Kind::Separator | Kind::Newline | Kind::Comment);
    let mut ahead = inside.filter(|token| !blank(token.kind)).map(|token| token.kind);
    match (ahead.next(), ahead.next(), ahead.next()) {
        (Some(Kind::Close), Some(Kind::Assign | Kind::Open | Kind::Word), _) => stands_alone,
        (Some(Kind::Number(_)), Some(Kind::Close), Some(Kind::Assign | Kind::Open)) => stands_alone,
        (Some(Kind::Number(_)), Some(Kind::Number(_)), _) => {
            stands_alone || !is_round || before == "c"
        }
        (Some(Kind::Number(_) | Kind::Close | Kind::Open), ..) => stands_alone || !is_round,
        _ => false,
    }
}
