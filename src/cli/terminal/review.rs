//! A review as a table, for `analyze` and `play`.

use std::io::{self, Write};

use super::style::{self, BAD, STRONG};
use crate::lesson::review::Reviewed;
use crate::words::{count, player};

/// Lists every turn of a short game, and the costliest turns of a long one.
pub fn write(out: &mut dyn Write, review: &[Reviewed]) -> io::Result<()> {
    const MOST_ROWS: usize = 20;
    let mut shown: Vec<usize> = (0..review.len()).collect();
    if review.len() > MOST_ROWS {
        shown.retain(|&turn| review[turn].loss > 0);
        shown.sort_by_key(|&turn| std::cmp::Reverse(review[turn].loss));
        shown.truncate(MOST_ROWS);
        shown.sort_unstable();
    }
    let row = |&turn: &usize| {
        let Reviewed { take, best, loss } = review[turn];
        let cells = [
            (turn + 1).to_string(),
            player(turn).into(),
            take.to_string(),
            best.to_string(),
            loss.to_string(),
        ];
        (cells, if loss > 0 { format!("{BAD}mistake{BAD:#}") } else { String::new() })
    };
    writeln!(out, "{STRONG}Review{STRONG:#}")?;
    if !shown.is_empty() {
        let rows: Vec<_> = shown.iter().map(row).collect();
        style::columns(out, ["turn", "player", "take", "best", "loss"], &rows)?;
    }
    if shown.len() < review.len() {
        let hidden = count(review.len() - shown.len(), "cheaper or perfect turn");
        writeln!(out, "  Not shown: {hidden}. `xoinc analyze --json` lists them all.")?;
    }
    let lost = |side: usize| -> u128 {
        review.iter().skip(side).step_by(2).map(|turn| u128::from(turn.loss)).sum()
    };
    writeln!(out, "  In all, the first player lost {} and the second {}.", lost(0), lost(1))
}
