//! What a report says about proved repairs. The line comes first, and the change only on request,
//! because a pupil learns more by finding it.

use std::io::{self, Write};

use crate::cli::terminal::style::{BAD, GOOD, STRONG, paragraph};
use crate::judge::repair::Repair;
use crate::words::{count, escaped};

/// What is said about the change itself.
#[derive(Clone, Copy)]
pub enum Changes {
    Shown,
    /// The reader is told how to see it.
    Offered,
    /// The reader has only a report, and cannot ask.
    Withheld,
}

pub fn write(out: &mut dyn Write, repairs: &[Repair], changes: Changes) -> io::Result<()> {
    let Some((best, others)) = repairs.split_first() else { return Ok(()) };
    let mut text = format!(
        "{STRONG}The fault is probably on line {}.{STRONG:#} With one change there, the program \
         passes all {}.",
        best.line,
        count(best.tests, "test")
    );
    if !others.is_empty() {
        let lines =
            Vec::from_iter(others.iter().map(|other| other.line.to_string())).join(" or on line ");
        text += &format!(" One change on line {lines} would mend it too.");
    }
    writeln!(out)?;
    paragraph(out, 0, &text)?;
    match changes {
        Changes::Shown => {}
        Changes::Offered => return writeln!(out, "Run again with --repair to see the change."),
        Changes::Withheld => return Ok(()),
    }
    let shown = |line: &str| escaped(&line.replace('\t', "    "));
    for Repair { line, before, after, .. } in repairs {
        writeln!(out, "\n  line {line}")?;
        let is_insertion = after.contains('\n');
        if !is_insertion {
            writeln!(out, "  {BAD}- {}{BAD:#}", shown(before))?;
        }
        for new in after.lines().filter(|new| !new.trim().is_empty()) {
            if is_insertion && new == before {
                writeln!(out, "    {}", shown(new))?;
            } else {
                writeln!(out, "  {GOOD}+ {}{GOOD:#}", shown(new))?;
            }
        }
    }
    Ok(())
}
