//! The whole table of a small stack: as a heat map, and filled in step by step.

use crate::{Engine, Position};
use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::stepper;
use crate::game::turns;
use crate::lesson::study::Study;
use crate::lesson::subject::interesting;
use crate::lesson::subject::{Cells, Subject};

/// What the script shows. Totals are strings, because JavaScript's numbers would round them.
#[derive(Serialize)]
struct Data {
    cells: Vec<Cell>,
    /// Cells by index, in the sweep's order. The other methods go in order of index.
    sweep: Vec<usize>,
    selected: usize,
}

#[derive(Serialize)]
struct Cell {
    left: usize,
    limit: usize,
    sum: String,
    total: String,
    /// For each take from 1: the index of the cell handed over, and the take's worth.
    takes: Vec<(usize, String)>,
}

/// Cells are numbered row by row. The first, for no coins left, is never filled.
fn index_of(position: Position) -> usize {
    position.left * position.left.saturating_sub(1) / 2 + position.max_take()
}

fn row(left: usize) -> impl Iterator<Item = Position> {
    (1..=left.max(1)).map(move |limit| Position { left, limit })
}

pub fn sections(subject: &Subject, study: &Study, cell: Option<Position>) -> Markup {
    let positions: Vec<Position> = (0..=subject.size()).flat_map(row).collect();
    let (cells, takes) = (&study.cells, &study.line.takes);
    let line: Vec<Position> = turns(&subject.game, takes).map(|turn| turn.before).collect();
    let selected = cell.or_else(|| interesting(line.iter().copied())).map_or(0, index_of);
    let data = Data {
        cells: positions.iter().map(|&position| describe(subject, cells, position)).collect(),
        sweep: sweep_order(subject, &positions),
        selected,
    };
    let lead = |position: Position| {
        let total = cells.total(position);
        (total - (subject.sums[position.left] - total)) as f64
    };
    let greatest = positions.iter().map(|&position| lead(position).abs()).fold(1.0, f64::max);
    let on_line = |position| line.iter().any(|&visited| index_of(visited) == index_of(position));
    let heat = grid(subject, "grid", |position| {
        let style = format!("--heat:{:.2}", (lead(position).abs() / greatest).sqrt());
        html! {
            td.behind[lead(position) < 0.0].on-line[on_line(position)] style=(style) tabindex="-1" data-cell=(index_of(position)) {
                (cells.total(position))
            }
        }
    });
    let filling = grid(
        subject,
        "table",
        |position| html! { td data-cell=(index_of(position)) { span { (cells.total(position)) } } },
    );
    let methods =
        [("cubic", Engine::Cubic), ("quadratic", Engine::Quadratic), ("sweep", Engine::Sweep)];

    html! {
        section #table {
            h2 { "The table" }
            p {
                code { "best[left][limit]" } " is what the player to move collects from there on. \
                 Point at a cell, or tab to the table and use the arrow keys. A limit above the coins \
                 left reads the last cell of its row."
            }
            ul.legend {
                li { span.swatch.ahead {} "Mover ahead" }
                li { span.swatch.behind {} "Mover behind (italic)" }
                li { span.swatch.plain { "★" } "On the line" }
                li { span.swatch.plain.chosen {} "Chosen" }
                li { span.swatch.plain.read {} "Read by it" }
            }
            div.split { (heat) div.working aria-live="polite" {} }
        }
        section #filling {
            h2 { "Three ways to fill it" }
            fieldset {
                legend { "Method" }
                @for (name, engine) in methods {
                    @let allowed = engine.supports(subject.rules());
                    label {
                        input type="radio" name="method" value=(name) checked[engine == Engine::Cubic] disabled[!allowed];
                        (name) @if !allowed { " (not valid for these rules)" }
                    }
                }
            }
            p data-method="cubic" { "Row by row from the bottom, trying every take of every cell. Any earlier cell may be read, so all are kept." }
            p data-method="quadratic" hidden { "The same order, but the left neighbour has already tried all takes but one. Any earlier row may still be read, so all cells are kept." }
            p data-method="sweep" hidden { "The same two reads, in diagonal order. Each is now the newest cell of its row, so older cells (struck out) can be forgotten. One number for each row is enough: a single array." }
            (stepper("Cells filled", positions.len() - 1, 0))
            div.split {
                (filling)
                div {
                    dl.cost {
                        div { dt { "Takes tried" } dd #tried {} }
                        div { dt { "Numbers kept" } dd #kept {} }
                    }
                    div data-method="sweep" hidden {
                        h3 { "The single array, by coins left" }
                        ol.array { @for left in 0..=subject.size() { li { small { (left) } span {} } } }
                    }
                }
            }
        }
        // Only digits and fixed keys, so nothing in it can close the element.
        script #data type="application/json" { (PreEscaped(serde_json::to_string(&data).expect("plain data"))) }
    }
}

fn describe(subject: &Subject, cells: &Cells, position: Position) -> Cell {
    let sum = subject.sums[position.left];
    let take = |take| {
        let handed = subject.handed(position, take);
        (index_of(handed), (sum - cells.total(handed)).to_string())
    };
    Cell {
        left: position.left,
        limit: position.limit,
        sum: sum.to_string(),
        total: cells.total(position).to_string(),
        takes: (1..=position.max_take()).map(take).collect(),
    }
}

/// With a next limit of `factor * k`, a cell's step is `(factor - 1) * left + limit`.
fn sweep_order(subject: &Subject, positions: &[Position]) -> Vec<usize> {
    let factor = subject.rules().next_limit(1, 1).min(40);
    let mut order = positions[1..].to_vec();
    order.sort_by_key(|position| (factor - 1) * position.left + position.limit);
    order.into_iter().map(index_of).collect()
}

fn grid(subject: &Subject, role: &str, cell: impl Fn(Position) -> Markup) -> Markup {
    html! {
        // The heat map's cells take the focus. The other table needs it for scrolling by key.
        div.scroll tabindex=[(role == "table").then_some("0")] {
            table role=(role) aria-label="Totals by coins left and limit" {
                thead {
                    tr { td colspan="2" {} th.axis colspan=(subject.size()) { "limit" } }
                    tr {
                        th scope="col" { "left" }
                        th scope="col" { "sum" }
                        @for limit in 1..=subject.size() { th scope="col" { (limit) } }
                    }
                }
                tbody {
                    @for left in (0..=subject.size()).rev() {
                        tr {
                            th scope="row" { (left) }
                            th.sum { (subject.sums[left]) }
                            @for position in row(left) { (cell(position)) }
                        }
                    }
                }
            }
        }
    }
}
