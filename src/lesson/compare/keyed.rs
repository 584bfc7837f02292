//! Reads a table whose cells come with their indices: `3 2 17`, `dp[3][2] = 17`, `{(3, 2): 17}`.
//!
//! Lines with the same words are of one kind. The kind with the most cells is the table, if it
//! has at least half of all the numbers in the text.

use std::collections::{HashMap, HashSet};

use super::printed::{Entry, Printed, PrintedRow, entry, is_separator};
use crate::words::clipped;

/// What stands between a cell's indices and its value. The last one is the tip of `->`.
const POINTERS: [char; 3] = [':', '=', '>'];

struct Number {
    entry: Entry,
    follows_pointer: bool,
}

/// The row and the column of a cell, and what it holds.
type KeyedCell = ([usize; 2], Entry);

pub fn read(text: &str, most_cells: usize) -> Option<Printed> {
    with_indices(text, 2, most_cells).or_else(|| with_indices(text, 1, most_cells))
}

fn with_indices(text: &str, indices: usize, most_cells: usize) -> Option<Printed> {
    let mut all_numbers = 0;
    let mut kinds = HashMap::<String, (Vec<usize>, Vec<KeyedCell>)>::new();
    let mut has_bare_lines = false;
    for (place, line) in text.lines().enumerate() {
        let (kind, numbers) = split(line);
        all_numbers += numbers.len();
        let is_labelled = numbers
            .chunks(indices + 1)
            .all(|cell| cell.get(indices).is_some_and(|value| value.follows_pointer));
        let is_bare = !is_labelled && indices == 2 && numbers.len() == 3;
        let cells: Option<Vec<_>> = numbers.chunks(indices + 1).map(keyed_cell).collect();
        if let Some(cells) = cells.filter(|cells| (is_labelled || is_bare) && !cells.is_empty()) {
            has_bare_lines |= is_bare;
            let (lines, cells_of_kind) = kinds.entry(kind).or_default();
            lines.push(place);
            cells_of_kind.extend(cells);
        }
    }
    let (lines, cells) =
        kinds.into_values().max_by_key(|(lines, cells)| (cells.len(), lines[0]))?;
    let is_most_of_text = 2 * cells.len() * (indices + 1) >= all_numbers;
    if !is_most_of_text || (has_bare_lines && !looks_like_indices(&cells)) {
        return None;
    }
    let is_skipped = |(place, line): &(usize, &str)| {
        line.contains(char::is_numeric) && lines.binary_search(place).is_err()
    };
    let skipped = text.lines().enumerate().filter(is_skipped);
    let skipped = skipped.map(|(_, line)| clipped(line.trim(), 30)).collect();
    Some(Printed { rows: rows_of(cells, most_cells)?, skipped, is_keyed: true, header: Vec::new() })
}

/// The words of a line, and its numbers. The name before a dictionary is not among its words.
fn split(line: &str) -> (String, Vec<Number>) {
    let (mut kind, mut numbers, mut follows_pointer) = (String::new(), Vec::new(), false);
    let is_break = |mark: char| is_separator(mark) || POINTERS.contains(&mark);
    for piece in line.split_inclusive(is_break) {
        let word = piece.trim_end_matches(is_break);
        let is_name = piece.ends_with(['=', '(']) && word.starts_with(char::is_alphabetic);
        let word = if piece.ends_with('>') { word.trim_end_matches('-') } else { word };
        match entry(word) {
            Some(entry) if !word.is_empty() && !is_name => {
                numbers.push(Number { entry, follows_pointer });
                follows_pointer = false;
            }
            _ => kind.extend(word.chars().filter(|letter| letter.is_alphabetic())),
        }
        follows_pointer |= piece.ends_with(POINTERS);
        if piece.ends_with('{') {
            kind.clear();
        }
    }
    // A line with several cells says its words once for each.
    let mut letters = Vec::from_iter(kind.chars());
    letters.sort_unstable();
    letters.dedup();
    (letters.into_iter().collect(), numbers)
}

fn keyed_cell(numbers: &[Number]) -> Option<KeyedCell> {
    let index = |number: &Number| usize::try_from(number.entry?).ok();
    match numbers {
        [row, value] => Some(([index(row)?, 0], value.entry)),
        [row, column, value] => Some(([index(row)?, index(column)?], value.entry)),
        _ => None,
    }
}

/// Tells `3 2 17` from a table with three columns: rows and columns come again, but cells do not.
fn looks_like_indices(cells: &[KeyedCell]) -> bool {
    let keys = HashSet::<[usize; 2]>::from_iter(cells.iter().map(|(key, _)| *key));
    let comes_again = |axis: usize| {
        let indices = HashSet::<usize>::from_iter(keys.iter().map(|key| key[axis]));
        let is_counting = indices.iter().all(|&index| index <= 2 * keys.len());
        is_counting && (2..keys.len()).contains(&indices.len())
    };
    keys.len() == cells.len() && comes_again(0) && comes_again(1)
}

/// Where a cell was printed twice, the later value counts.
fn rows_of(cells: Vec<KeyedCell>, most_cells: usize) -> Option<Vec<PrintedRow>> {
    /// An empty row takes as much memory as this many cells.
    const ROW_OVERHEAD: usize = 8;
    let extent = |axis: usize| cells.iter().map(|(key, _)| key[axis]).max()?.checked_add(1);
    let (height, width) = (extent(0)?, extent(1)?);
    if height.saturating_mul(width.max(ROW_OVERHEAD)) > most_cells {
        return None;
    }
    let mut rows =
        Vec::from_iter((0..height).map(|number| PrintedRow { number, ..PrintedRow::default() }));
    for ([row, column], entry) in cells {
        let entries = &mut rows[row].entries;
        entries.resize(entries.len().max(column + 1), None);
        entries[column] = entry;
    }
    Some(rows)
}
