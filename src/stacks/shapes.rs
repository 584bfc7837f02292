//! Stacks that are the same on every machine and in every release.
//!
//! Nothing here may change the coins of an existing shape. That is why the shapes share
//! no constant and no generator with the rest of the program.

use crate::Game;
use crate::failure::{Result, too_many_coins};

#[derive(Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    pub about: &'static str,
    coin: fn(CoinPlace) -> i64,
}

/// What a coin is made from.
#[derive(Clone, Copy)]
struct CoinPlace {
    /// How many coins lie above it.
    index: i64,
    count: i64,
    /// 31 random bits.
    random: i64,
}

const TOP: i64 = 100_000;

/// The number 1, in the fixed point that the curves use so that they never vary.
const ONE: i64 = 1 << 16;

const fn shape(name: &'static str, about: &'static str, coin: fn(CoinPlace) -> i64) -> Shape {
    Shape { name, about, coin }
}

pub const SHAPES: &[Shape] = &[
    shape("uniform", "Random, from 1 to 100,000", |at| 1 + at.random % TOP),
    shape("equal", "All 100,000", |_| TOP),
    shape("rising", "From 1 at the top to about 100,000", |at| 1 + at.ramp()),
    shape("falling", "From 100,000 at the top to about 1", |at| TOP - at.ramp()),
    shape("spiky", "1, but 100,000 once in about a hundred", |at| one_unless(at.random % 100 == 0)),
    shape("jackpot", "1, but 100,000 at the bottom", |at| one_unless(at.left() == 1)),
    shape("signed", "Random, from -100,000 to 100,000", CoinPlace::signed),
    shape("drifting", "Random, from -98,000 to 102,000", |at| at.signed() + TOP / 50),
    shape("decaying", "Geometric, from 2^30 at the top to 1", |at| at.power_of_two(30)),
    shape("square", "A parabola, from 100,000 at the top to 1", CoinPlace::square),
    shape("hump", "A bell, from 1 up to 100,000 and down again", CoinPlace::hump),
    shape("halving", "From 100,000 at the top, halved 16 times", |at| TOP >> at.stair(17)),
    shape("fading", "Random, below a bound that falls from 2^16 to 1", CoinPlace::fading),
];

fn one_unless(is_prize: bool) -> i64 {
    if is_prize { TOP } else { 1 }
}

impl CoinPlace {
    /// This coin and those below it.
    fn left(self) -> i64 {
        self.count - self.index
    }

    fn ramp(self) -> i64 {
        self.index * (TOP - 1) / self.count
    }

    fn signed(self) -> i64 {
        self.random % (2 * TOP + 1) - TOP
    }

    fn square(self) -> i64 {
        let [left, count] = [self.left(), self.count].map(i128::from);
        1 + (left.pow(2) * i128::from(TOP - 1) / count.pow(2)) as i64
    }

    fn hump(self) -> i64 {
        let [above, left, count, one] = [self.index, self.left(), self.count, ONE].map(i128::from);
        let parabola = 4 * above * left * one / count.pow(2);
        1 + (parabola.pow(4) * i128::from(TOP - 1) / one.pow(4)) as i64
    }

    /// Which of so many equal parts of the stack this coin is in.
    fn stair(self, stairs: i64) -> i64 {
        stairs * self.index / self.count
    }

    fn fading(self) -> i64 {
        1 + self.random % self.power_of_two(16)
    }

    /// Falls from `2^highest` at the top to 1, in straight lines between whole exponents.
    fn power_of_two(self, highest: i64) -> i64 {
        let exponent = self.left() * highest * ONE / self.count;
        ((ONE + exponent % ONE) << (exponent / ONE)) / ONE
    }
}

impl Shape {
    pub fn named(name: &str) -> Option<Self> {
        SHAPES.iter().copied().find(|shape| shape.name.eq_ignore_ascii_case(name))
    }

    pub fn coins(self, count: usize, seed: u64) -> Result<impl ExactSizeIterator<Item = i64>> {
        if count > Game::MAX_COINS {
            return Err(too_many_coins());
        }
        let mut state = seed;
        Ok((0..count).map(move |index| {
            // The top 31 bits of a 64-bit linear congruential generator.
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let random = (state >> 33) as i64;
            (self.coin)(CoinPlace { index: index as i64, count: count as i64, random })
        }))
    }
}
