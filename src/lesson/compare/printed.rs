//! Reads a table as programs print it: plain rows, lists in brackets, or `dp[3][1] = 7`.
//!
//! A *block* is a line, or the lines that a pair of brackets spans. It may start with a label.
//! Blocks whose words are the same are of one kind, and the kind with the most cells is the table.

use std::collections::HashMap;
use std::ops::Range;

use super::keyed;
use crate::failure::{Failure, Result};
use crate::stacks::read::place::point;
use crate::words::clipped;

/// What programs print for a cell that holds no number, in lower case and without a sign.
const BLANKS: [&str; 12] =
    ["", ".", "_", "?", "x", "inf", "infinity", "∞", "nan", "none", "null", "nil"];

/// None for a cell that holds no number.
pub type Entry = Option<i64>;

pub struct Printed {
    pub rows: Vec<PrintedRow>,
    /// The lines with numbers that were taken to be no part of the table.
    pub skipped: Vec<String>,
    /// Whether each cell was printed with its indices, which are then its row and its column.
    pub is_keyed: bool,
    /// The numbers of a skipped line just above the table, such as `i\j 1 2 3`.
    pub header: Vec<i64>,
}

#[derive(Clone, Default)]
pub struct PrintedRow {
    /// Its place among the file's rows, from 0.
    pub number: usize,
    /// The index that was printed before it, as in `dp[3]:`.
    pub label: Option<usize>,
    pub entries: Vec<Entry>,
}

#[derive(Default)]
struct TextBlock {
    span: Range<usize>,
    /// Its words, without digits.
    kind: String,
    /// The last number of its label.
    label: Option<usize>,
    rows: Vec<Vec<Entry>>,
    /// A word among its cells that is neither a whole number nor a blank.
    stray: Option<Range<usize>>,
}

/// Cells that are printed with their indices may spread over a table of `most_cells`.
pub fn read(text: &str, most_cells: usize) -> Result<Printed> {
    if let Some(printed) = keyed::read(text, most_cells) {
        return Ok(printed);
    }
    let blocks = spans_of_blocks(text).into_iter().map(|span| TextBlock::read(text, span));
    let blocks: Vec<TextBlock> = blocks.filter(|block| !block.rows.is_empty()).collect();
    let mut cells_by_kind = HashMap::<&str, usize>::new();
    for block in &blocks {
        *cells_by_kind.entry(&block.kind).or_default() += block.cells();
    }
    let kind = blocks.iter().map(|block| &block.kind[..]).max_by_key(|kind| cells_by_kind[kind]);
    let Some(kind) = kind else {
        return Err(Failure::new("there is no table here").help("print it with a row on each line"));
    };

    let kind = kind.to_owned();
    let (table, others): (Vec<_>, Vec<_>) =
        blocks.into_iter().partition(|block| block.kind == kind);
    let extent = table[0].span.start..table[table.len() - 1].span.end;
    let intruder =
        others.iter().find(|block| extent.contains(&block.span.start) && block.cells() > 1);
    let stray = table.iter().chain(intruder).find_map(|block| block.stray.clone());
    if let Some(span) = stray.or(intruder.map(|block| block.span.clone())) {
        let failure = Failure::new("the table has something in it that is not a whole number")
            .help("print the table once, whole, and with nothing between its rows");
        return Err(point(failure, text, &span, "not a cell"));
    }

    let above = others.iter().rfind(|block| block.span.start < extent.start);
    let above = above.filter(|block| text[block.span.end..extent.start].trim().is_empty());
    let header =
        above.iter().flat_map(|block| block.rows.iter().flatten().flatten().copied()).collect();
    let labelled = table.into_iter().flat_map(|block| {
        let label = block.label.filter(|_| block.rows.len() == 1);
        block.rows.into_iter().map(move |entries| (label, entries))
    });
    let row = |((label, entries), number)| PrintedRow { number, label, entries };
    let mut rows = Vec::from_iter(labelled.zip(0..).map(row));
    turn_if_counting_down(&mut rows);
    let skipped = others.iter().map(|block| clipped(text[block.span.clone()].trim(), 30)).collect();
    Ok(Printed { rows, skipped, is_keyed: false, header })
}

/// Puts rows in rising order, if their labels or their first numbers count down to 0 or 1.
fn turn_if_counting_down(rows: &mut [PrintedRow]) {
    let index = |row: &PrintedRow| match row.entries[..] {
        [Some(first), _, _, ..] if row.label.is_none() => usize::try_from(first).ok(),
        _ => row.label,
    };
    let counts_down = |row: &PrintedRow, next: &PrintedRow| {
        index(next).is_some_and(|next| index(row) == next.checked_add(1))
    };
    let all = rows.len();
    for run in rows.chunk_by_mut(counts_down) {
        let fewest = if run[0].label.is_some() { 2 } else { 4 };
        let ends_low = run.last().and_then(index).is_some_and(|last| last <= 1);
        if run.len() >= fewest && 2 * run.len() > all && ends_low {
            run.reverse();
        }
    }
}

fn spans_of_blocks(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (place, byte) in text.bytes().enumerate() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'\n' | b'\r' if depth == 0 => {
                spans.push(std::mem::replace(&mut start, place + 1)..place)
            }
            _ => {}
        }
    }
    spans.push(start..text.len());
    spans
}

