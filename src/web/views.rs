//! The views below the score.

use maud::{Markup, html};

use super::state::{State, View};
use super::{MEMORY_LIMIT, Reply, as_json, button, play, sentence, stack, trouble};
use crate::failure::{Failure, Result};
use crate::lesson::compare::{self, Candidate, Comparison, Finding, printed};
use crate::lesson::index::Index;
use crate::lesson::page::{self, Opening, comparison, line};
use crate::lesson::study::{Study, WHOLE_TABLE_COINS};
use crate::lesson::subject::{Subject, cell_named};
use crate::stacks::read::decode;
use crate::words::{count, grouped};
use crate::{Line, Position, Solver};

const USUAL_LAYOUTS: [(&str, &str); 4] = [
    ("Rows: coins left. Columns: last take", "left,last-take,straight"),
    ("Rows: coins left. Columns: limit", "left,limit,straight"),
    ("Rows: coins gone. Columns: last take", "gone,last-take,straight"),
    ("Rows: coins gone. Columns: limit", "gone,limit,straight"),
];

/// `table` is the text of the visitor's own table.
pub fn draw(
    solver: &Solver,
    subject: &Subject,
    line: &Line,
    state: &State,
    table: &[u8],
) -> Result<Reply> {
    let view = match state.view {
        View::Play => return play::draw(solver, subject, state),
        View::Lesson => lesson(solver, subject, line, state)?,
        View::Table => own_table(solver, subject, state, table)?,
        View::Line => html! {
            (line::sections(subject, &line.takes, html! {}))
            div.row.onward {
                button.primary type="button" data-set=(as_json(&[("view", "play")])) {
                    "Now play it yourself"
                }
                (button("What is each take worth?", &[("view", "play"), ("show", "worth")]))
            }
        },
    };
    Ok(Reply::default().with("view", view))
}

fn lesson(solver: &Solver, subject: &Subject, line: &Line, state: &State) -> Result<Markup> {
    if subject.size() > page::MAX_COINS {
        return Err(Failure::new(format!(
            "the lesson takes at most {}",
            count(page::MAX_COINS, "coin")
        ))
        .help(format!("with {WHOLE_TABLE_COINS} or fewer, it shows every cell of the table")));
    }
    let index = Index::ALL.into_iter().find(|index| index.name() == state.by.text());
    let index = index.unwrap_or(Index::Limit);
    // The second number is a column of the table that the visitor was looking at.
    let by_index =
        |cell: Position| Position { limit: index.limit(subject.rules(), cell.limit), ..cell };
    let asked = state.cell.parsed(|text| cell_named(text).map(by_index));
    let asked = asked.and_then(|cell| cell.map(|cell| subject.admit_cell(cell)).transpose());
    let cell = asked.as_ref().ok().copied().flatten();
    let study = Study::new(solver, subject, line, cell)?;
    let opening =
        Opening { index, is_cell_asked: cell.is_some(), wrong: None, has_other_dp: false };
    Ok(html! {
        @if let Err(failure) = &asked { (trouble(failure)) }
        @if subject.size() > WHOLE_TABLE_COINS {
            @for index in Index::ALL { (cell_form(subject, index, study.focus)) }
        }
        (page::method(subject, &study, opening))
    })
}

/// The script shows the form of whichever index the table is shown by.
fn cell_form(subject: &Subject, index: Index, focus: Position) -> Markup {
    let column = index.column(subject.rules(), focus).unwrap_or(1);
    html! {
        form.row.onward data-index=(index.name()) {
            input type="hidden" name="by" value=(index.name());
            label.field {
                "A cell to work through, as coins left (up to " (grouped(subject.size())) ") and "
                (index.meaning(subject.rules()))
                input name="cell" value={ (focus.left) ", " (column) }
                    data-key={ "cell-" (index.name()) } autocomplete="off";
            }
            button { "Show it" }
        }
    }
}

fn layout_controls(finding: &Finding) -> Markup {
    html! {
        h3 { "Is that not your layout? Change it here." }
        @for question in &finding.questions {
            fieldset {
                legend { (question.text) }
                @for (label, name) in &question.answers {
                    button type="button" aria-pressed=(*name == finding.layout.name)
                        data-set=(as_json(&[("layout", name)]))
                        data-key={ (question.text) (label) } { (label) }
                }
            }
        }
    }
}

fn own_table(solver: &Solver, subject: &Subject, state: &State, table: &[u8]) -> Result<Markup> {
    let mut size = compare::TextSize::new(&subject.game, MEMORY_LIMIT)?;
    stack::admit_text(table)?;
    size.add(table)?;
    let text = decode(table);
    if text.trim().is_empty() {
        return Ok(html! {});
    }
    let settled = state.layout.parsed(str::parse)?.unwrap_or_default();
    let result = match compare::compare(
        solver,
        subject,
        &printed::read(&text, size.room())?,
        &settled,
    )? {
        Comparison::Settled(finding) => html! {
            (comparison::finding(&finding)) (layout_controls(&finding))
        },
        Comparison::Unsettled { cause, candidates } => html! {
            p.verdict.bad data-announce { (sentence(&cause)) }
            @if candidates.is_empty() {
                p { "To compare it anyway, say what its rows and columns are:" }
                div.row {
                    @for (label, layout) in USUAL_LAYOUTS { (button(label, &[("layout", layout)])) }
                }
            }
            @for Candidate { name, in_words } in &candidates {
                p.candidate { span { (in_words) } " " (button("This is mine", &[("layout", name)])) }
            }
        },
    };
    Ok(html! {
        section {
            h2 { "What your table shows" }
            (result)
            @if !state.layout.text().is_empty() {
                (button("Work the layout out again", &[("layout", "")]))
            }
        }
    })
}
