//! The set that is written when no flag changes it. Its cases for a seed never change.

use crate::failure::Result;
use crate::game::presets::SAMPLE;
use crate::judge::problem::cases::Case;
use crate::judge::problem::mistakes::ORIGINAL;
use crate::judge::problem::task::Task;
use crate::stacks::patterns::{Pattern, Random};

/// The small cases. Each is the best of many tries against the mistakes still standing.
const SMALL_SIZES: [usize; 6] = [5, 6, 7, 8, 10, 20];
const TRIES: usize = 300;

/// These catch slow programs, small arrays, caps and rounding.
const LARGE: [(Pattern, usize); 13] = [
    (Pattern::Small, 60),
    (Pattern::Wild, 200),
    (Pattern::Uniform, 500),
    (Pattern::Extremes, 1_001),
    (Pattern::Jackpot, 1_597),
    (Pattern::Uniform, 1_999),
    (Pattern::Least, 2_000),
    (Pattern::Greatest, 2_000),
    (Pattern::Rising, 2_000),
    (Pattern::Falling, 2_000),
    (Pattern::Spiky, 2_000),
    (Pattern::Heavy, 2_000),
    (Pattern::Uniform, 2_000),
];

/// The sample first, and then the others by size.
pub fn choose(task: &Task, seed: u64) -> Result<Vec<Case>> {
    let (limits, mut random) = (&task.limits, Random::new(seed));
    let mut cases = vec![Case::of(task, &SAMPLE)?];
    // The sample is public, so it is not counted on to defeat anything.
    let mut standing = Vec::from_iter(&ORIGINAL);
    for size in SMALL_SIZES {
        let mut deal =
            || Case::of(task, &random.pick(&Pattern::VARIED).deal(size, limits, &mut random));
        let tries = (0..TRIES).map(|_| deal()).collect::<Result<Vec<_>>>()?;
        let survivors = |case: &Case| {
            let game = &case.games[0];
            let mut survivors = standing.clone();
            survivors.retain(|mistake| !mistake.is_defeated_by(task, &game.coins, game.total));
            survivors
        };
        let best = tries.into_iter().max_by_key(|case| standing.len() - survivors(case).len());
        let best = best.expect("there are tries");
        standing = survivors(&best);
        cases.push(best);
    }
    for (pattern, size) in LARGE {
        cases.push(Case::of(task, &pattern.deal(size, limits, &mut random))?);
    }
    Ok(cases)
}
