//! What a line is, when it does not start with a number.

use super::lexer::{Kind, Lexer, Span, Token};
use super::vocabulary::{self as words, is_prose};

pub enum Heading {
    /// `piles = [`, up to its bracket, with any size that is declared, as in `int a[5] = {`.
    List { size: Option<(i64, Span)> },
    /// `n =`, before the count.
    Count,
    /// `coins:` or `coins,`, before numbers.
    Label { names_coins: bool },
    /// `first_limit = 5`, or another key beside the coins. Passing over it could change the game.
    Setting,
    /// `int a[2005];`, whose number is no coin.
    Declaration,
    /// `-----` or the like.
    Ruler,
    /// Mostly words.
    Title,
    /// A word and a number: a title such as `Sample 1`, or a coin such as `about 5`.
    Numbered,
    /// `x = 5` or `x,5`: a title, or the first coin.
    Keyed,
    /// Probably a coin gone wrong, so never skipped.
    Unknown,
}

/// What has been seen of the line so far.
#[derive(Default)]
struct LineSoFar {
    words: usize,
    numbers: usize,
    has_prose: bool,
    /// The words since the last comma or `=`, but for type names.
    key: String,
    /// Set while nothing but numbers has followed a label: its end, and its last word.
    label: Option<(usize, Span)>,
    size: Option<(i64, Span)>,
    /// A value was given to some key, as in `k = 2,`.
    has_value: bool,
    ends_with_comma: bool,
}

/// Classifies the rest of the line at which `lexer` stands, and says where reading goes on.
pub fn classify(lexer: &Lexer) -> (Heading, usize) {
    let (text, mut line, mut end) = (lexer.text, LineSoFar::default(), lexer.offset);
    // The last two tokens that were neither spaces nor quotes.
    let mut before: [Option<Token>; 2] = [None, None];
    for token in
        lexer.clone().take_while(|token| !matches!(token.kind, Kind::Newline | Kind::Comment))
    {
        let (spelling, rest) = (&text[token.span.clone()], &text[token.span.end..]);
        end = token.span.end;
        if token.is_padding(text) && spelling != "\t" {
            continue;
        }
        let [earlier, last] = before.each_ref().map(|token| token.as_ref().map(|token| token.kind));
        let last_word = before[1]
            .as_ref()
            .filter(|token| token.kind == Kind::Word)
            .map(|token| token.span.clone());
        match token.kind {
            Kind::Open if line.numbers <= line.words && opens_list(lexer, &token) => {
                let heading = if line.has_value {
                    Heading::Setting
                } else {
                    Heading::List { size: line.size }
                };
                return (heading, token.span.start);
            }
            Kind::Assign | Kind::Separator | Kind::Space
                if last_word.is_some() && line.numbers == 0 =>
            {
                let next = Lexer { text, offset: end }.find(|next| !next.is_padding(text));
                let has_number = next.is_some_and(|next| matches!(next.kind, Kind::Number(_)));
                if words::is_setting(&line.key, rest) && (has_number || token.kind == Kind::Assign)
                {
                    return (Heading::Setting, end);
                } else if has_number && words::is_count(&line.key) && !line.has_value {
                    return (Heading::Count, end);
                }
                let is_path =
                    before[0].as_ref().is_some_and(|mark| text[..mark.span.end].ends_with("::"));
                line.has_value |= spelling == "," && earlier == Some(Kind::Assign) && !is_path;
                line.label = last_word.map(|word| (end, word));
                line.key.clear();
            }
            Kind::Number(value) => {
                line.has_value |= last == Some(Kind::Assign);
                if rest.starts_with(']') {
                    line.size = Some((value, token.span.clone()));
                }
                let bare_label = last_word
                    .filter(|word| line.numbers == 0 && words::is_coins(&text[word.clone()]));
                line.label = line.label.or(bare_label.map(|word| (word.end, word)));
                line.numbers += 1;
            }
            Kind::Word => {
                line.words += 1;
                line.has_prose |= is_prose(spelling);
                line.label = None;
                if !words::is_type(spelling) && line.key.len() < 100 {
                    line.key += &words::letters(spelling);
                }
            }
            Kind::Open | Kind::Close | Kind::ErrorCell => line.label = None,
            _ => {}
        }
        line.ends_with_comma = spelling == ",";
        before = [before[1].take(), Some(token)];
    }
    line.conclude(text, lexer.offset..end)
}

impl LineSoFar {
    /// What a line is that opens no list.
    fn conclude(self, text: &str, span: Span) -> (Heading, usize) {
        let (whole, Self { words, numbers, .. }) = (&text[span.clone()], &self);
        let is_binary =
            whole.contains(|character: char| character.is_control() && !character.is_whitespace());
        let is_prose = self.has_prose && !is_binary;
        if let Some((end, name)) = self.label.clone().filter(|_| is_prose && *numbers > 0) {
            let is_input = words::letters(&text[name.clone()]) == "input" && end > name.end;
            let (names_coins, is_assigned) =
                (words::is_coins(&text[name.clone()]), !text[name.end..end].is_empty());
            if *numbers > 1 || (is_assigned && (names_coins || is_input || self.ends_with_comma)) {
                return (Heading::Label { names_coins }, end);
            } else if is_assigned {
                return (Heading::Keyed, span.end);
            }
        }
        let rules_off = whole.chars().filter(|mark| "-=_*~+".contains(*mark)).count() >= 3;
        let heading = if whole.starts_with('{') && self.has_value {
            Heading::Setting
        } else if is_prose && self.size.is_some() && *numbers == 1 {
            Heading::Declaration
        } else if is_prose && (*numbers, *words) == (1, 1) {
            Heading::Numbered
        } else if is_prose && numbers <= words {
            Heading::Title
        } else if rules_off && whole.chars().all(|mark| "-=_*~+|: \t".contains(mark)) {
            Heading::Ruler
        } else {
            Heading::Unknown
        };
        (heading, span.end)
    }
}

/// Whether a bracket starts the coins, unlike those in `int a[5]`, `[]int{` and `Sample (1)`.
fn opens_list(line: &Lexer, open: &Token) -> bool {
    let text = line.text;
    let before = text[line.offset..open.span.start].trim_end();
    let stands_alone = before.is_empty() || before.ends_with(['=', ':', '(', '!', ',', '"']);
    let bracket = &text[open.span.clone()];
    let is_call = bracket.starts_with(['(', '（']) && !stands_alone;
    if is_call && !words::makes_list(before.rsplit([' ', '=', '(', '>']).next().unwrap_or(before)) {
        return false;
    }
    let inside = Lexer { text, offset: open.span.end };
    let is_blank =
        |kind| matches!(kind, Kind::Space | Kind::Separator | Kind::Newline | Kind::Comment);
    let mut ahead = inside.filter(|token| !is_blank(token.kind));
    let names_type = |close: &Token| text[close.span.end..].starts_with(char::is_alphabetic);
    match (ahead.next(), ahead.next()) {
        (Some(close), _) if close.kind == Kind::Close => stands_alone && !names_type(&close),
        (Some(Token { kind: Kind::Number(_), .. }), Some(close)) if close.kind == Kind::Close => {
            let is_size = bracket == "[" || before.ends_with("Array");
            (stands_alone && !names_type(&close)) || !is_size
        }
        (Some(Token { kind: Kind::Open, .. }), _) => stands_alone || !is_call,
        (Some(Token { kind: Kind::Number(_) | Kind::ErrorCell, .. }), _) => true,
        _ => false,
    }
}
