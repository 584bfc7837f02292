//! Solves a game whose next limit is `a k + b` after a take of `k`, in one array.
//!
//! In Xoinc, taking the whole limit `m` from `left` coins hands over `(left - m, 2m)`.
//! Both positions have the same sum, which this module calls the *step*. Visiting
//! positions in order of step uses each total at the moment it is made, so no table is
//! needed. `docs/algorithm.md` has the proofs.
//!
//! # Invariants
//!
//! 1. After a step, `best[left]` is the mover's total with limit `step - left`
//!    ([`schedule`] has the form for other rules).
//! 2. `best[left]` never falls: a larger limit only adds takes.
//!
//! # The parts, in reading order
//!
//! | Part | Its job |
//! |---|---|
//! | [`mod@array`], [`runs`], [`aligned`] | The totals, sets of rows, and their place in memory |
//! | [`schedule`], [`offsets`] | Which row reads which, and when |
//! | [`vectors`] | The types of number, and the processor's instructions for them |
//! | [`kernel`] | Runs steps. `step::plain` there is the whole method, in five lines |
//! | [`prune`] | Finds the rows that need not run |
//! | [`blocks`] | Cuts the steps into blocks, and fits the other parts together |
//! | [`links`] | Skips rows that rise at every step, as on a steeply falling stack |
//! | [`narrow`] | Moves a block to 32-bit numbers and back |
//! | [`probe`], [`mod@line`], [`rise_log`] | Read totals on the way, and find the moves |
//! | [`plan`], [`estimate`] | The tuning and the memory needed, and how much is done |
//!
//! # Words
//!
//! | Word | Meaning |
//! |---|---|
//! | row, run | The entry for one number of coins left, and some neighbouring rows |
//! | source, window | The row that a row reads at a step, and all that it reads in a block |
//! | block, horizon | Some steps in a row, and the first step that is of no interest |
//! | born, live, frozen | Of a row: it has tried one take, has some still to try, has tried all |
//! | dense | Of a block: most of its live rows must run |
//! | lane, level | The type of number in a vector, and the processor's set of vector instructions |
//! | stage, stretch | Takes that are tried at consecutive steps, and the rows that try them |
//! | clock, burst | The step as a stretch counts it, and the takes that a row tries at its birth |
//! | creeps | Of a rule: the next limit is `k + b` |
//! | grain | The multiple to which the ends of a run are rounded |
//!
//! # Cost
//!
//! `O(n)` memory for `n` coins. Unpruned, `n²/4` updates whatever the coins. Pruned,
//! about `n log² n` on ordinary stacks, and the unpruned cost at worst.

mod aligned;
mod array;
mod blocks;
mod estimate;
mod kernel;
mod line;
mod links;
mod narrow;
mod offsets;
mod plan;
mod probe;
mod prune;
mod rise_log;
mod runs;
mod schedule;
#[cfg(test)]
mod tests;
mod vectors;
#[cfg(all(test, feature = "cli"))]
#[path = "../../../../benches/shortcuts/worth.rs"]
mod worth;

pub(super) use offsets::Growth;
pub(super) use plan::Plan;

use self::blocks::Sweep;
use self::estimate::{Estimate, Phase};
use self::line::Walker;
use self::schedule::Schedule;
use self::vectors::Lane;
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
    in_fastest_lane!(game, totals_in(plan.on(game), game, positions, meter))
}

pub(super) fn line(
    plan: Plan,
    game: &Game,
    spare: u64,
    meter: &mut Meter,
) -> Result<Vec<usize>, Error> {
    in_fastest_lane!(game, line_in(plan.on(game), game, spare, meter))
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
    let mut totals = vec![0; positions.len()];
    let mut probes = probe::probes(schedule, positions, &mut totals);

    let horizon = probes.last().map_or(1, |probe| probe.step + 1);
    let mut estimate = Estimate::new(schedule, horizon, Phase::OnlyPass, meter);
    let mut sweep = Sweep::<T>::new(plan, schedule, game, horizon);
    sweep.advance(&schedule.all_rows(), plan.root(horizon), &mut probes, &mut estimate)?;
    Ok(totals)
}

fn line_in<T: Lane>(
    plan: Plan,
    game: &Game,
    spare: u64,
    meter: &mut Meter,
) -> Result<Vec<usize>, Error> {
    let stages = plan.growth.stages(game.coins().len(), game.position().max_take());
    let schedule = Schedule::new(plan.growth, game.coins().len(), &stages);
    let horizon = schedule.step_of(game.position()) + 1;
    let estimate = Estimate::new(schedule, horizon, Phase::FirstPassOfLine, meter);
    let sweep = Sweep::<T>::new(plan, schedule, game, horizon);
    Walker::new(plan, sweep, estimate, game.position(), spare).takes()
}
