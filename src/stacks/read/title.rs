//! The lines of words around a stack: which may be skipped, and what they say about it.

use super::code::{is_in, words};
use super::lexer::{Kind, Lexer, is_newline};
use super::line::COUNTS;
use crate::game::Preset;

const MISSING: &str =
    "na nan nat null nil none inf infinity missing undefined blank empty true false";
const IDS: &str = "id index idx no row key name game case test label seed unnamed0 编号 序号";
const FILLERS: [&str; 10] =
    ["sample", "example", "expected", "details", "copy", "样例", "樣例", "示例", "範例", "复制"];

/// The start of a line or a text is enough to tell what it is, and it can be the whole file.
pub fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(4_096)]
}

/// Whether some word is surely not a mistyped coin (`l`, `1O`, `$5`) or a missing one.
pub fn is_prose(text: &str) -> bool {
    let text = start_of(text);
    let words = Lexer { text, offset: 0 }.filter(|token| token.kind == Kind::Word);
    words.map(|token| &text[token.span]).any(|word| {
        word.contains(|letter: char| letter.is_alphabetic() && !"lIOo".contains(letter))
            && !word.trim_start_matches(['-', '+']).starts_with(char::is_numeric)
            && !is_in(MISSING, &letters(word.trim_start_matches("pd.").trim_start_matches("np.")))
    })
}

/// A title has at least as many words as numbers.
pub fn is_title(line: &str) -> bool {
    let is_binary = line.contains(|mark: char| mark.is_control() && !mark.is_whitespace());
    let words = Lexer { text: line, offset: 0 }.filter(|token| token.kind == Kind::Word).count();
    is_prose(line) && !is_binary && numbers_in(line) <= words
}

/// Whether a line is part of a program, which may do something to the list below it.
pub fn is_code(line: &str) -> bool {
    let outside = line.split(" (").next().unwrap_or(line).trim_matches('=');
    outside.contains(['=', '<', '{']) || outside.contains("([") || line.ends_with(['(', '['])
}

pub fn is_decoration(line: &str) -> bool {
    let is_ruler = line.matches(['-', '=', '_', '*', '~', '+']).count() >= 3
        && line.chars().all(|mark| "-=_*~+|: \t".contains(mark));
    is_ruler || (line.starts_with("sep=") && line.len() <= "sep=;\"".len())
}

pub fn is_setting(line: &str) -> bool {
    let letters = letters(line);
    let is_rules = words(line).next().is_some_and(|(_, word)| is_in("rule rules", word));
    letters.contains("firstlimit")
        || letters.contains("nextlimit")
        || (is_rules && game_named(line).is_some())
}

/// A game besides the default one, named in any way that `--rules` takes.
pub fn game_named(text: &str) -> Option<&'static Preset> {
    const MOST_WORDS_IN_NAME: usize = 5;
    let words = Vec::from_iter(words(start_of(text)).map(|(_, word)| word));
    let phrases = (1..=MOST_WORDS_IN_NAME).flat_map(|length| words.windows(length));
    let mut games = phrases.filter_map(|phrase| phrase.concat().parse::<&Preset>().ok());
    games.find(|&game| game != <&Preset>::default())
}

/// The part of an example that a heading starts.
#[derive(PartialEq, Eq)]
pub enum Section {
    Input,
    Output,
}

/// Reads headings such as `SAMPLE OUTPUT (file xoinc.out):`, `Output: 9` and `## 输出样例 #1`.
pub fn section(line: &str) -> Option<Section> {
    let ends_name = |mark: char| ":：=(（".contains(mark) || is_newline(mark) || mark.is_numeric();
    let name = letters(start_of(line).split(ends_name).next()?);
    match FILLERS.iter().fold(name.clone(), |name, filler| name.replace(filler, "")).as_str() {
        // USACO explains its sample between the input and the output.
        "input" if name == "inputdetails" => Some(Section::Output),
        "input" | "输入" | "輸入" => Some(Section::Input),
        "output" | "输出" | "輸出" | "explanation" | "解释" => Some(Section::Output),
        _ => None,
    }
}

/// Whether `row` has a cell that is not a coin, as in `7,"1 3 1 7 2"` under the title `id,coins`.
pub fn has_other_column(title: &str, row: &str, has_count: bool) -> bool {
    let row = start_of(row).split(is_newline).next().unwrap_or(row);
    let mark = [',', ';', '\t', '|'].into_iter().find(|&mark| title.contains(mark));
    let is_other = |name: &str| {
        let letters = letters(name);
        is_in(IDS, &letters) || name.ends_with("_id") || (is_in(COUNTS, &letters) && !has_count)
    };
    let is_header = mark.is_some() || title.to_lowercase().starts_with("id ");
    let cells: Vec<&str> = match mark {
        Some(mark) if !row.contains('"') => row.split(mark).collect(),
        _ => row.split('"').skip(1).step_by(2).collect(),
    };
    let all = numbers_in(row);
    (is_header && all > 1 && title.split(mark.unwrap_or(' ')).any(is_other))
        || (!has_count && cells.into_iter().any(|cell| (2..all).contains(&numbers_in(cell))))
}

fn letters(text: &str) -> String {
    String::from_iter(words(start_of(text)).map(|(_, word)| word)).to_lowercase().replace('_', "")
}

fn numbers_in(text: &str) -> usize {
    Lexer { text, offset: 0 }.filter(|token| matches!(token.kind, Kind::Number(_))).count()
}
