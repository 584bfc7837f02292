//! The whole table, a row for each number of coins left and a column for each index.

use std::io::Write;

use crate::failure::Result;

/// 25 million cells, or a few hundred megabytes.
pub const MAX_COINS: usize = 5_000;

/// Each row is filled up to `columns` with its last total.
pub fn write(
    out: &mut dyn Write,
    columns: usize,
    rows: impl Iterator<Item = Result<Vec<i64>>>,
) -> Result<()> {
    let mut rows = rows.enumerate().peekable();
    // A refusal comes with the first row, and must not follow a heading.
    if let Some((_, Err(failure))) = rows.next_if(|(_, row)| row.is_err()) {
        return Err(failure);
    }
    write!(out, "left")?;
    (1..=columns).try_for_each(|column| write!(out, ",{column}"))?;
    for (left, row) in rows {
        let row = row?;
        write!(out, "\n{left}")?;
        row.iter().try_for_each(|total| write!(out, ",{total}"))?;
        if let Some(last) = row.last() {
            out.write_all(format!(",{last}").repeat(columns - row.len()).as_bytes())?;
        }
    }
    Ok(writeln!(out)?)
}
