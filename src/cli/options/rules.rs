//! The rules of a game, as flags and as keys of a batch give them.

use std::fmt;
use std::str::FromStr;

use crate::Rules;
use clap::Args;

use crate::cli::words;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// xoinc, stone-game-2, stone-game-3 or coins-in-a-line-2
    #[arg(long = "rules", value_name = "NAME", default_value = "xoinc")]
    pub preset: Preset,

    /// The most coins that the first take may have, instead of the preset's
    #[arg(long, value_name = "N", value_parser = first_limit, allow_negative_numbers = true)]
    pub first_limit: Option<usize>,

    /// The limit after a take of k, instead of the preset's: 4, k, 3k, k+1, 2k-1
    #[arg(long, value_name = "RULE", allow_hyphen_values = true)]
    pub next_limit: Option<NextLimit>,
}

impl RuleOptions {
    pub fn rules(self) -> Rules {
        let preset = self.preset.rules();
        let first = preset.with_first_limit(self.first_limit.unwrap_or(preset.first_limit()));
        let both = first.and_then(|rules| match self.next_limit {
            Some(NextLimit { factor, offset }) => rules.with_next_limit(factor, offset),
            None => Ok(rules),
        });
        both.expect("the parsers refuse limits below 1")
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Preset {
    Xoinc,
    StoneGame2,
    StoneGame3,
    CoinsInALine2,
}

impl Preset {
    fn rules(self) -> Rules {
        match self {
            Self::Xoinc => Rules::XOINC,
            Self::StoneGame2 => Rules::STONE_GAME_2,
            Self::StoneGame3 => Rules::STONE_GAME_3,
            Self::CoinsInALine2 => Rules::COINS_IN_A_LINE_2,
        }
    }
}

impl FromStr for Preset {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let mut name = name.to_lowercase();
        name.retain(|character| !character.is_whitespace() && !"-_".contains(character));
        match name.as_str() {
            "xoinc" => Ok(Self::Xoinc),
            "stonegame2" | "stonegameii" => Ok(Self::StoneGame2),
            "stonegame3" | "stonegameiii" | "bricksgame" => Ok(Self::StoneGame3),
            "coinsinaline2" | "coinsinalineii" => Ok(Self::CoinsInALine2),
            _ => {
                Err("the rules are xoinc, stone-game-2, stone-game-3 and coins-in-a-line-2".into())
            }
        }
    }
}

pub fn first_limit(text: &str) -> Result<usize, String> {
    let text = text.trim();
    match digits(text.trim_start_matches(['+', '-'])) {
        None => Err("expected a whole number of coins".into()),
        Some(limit) if limit == 0 || text.starts_with('-') => {
            Err("a limit of less than 1 would leave the first player no move".into())
        }
        Some(limit) => Ok(limit.min(HUGE) as usize),
    }
}

/// `factor * k + offset`, which is at least 1 for every take `k`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextLimit {
    factor: usize,
    offset: isize,
}

/// Any larger limit or factor gives the same game, since it already frees the whole stack.
const HUGE: i128 = isize::MAX as i128;

/// Where [`digits`] stops counting. Two such numbers can be added.
const SATURATED: i128 = i128::MAX / 2;

fn digits(text: &str) -> Option<i128> {
    let all_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    all_digits.then(|| text.parse().unwrap_or(SATURATED).min(SATURATED))
}

impl FromStr for NextLimit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (factor, offset) =
            terms(text).ok_or("expected a rule such as 4, k, 3k, k+1 or 2k-1")?;
        let after_one = factor + offset;
        if (factor, offset) == (SATURATED, -SATURATED) {
            Err("a rule cannot subtract one number of 38 digits or more from another".into())
        } else if factor < 0 {
            Err("a limit that falls as takes grow would in the end leave a player no move".into())
        } else if after_one < 1 {
            Err(format!("after a take of 1 the limit would be {after_one}, which leaves no move"))
        } else {
            let factor = factor.min(HUGE);
            Ok(Self { factor: factor as usize, offset: (after_one.min(HUGE) - factor) as isize })
        }
    }
}

