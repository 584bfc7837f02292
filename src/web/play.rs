//! A game against the solver. Its takes are in the state, so each button names the next state.

use maud::{Markup, html};

use super::stack::more_coins;
use super::state::{Help, Side, State};
use super::{Reply, as_json, button, trouble};
use crate::failure::{Failure, Result};
use crate::game::turns;
use crate::lesson::review::{self, Analysis, Choice, Reviewed};
use crate::lesson::session::Session;
use crate::lesson::subject::Subject;
use crate::stacks::read::values;
use crate::words::{count, grouped, listed, takes_up_to};
use crate::{Game, Move, Solver};

const COINS_DRAWN: usize = 24;
const COINS_NAMED: usize = 8;

/// A longer list keeps its first rows, and those that matter most.
const MOST_ROWS: usize = 500;

struct Board<'a> {
    solver: &'a Solver,
    start: &'a Game,
    session: Session,
    /// 0 if the visitor moves first, and 1 if second.
    side: usize,
    show: Help,
}

pub fn draw(solver: &Solver, subject: &Subject, state: &State) -> Result<Reply> {
    let (start, is_second) = (&subject.game, state.side == Side::Second);
    let mut session = Session::new(solver, start, is_second)?;
    let mut refusal = None;
    for take in values(state.takes.text()).chain(values(state.take.text())) {
        let take = take.ok().and_then(|take| usize::try_from(take).ok());
        let made = take.ok_or_else(|| Failure::new("a take is a number of coins"));
        if let Err(failure) = made.and_then(|take| Ok(session.take(take)?)) {
            refusal = Some(trouble(&failure));
            break;
        }
    }
    if !session.is_over() && !session.is_persons_turn() {
        session.take(session.best_move(solver)?.take)?;
    }
    let changes = vec![("takes", joined(session.takes())), ("take", String::new())];
    let board = Board { solver, start, session, side: usize::from(is_second), show: state.show };
    let view = html! {
        section #play {
            h2 { "Play against the solver" }
            (refusal.unwrap_or_default())
            (board.draw()?)
        }
    };
    Ok(Reply { changes, ..Reply::default() }.with("view", view))
}

fn joined(takes: &[usize]) -> String {
    Vec::from_iter(takes.iter().map(usize::to_string)).join(",")
}

