//! The optimal line: who takes each coin, and who leads.

use maud::{Markup, html};

use super::chart::{self, Axis};
use super::stepper;
use crate::game::{Turn, turns};
use crate::lesson::subject::Subject;
use crate::words::{count, grouped, player};

/// A larger stack shows only its top.
const COINS_DRAWN: usize = 60;

/// The lead is drawn by its least and greatest in each of this many slices of the stack.
const SLICES: usize = 600;

pub fn stack(subject: &Subject, takes: &[usize]) -> Markup {
    let size = subject.size();
    let gone = |turn: &Turn| size - turn.before.left;
    let drawn: Vec<_> =
        turns(&subject.game, takes).take_while(|turn| gone(turn) < COINS_DRAWN).collect();
    html! {
        section #line {
            h2 { "The line of play" }
            p {
                "The top of the stack comes first. The first player's coins are round, and the \
                 second player's are square."
                @if size > COINS_DRAWN { " Only the top " (COINS_DRAWN) " of " (grouped(size)) " are drawn." }
            }
            ol.takes {
                @for turn in &drawn {
                    li class=(player(turn.index)) data-story=(story(turn)) {
                        span.who { (["1st", "2nd"][turn.index % 2]) }
                        @for coin in turn.coins.iter().take(COINS_DRAWN - gone(turn)) { span.coin { (coin) } }
                    }
                }
            }
            (stepper("Turn", drawn.len(), drawn.len()))
        }
    }
}

fn story(turn: &Turn) -> String {
    let Turn { index, before, coins, collected: [first, second] } = turn;
    format!(
        "Turn {}: with {} left and a limit of {}, the {} player takes {}, worth {}. The score is {first} to {second}.",
        index + 1,
        before.left,
        before.limit,
        player(*index),
        count(coins.len(), "coin"),
        coins.iter().sum::<i64>(),
    )
}

pub fn lead(subject: &Subject, takes: &[usize]) -> Markup {
    let size = subject.size();
    let after = |turn: Turn| {
        (size - turn.before.left + turn.coins.len(), turn.collected[0] - turn.collected[1])
    };
    let leads: Vec<(usize, i64)> =
        [(0, 0)].into_iter().chain(turns(&subject.game, takes).map(after)).collect();
    let mut points = Vec::new();
    for slice in leads.chunk_by(|first, second| first.0 * SLICES / size == second.0 * SLICES / size)
    {
        let by_lead = |point: &&(usize, i64)| point.1;
        let ends = [
            slice.first(),
            slice.iter().min_by_key(by_lead),
            slice.iter().max_by_key(by_lead),
            slice.last(),
        ];
        let mut kept: Vec<_> = ends.into_iter().flatten().copied().collect();
        kept.sort_unstable();
        kept.dedup();
        points.extend(kept);
    }
    let last = leads[leads.len() - 1].1;
    html! {
        section #lead {
            h2 { "The lead along the line" }
            p {
                "The first player's total less the second's, after each turn. Above the dashed \
                 line the first player is ahead. It ends at " (last) "."
            }
            (chart::curve(&Axis::linear("Coins taken", 0, size as i64), "Lead", &points))
        }
    }
}
