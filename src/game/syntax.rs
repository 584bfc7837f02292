//! Limits as people write them, and the rules that a preset and those limits add up to.

use std::str::FromStr;

use super::{Preset, Rules};

/// A preset, with either of its limits replaced.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct RuleChoice {
    pub preset: &'static Preset,
    pub first_limit: Option<usize>,
    pub next_limit: Option<Formula>,
}

impl RuleChoice {
    pub fn rules(self) -> Rules {
        let preset = self.preset.rules;
        let first = preset.with_first_limit(self.first_limit.unwrap_or(preset.first_limit()));
        let both = first.and_then(|rules| match self.next_limit {
            Some(Formula { factor, offset }) => rules.with_next_limit(factor, offset),
            None => Ok(rules),
        });
        both.expect("the parsers refuse limits below 1")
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
pub struct Formula {
    factor: usize,
    offset: isize,
}

/// Any larger limit or factor gives the same game, since it already frees the whole stack.
const HUGE: i128 = isize::MAX as i128;

/// Where [`digits`] stops counting. Two such numbers can be added.
const SATURATED: i128 = i128::MAX / 2;

/// A whole number with no sign. It may end in `.0`, as a data frame writes it.
fn digits(text: &str) -> Option<i128> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let all_digits = !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit());
    // `1.000` could be a thousand.
    let is_whole = ["", "0", "00"].contains(&fraction);
    (all_digits && is_whole).then(|| whole.parse().unwrap_or(SATURATED).min(SATURATED))
}

impl FromStr for Formula {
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
        let earlier = match multiplier_of_k(term) {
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

/// What stands beside the `k` in `3k`, `3*k` or `k*3`. It is empty for `k` alone.
fn multiplier_of_k(term: &str) -> Option<&str> {
    let before_k = term.strip_suffix('k').map(|rest| rest.trim().trim_end_matches('*'));
    let after_k = || term.strip_prefix('k')?.trim().strip_prefix('*');
    before_k.or_else(after_k).map(str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn next_limits_are_read_as_people_write_them() {
        let forms = [
            ("4", 0, 4),
            ("K", 1, 0),
            ("5.0", 0, 5),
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
            assert_eq!(text.parse(), Ok(Formula { factor, offset }), "{text}");
        }
    }

    #[test]
    fn bad_next_limits_are_refused_with_the_reason() {
        for text in
            ["", "k+", "2 3", "k2", "1.5k", "1.000", "k+k", "1+2", "k^2", "2k+1+1", "--k", "kk"]
        {
            assert!(text.parse::<Formula>().unwrap_err().contains("such as"), "{text}");
        }
        for text in ["0", "-1", "k-1", "2k-2", "0k", "9-k"] {
            assert!(text.parse::<Formula>().unwrap_err().contains("no move"), "{text}");
        }
    }
}
