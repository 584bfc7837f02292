//! One cell's arithmetic, written out.

use maud::{Markup, html};

use crate::lesson::index::Index;
use crate::lesson::study::Study;
use crate::lesson::subject::Subject;
use crate::lesson::working::{Holding, Step, Working};
use crate::words::{count, grouped};

/// Each step comes with the name of the cell that it reads.
pub fn takes(steps: &[(Step, String)]) -> Markup {
    html! {
        ol {
            @for (step, read) in steps {
                @match step {
                    Step::LeftOut(takes) => li { (count(*takes, "take")) " left out, none of them better" },
                    Step::Take(worked) => li.best[worked.is_best] {
                        span { "take " (worked.take) " → " (read) } " "
                        span { (worked.arithmetic) @if worked.is_best { " ✓ best" } }
                    },
                }
            }
        }
    }
}

/// The study's cell, in a table too large to show.
pub fn section(subject: &Subject, study: &Study, indices: &[Index]) -> Markup {
    let (rules, from) = (subject.rules(), study.focus);
    let working = Working { subject, cells: &study.cells, from, holding: Holding::Totals };
    let steps =
        |index: Index| working.named_steps(None, |worked| index.name_of(rules, worked.handed));
    html! {
        section #cell {
            h2 { "One cell of the table" }
            p {
                "A cell holds what the mover, the player whose turn it is, collects from there \
                 on. This one is for " (count(from.left, "coin")) " left and a limit of "
                     (grouped(from.limit)) ". " (super::LIMIT_MEANS) " "
                (Holding::Totals.idea())
            }
            @for &index in indices {
                div.working data-index=(index.name()) {
                    h3 { (index.name_of(rules, from)) " = " (study.cells.total(from)) }
                    (takes(&steps(index)))
                }
            }
        }
    }
}
