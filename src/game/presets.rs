//! The named games, and what the judge of each asks for. To add one, add a row to [`PRESETS`].

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use super::Rules;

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

/// A game as some judge sets it.
#[derive(Debug, PartialEq, Eq)]
pub struct Preset {
    /// As it is given to `--rules`.
    pub name: &'static str,
    pub title: &'static str,
    pub rules: Rules,
    pub problem: Problem,
}

/// What a judge gives to a program, and what it wants back.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// The method that the site calls, in small letters and without underscores.
    pub method: Option<&'static str>,
    /// A name that the site's template for a whole program has in it.
    pub template_name: Option<&'static str>,
}

impl Problem {
    /// The judge's word for a game in which the first player has this lead.
    pub fn word(&self, lead: i128) -> Option<&'static str> {
        self.words.map(|words| words[(1 - lead.signum()) as usize])
    }
}

const USUAL: Problem = Problem {
    title: "",
    source: "",
    limits: Limits::XOINC,
    time: Duration::from_secs(2),
    memory: 256 << 20,
    words: None,
    most_games: None,
    method: None,
    template_name: None,
};

/// The first is the game that is played when none is named.
pub static PRESETS: &[Preset] = &[
    Preset {
        name: "xoinc",
        title: "Xoinc",
        rules: Rules::XOINC,
        problem: Problem {
            title: "A Coin Game",
            source: "USACO November 2009 Silver",
            time: Duration::from_secs(1),
            memory: 20 << 20,
            ..USUAL
        },
    },
    Preset {
        name: "stone-game-2",
        title: "Stone Game II",
        rules: Rules::STONE_GAME_2,
        problem: Problem {
            title: "Stone Game II",
            source: "LeetCode 1140",
            limits: Limits { coins: 1..=100, values: 1..=10_000 },
            method: Some("stonegameii"),
            ..USUAL
        },
    },
    Preset {
        name: "stone-game-3",
        title: "Stone Game III",
        rules: Rules::STONE_GAME_3,
        problem: Problem {
            title: "Stone Game III",
            source: "LeetCode 1406",
            limits: Limits { coins: 1..=50_000, values: -1_000..=1_000 },
            words: Some(["Alice", "Tie", "Bob"]),
            method: Some("stonegameiii"),
            ..USUAL
        },
    },
    Preset {
        name: "coins-in-a-line-2",
        title: "Coins in a Line II",
        rules: Rules::COINS_IN_A_LINE_2,
        problem: Problem {
            title: "Coins in a Line II",
            source: "LintCode 395",
            limits: Limits { coins: 1..=2_000, values: 1..=100_000 },
            words: Some(["true", "false", "false"]),
            method: Some("firstwillwin"),
            ..USUAL
        },
    },
    Preset {
        name: "bricks-game",
        title: "Bricks Game",
        rules: Rules::STONE_GAME_3,
        problem: Problem {
            title: "Bricks Game",
            source: "HackerRank",
            limits: Limits { coins: 1..=100_000, values: 0..=1_000_000_000 },
            memory: 512 << 20,
            most_games: Some(5),
            template_name: Some("bricksGame"),
            ..USUAL
        },
    },
];

impl Default for &'static Preset {
    fn default() -> Self {
        &PRESETS[0]
    }
}

impl FromStr for &'static Preset {
    type Err = String;

    /// Letter case, spaces, hyphens and underscores do not matter, and `II` may stand for 2.
    fn from_str(text: &str) -> Result<Self, String> {
        let squeeze = |name: &str| {
            let mut name = name.to_lowercase();
            name.retain(|character| !character.is_whitespace() && !"-_".contains(character));
            name.replace("iii", "3").replace("ii", "2")
        };
        PRESETS.iter().find(|preset| squeeze(preset.name) == squeeze(text)).ok_or_else(|| {
            let names = Vec::from_iter(PRESETS.iter().map(|preset| preset.name));
            format!("the rules are {}", names.join(", "))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_however_they_are_spelled() {
        let name_of = |text: &str| text.parse::<&Preset>().map(|preset| preset.name);
        for text in ["StoneGameII", "stone_game_2", "Stone Game II", "STONE-GAME-2"] {
            assert_eq!(name_of(text), Ok("stone-game-2"));
        }
        assert_eq!(name_of("stonegameiii"), Ok("stone-game-3"));
        assert_eq!(name_of("Coins in a Line II"), Ok("coins-in-a-line-2"));
        assert!(name_of("nim").unwrap_err().contains("bricks-game"));
    }
}
