//! What each judge asks for, and what it allows.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::game::Preset;

pub const SAMPLE: [i64; 5] = [1, 3, 1, 7, 2];

pub const JUDGE_INPUT: &str = "xoinc.in";
pub const JUDGE_OUTPUT: &str = "xoinc.out";

/// The stacks that a judge may set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub coins: RangeInclusive<usize>,
    pub values: RangeInclusive<i64>,
}

impl Limits {
    pub const XOINC: Self = Self { coins: 5..=2_000, values: 1..=100_000 };

    pub fn allow(&self, coins: &[i64]) -> bool {
        self.coins.contains(&coins.len()) && coins.iter().all(|coin| self.values.contains(coin))
    }

    /// The allowed value that is nearest to `value`.
    pub fn nearest(&self, value: i64) -> i64 {
        value.clamp(*self.values.start(), *self.values.end())
    }

    /// These limits with another greatest count.
    pub fn up_to(&self, most: usize) -> Self {
        Self { coins: most.min(*self.coins.start())..=most, values: self.values.clone() }
    }
}

#[derive(Clone)]
pub struct Problem {
    pub title: &'static str,
    pub source: &'static str,
    pub limits: Limits,
    /// For compiled code. Where a judge does not publish its limits, these are USACO's usual ones.
    pub time: Duration,
    pub memory: u64,
    /// What a program may print instead of the total, for a win, a tie and a loss.
    pub words: Option<[&'static str; 3]>,
    /// If the input starts with a number of games, the most that it may hold.
    pub most_games: Option<usize>,
}

impl Problem {
    pub fn of(preset: Preset) -> Self {
        let usual = |source, coins, values| Self {
            title: if preset == Preset::Xoinc { "A Coin Game" } else { preset.title() },
            source,
            limits: Limits { coins, values },
            time: Duration::from_secs(2),
            memory: 256 << 20,
            words: None,
            most_games: None,
        };
        let Limits { coins, values } = Limits::XOINC;
        match preset {
            Preset::Xoinc => Self {
                time: Duration::from_secs(1),
                memory: 20 << 20,
                ..usual("USACO November 2009 Silver", coins, values)
            },
            Preset::StoneGame2 => usual("LeetCode 1140", 1..=100, 1..=10_000),
            Preset::StoneGame3 => Self {
                words: Some(["Alice", "Tie", "Bob"]),
                ..usual("LeetCode 1406", 1..=50_000, -1_000..=1_000)
            },
            Preset::CoinsInALine2 => Self {
                words: Some(["true", "false", "false"]),
                ..usual("LintCode 395", 1..=2_000, values)
            },
            Preset::BricksGame => Self {
                most_games: Some(5),
                memory: 512 << 20,
                ..usual("HackerRank", 1..=100_000, 0..=1_000_000_000)
            },
        }
    }
}
