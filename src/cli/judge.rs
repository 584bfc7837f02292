//! The judges' format, limits and answers.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use crate::{Game, Rules};

use crate::cli::failure::Result;
use crate::cli::options::rules::Preset;

pub const SAMPLE: [i64; 5] = [1, 3, 1, 7, 2];

#[derive(Clone)]
pub struct Limits {
    pub coins: RangeInclusive<usize>,
    pub values: RangeInclusive<i64>,
}

impl Limits {
    pub const XOINC: Self = Self { coins: 5..=2_000, values: 1..=100_000 };

    pub fn of(preset: Preset) -> Self {
        match preset {
            Preset::Xoinc => Self::XOINC,
            Preset::StoneGame2 => Self { coins: 1..=100, values: 1..=10_000 },
            Preset::StoneGame3 => Self { coins: 1..=50_000, values: -1_000..=1_000 },
            Preset::CoinsInALine2 => Self { coins: 1..=2_000, ..Self::XOINC },
        }
    }

    pub fn allow(&self, coins: &[i64]) -> bool {
        self.coins.contains(&coins.len()) && coins.iter().all(|coin| self.values.contains(coin))
    }

    /// The allowed value that is nearest to `value`.
    pub fn nearest(&self, value: i64) -> i64 {
        value.clamp(*self.values.start(), *self.values.end())
    }
}

/// The first player's total, which is what a program must print.
pub fn answer(coins: &[i64], rules: Rules) -> Result<i64> {
    Ok(crate::solve(&Game::new(coins.to_vec(), rules)?)?.mover)
}

/// The count, and then a coin a line.
pub fn write_input(
    out: &mut dyn Write,
    mut coins: impl ExactSizeIterator<Item = i64>,
) -> io::Result<()> {
    writeln!(out, "{}", coins.len())?;
    coins.try_for_each(|coin| writeln!(out, "{coin}"))
}

pub fn input_text(coins: &[i64]) -> String {
    let mut bytes = Vec::new();
    write_input(&mut bytes, coins.iter().copied()).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("digits are text")
}
