//! Sizes and times as people type them.

use std::time::Duration;

/// A size whose units are powers of 1,024, as judges count them. A bare number is bytes.
pub fn bytes(text: &str) -> Result<u64, String> {
    size(text, 1)
}

/// The same, where a bare number is megabytes.
pub fn megabytes(text: &str) -> Result<u64, String> {
    size(text, 1 << 20)
}

fn size(text: &str, bare_unit: u64) -> Result<u64, String> {
    let config = parse_size::Config::new().with_binary().with_default_factor(bare_unit);
    config.parse_size(text.trim()).map_err(|_| "expected a size such as 64MB or 2GiB".to_owned())
}

/// A time above zero. A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&text.trim().to_lowercase()).ok(),
    };
    time.filter(|time| !time.is_zero())
        .ok_or_else(|| "expected a time above zero, such as 2, 0.5s, 500ms or 10m".to_owned())
}
