//! Stacks in the judges' format.

use std::io::{self, Write};

/// The count, and then a coin a line.
pub fn write_input(
    out: &mut dyn Write,
    mut coins: impl ExactSizeIterator<Item = i64>,
) -> io::Result<()> {
    writeln!(out, "{}", coins.len())?;
    coins.try_for_each(|coin| writeln!(out, "{coin}"))
}

pub fn input_text(coins: &[i64]) -> String {
    let mut bytes = Vec::new();
    write_input(&mut bytes, coins.iter().copied()).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("digits are text")
}
