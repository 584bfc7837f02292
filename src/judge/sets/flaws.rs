//! Everything that a set should catch: wrong recurrences, and the flaws that need large stacks.

use crate::Rules;
use crate::judge::problem::cases::{Case, Solved};
use crate::judge::problem::mistakes::{self, Mistake, large};
use crate::judge::problem::task::Task;

/// Caps that people pick for a table that they cannot fit in memory.
pub const CAPS: [usize; 3] = [32, 128, 512];

/// The first case that defeats each flaw. Those that no case defeats are left out.
pub fn defeats(task: &Task, cases: &[Case]) -> Vec<(&'static str, usize)> {
    let first = |is_wrong: &dyn Fn(&Solved) -> bool| {
        cases.iter().position(|case| case.games.iter().any(is_wrong))
    };
    let recurrence = |mistake: &Mistake| {
        first(&|game| {
            game.coins.len() <= mistakes::MAX_COINS
                && mistake.is_defeated_by(task, &game.coins, game.total)
        })
    };
    let mut found: Vec<(&str, Option<usize>)> = Vec::new();
    for mistake in mistakes::under(task.rules()) {
        match found.iter_mut().find(|(name, _)| *name == mistake.name) {
            Some((_, case)) => *case = recurrence(mistake).max(*case),
            None => found.push((mistake.name, recurrence(mistake))),
        }
    }
    let capped = CAPS.iter().map(|&cap| first(&|game| beats_cap(task, game, cap))).max().flatten();
    let overflows = |bits: u32| first(&|game| game.total.unsigned_abs() >= 1 << (bits - 1));
    found.extend([
        (large::CAPPED_TAKE, capped),
        (large::LOST_PRECISION, first(&is_rounded)),
        ("overflow", overflows(32).or(overflows(16))),
        ("short-array", first(&|game| game.coins.len() == task.most_coins())),
    ]);
    found.into_iter().filter_map(|(name, case)| Some((name, case?))).collect()
}

pub fn beats_cap(task: &Task, game: &Solved, cap: usize) -> bool {
    task.rules() == Rules::XOINC
        && game.coins.len() > cap
        && large::capped(&game.coins, cap) != game.total
}

/// Whether a 32-bit floating-point number cannot hold the total.
pub fn is_rounded(game: &Solved) -> bool {
    game.total as f32 as i64 != game.total
}
