//! The whole table of a small stack: as a heat map, and filled in step by step.

use maud::{Markup, html};

use super::sheet::{Sheet, SheetCell, is_same_cell};
use super::{LIMIT_MEANS, data, stepper};
use crate::lesson::index::Index;
use crate::lesson::study::Study;
use crate::lesson::subject::Subject;
use crate::lesson::working::Holding;
use crate::{Position, Rules};

struct Drawing<'a> {
    subject: &'a Subject,
    study: &'a Study,
    sheet: Sheet,
    index: Index,
}

pub fn sections(subject: &Subject, study: &Study, index: Index, wrong: Option<Position>) -> Markup {
    let table = Drawing { subject, study, sheet: Sheet::new(subject, study, index), index };
    html! {
        div.sheet data-index=(index.name()) {
            (table.heat_map(wrong)) (table.filling()) (data(&table.sheet))
        }
    }
}

impl Drawing<'_> {
    fn heat_map(&self, wrong: Option<Position>) -> Markup {
        let Self { subject, study, sheet, index } = self;
        let rules = subject.rules();
        let lead = |cell: &SheetCell| {
            Holding::Leads.cell(subject, cell.left, study.cells.total(cell.position())) as f64
        };
        let greatest = sheet.cells.iter().map(|cell| lead(cell).abs()).fold(1.0, f64::max);
        let grid = self.grid("grid", |number, cell| {
            let is_this = |position: &Position| is_same_cell(*position, cell.position());
            let (is_on_line, is_wrong) =
                (study.visited.iter().any(is_this), wrong.iter().any(is_this));
            let heat = format!("--heat:{:.2}", (lead(cell).abs() / greatest).sqrt());
            html! {
                td.behind[lead(cell) < 0.0].on-line[is_on_line].wrong[is_wrong] style=(heat)
                    tabindex="-1" data-cell=(number) {
                    (study.cells.total(cell.position()))
                }
            }
        });
        html! {
            section.heat {
                h2 { "The table" }
                p {
                    code { (index.table_name()) "[left][" (index.meaning(rules)) "]" }
                    " is what the mover, the player whose turn it is, collects from there on. \
                     Left is the number of coins that are left. "
                    (columns_in_words(rules, *index))
                    " Choose a cell to see where its number comes from, by touch, mouse or arrow \
                     keys."
                }
                ul.legend {
                    li { span.swatch.ahead {} "Mover level or ahead" }
                    li { span.swatch.behind {} "Mover behind (italic)" }
                    li { span.swatch.plain { "★" } "On the line of play" }
                    li { span.swatch.plain.chosen {} "Chosen" }
                    li { span.swatch.plain.read {} "Read by it" }
                    @if wrong.is_some() { li { span.swatch.plain.wrong {} "Wrong in your table" } }
                }
                div.split {
                    (grid)
                    div.working aria-live="polite" tabindex="0" role="group"
                        aria-label="The chosen cell" {}
                }
                (folding_note())
            }
        }
    }

    fn filling(&self) -> Markup {
        let (rules, size) = (self.subject.rules(), self.subject.size());
        let total = |cell: &SheetCell| self.study.cells.total(cell.position());
        let grid = self.grid(
            "table",
            |number, cell| html! { td data-cell=(number) { span { (total(cell)) } } },
        );
        let methods = [
            ("cubic", true),
            ("quadratic", !rules.never_falls()),
            ("sweep", self.sheet.sweep.is_some()),
        ];
        html! {
            section.filling {
                h2 { "Filling it in" }
                @if rules.constant().is_some() {
                    p {
                        "Row by row from the bottom, trying every take. A cell reads only the few \
                         rows just below it, so the work grows in step with the stack."
                    }
                } @else {
                    fieldset {
                        legend { "Method" }
                        @for (name, is_shown) in methods {
                            label {
                                input type="radio" name={ "method-" (self.index.name()) }
                                    value=(name) disabled[!is_shown] autocomplete="off";
                                (name) @if !is_shown { " (not for these rules)" }
                            }
                        }
                    }
                    p data-method="cubic" {
                        "Row by row from the bottom, trying every take of every cell. Any lower \
                         cell may be read, so all are kept."
                        @if rules.never_falls() {
                            " Under these rules a cell cannot start from its neighbour, since a \
                             larger limit also helps the opponent."
                        }
                    }
                    @if !rules.never_falls() {
                        p data-method="quadratic" {
                            "The same order, but the cell to the left has already tried the \
                             smaller takes, so only the new ones are tried. All cells are still \
                             kept."
                        }
                    }
                    @if self.sheet.sweep.is_some() {
                        p data-method="sweep" {
                            "The same reads as in the quadratic method, in a slanting order. Each \
                             read is now the newest cell of its row, so older cells (struck out) \
                             can be forgotten. One number for each row is enough: a single array."
                        }
                    }
                }
                div.split {
                    (grid)
                    div.working tabindex="0" role="group" aria-label="The cell just filled" {}
                }
                (stepper("Cells filled", 0, self.sheet.cells.len() - 1))
                (folding_note())
                dl.cost {
                    div { dt { "Takes tried" } dd.tried {} }
                    div { dt { "Numbers kept" } dd.kept {} }
                }
                @if self.sheet.sweep.is_some() {
                    div data-method="sweep" {
                        h3 { "The single array, by coins left" }
                        ol.array { @for left in 0..=size { li { small { (left) } span {} } } }
                    }
                }
            }
        }
    }

    /// `draw` is given each cell with its number in the sheet.
    fn grid(&self, role: &str, draw: impl Fn(usize, &SheetCell) -> Markup) -> Markup {
        let cells = Vec::from_iter(self.sheet.cells.iter().enumerate());
        let columns =
            std::collections::BTreeSet::from_iter(cells.iter().map(|(_, cell)| cell.column));
        let meaning = self.index.meaning(self.subject.rules());
        html! {
            // The heat map's cells take the focus. The other table needs it for scrolling by key.
            div.scroll tabindex=[(role == "table").then_some("0")] {
                table role=(role) aria-label={ "Totals by coins left and " (meaning) } {
                    thead {
                        tr {
                            td colspan="2" {} th.axis colspan=(columns.len()) { span { (meaning) } }
                        }
                        tr {
                            th.corner scope="col" { "left" }
                            th scope="col" { "sum" }
                            @for column in &columns { th scope="col" { (column) } }
                        }
                    }
                    tbody {
                        @for row in cells.chunk_by(|first, second| first.1.left == second.1.left).rev() {
                            @let (left, last) = (row[0].1.left, row[row.len() - 1].1.column);
                            tr {
                                th scope="row" { (left) }
                                td.sum { (self.subject.sums[left]) }
                                @for &column in columns.range(..=last) {
                                    @match row.iter().find(|(_, cell)| cell.column == column) {
                                        Some((number, cell)) => (draw(*number, cell)),
                                        None => td {},
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The style sheet shows it while columns are folded.
fn folding_note() -> Markup {
    html! {
        p.aside.folding {
            "To fit the screen, the columns between the marked cells are folded into thin strips."
        }
    }
}

fn columns_in_words(rules: Rules, index: Index) -> String {
    let beyond = "A column beyond the end of a row reads the last cell of that row.";
    match (rules.constant(), index) {
        (Some(limit), _) => {
            format!("After any take the limit is {limit}, so one column is enough from then on.")
        }
        (None, Index::Limit) => {
            format!("{LIMIT_MEANS} {beyond}")
        }
        (None, Index::LastTake) if rules.never_falls() => {
            format!("Column k stands for a limit of 2k. {beyond}")
        }
        (None, Index::LastTake) => {
            format!("After the opponent takes k coins, the limit is {}. {beyond}", rules.formula())
        }
    }
}
