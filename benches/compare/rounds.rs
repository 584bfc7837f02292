//! Runs jobs in turn, several times over, so that a slow spell of the machine hits them all.

use std::time::Instant;

use crate::process::Cost;

const ROUNDS: usize = 5;

/// A quick job is repeated for this long in each round.
const SECONDS_PER_TURN: f64 = 0.1;

/// A job that takes this long is run just once.
const SLOW_SECONDS: f64 = 20.0;

/// One run, which panics on a wrong answer.
pub type Job = Box<dyn Fn() -> Cost>;

/// For each job, the least time, since noise only ever adds to it, and the greatest memory.
pub fn best_of(jobs: &[&Job]) -> Vec<Cost> {
    let mut costs: Vec<Option<Cost>> = vec![None; jobs.len()];
    for _ in 0..ROUNDS {
        for (job, best) in jobs.iter().zip(&mut costs) {
            let started = Instant::now();
            while best.is_none_or(|best| {
                best.seconds < SLOW_SECONDS && started.elapsed().as_secs_f64() < SECONDS_PER_TURN
            }) {
                let cost = job();
                let Cost { seconds, bytes } = best.unwrap_or(cost);
                *best =
                    Some(Cost { seconds: seconds.min(cost.seconds), bytes: bytes.max(cost.bytes) });
            }
        }
    }
    costs.into_iter().flatten().collect()
}
