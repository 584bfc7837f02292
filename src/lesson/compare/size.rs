//! Refuses a table that is too large, while its text is still arriving.

use crate::Game;
use crate::failure::{Failure, Result};
use crate::words::{count, grouped, megabytes};

/// The table for 5,000 coins.
const MOST_CELLS: usize = 25_000_000;

/// Upper bounds on the memory that reading takes, besides the text itself.
const BYTES_FOR_A_CELL: u64 = 64;
const BYTES_FOR_A_LINE: u64 = 300;

/// The same for comparing, for each cell of the game's whole table. At most half can be reached.
const BYTES_TO_COMPARE_A_CELL: u64 = 50;

/// Counts the cells and lines of a text, a piece at a time.
pub struct TextSize {
    memory_limit: u64,
    memory: u64,
    cells: usize,
    is_in_word: bool,
    /// Whether there has been a word since the last comma.
    has_word: bool,
}

impl TextSize {
    /// Refuses a game whose table is too large to have been printed, or to be compared.
    pub fn new(game: &Game, memory_limit: u64) -> Result<Self> {
        let size = game.coins().len();
        if size == 0 {
            return Err(Failure::new("a stack with no coins has no table"));
        }
        // Under a constant limit, each position is reached by every take.
        let columns = game.rules().constant().map_or(size, |limit| size.min(2 * limit));
        let cells = size.saturating_mul(columns);
        let memory = BYTES_TO_COMPARE_A_CELL.saturating_mul(cells as u64);
        let help = if cells > MOST_CELLS {
            format!("it may have {} cells, so try a small stack", grouped(MOST_CELLS))
        } else if memory > memory_limit {
            format!("that would take more than {} of memory", megabytes(memory_limit))
        } else {
            return Ok(Self { memory_limit, memory, cells: 0, is_in_word: false, has_word: false });
        };
        let cause = format!("the table for {} is too large to compare", count(size, "coin"));
        Err(Failure::new(cause).help(help))
    }

    /// How many more cells would fit in memory.
    pub fn room(&self) -> usize {
        let cells = self.memory_limit.saturating_sub(self.memory) / BYTES_FOR_A_CELL;
        (self.cells + cells.min(MOST_CELLS as u64) as usize).min(MOST_CELLS)
    }

    pub fn add(&mut self, piece: &[u8]) -> Result<()> {
        for &byte in piece {
            let is_comma = matches!(byte, b',' | b';');
            let is_in_word =
                !is_comma && !byte.is_ascii_whitespace() && !b"[]{}()|".contains(&byte);
            let is_new_cell =
                if is_comma { !self.has_word } else { is_in_word && !self.is_in_word };
            self.cells += usize::from(is_new_cell);
            self.memory += 1 + BYTES_FOR_A_CELL * u64::from(is_new_cell);
            self.memory += BYTES_FOR_A_LINE * u64::from(matches!(byte, b'\n' | b'\r' | b']'));
            self.is_in_word = is_in_word;
            self.has_word = is_in_word || (self.has_word && !is_comma);
        }
        let cause = if self.cells > MOST_CELLS {
            format!("the table has more than {} cells", grouped(MOST_CELLS))
        } else if self.memory > self.memory_limit {
            format!("the table would take more than {} of memory", megabytes(self.memory_limit))
        } else {
            return Ok(());
        };
        Err(Failure::new(cause).help("print only the rows and columns that your stack uses, once"))
    }
}
