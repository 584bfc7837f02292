//! What each take of a game cost its player, and what each open take is worth.

use serde::Serialize;

use crate::game::turns;
use crate::solver::Request;
use crate::{Error, Game, Move, Position, Solver};

#[derive(Serialize)]
pub struct Reviewed {
    pub take: usize,
    /// The smallest of the best takes.
    pub best: usize,
    pub loss: u64,
}

#[derive(Serialize)]
pub struct Choice {
    pub take: usize,
    pub total: i64,
    pub loss: u64,
}

#[derive(Serialize)]
pub struct Analysis {
    pub moves: Vec<Choice>,
    pub review: Vec<Reviewed>,
}

/// Reviews the legal `takes` that led from `start` to `now`, and values the takes open there.
pub fn analyse(
    solver: &Solver,
    start: &Game,
    takes: &[usize],
    now: &Game,
) -> Result<Analysis, Error> {
    let open_takes = Request::Totals { count: now.position().max_take(), off_path: false };
    let questions = [(now, open_takes), (start, Request::in_pieces(start, false))];
    solver.admit_all(&questions[..if takes.is_empty() { 1 } else { 2 }])?;

    let review = review(solver, start, takes)?;
    let moves = solver.moves(now)?;
    let best = Move::best(moves.iter().copied()).map_or(0, |best| best.total);
    let choice = |Move { take, total }| Choice { take, total, loss: best.abs_diff(total) };
    Ok(Analysis { moves: moves.into_iter().map(choice).collect(), review })
}

/// Reviews `takes`, which are legal, in about the time of one solve.
pub fn review(solver: &Solver, game: &Game, takes: &[usize]) -> Result<Vec<Reviewed>, Error> {
    if takes.is_empty() {
        return Ok(Vec::new());
    }
    let handed = turns(game, takes).flat_map(|turn| handed_over(game, turn.before));
    let mut replies = solver.each_total(game, false, handed)?;
    let sum: i64 = game.coins().iter().sum();
    let mut sum_left = sum;
    let mut reviewed = Vec::with_capacity(takes.len());
    for turn in turns(game, takes) {
        let (take, mut total_made, mut best) = (turn.coins.len(), 0, None);
        for (open_take, reply) in (1..=turn.before.max_take()).zip(&mut replies) {
            let choice = Move::new(open_take, sum_left, reply?);
            best = Move::best(best.into_iter().chain([choice]));
            if open_take == take {
                total_made = choice.total;
            }
        }
        let best = best.expect("a turn has a take");
        reviewed.push(Reviewed { take, best: best.take, loss: best.total.abs_diff(total_made) });
        sum_left = sum - turn.collected[0] - turn.collected[1];
    }
    Ok(reviewed)
}

/// The position that each legal take hands to the opponent, smallest take first.
pub fn handed_over(game: &Game, from: Position) -> impl Iterator<Item = Position> + use<> {
    let rules = game.rules();
    (1..=from.max_take()).map(move |take| from.after(take, rules))
}
