//! A table too large to print, sampled: where its rows stay level, and where they move.

use std::cmp::Ordering;

use maud::{Markup, html};

use super::chart::{self, Axis, UNITS};
use crate::Position;
use crate::lesson::index::Index;
use crate::lesson::study::Study;
use crate::lesson::subject::Subject;
use crate::words::grouped;

pub fn section(subject: &Subject, study: &Study, indices: &[Index]) -> Markup {
    let (size, rules, limits) = (subject.size(), subject.rules(), &study.limits);
    if let Some(limit) = rules.constant() {
        return one_column(subject, study, limit);
    }
    let x = Axis::logarithmic("Limit", limits[0] as i64, limits[limits.len() - 1] as i64);
    let y = Axis::linear("Coins left", 0, size as i64);
    let bottom = html! {
        @for &index in indices {
            div data-index=(index.name()) { (columns(subject, study, &x, index)) }
        }
    };
    let [level, rising, falling] = outlines(study, &x, &y);
    let focus_x = UNITS * x.share(study.focus.max_take().max(limits[0]) as i64);
    let focus_y = UNITS * (1.0 - y.share(study.focus.left as i64));
    let picture = html! {
        path.level d=(level) {} path.rising d=(rising) {} path.falling d=(falling) {}
        path.pin d=(format!("M{focus_x:.1} {focus_y:.1}h0.01")) {}
    };
    let total = |&limit: &usize| (limit, study.cells.total(Position { left: size, limit }));
    let top_row = Vec::from_iter(limits.iter().map(total));

    html! {
        section #landscape {
            h2 { "The whole table, from afar" }
            p {
                "The table has " (grouped(size)) " rows, too many to print. This picture samples "
                (study.rows.len()) " of them, and shows what happens to the mover's total as the \
                    limit grows. " (super::LIMIT_MEANS) " "
                @if rules.never_falls() {
                    "Under these rules the opponent keeps a larger limit too, so the total can \
                     fall as well as rise."
                } @else {
                    "A larger limit only adds takes to choose from, so the total never falls."
                }
            }
            ul.legend {
                li { span.swatch.level {} "The total stays level" }
                li { span.swatch.rising {} "It rises" }
                @if !falling.is_empty() { li { span.swatch.falling {} "It falls" } }
                li { span.swatch.blank {} "Blank: the limit is above the coins left" }
                li { span.swatch.dot {} "The cell worked above" }
            }
            div.tall {
                (chart::frame(bottom.clone(), &y, "Where the rows of the table are level, and \
                    where they change", picture))
            }
            h3 { "The top row, with all " (grouped(size)) " coins left" }
            (chart::curve(&x, bottom, "Mover's total", &top_row))
        }
    }
}

/// The bottom axis under one way of indexing. The picture is the same under both.
fn columns(subject: &Subject, study: &Study, x: &Axis, index: Index) -> Markup {
    let (rules, drawn) = (subject.rules(), study.limits[0]..=subject.size());
    let columns = chart::powers_of_ten().take_while(|&column| column <= subject.size() as i64);
    let limits = columns.map(|column| (column, index.limit(rules, column as usize)));
    let ticks = limits.filter(|(_, limit)| drawn.contains(limit));
    let ticks =
        Vec::from_iter(ticks.map(|(column, limit)| (grouped(column), x.share(limit as i64))));
    chart::bottom(
        &format!(
            "The {}, on a logarithmic scale: small values get more room",
            index.meaning(rules)
        ),
        &ticks,
    )
}

/// The paths that cover the level stretches of the rows, the rising and the falling.
fn outlines(Study { rows, limits, cells, .. }: &Study, x: &Axis, y: &Axis) -> [String; 3] {
    let mut paths = [const { String::new() }; 3];
    let rows_below = [0].into_iter().chain(rows.iter().copied());
    for (&left, below) in rows.iter().zip(rows_below) {
        let total = |column: usize| cells.total(Position { left, limit: limits[column] });
        let trend = |column: usize| total(column).cmp(&total(column - 1));
        let columns =
            Vec::from_iter((1..limits.len()).take_while(|&column| limits[column - 1] < left));
        let [top, bottom] = [left, below].map(|left| UNITS * (1.0 - y.share(left as i64)));
        for run in columns.chunk_by(|&first, &second| trend(first) == trend(second)) {
            let ends = [run[0] - 1, run[run.len() - 1]];
            let [from, to] = ends.map(|column| UNITS * x.share(limits[column].min(left) as i64));
            let path = match trend(run[0]) {
                Ordering::Equal => &mut paths[0],
                Ordering::Greater => &mut paths[1],
                Ordering::Less => &mut paths[2],
            };
            *path += &format!("M{from:.0} {top:.0}H{to:.0}V{bottom:.0}H{from:.0}z");
        }
    }
    paths
}

fn one_column(subject: &Subject, study: &Study, limit: usize) -> Markup {
    let total = |&left: &usize| (left, study.cells.total(Position { left, limit }));
    let totals = Vec::from_iter([(0, 0)].into_iter().chain(study.rows.iter().map(total)));
    let x = Axis::linear("Coins left", 0, subject.size() as i64);
    html! {
        section #landscape {
            h2 { "The whole table, from afar" }
            p {
                "After any take the limit is " (grouped(limit)) ", so the table needs only one \
                 cell for each \
                 number of coins left. This curve samples " (study.rows.len()) " of them."
            }
            (chart::curve(&x, x.along_the_bottom(), "Mover's total", &totals))
        }
    }
}
