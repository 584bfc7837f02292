//! The cases of a test set, and which of them defeats each mistake.

use crate::Rules;

use crate::failure::{Failure, Result};
use crate::judge::mistakes::{self, CATALOGUE, large};
use crate::stacks::patterns::{Pattern, Random};
use crate::stacks::problem::{Limits, SAMPLE};

pub struct Case {
    pub coins: Vec<i64>,
    pub answer: i64,
}

impl Case {
    fn new(coins: Vec<i64>) -> Result<Self> {
        Ok(Self { answer: crate::judge::answer(&coins, Rules::XOINC)?, coins })
    }
}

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

/// Caps that people pick for a table that they cannot fit in memory.
const CAPS: [usize; 3] = [32, 128, 512];

/// The sample first, and then the others by size.
pub fn choose(seed: u64) -> Result<Vec<Case>> {
    let (limits, mut random) = (&Limits::XOINC, Random::new(seed));
    let mut cases = vec![Case::new(SAMPLE.to_vec())?];
    // The sample is public, so it is not counted on to defeat anything.
    let mut standing: Vec<_> = CATALOGUE.iter().collect();
    for size in SMALL_SIZES {
        let tries = (0..TRIES)
            .map(|_| Case::new(random.pick(&Pattern::VARIED).deal(size, limits, &mut random)));
        let defeated = |case: &Case| {
            standing
                .iter()
                .filter(|mistake| mistake.is_defeated_by(&case.coins, case.answer))
                .count()
        };
        let best = tries
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .max_by_key(defeated)
            .expect("there are tries");
        standing.retain(|mistake| !mistake.is_defeated_by(&best.coins, best.answer));
        cases.push(best);
    }
    for (pattern, size) in LARGE {
        cases.push(Case::new(pattern.deal(size, limits, &mut random))?);
    }
    Ok(cases)
}

/// Each mistake with the index of the first case, after the sample, on which it is wrong.
pub fn defeats(cases: &[Case]) -> Result<Vec<(&'static str, usize)>> {
    let first = |name: &'static str, is_wrong: &dyn Fn(&Case) -> bool| {
        let survives =
            || Failure::new(format!("{name} survives these cases")).help("try another --seed");
        Ok((name, 1 + cases[1..].iter().position(is_wrong).ok_or_else(survives)?))
    };
    let small = CATALOGUE.iter().map(|mistake| {
        first(mistake.name, &|case| {
            case.coins.len() <= mistakes::MAX_COINS
                && mistake.is_defeated_by(&case.coins, case.answer)
        })
    });
    let large = [
        first(large::CAPPED_TAKE, &|case| {
            CAPS.iter().all(|&cap| large::capped(&case.coins, cap) != case.answer)
        }),
        first(large::LOST_PRECISION, &|case| {
            large::in_single_precision(&case.coins) != case.answer
        }),
    ];
    small.chain(large).collect()
}
