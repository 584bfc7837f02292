//! Draws the passages of a report.

use std::io::{self, Write};

use super::style::{BAD, GOOD, STRONG, paragraph};
use crate::judge::examine::verdict::Verdict;
use crate::judge::report::{COINS_SHOWN, Passage, ShownFailure};
use crate::words::{count, listed};

pub fn write(out: &mut dyn Write, passages: &[Passage]) -> io::Result<()> {
    passages.iter().try_for_each(|passage| write_one(out, passage))
}

fn write_one(out: &mut dyn Write, passage: &Passage) -> io::Result<()> {
    if !matches!(passage, Passage::Headline(..)) {
        writeln!(out)?;
    }
    match passage {
        Passage::Headline(verdict, text) => {
            let style = if *verdict == Verdict::Ac { GOOD } else { BAD };
            paragraph(out, 0, &format!("{style}{verdict}{style:#}{text}"))
        }
        Passage::Paragraph(opening, text) if opening.is_empty() => paragraph(out, 0, text),
        Passage::Paragraph(opening, text) => {
            paragraph(out, 0, &format!("{STRONG}{opening}{STRONG:#} {text}"))
        }
        Passage::Stacks(ShownFailure { earlier, stacks, expected, got }) => {
            let mut rows =
                Vec::from_iter((*earlier > 0).then(|| ("after", count(*earlier, "other stack"))));
            for coins in stacks {
                rows.extend([
                    ("count", coins.len().to_string()),
                    ("coins", listed(coins, COINS_SHOWN)),
                ]);
            }
            rows.extend([("expected", expected.clone()), ("got", got.clone())]);
            rows.iter().try_for_each(|(label, value)| writeln!(out, "  {label:<10}{value}"))
        }
        Passage::Quotation(lines) => lines.iter().try_for_each(|line| writeln!(out, "  {line}")),
        Passage::Difference { place, removed, added } => {
            writeln!(out, "  {place}")?;
            for line in removed.iter().filter(|line| !added.contains(line)) {
                writeln!(out, "  {BAD}- {line}{BAD:#}")?;
            }
            added.iter().try_for_each(|line| match removed.contains(line) {
                true => writeln!(out, "    {line}"),
                false => writeln!(out, "  {GOOD}+ {line}{GOOD:#}"),
            })
        }
    }
}
