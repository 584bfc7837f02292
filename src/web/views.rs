//! The views below the score.

use maud::{Markup, html};

use super::state::State;
use super::{Reply, as_json, button, play, sentence, solver, stack, trouble};
use crate::Line;
use crate::failure::{Failure, Result};
use crate::lesson::compare::{self, Comparison, printed};
use crate::lesson::index::Index;
use crate::lesson::page::{self, Opening, comparison, line};
use crate::lesson::study::{Study, WHOLE_TABLE_COINS};
use crate::lesson::subject::{Subject, cell_named};
use crate::stacks::read::decode;
use crate::words::{count, grouped};

const USUAL_LAYOUTS: [(&str, &str); 4] = [
    ("Coins left, and last take", "left,last-take"),
    ("Coins left, and limit", "left,limit"),
    ("Coins gone, and last take", "gone,last-take"),
    ("Coins gone, and limit", "gone,limit"),
];

/// `table` is the text of the visitor's own table.
pub fn draw(subject: &Subject, line: &Line, state: &State, table: &[u8]) -> Result<Reply> {
    let view = match state.text("view") {
        "play" => return play::draw(subject, state),
        "lesson" => lesson(subject, line, state)?,
        "table" => own_table(subject, state, table)?,
        _ => html! {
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

fn lesson(subject: &Subject, line: &Line, state: &State) -> Result<Markup> {
    if subject.size() > page::MAX_COINS {
        return Err(Failure::new(format!(
            "the lesson takes at most {}",
            count(page::MAX_COINS, "coin")
        ))
        .help(format!("with {WHOLE_TABLE_COINS} or fewer, it shows every cell of the table")));
    }
    let asked = state.parsed("cell", cell_named);
    let asked = asked.and_then(|cell| cell.map(|cell| subject.admit_cell(cell)).transpose());
    let cell = asked.as_ref().ok().copied().flatten();
    let study = Study::new(&solver(), subject, line, cell)?;
    let opening = Opening { index: Index::Limit, is_cell_asked: cell.is_some(), wrong: None };
    Ok(html! {
        @if let Err(failure) = &asked { (trouble(failure)) }
        @if subject.size() > WHOLE_TABLE_COINS {
            form.row.onward {
                label.field {
                    "A cell to work through, as coins left (up to " (grouped(subject.size())) ") \
                     and limit"
                    input name="cell" value={ (study.focus.left) "," (study.focus.limit) }
                        data-key="cell" autocomplete="off";
                }
                button { "Show it" }
            }
        }
        (page::method(subject, &study, opening))
    })
}

fn own_table(subject: &Subject, state: &State, table: &[u8]) -> Result<Markup> {
    compare::admit(&subject.game)?;
    stack::admit_text(table)?;
    let text = decode(table);
    if text.trim().is_empty() {
        return Ok(html! {});
    }
    let settled = state.parsed("layout", str::parse)?.unwrap_or_default();
    let result = match compare::compare(&solver(), subject, &printed::read(&text)?, settled)? {
        Comparison::Settled(finding) => comparison::finding(&finding),
        Comparison::Unsettled { cause, choices } => html! {
            p.verdict.bad data-announce { (sentence(&cause)) }
            @if choices.is_empty() {
                p { "To compare it anyway, say what its rows and columns are:" }
                div.row {
                    @for (label, layout) in USUAL_LAYOUTS { (button(label, &[("layout", layout)])) }
                }
            }
            @for (name, meaning) in &choices {
                p { (meaning) " " (button("This is mine", &[("layout", name)])) }
            }
        },
    };
    Ok(html! {
        section {
            h2 { "What your table shows" }
            (result)
            @if !state.text("layout").is_empty() {
                (button("Work the layout out again", &[("layout", "")]))
            }
        }
    })
}
