//! The lesson as HTML, for the page that `explain` writes and for the web app alike.
//!
//! Every number and sentence is worked out in Rust. `page.js` only shows them and listens.

mod chart;
pub mod comparison;
#[cfg(feature = "cli")]
pub mod document;
mod landscape;
pub mod line;
mod sheet;
mod table;
mod worked;

use maud::{Markup, PreEscaped, html};

use super::index::Index;
use super::study::{Study, WHOLE_TABLE_COINS};
use super::subject::Subject;
use crate::words::{count, grouped};
use crate::{Line, Position};

pub const MAX_COINS: usize = 100_000;

const LIMIT_MEANS: &str = "The limit is the most coins that the mover may take.";

/// How the table is to be shown at first.
#[derive(Clone, Copy)]
pub struct Opening {
    pub index: Index,
    /// Whether the reader asked for the study's cell, so that it should be scrolled to.
    pub is_cell_asked: bool,
    /// A cell that is wrong in the reader's own table.
    pub wrong: Option<Position>,
    /// Whether that table is on the page too, and means another cell by a name such as `dp[3][2]`.
    pub has_other_dp: bool,
}

pub fn score(subject: &Subject, line: &Line) -> Markup {
    html! {
        dl.score {
            div.first { dt { "First player" } dd data-total=(line.score.mover) { (grouped(line.score.mover)) } }
            div.second { dt { "Second player" } dd data-total=(line.score.opponent) { (grouped(line.score.opponent)) } }
        }
        p.aside {
            "That is what each collects when both play perfectly: "
            (count(subject.size(), "coin")) " in " (count(line.takes.len(), "turn")) "."
        }
    }
}

/// The table, and how it is filled.
pub fn method(subject: &Subject, study: &Study, opening: Opening) -> Markup {
    let rules = subject.rules();
    // Where the limit never changes, there is only the one way to index.
    let (indices, shown) = match rules.constant().is_some() || opening.has_other_dp {
        true => (&Index::ALL[..1], Index::Limit),
        false => (&Index::ALL[..], opening.index),
    };
    let Position { left, limit } = study.focus;
    html! {
        @if subject.size() > 0 {
            div.method data-shown=(shown.name()) data-focus={ (left) "," (limit) }
                data-asked[opening.is_cell_asked] {
                @if indices.len() > 1 {
                    fieldset.switch {
                        legend { "Index the table by" }
                        @for index in indices {
                            label {
                                input type="radio" name="index" value=(index.name())
                                    autocomplete="off";
                                (index.meaning(rules))
                            }
                        }
                    }
                }
                @if let Some(wrong) = opening.wrong.filter(|_| opening.has_other_dp) {
                    p {
                        "The table below is not laid out like yours. In it, your wrong cell is "
                        code { (shown.name_of(rules, wrong)) } "."
                    }
                }
                @if subject.size() <= WHOLE_TABLE_COINS {
                    @for &index in indices {
                        (table::sections(subject, study, index, opening.wrong))
                    }
                } @else {
                    (worked::section(subject, study, indices))
                    (landscape::section(subject, study, indices))
                }
            }
        }
    }
}

/// Buttons and a slider that move through `first..=last`, and a place to say what happened.
/// They stand just below what they change, so that a small screen shows both.
fn stepper(what: &str, first: usize, last: usize) -> Markup {
    html! {
        div.stepper {
            button type="button" data-by=(-(last as i64)) { "Start" }
            button type="button" data-by="-1" { "Back" }
            button type="button" data-by="1" { "Next" }
            button type="button" data-by=(last) { "End" }
            input type="range" min=(first) max=(last) value=(first) aria-label=(what)
                autocomplete="off";
        }
        p.status aria-live="polite" {}
    }
}

/// Numbers for the script. They hold none of the user's text, so nothing can close the element.
fn data(numbers: &impl serde::Serialize) -> Markup {
    let json = serde_json::to_string(numbers).expect("it is plain data");
    debug_assert!(!json.contains('<'));
    html! { script type="application/json" { (PreEscaped(json)) } }
}
