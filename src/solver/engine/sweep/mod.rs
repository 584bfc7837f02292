//! Solves a game whose next limit is `a k + b` after a take of `k`, in one array.
//!
//! In Xoinc, taking the whole limit `m` from `left` coins hands over `(left - m, 2m)`.
//! Both positions have the same sum, which this module calls the *step*. Visiting
//! positions in order of step uses each total at the moment it is made, so no table is
//! needed. The entry of the array for a number of coins left is a *row*.
//!
//! # Invariants
//!
//! 1. After a step, `best[left]` is the mover's total with limit `step - left`
//!    ([`schedule`] has the form for other rules).
//! 2. `best[left]` never falls: a larger limit only adds takes.
//!
//! `step::plain` is the whole method, and [`kernels`] picks a vectorised form of it. [`prune`]
//! and [`links`] skip most of it, and [`mod@line`] runs it backwards. `docs/algorithm.md` has
//! the proofs.
//!
//! # Cost
//!
//! `O(n)` memory for `n` coins. Unpruned, `n²/4` updates whatever the coins. Pruned,
//! about `n log² n` on ordinary stacks, and the unpruned cost at worst.

mod aligned;
mod estimate;
mod kernels;
mod lane;
mod line;
mod links;
mod narrow;
mod offsets;
mod paired;
mod plan;
mod probe;
mod prune;
mod runs;
mod schedule;
mod sliding;
mod state;
mod step;
mod strips;
#[cfg(test)]
mod tests;
mod tiled;
mod walk;
mod window;

pub(super) use offsets::Growth;
pub(super) use plan::Plan;

use self::estimate::Phase;
use self::lane::Lane;
use self::line::Walker;
use self::schedule::Schedule;
use self::state::Sweep;
use crate::game::magnitude;
use crate::solver::meter::Meter;
use crate::{Error, Game, Position};

/// Calls a generic function with the fastest lane that is exact for the game.
macro_rules! in_fastest_lane {
    ($game:expr, $function:ident $arguments:tt) => {
        match magnitude($game.coins()) {
            ..=i32::MAX_MAGNITUDE => $function::<i32> $arguments,
            ..=f64::MAX_MAGNITUDE => $function::<f64> $arguments,
            _ => $function::<i64> $arguments,
        }
    };
}

pub(super) fn totals(
    plan: Plan,
    game: &Game,
    positions: &[Position],
    meter: &mut Meter,
) -> Result<Vec<i64>, Error> {
    let plan = Plan { growth: plan.growth.on(game.coins().len()), ..plan };
    in_fastest_lane!(game, totals_in(plan, game, positions, meter))
}

pub(super) fn line(
    plan: Plan,
    game: &Game,
    spare: u64,
    meter: &mut Meter,
) -> Result<Vec<usize>, Error> {
    let plan = Plan { growth: plan.growth.on(game.coins().len()), ..plan };
    in_fastest_lane!(game, line_in(plan, game, spare, meter))
}

fn totals_in<T: Lane>(
    plan: Plan,
    game: &Game,
    positions: &[Position],
    meter: &mut Meter,
) -> Result<Vec<i64>, Error> {
    let (coins, growth) = (game.coins().len(), plan.growth);
    let highest_limit = positions.iter().map(|position| position.max_take()).max();
    let stages = growth.stages(coins, highest_limit.unwrap_or(0));
    let schedule = Schedule::new(growth, coins, &stages);
    let probes = probe::probes(schedule, positions);

    let horizon = probes.last().map_or(1, |probe| probe.step + 1);
    let mut sweep = Sweep::<T>::new(plan, schedule, game, horizon, meter);
    sweep.totals = vec![0; probes.len()];
    let (rows, steps) = sweep.everything();
    sweep.advance(&rows, steps, &probes)?;
    Ok(sweep.totals)
}

fn line_in<T: Lane>(
    plan: Plan,
    game: &Game,
    spare: u64,
    meter: &mut Meter,
) -> Result<Vec<usize>, Error> {
    let (coins, growth) = (game.coins().len(), plan.growth);
    let first_limit = game.position().max_take();
    let stages = growth.stages(coins, first_limit);
    let schedule = Schedule::new(growth, coins, &stages);
    let step = schedule.step_of(game.position());
    let mut sweep = Sweep::<T>::new(plan, schedule, game, step + 1, meter);
    sweep.estimate.phase = Phase::FirstPassOfLine;
    let mut walker = Walker { row: coins, step, first_limit, takes: Vec::new(), spare };
    let (rows, steps) = sweep.everything();
    sweep.rewind(&rows, steps, &mut walker)?;
    Ok(walker.takes)
}
