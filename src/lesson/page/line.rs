//! The optimal line: who takes each coin, and who leads.

use maud::{Markup, html};
use serde::Serialize;

use super::chart::{self, Axis};
use super::stepper;
use crate::game::{Turn, turns};
use crate::lesson::study::WHOLE_TABLE_COINS;
use crate::lesson::subject::Subject;
use crate::words::grouped;

/// On a large stack, this many turns are in view at once, with this many coins of each.
const TURNS_IN_VIEW: usize = 10;
const COINS_OF_A_TURN: usize = 8;

/// The lead is drawn by its least and greatest in each of this many slices of the stack.
const SLICES: usize = 600;

/// One turn, for the script. The names are short, since a page may hold 100,000 of these.
#[derive(Serialize)]
pub struct Shown {
    /// The largest take that was open.
    most: usize,
    take: usize,
    /// The first coins of the take.
    coins: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<String>,
}

fn shown(subject: &Subject, turn: &Turn, with_score: bool) -> Shown {
    let most = if subject.size() <= WHOLE_TABLE_COINS { usize::MAX } else { COINS_OF_A_TURN };
    let coins = Vec::from_iter(turn.coins.iter().take(most).map(i64::to_string));
    let score = with_score.then(|| turn.collected.map(grouped).join(" to "));
    Shown { most: turn.before.max_take(), take: turn.coins.len(), coins: coins.join(" "), score }
}

fn in_view(subject: &Subject) -> usize {
    if subject.size() <= WHOLE_TABLE_COINS { WHOLE_TABLE_COINS } else { TURNS_IN_VIEW }
}

/// The turns that are in view when this one, counted from 0, is the first of them.
pub fn turns_from(subject: &Subject, takes: &[usize], first: usize) -> Vec<Shown> {
    let wanted = turns(&subject.game, takes).skip(first).take(in_view(subject));
    wanted.map(|turn| shown(subject, &turn, true)).collect()
}

/// Every turn, for a page that has nobody to ask. A very long line has fewer scores, to stay small.
#[cfg(feature = "cli")]
pub fn all_turns(subject: &Subject, takes: &[usize]) -> Markup {
    const MOST_SCORES: usize = 20_000;
    let has_score = |number: usize| {
        takes.len() <= MOST_SCORES
            || number.is_multiple_of(2 * TURNS_IN_VIEW)
            || number == takes.len()
    };
    let all =
        turns(&subject.game, takes).map(|turn| shown(subject, &turn, has_score(turn.index + 1)));
    super::data(&Vec::from_iter(all))
}

/// `turns` is the data of every turn, or nothing if the script can ask for them.
pub fn sections(subject: &Subject, takes: &[usize], turns: Markup) -> Markup {
    if takes.is_empty() {
        return html! { p { "There are no coins, so there is nothing to play." } };
    }
    html! {
        section #line data-in-view=(in_view(subject)) {
            h2 { "The line of play" }
            p {
                "Step through a perfect game. The top of the stack comes first."
                @if takes.len() > in_view(subject) {
                    " It has " (grouped(takes.len())) " turns, and " (TURNS_IN_VIEW) " are in \
                     view at a time."
                }
            }
            div.scroll tabindex="0" role="group" aria-label="The turns" { ol.takes {} }
            (stepper("Turn", 1, takes.len()))
            (turns)
        }
        @if subject.size() > WHOLE_TABLE_COINS { (lead(subject, takes)) }
    }
}

fn lead(subject: &Subject, takes: &[usize]) -> Markup {
    let size = subject.size();
    let after = |turn: Turn| {
        (size - turn.before.left + turn.coins.len(), turn.collected[0] - turn.collected[1])
    };
    let leads: Vec<(usize, i64)> =
        [(0, 0)].into_iter().chain(turns(&subject.game, takes).map(after)).collect();
    let slice_of = |point: &(usize, i64)| point.0 / size.div_ceil(SLICES);
    let mut points = Vec::new();
    for slice in leads.chunk_by(|first, second| slice_of(first) == slice_of(second)) {
        let by_lead = |point: &&(usize, i64)| point.1;
        let (least, greatest) =
            (slice.iter().min_by_key(by_lead), slice.iter().max_by_key(by_lead));
        let mut kept = Vec::from_iter(
            [slice.first(), least, greatest, slice.last()].into_iter().flatten().copied(),
        );
        kept.sort_unstable();
        kept.dedup();
        points.extend(kept);
    }
    let last = leads[leads.len() - 1].1;
    let x = Axis::linear("Coins taken", 0, size as i64);
    html! {
        section #lead {
            h2 { "The lead along the line" }
            p {
                "The lead is the first player's total less the second's. Above the dashed line the \
                 first player is ahead. It ends at " (grouped(last)) "."
            }
            (chart::curve(&x, x.along_the_bottom(), "Lead", &points))
        }
    }
}