impl TextBlock {
    fn read(text: &str, span: Range<usize>) -> Self {
        // NumPy may name the type of an array after it.
        let whole = text[span.clone()].split("dtype").next().unwrap_or_default();
        let (label, cells) = whole.split_at(label_length(whole));
        let mut block = Self {
            kind: label.chars().filter(|letter| letter.is_alphabetic()).collect(),
            label: indices(label).last().copied(),
            span: span.clone(),
            ..Self::default()
        };

        let (mut row, mut is_in_list, mut follows_comma) = (Vec::new(), false, false);
        let mut start = span.start + label.len();
        for piece in cells.split_inclusive(is_separator) {
            let (word, end) = (piece.trim_end_matches(is_separator), piece.chars().next_back());
            match entry(word) {
                Some(entry) if !word.is_empty() => row.push(entry),
                // A word before a parenthesis is a type, as in `np.int64(7)`.
                _ if word.is_empty() || end == Some('(') => {}
                _ if word.contains(char::is_numeric) || word == "..." || !row.is_empty() => {
                    block.kind.extend(word.chars().filter(|letter| letter.is_alphabetic()));
                    block.stray.get_or_insert(start..start + word.len());
                }
                _ => block.kind += word,
            }
            follows_comma &= word.is_empty();
            match end {
                Some('[' | '{') => (is_in_list, follows_comma) = (true, false),
                Some(']' | '}') if std::mem::take(&mut is_in_list) => {
                    block.rows.push(std::mem::take(&mut row));
                }
                Some(',' | ';') if follows_comma && !row.is_empty() => row.push(None),
                Some(',' | ';') => follows_comma = true,
                _ => {}
            }
            start += piece.len();
        }
        block.rows.extend((!row.is_empty()).then_some(row));
        block
    }

    fn cells(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }
}

pub fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || ",;|[]{}()'\"".contains(mark)
}

/// The length of a label such as `dp[3] =`, `3 |`, `[3]`, or the `3` of `3 [1, 2]`.
fn label_length(block: &str) -> usize {
    let sole_bar = block.find('|').filter(|_| block.matches('|').count() == 1);
    let start = block.rfind([':', '=']).or(sole_bar).map_or(0, |mark| mark + 1);
    let rest = &block[start..];
    match rest.rfind(']').filter(|&close| rest[close..].contains(char::is_numeric)) {
        Some(close) => start + close + 1,
        None => start + rest.find(['[', '{']).unwrap_or(0),
    }
}

/// None if the word is not a cell at all.
pub fn entry(word: &str) -> Option<Entry> {
    if let Ok(number) = word.parse() {
        return Some(Some(number));
    }
    let word = word.replace('\u{2212}', "-").to_lowercase();
    if BLANKS.contains(&word.strip_prefix(['-', '+']).unwrap_or(&word)) {
        return Some(None);
    }
    let number = word.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
    let is_exact = number.abs() < 2_f64.powi(53);
    Some(is_exact.then_some(number as i64))
}

/// The numbers in a label, but for those that end a name such as `dp2`.
fn indices(label: &str) -> Vec<usize> {
    label.split(|mark: char| !mark.is_alphanumeric()).filter_map(|word| word.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<Vec<Entry>> {
        read(text, 99).unwrap().rows.into_iter().map(|row| row.entries).collect()
    }

    #[test]
    fn every_usual_way_of_printing_gives_the_same_table() {
        for text in [
            "1 -2 inf\n4 5 6\n",
            "1\t-2\t-\t\r\n\r\n4\t5\t6\t\r\n",
            "1,-2,,\n4,5,6,\n",
            "[[1, -2, -inf], [4, 5, 6]]\nAlice",
            "dp = [\n  [1, -2, None],\n  [4, 5, 6],\n]",
            "[[ 1. -2.\n  nan]\n [ 4.  5.  6.]]",
            "array([[1, -2, nan],\n [4, 5, 6]], dtype=float32)",
            "[np.int64(1), np.int64(-2), None]\n[np.int64(4), np.int64(5), np.int64(6)]",
            "Table for 5 coins\ncoins: 1 3 1 7 2\ndp[0]: 1 -2 INF\ndp[1]: 4 5 6\nAnswer: 9",
            "1 | 4 5 6\n0 | 1 -2 x",
            "0 [1, -2, null]\n1 [4, 5, 6]",
            "| 1 | -2 | . |\n|---|---|---|\n| 4 | 5 | 6 |",
            "dp[0][0]=1 dp[0][1]=-2 dp[0][2]=inf\ndp[1][0]=4 dp[1][1]=5 dp[1][2]=6\n9",
            "0 0 1\n0 1 -2\n0 2 inf\n1 0 4\n1 1 5\n1 2 6\n6",
            "i=0 j=0 -> 1\ni=0 j=1 -> -2\ni=0 j=2 -> None\ni=1 j=0 -> 4\ni=1 j=1 -> 5\ni=1 j=2 \
             -> 6",
            "memo = {(1, 2): 6, (0, 0): 1, (0, 1): -2, (0, 2): None, (1, 0): 4, (1, 1): 5}",
        ] {
            let expected = [[Some(1), Some(-2), None], [Some(4), Some(5), Some(6)]];
            assert_eq!(rows(text), expected, "{text}");
        }
    }

    #[test]
    fn what_is_no_cell_is_pointed_at() {
        for (text, spot) in [
            ("1 2 3\n4 5.5 6", "5.5"),
            ("[[1 2 ... 3]\n [4 5 ... 6]]", "..."),
            ("1 2 3\n4 5 oops 6\n7 8 9", "oops"),
        ] {
            assert_eq!(read(text, 99).err().unwrap().place.unwrap().spot, spot);
        }
        assert!(read("hello\n", 99).is_err());
    }
}
