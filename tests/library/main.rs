//! The library's public API, against a minimax that shares no code with it.

mod limits;
mod minimax;
mod oracle;
mod rooms;
mod theorems;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use xoinc::Engine;

const ENGINES: [Engine; 5] =
    [Engine::Auto, Engine::Cubic, Engine::Quadratic, Engine::Sweep, Engine::Pruned];

/// Seeded coins from `low` to `high`.
fn random_coins(seed: usize, count: usize, low: i64, high: i64) -> Vec<i64> {
    let mut random = Pcg32::new(seed as u64, 0);
    (0..count).map(|_| low + (random.next_u64() % (high - low + 1) as u64) as i64).collect()
}
