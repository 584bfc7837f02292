//! One self-contained page. Every number on it is worked out here; its script only shows them.

mod chart;
mod landscape;
mod line;
mod table;

use crate::Position;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::study::{Study, WHOLE_TABLE_COINS};
use super::subject::Subject;
use crate::words::{count, grouped};

pub const MAX_COINS: usize = 100_000;

/// The page may use its own style and script, and load nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn render(
    subject: &Subject,
    study: &Study,
    name: Option<&str>,
    cell: Option<Position>,
) -> String {
    let (size, line) = (subject.size(), &study.line);
    let views = match size {
        0 => html! { p { "There are no coins, so there is nothing to play." } },
        1..=WHOLE_TABLE_COINS => html! {
            (line::stack(subject, &line.takes))
            (table::sections(subject, study, cell))
        },
        _ => html! {
            (line::stack(subject, &line.takes))
            (line::lead(subject, &line.takes))
            (landscape::section(subject, study))
        },
    };
    let title = name.map_or_else(|| format!("A stack of {}", count(size, "coin")), str::to_owned);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) " · xoinc explain" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    p.brand { "xoinc explain" }
                    h1 { (title) }
                    p { (subject.rules().in_words()) }
                    dl.score {
                        div.first { dt { "First player" } dd { (line.score.mover) } }
                        div.second { dt { "Second player" } dd { (line.score.opponent) } }
                        div { dt { "Coins" } dd { (grouped(size)) } }
                        div { dt { "Turns" } dd { (grouped(line.takes.len())) } }
                    }
                }
                main { (views) }
                script type="module" { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string()
}

/// Buttons and a slider that move through `0..=steps`, and a place to say what happened.
fn stepper(what: &str, steps: usize, start: usize) -> Markup {
    html! {
        div.stepper {
            button type="button" data-by=(-(steps as i64)) { "Start" }
            button type="button" data-by="-1" { "Back" }
            button type="button" data-by="1" { "Next" }
            button type="button" data-by=(steps) { "End" }
            input type="range" min="0" max=(steps) value=(start) aria-label=(what);
        }
        p.status aria-live="polite" {}
    }
}
