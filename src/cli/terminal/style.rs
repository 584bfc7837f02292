//! Colours and columns for the terminal. Colour is dropped in a pipe and under `NO_COLOR`.

use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const FOCUS: Style = AnsiColor::Yellow.on_default().bold();

/// Standard output, for text with styles in it. The caller flushes.
pub fn stdout() -> impl Write {
    BufWriter::new(anstream::stdout())
}

/// The width to write for: `COLUMNS`, else the terminal's, else 80.
pub fn width() -> usize {
    let named = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0);
    named.or_else(measured).map_or(80, usize::from).max(30)
}

/// Writes a paragraph, broken between words to fit the terminal.
pub fn paragraph(out: &mut dyn Write, indent: usize, text: &str) -> io::Result<()> {
    /// Longer lines are hard to read, however wide the terminal.
    const WIDEST: usize = 90;
    let margin = " ".repeat(indent);
    // A flag or a file's name must not be cut at a hyphen.
    let options = textwrap::Options::new(width().min(WIDEST))
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(&margin)
        .subsequent_indent(&margin);
    writeln!(out, "{}", textwrap::fill(text, options))
}

/// Writes right-aligned columns under their headings, and each row's remark after it.
pub fn columns<const N: usize>(
    out: &mut dyn Write,
    headings: [&str; N],
    rows: &[([String; N], String)],
) -> io::Result<()> {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|(cells, _)| cells[column].len()).fold(headings[column].len(), usize::max)
    });
    let align = |cells: [&str; N]| -> String {
        cells.iter().zip(widths).map(|(cell, width)| format!("  {cell:>width$}")).collect()
    };
    writeln!(out, "{STRONG}{}{STRONG:#}", align(headings))?;
    for (cells, remark) in rows {
        let row = format!("{}  {remark}", align(cells.each_ref().map(String::as_str)));
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}
