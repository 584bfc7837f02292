//! Measurements to three digits.

pub fn time(seconds: f64) -> String {
    let (scale, unit) = match seconds {
        ..1e-3 => (1e6, "µs"),
        1e-3..1.0 => (1e3, "ms"),
        _ => (1.0, "s"),
    };
    format!("{} {unit}", digits(seconds * scale))
}

pub fn memory(bytes: f64) -> String {
    format!("{} MB", digits(bytes / 1e6))
}

/// `2.50` or `0.400`.
pub fn ratio(ratio: f64) -> String {
    let leading_zeros = (-ratio.log10()).clamp(0.0, 9.0) as usize;
    if ratio < 1.0 { format!("{ratio:.*}", leading_zeros + 3) } else { digits(ratio) }
}

fn digits(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 100.0) + usize::from(number < 10.0))
}