/// The multiple of `k` and the constant in a sum of at most one of each.
fn terms(text: &str) -> Option<(i128, i128)> {
    let text = text.trim().to_lowercase().replace('\u{2212}', "-");
    let split = text.rfind(['+', '-']).filter(|&index| index > 0);
    let terms = match split {
        Some(index) => vec![&text[..index], &text[index..]],
        None => vec![text.as_str()],
    };
    let (mut factor, mut offset) = (None, None);
    for term in terms {
        let sign = if term.starts_with('-') { -1 } else { 1 };
        let term = term.strip_prefix(['+', '-']).unwrap_or(term).trim();
        let multiple = (term.strip_suffix('k').map(|rest| rest.trim().trim_end_matches('*')))
            .or_else(|| term.strip_prefix('k')?.trim().strip_prefix('*'));
        let earlier = match multiple.map(str::trim) {
            Some("") => factor.replace(sign),
            Some(number) => factor.replace(sign * digits(number)?),
            None => offset.replace(sign * digits(term)?),
        };
        if earlier.is_some() {
            return None;
        }
    }
    Some((factor.unwrap_or(0), offset.unwrap_or(0)))
}

/// Rules in words, for the commands that teach them.
pub struct Described(pub Rules);

impl Described {
    /// Whether the next limit depends on the present one, as in Stone Game II.
    pub fn never_falls(&self) -> bool {
        self.0.next_limit(usize::MAX, 1) != self.0.next_limit(1, 1)
    }

    /// The next limit, if it is the same after every take.
    pub fn constant(&self) -> Option<usize> {
        let limit = self.0.next_limit(1, 1);
        (limit == self.0.next_limit(1, 2)).then_some(limit)
    }

    /// The next limit as a formula in the take `k` and the present `limit`.
    pub fn formula(&self) -> String {
        let after_one = self.0.next_limit(1, 1) as i128;
        let factor = self.0.next_limit(1, 2) as i128 - after_one;
        let multiple = if factor == 1 { "k".to_owned() } else { format!("{factor}k") };
        match after_one - factor {
            _ if self.never_falls() => "max(limit, 2k)".to_owned(),
            _ if factor == 0 => after_one.to_string(),
            0 => multiple,
            offset => format!("{multiple}{offset:+}"),
        }
    }
}

impl fmt::Display for Described {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = words::takes_up_to(self.0.first_limit());
        let next = self.formula();
        write!(formatter, "The first take is {first}. After a take of k, the limit is {next}.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn next_limits_are_read_as_people_write_them() {
        let forms = [
            ("4", 0, 4),
            ("K", 1, 0),
            (" 3 k ", 3, 0),
            ("2*k", 2, 0),
            ("k * 2 - 1", 2, -1),
            ("1+k", 1, 1),
            ("-1 + 2K", 2, -1),
            ("0k+3", 0, 3),
            ("99999999999999999999999999999999999999999999k", isize::MAX as usize, 0),
            ("100000000000000000000k-99999999999999999997", isize::MAX as usize, 3 - isize::MAX),
        ];
        for (text, factor, offset) in forms {
            assert_eq!(text.parse(), Ok(NextLimit { factor, offset }), "{text}");
        }
    }

    #[test]
    fn bad_next_limits_are_refused_with_the_reason() {
        for text in ["", "k+", "2 3", "k2", "1.5k", "k+k", "1+2", "k^2", "2k+1+1", "--k", "kk"] {
            assert!(text.parse::<NextLimit>().unwrap_err().contains("such as"), "{text}");
        }
        for text in ["0", "-1", "k-1", "2k-2", "0k", "9-k"] {
            assert!(text.parse::<NextLimit>().unwrap_err().contains("no move"), "{text}");
        }
    }
}