impl Board<'_> {
    fn draw(mut self) -> Result<Markup> {
        let (session, (yours, solvers)) = (&self.session, self.session.score());
        let is_reviewed =
            !session.takes().is_empty() && (session.is_over() || self.show == Help::Review);
        let hint = (self.show == Help::Hint && !session.is_over())
            .then(|| session.best_move(self.solver))
            .transpose()?;
        let reviewed_takes = if is_reviewed { session.takes() } else { &[] };
        let analysis = (is_reviewed || self.show == Help::Worth)
            .then(|| review::analyse(self.solver, self.start, reviewed_takes, session.game()))
            .transpose()?;
        let board = html! {
            dl.score {
                div class=(["first", "second"][self.side]) { dt { "You" } dd { (grouped(yours)) } }
                div class=(["second", "first"][self.side]) { dt { "The solver" } dd { (grouped(solvers)) } }
            }
            p.status data-announce tabindex="-1" data-key="status" {
                (self.last_reply()) (self.prompt(hint))
            }
            (self.coins(hint))
        };
        let tables = html! {
            @if let Some(Analysis { moves, review }) = &analysis {
                @if is_reviewed { (self.review(review)) } @else if !moves.is_empty() {
                    (worth(moves, yours)) }
            }
        };
        Ok(html! { div.in-view { (board) } (self.controls()) div.help { (tables) } })
    }

    fn last_reply(&self) -> String {
        let last = turns(self.start, self.session.takes()).last();
        last.filter(|turn| turn.index % 2 != self.side).map_or(String::new(), |turn| {
            let (take, coins) = (count(turn.coins.len(), "coin"), listed(turn.coins, COINS_NAMED));
            format!("The solver took {take}: {coins}. ")
        })
    }

    fn prompt(&self, hint: Option<Move>) -> String {
        if let Some(best) = hint {
            return self.session.hint(best);
        }
        if self.session.is_over() {
            return self.session.result();
        }
        let takes = takes_up_to(self.session.game().position().max_take());
        format!("Your turn: take {takes}. Choose the last coin that you want.")
    }

    fn coins(&self, hint: Option<Move>) -> Markup {
        let (coins, max_take) =
            (self.session.game().coins(), self.session.game().position().max_take());
        // A hint is for one turn, but the other helps stay open.
        let show = if self.show == Help::Hint { "" } else { self.show.name() };
        html! {
            ol.coins.board aria-label="The coins left, top coin first" {
                @for (coin, take) in coins.iter().take(COINS_DRAWN).zip(1..) {
                    li {
                        @if take <= max_take {
                            @let changes = as_json(&[("take", &take.to_string()), ("show", show)]);
                            button.hinted[hint.is_some_and(|hint| hint.take == take)] type="button"
                                data-set=(changes) data-key={ "take-" (take) } {
                                span.coin { (coin) } " " small { "Take " (take) }
                            }
                        } @else {
                            span.coin { (coin) }
                        }
                    }
                }
                (more_coins(coins.len(), COINS_DRAWN))
            }
            @if max_take > COINS_DRAWN {
                form.row {
                    label.field { "Or a larger take" input type="number" name="take" min="1" max=(max_take) required data-key="take"; }
                    button { "Take" }
                }
            }
        }
    }

    /// Undoes a take to learn what the button for that should say, so this comes last.
    fn controls(&mut self) -> Markup {
        let (is_over, show) = (self.session.is_over(), self.show);
        let has_moved = self.session.undo();
        let toggle = |label: &str, help: Help| {
            let changes = as_json(&[("show", if show == help { "" } else { help.name() })]);
            html! {
                button type="button" aria-pressed=(show == help) data-set=(changes)
                    data-key=(help.name()) { (label) }
            }
        };
        let (other_side, swap) =
            [("second", "Let the solver start"), ("", "Start yourself")][self.side];
        html! {
            div.row {
                @if !is_over {
                    (toggle("Hint", Help::Hint)) (toggle("Worth of every take", Help::Worth))
                }
                @if has_moved {
                    @if !is_over { (toggle("Review", Help::Review)) }
                    (button("Undo", &[("takes", &joined(self.session.takes()))]))
                    (button("Start again", &[("takes", ""), ("show", "")]))
                } @else {
                    (button(swap, &[("side", other_side), ("takes", "")]))
                }
                @if is_over {
                    button.primary type="button" data-set=(as_json(&[("view", "lesson")])) {
                        "See how the solver knows"
                    }
                }
            }
        }
    }

    fn review(&self, review: &[Reviewed]) -> Markup {
        let yours = Vec::from_iter(review.iter().zip(1..).skip(self.side).step_by(2));
        let lost: u128 = yours.iter().map(|(turn, _)| u128::from(turn.loss)).sum();
        let rows = yours.iter().filter(|(turn, _)| yours.len() <= MOST_ROWS || turn.loss > 0);
        html! {
            h3 { "Review" }
            @if lost == 0 {
                p { "Every take of yours was a best one." }
            } @else {
                p { "Your takes cost you " (grouped(lost)) " in all, against perfect play." }
            }
            (list("Your takes", &["Turn", "You took", "Best take", "Loss"], rows.map(|(turn, number)| {
                (turn.loss, vec![grouped(number), grouped(turn.take), grouped(turn.best)])
            })))
        }
    }
}

fn worth(moves: &[Choice], collected: i64) -> Markup {
    let best = moves.iter().find(|choice| choice.loss == 0).filter(|best| best.take > MOST_ROWS);
    let rows = moves.iter().take(MOST_ROWS).chain(best);
    html! {
        h3 { "The worth of every take" }
        p {
            "This is what you end with if both play perfectly afterwards."
            @if moves.len() > MOST_ROWS {
                " The list has the first " (MOST_ROWS) " of " (grouped(moves.len())) " takes, and \
                 the best."
            }
        }
        (list("Every take", &["Take", "You end with", "Loss"], rows.map(|choice| {
            (choice.loss, vec![grouped(choice.take), grouped(collected + choice.total)])
        })))
    }
}

/// A table whose last column is what each row loses.
fn list(name: &str, headings: &[&str], rows: impl Iterator<Item = (u64, Vec<String>)>) -> Markup {
    html! {
        div.scroll tabindex="0" role="group" aria-label=(name) {
            table.list {
                thead { tr { @for heading in headings { th scope="col" { (heading) } } } }
                tbody {
                    @for (loss, cells) in rows {
                        tr {
                            @for cell in cells { td { (cell) } }
                            @if loss == 0 { td.good { "✓ best" } } @else { td.bad {
                                (grouped(loss)) } }
                        }
                    }
                }
            }
        }
    }
}
