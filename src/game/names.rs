//! The named games, and rules in words.

use std::str::FromStr;

use super::{NextLimit, Rules};
use crate::words::takes_up_to;

/// A game as some judge sets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    #[default]
    Xoinc,
    StoneGame2,
    StoneGame3,
    CoinsInALine2,
    BricksGame,
}

impl Preset {
    pub const ALL: [Self; 5] =
        [Self::Xoinc, Self::StoneGame2, Self::StoneGame3, Self::CoinsInALine2, Self::BricksGame];

    pub fn name(self) -> &'static str {
        match self {
            Self::Xoinc => "xoinc",
            Self::StoneGame2 => "stone-game-2",
            Self::StoneGame3 => "stone-game-3",
            Self::CoinsInALine2 => "coins-in-a-line-2",
            Self::BricksGame => "bricks-game",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Xoinc => "Xoinc",
            Self::StoneGame2 => "Stone Game II",
            Self::StoneGame3 => "Stone Game III",
            Self::CoinsInALine2 => "Coins in a Line II",
            Self::BricksGame => "Bricks Game",
        }
    }

    pub fn rules(self) -> Rules {
        match self {
            Self::Xoinc => Rules::XOINC,
            Self::StoneGame2 => Rules::STONE_GAME_2,
            Self::StoneGame3 | Self::BricksGame => Rules::STONE_GAME_3,
            Self::CoinsInALine2 => Rules::COINS_IN_A_LINE_2,
        }
    }
}

impl FromStr for Preset {
    type Err = String;

    /// Letter case, spaces, hyphens and underscores do not matter, and `II` may stand for 2.
    fn from_str(text: &str) -> Result<Self, String> {
        let squeeze = |name: &str| {
            let mut name = name.to_lowercase();
            name.retain(|character| !character.is_whitespace() && !"-_".contains(character));
            name.replace("iii", "3").replace("ii", "2")
        };
        let named = Self::ALL.into_iter().find(|preset| squeeze(preset.name()) == squeeze(text));
        named.ok_or_else(|| format!("the rules are {}", Self::ALL.map(Self::name).join(", ")))
    }
}

impl Rules {
    /// Whether the next limit depends on the present one, as in Stone Game II.
    pub(crate) fn never_falls(self) -> bool {
        self.next == NextLimit::Ratchet
    }

    /// The next limit, if it is the same after every take.
    pub(crate) fn constant(self) -> Option<usize> {
        self.constant_on(usize::MAX)
    }

    /// The next limit as a formula in the take `k` and the present `limit`.
    pub(crate) fn formula(self) -> String {
        let NextLimit::Linear { factor, after_one } = self.next else {
            return "max(limit, 2k)".to_owned();
        };
        let multiple = if factor == 1 { "k".to_owned() } else { format!("{factor}k") };
        match after_one as i128 - factor as i128 {
            _ if factor == 0 => after_one.to_string(),
            0 => multiple,
            offset => format!("{multiple}{offset:+}"),
        }
    }

    /// The `a` of a next limit that is exactly `a k`.
    pub(crate) fn multiple(self) -> Option<usize> {
        match self.next {
            NextLimit::Linear { factor, after_one } if factor == after_one => Some(factor),
            _ => None,
        }
    }

    /// The whole game in three sentences, for someone who has never met it.
    pub(crate) fn told(self) -> String {
        let first = format!("The first player may take {}", takes_up_to(self.first_limit()));
        let limits = match (self.constant(), self.multiple()) {
            (Some(limit), _) if limit == self.first_limit() => {
                format!("On every turn a player may take {}", takes_up_to(limit))
            }
            (Some(limit), _) => format!("{first}, and every later take is {}", takes_up_to(limit)),
            (_, Some(2)) => format!(
                "{first}, and after that a player may take up to twice as many as the other just \
                 took"
            ),
            _ if self.never_falls() => format!(
                "{first}, and that limit rises to twice the largest take so far, but never falls"
            ),
            _ => format!(
                "{first}, and after a take of k coins the other may take up to {}",
                self.formula()
            ),
        };
        format!(
            "Two players take turns to take coins from the top of a stack. {limits}. Each wants \
             the coins that they collect to add up to as much as possible."
        )
    }

    #[cfg(feature = "cli")]
    pub(crate) fn in_words(self) -> String {
        let (first, next) = (takes_up_to(self.first_limit()), self.formula());
        format!("The first take is {first}. After a take of k, the limit is {next}.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_however_they_are_spelled() {
        for name in ["StoneGameII", "stone_game_2", "Stone Game II", "STONE-GAME-2"] {
            assert_eq!(name.parse(), Ok(Preset::StoneGame2));
        }
        assert_eq!("stonegameiii".parse(), Ok(Preset::StoneGame3));
        assert_eq!("Coins in a Line II".parse(), Ok(Preset::CoinsInALine2));
        assert!("nim".parse::<Preset>().unwrap_err().contains("bricks-game"));
    }
}
