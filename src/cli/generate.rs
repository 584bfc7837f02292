//! `xoinc generate`: a stack that is the same on every machine and in every release.
//!
//! Nothing here may change what an existing shape writes.

use std::path::PathBuf;

use crate::Game;
use clap::{Args, ValueEnum};

use crate::cli::failure::Result;
use crate::cli::judge;
use crate::cli::options::solver::too_many_coins;
use crate::cli::output::Destination;

#[derive(Args)]
pub struct Generate {
    /// The number of coins
    #[arg(long, value_name = "N", default_value_t = 2000)]
    count: usize,

    /// How the coins vary down the stack
    #[arg(long, value_name = "NAME", default_value = "uniform", ignore_case = true)]
    shape: Shape,

    /// Another seed gives other random coins
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Write the stack to this file instead
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shape {
    /// Random, from 1 to 100,000
    Uniform,
    /// All 100,000
    Equal,
    /// From 1 at the top to about 100,000
    Rising,
    /// From 100,000 at the top to about 1
    Falling,
    /// 1, but 100,000 once in about a hundred
    Spiky,
    /// 1, but 100,000 at the bottom
    Jackpot,
    /// Random, from -100,000 to 100,000
    Signed,
    /// Random, from -98,000 to 102,000
    Drifting,
    /// Geometric, from 2^30 at the top to 1; the slowest to solve
    Decaying,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        if self.count > Game::MAX_COINS {
            return Err(too_many_coins());
        }
        let mut state = self.seed;
        let coins = (0..self.count).map(|index| {
            // The top 31 bits of a 64-bit linear congruential generator.
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            self.shape.coin(index as i64, self.count as i64, (state >> 33) as i64)
        });
        Destination::new(self.output.as_deref(), None)?
            .write(|out| Ok(judge::write_input(out, coins)?))
    }
}

impl Shape {
    fn coin(self, index: i64, count: i64, random: i64) -> i64 {
        const TOP: i64 = 100_000;
        let signed = random % (2 * TOP + 1) - TOP;
        match self {
            Self::Uniform => 1 + random % TOP,
            Self::Equal => TOP,
            Self::Rising => 1 + index * (TOP - 1) / count,
            Self::Falling => TOP - index * (TOP - 1) / count,
            Self::Spiky if random % 100 == 0 => TOP,
            Self::Jackpot if index == count - 1 => TOP,
            Self::Spiky | Self::Jackpot => 1,
            Self::Signed => signed,
            Self::Drifting => signed + TOP / 50,
            Self::Decaying => {
                // A power of two in fixed point, straight between whole exponents.
                const ONE: i64 = 1 << 16;
                let exponent = (count - index) * 30 * ONE / count;
                ((ONE + exponent % ONE) << (exponent / ONE)) / ONE
            }
        }
    }
}
