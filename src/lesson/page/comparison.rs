//! What a learner's own table showed.

use maud::{Markup, html};

use super::worked;
use crate::lesson::compare::{Excerpt, Finding};

pub fn finding(finding: &Finding) -> Markup {
    html! {
        p.layout { (finding.layout.in_words) }
        @match &finding.outcome {
            Ok(coverage) => p.verdict.good[coverage.is_whole] data-announce { (coverage.in_words) },
            Err(wrong) => {
                p.verdict.bad data-announce data-row=(wrong.spot[0]) data-column=(wrong.spot[1]) {
                    (wrong.in_words())
                }
                div.split {
                    (excerpt(&wrong.excerpt))
                    div.working tabindex="0" role="group" aria-label="The right arithmetic" {
                        h3 { (wrong.name) " = " (wrong.right) }
                        p { (wrong.idea) }
                        (worked::takes(&wrong.steps))
                    }
                }
                @for clue in &wrong.clues { p.clue { (clue) } }
            },
        }
    }
}

fn excerpt(Excerpt { columns, rows, marked }: &Excerpt) -> Markup {
    html! {
        div.scroll tabindex="0" role="group" aria-label="Your table, around the wrong cell" {
            table.theirs {
                thead { tr { td {} @for column in columns { th scope="col" { (column) } } } }
                tbody {
                    @for (row, (index, texts)) in rows.iter().enumerate() {
                        tr {
                            th scope="row" { (index) }
                            @for (column, text) in texts.iter().enumerate() {
                                @let is_wrong = [row, column] == *marked;
                                td.wrong[is_wrong] {
                                    (text) @if is_wrong { span.unseen { " (wrong)" } }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
