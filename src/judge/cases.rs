//! The stacks to try, cheap ones first. No one size finds every bug.

use std::path::PathBuf;

use crate::stacks::patterns::{Pattern, Random};
use crate::stacks::problem::{Limits, SAMPLE};

pub struct Case {
    pub coins: Vec<i64>,
    pub input: Vec<u8>,
    pub file: Option<PathBuf>,
}

/// Every catalogued mistake fails on a flat stack of this size or less with one coin raised.
const BUMPED_MAX_COINS: usize = 8;

/// Where each band of sizes ends, as a share of the tests. The rest are at the limit.
const BUMPED_END: f64 = 0.14;
const TINY_END: f64 = 0.66;
const MEDIUM_END: f64 = 0.85;
const GROWING_END: f64 = 0.95;

pub fn generate(limits: &Limits, tests: usize, seed: u64) -> impl ExactSizeIterator<Item = Case> {
    let mut random = Random::new(seed);
    let mut bumped = bumped(limits).into_iter();
    let mut at_limit = Pattern::ALL.into_iter().chain(Pattern::VARIED).cycle().zip(0..);
    let (fewest, most) = (*limits.coins.start(), *limits.coins.end());

    let mut deal = move |index: usize| {
        let share = (index + 1) as f64 / tests as f64;
        let growing = |start: f64, end: f64, from: usize, to: usize| {
            let size =
                from as f64 * (to as f64 / from as f64).powf((share - start) / (end - start));
            (size as usize).clamp(fewest, most)
        };
        if index == 0 && limits.allow(&SAMPLE) {
            return SAMPLE.to_vec();
        } else if let Some(coins) = bumped.next().filter(|_| share < BUMPED_END) {
            return coins;
        }
        let size = match share {
            ..TINY_END => growing(BUMPED_END, TINY_END, fewest, 11),
            TINY_END..MEDIUM_END => growing(TINY_END, MEDIUM_END, 11, 61),
            MEDIUM_END..GROWING_END => growing(MEDIUM_END, GROWING_END, 61, most),
            _ => {
                let (pattern, turn) = at_limit.next().expect("it cycles");
                // Some have one coin fewer, to try both parities.
                return pattern.deal(
                    (most - usize::from(turn % 7 == 6)).max(fewest),
                    limits,
                    &mut random,
                );
            }
        };
        let patterns = if index.is_multiple_of(5) { &Pattern::ALL[..] } else { &Pattern::VARIED };
        random.pick(patterns).deal(size, limits, &mut random)
    };
    (0..tests).map(move |index| {
        let coins = deal(index);
        Case { input: crate::stacks::input_text(&coins).into(), coins, file: None }
    })
}

/// The simplest stacks: flat, flat but for one coin, and all of one edge value.
fn bumped(limits: &Limits) -> Vec<Vec<i64>> {
    let base = limits.nearest(1);
    let mut stacks = Vec::new();
    for size in limits.coins.clone().take_while(|&size| size <= BUMPED_MAX_COINS) {
        let mut group = [base, *limits.values.start(), *limits.values.end()]
            .map(|value| vec![value; size])
            .to_vec();
        for (bump, place) in
            [1, 2].into_iter().flat_map(|bump| (0..size).rev().map(move |place| (bump, place)))
        {
            let mut coins = vec![base; size];
            coins[place] = limits.nearest(base.saturating_add(bump));
            group.push(coins);
        }
        group.dedup();
        stacks.extend(group);
    }
    stacks
}
