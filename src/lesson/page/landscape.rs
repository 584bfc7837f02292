//! A table too large to print, sampled: where its rows stay level, and where they move.

use std::cmp::Ordering;

use crate::{Engine, Position};
use maud::{Markup, html};

use super::chart::{self, Axis, UNITS};
use crate::lesson::study::Study;
use crate::lesson::subject::Subject;
use crate::words::grouped;

pub fn section(subject: &Subject, Study { rows, limits, cells, .. }: &Study) -> Markup {
    let size = subject.size();
    let row =
        |&left: &usize| limits.iter().map(move |&limit| cells.total(Position { left, limit }));
    let totals: Vec<i64> = rows.iter().flat_map(row).collect();

    let x = Axis::logarithmic("Limit", size as i64);
    let y = Axis::linear("Coins left", 0, size as i64);
    let [mut level, mut rising, mut falling] = [const { String::new() }; 3];
    let below = [0].into_iter().chain(rows.iter().copied());
    for ((&left, below), totals) in rows.iter().zip(below).zip(totals.chunks(limits.len())) {
        let columns: Vec<usize> =
            (1..limits.len()).take_while(|&column| limits[column - 1] < left).collect();
        let trend = |column: usize| totals[column].cmp(&totals[column - 1]);
        for run in columns.chunk_by(|&first, &second| trend(first) == trend(second)) {
            let [from, to] = [run[0] - 1, run[run.len() - 1]]
                .map(|column| UNITS * x.share(limits[column].min(left) as i64));
            let [top, bottom] = [left, below].map(|left| UNITS * (1.0 - y.share(left as i64)));
            let path = match trend(run[0]) {
                Ordering::Equal => &mut level,
                Ordering::Greater => &mut rising,
                Ordering::Less => &mut falling,
            };
            *path += &format!("M{from:.0} {top:.0}H{to:.0}V{bottom:.0}H{from:.0}z");
        }
    }
    let picture =
        html! { path.level d=(level) {} path.rising d=(rising) {} path.falling d=(falling) {} };
    let top_row = limits.iter().copied().zip(totals[totals.len() - limits.len()..].iter().copied());

    html! {
        section #landscape {
            h2 { "Plateaus and ramps" }
            p {
                "The table has " (grouped(size)) " rows, too many to print, so here it is from \
                 afar, sampled at " (rows.len()) " rows and " (limits.len()) " limits. Along a row, a \
                 larger limit either changes nothing (a plateau) or raises the mover's total (a ramp)."
                @if Engine::Pruned.supports(subject.rules()) {
                    " The pruned engine crosses both in long strides, and works cell by cell only where they meet."
                }
            }
            ul.legend {
                li { span.swatch.level {} "Plateau (faint)" }
                li { span.swatch.rising {} "Ramp (strong)" }
                @if !falling.is_empty() { li { span.swatch.falling {} "Fall (strongest)" } }
            }
            div.tall { (chart::frame(&x, &y, "Where the rows of the table are level and where they rise", picture)) }
            h3 { "The top row: all " (grouped(size)) " coins left" }
            (chart::curve(&x, "Mover's total", &top_row.collect::<Vec<_>>()))
        }
    }
}
