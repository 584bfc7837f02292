//! One word as a coin, in any spelling that means just one whole number.

use std::num::IntErrorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NotANumber,
    Fraction,
    /// `1.000`: one, or a thousand.
    PointOrThousands,
    /// `1.23457E+11`: a spreadsheet has dropped digits.
    Rounded,
    TooLarge,
}

/// Type suffixes of C, Java and Rust. A lone `l` is left out, as it may be a mistyped 1.
const SUFFIXES: [&str; 11] =
    ["ULL", "ull", "LL", "ll", "UL", "L", "i32", "i64", "u32", "u64", "usize"];

/// No spelling of a coin is longer, so a huge word is not copied.
const LONGEST: usize = 200;

pub fn parse(word: &str) -> Result<i64, Flaw> {
    let ascii: String = word.chars().take(LONGEST + 1).map(to_ascii).collect();
    let bare = SUFFIXES.iter().find_map(|suffix| ascii.strip_suffix(suffix));
    let ascii = bare.map_or(ascii.as_str(), |bare| bare.trim_end_matches('_'));
    let unsigned = ascii.strip_prefix(['+', '-']).unwrap_or(ascii);
    let sign = &ascii[..ascii.len() - unsigned.len()];
    let (mantissa, exponent) =
        unsigned.split_once(['e', 'E']).map_or((unsigned, None), |(m, e)| (m, Some(e)));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let whole = ungrouped(whole)?;
    let digits = format!("{whole}{fraction}");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Flaw::NotANumber);
    } else if ascii.len() > LONGEST {
        return Err(Flaw::TooLarge);
    }

    let shift = match exponent.map(str::parse::<i16>) {
        None if fraction.len() == 3
            && whole.len() <= 3
            && whole.starts_with(|digit| digit != '0') =>
        {
            return Err(Flaw::PointOrThousands);
        }
        None => 0,
        Some(Err(_)) => return Err(Flaw::NotANumber),
        Some(Ok(exponent)) => usize::try_from(exponent).map_err(|_| Flaw::Fraction)?,
    };
    if exponent.is_some() && may_be_rounded(unsigned, digits.len(), fraction.len(), shift) {
        return Err(Flaw::Rounded);
    }
    let (shifted, rest) = fraction.split_at(shift.min(fraction.len()));
    if rest.bytes().any(|digit| digit != b'0') {
        return Err(Flaw::Fraction);
    }
    format!("{sign}0{whole}{shifted:0<shift$}").parse().map_err(|error: std::num::ParseIntError| {
        match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => Flaw::TooLarge,
            _ => Flaw::NotANumber,
        }
    })
}

/// Whether a number with an exponent may have lost digits. It has `digits` in all, of which
/// `decimals` follow the point.
fn may_be_rounded(number: &str, digits: usize, decimals: usize, exponent: usize) -> bool {
    /// Spreadsheets write every digit up to here, unless they are told otherwise.
    const SPREADSHEET_EXPONENT: usize = 10;
    /// A double holds every whole number up to here.
    const DOUBLE_EXPONENT: usize = 15;
    // Programs write a plus sign, and people do not. Round numbers have few digits.
    let most_digits = match (number.contains("E+"), number.contains("e+")) {
        (false, false) => 3,
        _ if exponent > SPREADSHEET_EXPONENT => 0,
        (true, _) => 1,
        (_, true) => 2,
    };
    digits > most_digits && (exponent > decimals || exponent > DOUBLE_EXPONENT)
}

/// Full-width forms, and the dashes that editors put for a minus.
fn to_ascii(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '\u{2212}' | '\u{2013}' | '\u{2011}' => '-',
        '’' => '\'',
        _ => character,
    }
}

/// `100_000` and `100'000`, whose marks never separate coins.
fn ungrouped(whole: &str) -> Result<String, Flaw> {
    let groups = whole.split(['_', '\'']);
    if !whole.starts_with(['_', '\'']) && groups.clone().skip(1).all(|group| group.len() == 3) {
        Ok(groups.collect())
    } else {
        Err(Flaw::NotANumber)
    }
}
