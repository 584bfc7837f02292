//! The whole table, a row for each number of coins left and a column for each index.

use std::io::Write;

use crate::Position;

use super::index::Index;
use super::subject::Subject;
use crate::cli::failure::{Failure, Result};
use crate::cli::words::grouped;

/// 25 million cells, or a few hundred megabytes.
const MAX_COINS: usize = 5_000;

pub fn write(out: &mut dyn Write, subject: &Subject, index: Index) -> Result<()> {
    let size = subject.size();
    if size > MAX_COINS {
        return Err(Failure::new(format!(
            "a table for {} coins is too large to export",
            grouped(size)
        ))
        .help(format!("--csv takes at most {} coins", grouped(MAX_COINS))));
    }
    let limits: Vec<usize> =
        (1..=size).map(|column| index.limit(subject.rules(), column)).collect();
    // A row is constant from the first limit that covers its coins, so ask no further.
    let distinct = |left: usize| {
        let columns = size.min(1 + limits.partition_point(|&limit| limit < left));
        limits[..columns].iter().map(move |&limit| Position { left, limit })
    };

    let mut positions = (0..=size).flat_map(distinct);
    let mut ask = || {
        let most = subject.solver.positions_per_question();
        subject.totals(&positions.by_ref().take(most).collect::<Vec<_>>()).map(Vec::into_iter)
    };
    // No question is larger than the first, so a refusal comes before any output.
    let mut totals = ask()?;

    write!(out, "left")?;
    (1..=size).try_for_each(|column| write!(out, ",{column}"))?;
    for left in 0..=size {
        write!(out, "\n{left}")?;
        let (asked, mut cell) = (distinct(left).len(), String::new());
        for column in 0..size {
            if column < asked {
                if totals.len() == 0 {
                    totals = ask()?;
                }
                cell = format!(",{}", totals.next().expect("each position has a total"));
            }
            out.write_all(cell.as_bytes())?;
        }
    }
    Ok(writeln!(out)?)
}
