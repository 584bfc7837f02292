//! Seeded stacks within any limits, for testing programs.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::game::presets::Limits;

pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        let choices = u128::from(range.end().abs_diff(*range.start())) + 1;
        range
            .start()
            .wrapping_add_unsigned(((u128::from(self.0.next_u64()) * choices) >> 64) as u64)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() as i64 - 1) as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Uniform,
    /// Close to 1, so that takes often tie.
    Small,
    /// Close to the greatest value, so that sums are large.
    Heavy,
    Least,
    Greatest,
    /// Each coin is the least or the greatest value.
    Extremes,
    Rising,
    Falling,
    /// A few of the greatest among the least.
    Spiky,
    /// The greatest at the bottom, under the least.
    Jackpot,
    /// Values of every order of magnitude.
    Wild,
}

impl Pattern {
    pub const ALL: [Self; 11] = [
        Self::Uniform,
        Self::Greatest,
        Self::Heavy,
        Self::Spiky,
        Self::Least,
        Self::Small,
        Self::Extremes,
        Self::Rising,
        Self::Falling,
        Self::Jackpot,
        Self::Wild,
    ];

    /// Those that differ from one seed to the next; the most telling come twice.
    pub const VARIED: [Self; 8] = [
        Self::Uniform,
        Self::Uniform,
        Self::Small,
        Self::Small,
        Self::Wild,
        Self::Heavy,
        Self::Extremes,
        Self::Spiky,
    ];

    /// `size` coins whose values are within `limits`.
    pub fn deal(self, size: usize, limits: &Limits, random: &mut Random) -> Vec<i64> {
        let (least, greatest) = (*limits.values.start(), *limits.values.end());
        let span = greatest.abs_diff(least);
        let part = |index: usize| (u128::from(span) * index as u128 / size.max(2) as u128) as u64;
        let spread = random.pick(&[2, 4, 8]);
        let near = |value: i64| {
            limits.nearest(value.saturating_sub(spread))
                ..=limits.nearest(value.saturating_add(spread))
        };
        let coin = |index| match self {
            Self::Uniform => random.within(least..=greatest),
            Self::Small => random.within(near(limits.nearest(1))),
            Self::Heavy => random.within(greatest.wrapping_sub_unsigned(span / 10)..=greatest),
            Self::Greatest => greatest,
            Self::Extremes => random.pick(&[least, greatest]),
            Self::Rising => least.wrapping_add_unsigned(part(index)),
            Self::Falling => greatest.wrapping_sub_unsigned(part(index)),
            Self::Spiky if random.within(0..=size.isqrt() as i64) == 0 => greatest,
            Self::Jackpot if index == size - 1 => greatest,
            Self::Least | Self::Spiky | Self::Jackpot => least,
            Self::Wild => {
                let shift = random.within(0..=span.max(1).ilog2().into());
                limits.nearest(random.within(least..=greatest) >> shift)
            }
        };
        (0..size).map(coin).collect()
    }
}
