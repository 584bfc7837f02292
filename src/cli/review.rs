//! What each take of a game cost its player, for `analyze` and `play`.

use std::io::{self, Write};

use crate::{Game, Position};
use serde::Serialize;

use crate::cli::failure::Result;
use crate::cli::options::solver::SolverOptions;
use crate::cli::style::{self, BAD, STRONG};
use crate::cli::turns::{handed, turns};
use crate::cli::words::{count, player};

#[derive(Serialize)]
pub struct Reviewed {
    pub take: usize,
    /// The smallest of the best takes.
    pub best: usize,
    pub loss: u64,
}

/// Reviews `takes`, which are legal, in about the time of one solve.
pub fn review(options: SolverOptions, game: &Game, takes: &[usize]) -> Result<Vec<Reviewed>> {
    let rules = game.rules();
    let positions: Vec<Position> = turns(game, takes).map(|turn| turn.before).collect();
    // Every take that was open at every turn, as (turn, take).
    let mut open = positions
        .iter()
        .enumerate()
        .flat_map(|(turn, position)| (1..=position.max_take()).map(move |take| (turn, take)));
    // For each turn, the opponent's total after the take that was made, and the least one.
    let mut replies = vec![(0, (i64::MAX, 0)); takes.len()];
    options.ask(rules, |solver| {
        loop {
            let asked: Vec<_> = open.by_ref().take(options.positions_per_question()).collect();
            if asked.is_empty() {
                return Ok(());
            }
            let handed = asked.iter().map(|&(turn, take)| handed(rules, positions[turn], take));
            let totals = solver.totals(game, &handed.collect::<Vec<_>>())?;
            for ((turn, take), reply) in asked.into_iter().zip(totals) {
                let (made, least) = &mut replies[turn];
                *least = (reply, take).min(*least);
                if take == takes[turn] {
                    *made = reply;
                }
            }
        }
    })?;
    let reviewed = takes.iter().zip(replies);
    Ok(reviewed
        .map(|(&take, (made, (least, best)))| Reviewed { take, best, loss: made.abs_diff(least) })
        .collect())
}

/// Lists every turn of a short game, and the costliest turns of a long one.
pub fn write(out: &mut dyn Write, review: &[Reviewed]) -> io::Result<()> {
    const MOST_ROWS: usize = 20;
    let mut shown: Vec<usize> = (0..review.len()).collect();
    if review.len() > MOST_ROWS {
        shown.retain(|&turn| review[turn].loss > 0);
        shown.sort_by_key(|&turn| std::cmp::Reverse(review[turn].loss));
        shown.truncate(MOST_ROWS);
        shown.sort_unstable();
    }
    let row = |&turn: &usize| {
        let Reviewed { take, best, loss } = review[turn];
        let cells = [
            (turn + 1).to_string(),
            player(turn).into(),
            take.to_string(),
            best.to_string(),
            loss.to_string(),
        ];
        (cells, if loss > 0 { format!("{BAD}mistake{BAD:#}") } else { String::new() })
    };
    writeln!(out, "{STRONG}Review{STRONG:#}")?;
    if !shown.is_empty() {
        let rows: Vec<_> = shown.iter().map(row).collect();
        style::columns(out, ["turn", "player", "take", "best", "loss"], &rows)?;
    }
    if shown.len() < review.len() {
        let hidden = count(review.len() - shown.len(), "cheaper or perfect turn");
        writeln!(out, "  Not shown: {hidden}. `xoinc analyze --json` lists them all.")?;
    }
    let lost = |side: usize| -> u128 {
        review.iter().skip(side).step_by(2).map(|turn| u128::from(turn.loss)).sum()
    };
    writeln!(out, "  In all, the first player lost {} and the second {}.", lost(0), lost(1))
}
