//! What a learner's table showed, as text and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::terminal::style::{BAD, GOOD, PLAIN, STRONG, paragraph};
use crate::failure::{Failure, Result};
use crate::lesson::compare::{Candidate, Comparison, Excerpt, Finding, WrongCell};
use crate::lesson::working::{Step, WorkedTake};
use crate::words::count;

#[derive(Serialize)]
pub struct ComparisonJson<'a> {
    wrong_cell: Option<JsonCell>,
    layout: &'a str,
    /// Whether a table with no wrong cell has every cell that the answer depends on.
    complete: Option<bool>,
}

#[derive(Serialize)]
struct JsonCell {
    row: usize,
    column: usize,
    left: usize,
    limit: usize,
    got: i64,
    expected: i64,
}

pub fn json(finding: &Finding) -> ComparisonJson<'_> {
    let cell = |wrong: &WrongCell| JsonCell {
        row: wrong.spot[0],
        column: wrong.spot[1],
        left: wrong.position.left,
        limit: wrong.position.limit,
        got: wrong.theirs,
        expected: wrong.right,
    };
    ComparisonJson {
        wrong_cell: finding.outcome.as_ref().err().map(cell),
        layout: &finding.layout.name,
        complete: finding.outcome.as_ref().ok().map(|coverage| coverage.is_whole),
    }
}

/// The finding, or an error that names the flag which would settle the layout.
pub fn settle(comparison: Comparison) -> Result<Finding> {
    let (cause, candidates) = match comparison {
        Comparison::Settled(finding) => return Ok(*finding),
        Comparison::Unsettled { cause, candidates } => (cause, candidates),
    };
    if candidates.is_empty() {
        let help = "name its rows and columns to compare it anyway, as in --layout left,last-take";
        return Err(Failure::new(cause).help(help));
    }
    let offer = |Candidate { name, in_words }| {
        let meaning = textwrap::indent(&textwrap::fill(&in_words, 72), "    ");
        format!("\n--layout {name}\n{meaning}")
    };
    let offers: String = candidates.into_iter().map(offer).collect();
    Err(Failure::new(cause).help(format!("say which is yours:{offers}")))
}

pub fn write(out: &mut dyn Write, finding: &Finding) -> io::Result<()> {
    paragraph(out, 0, &finding.layout.in_words)?;
    writeln!(out)?;
    let wrong = match &finding.outcome {
        Ok(coverage) => return paragraph(out, 0, &coverage.in_words),
        Err(wrong) => wrong,
    };
    paragraph(out, 0, &wrong.in_words())?;
    writeln!(out)?;
    write_excerpt(out, &wrong.excerpt)?;
    writeln!(out)?;
    paragraph(out, 0, wrong.idea)?;
    for (step, read) in &wrong.steps {
        let line = match step {
            Step::LeftOut(takes) => format!("({} left out)", count(*takes, "take")),
            Step::Take(WorkedTake { take, arithmetic, is_best, .. }) => {
                let mark = if *is_best { format!("  {GOOD}best{GOOD:#}") } else { String::new() };
                format!("take {take} reads {read}: {arithmetic}{mark}")
            }
        };
        paragraph(out, 2, &line)?;
    }
    for clue in &wrong.clues {
        writeln!(out)?;
        paragraph(out, 0, clue)?;
    }
    Ok(())
}

fn write_excerpt(
    out: &mut dyn Write,
    Excerpt { columns, rows, marked }: &Excerpt,
) -> io::Result<()> {
    let headings = Vec::from_iter(columns.iter().map(usize::to_string));
    let texts = rows.iter().flat_map(|(_, texts)| texts).chain(&headings);
    let width = texts.map(String::len).max().unwrap_or(0);
    let margin = rows.last().map_or(0, |(index, _)| index.to_string().len());
    let heading: String = headings.iter().map(|text| format!(" {text:>width$} ")).collect();
    writeln!(out, "  {:margin$} | {STRONG}{}{STRONG:#}", "", heading.trim_end())?;
    for (row, (index, texts)) in rows.iter().enumerate() {
        let cell = |(column, text): (usize, &String)| {
            let (style, open, close) =
                if [row, column] == *marked { (BAD, '[', ']') } else { (PLAIN, ' ', ' ') };
            format!("{style}{open}{text:>width$}{close}{style:#}")
        };
        let cells: String = texts.iter().enumerate().map(cell).collect();
        writeln!(out, "  {STRONG}{index:>margin$}{STRONG:#} | {}", cells.trim_end())?;
    }
    Ok(())
}
