//! Notices a row whose first cell is not a coin, as in `7,"1 3 1 7 2"` under `id,coins`.

use super::lexer::{Kind, Lexer, is_newline};
use super::vocabulary::{is_count, is_id, is_setting};

/// The start of a row is enough to tell, and a row can be the whole file.
const SAMPLED_CHARACTERS: usize = 4_096;

/// `row` starts at the line of the first number, and `title` is the last title above it.
pub fn has_other_column(title: &str, row: &str, has_count: bool) -> bool {
    let row: String =
        row.chars().take(SAMPLED_CHARACTERS).take_while(|&mark| !is_newline(mark)).collect();
    let mark = [',', ';', '\t', '|'].into_iter().find(|&mark| title.contains(mark));
    let names: Vec<&str> = title.trim_matches(['|', ' ']).split(mark.unwrap_or(' ')).collect();
    let is_other =
        |name: &&str| is_id(name) || is_setting(name, "") || (is_count(name) && !has_count);
    let is_header = names.len() > 1 && (mark.is_some() || names[0].eq_ignore_ascii_case("id"));
    if is_header && numbers_in(&row) > 1 && names.iter().any(is_other) {
        return true;
    }

    // Otherwise it shows as one cell of many numbers beside another cell.
    let quoted = row.split('"').skip(1).step_by(2);
    let in_cells: Vec<usize> = match mark.filter(|&mark| row.split(mark).count() == names.len()) {
        Some(mark) if !row.contains('"') => row.split(mark).map(numbers_in).collect(),
        _ => quoted.map(numbers_in).collect(),
    };
    !has_count && in_cells.into_iter().any(|in_cell| in_cell > 1 && in_cell < numbers_in(&row))
}

fn numbers_in(text: &str) -> usize {
    Lexer { text, offset: 0 }.filter(|token| matches!(token.kind, Kind::Number(_))).count()
}
