//! Which counts of coins to time, and what two times say about a program.

use crate::Rules;

/// Powers of the count. Caches can make a quadratic program look a little worse than it is.
const CUBIC: std::ops::Range<f64> = 2.6..4.8;
const DOUBTFUL: std::ops::Range<f64> = 2.3..2.8;
const EXPONENTIAL_FROM: f64 = 6.0;

/// No exponential program gets through this many coins.
const LARGE: usize = 200;

/// Above this count a program is not exponential, so sizes can grow quickly.
const MEDIUM: usize = 60;

/// A large stack is timed only from so many times the least time, since warming up would hide a
/// power. It cannot hide exponential growth, which leaves few sizes to choose from.
const WARM_UP: f64 = 1.5;

/// Two times must be this far apart to show a growth, and further if that is quick to measure.
const LEAST_RATIO: f64 = 5.0;
const GOOD_RATIO: f64 = 40.0;
const LONG_SECONDS: f64 = 0.8;

/// Seconds for each cell of an N by N table, which a few steps never take, even on cache misses.
const SLOW_CELL: f64 = 60e-9;
const SLOW_CELL_IN_PYTHON: f64 = 1.5e-6;

/// A count of coins, and the seconds that it took beyond starting.
#[derive(Clone, Copy)]
pub struct Timing {
    pub size: usize,
    pub seconds: f64,
}

#[derive(Clone, Copy)]
pub struct TimeCurve {
    pub low: Timing,
    pub high: Timing,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Pace {
    Exponential,
    /// Each cell tries every take, where a running maximum would do.
    Cubic,
    /// Faster than a right method's, for some other reason.
    Wasteful,
    AsExpected,
    Unclear,
}

impl TimeCurve {
    /// The power of the count by which the time grows.
    pub fn power(self) -> f64 {
        let Self { low, high } = self;
        (high.seconds / low.seconds).ln() / (high.size as f64 / low.size as f64).ln()
    }

    /// By how much each extra coin multiplies the time.
    pub fn factor_per_coin(self) -> f64 {
        let Self { low, high } = self;
        (high.seconds / low.seconds).powf(1.0 / (high.size - low.size) as f64)
    }

    /// Whether noise could tip it between quadratic and cubic.
    pub fn is_doubtful(self) -> bool {
        DOUBTFUL.contains(&self.power())
    }

    pub fn pace(self, rules: Rules, is_python: bool) -> Pace {
        let power = self.power();
        let needs_table = rules.constant().is_none();
        let right_power = if needs_table { 2.0 } else { 1.0 };
        let slow_cell = if is_python { SLOW_CELL_IN_PYTHON } else { SLOW_CELL };
        let has_slow_cells = self.high.seconds > slow_cell * (self.high.size as f64).powi(2);
        if power >= EXPONENTIAL_FROM && self.high.size <= LARGE {
            Pace::Exponential
        } else if needs_table && !has_slow_cells {
            Pace::AsExpected
        } else if needs_table && !rules.never_falls() && CUBIC.contains(&power) {
            Pace::Cubic
        } else if power > right_power + 0.5 {
            Pace::Wasteful
        } else if power < right_power + 0.3 {
            Pace::AsExpected
        } else {
            Pace::Unclear
        }
    }
}

/// Chooses counts of coins until two of them give times that are long enough and far enough apart.
pub struct SizeSearch {
    smallest: usize,
    /// Shorter times are mostly noise.
    least_seconds: f64,
    /// Sizes up to this one are too quick to time.
    quick: usize,
    /// Sizes from this one on are stopped before they end.
    slow: usize,
    /// In order of size.
    timings: Vec<Timing>,
    has_failed: bool,
}

impl SizeSearch {
    pub fn new(smallest: usize, largest: usize, least_seconds: f64) -> Self {
        let timings = Vec::new();
        Self {
            smallest,
            least_seconds,
            quick: smallest,
            slow: largest + 1,
            timings,
            has_failed: false,
        }
    }

    fn highest(&self) -> usize {
        self.timings.last().map_or(self.quick, |timing| timing.size)
    }

    /// None once there is nothing more to learn.
    pub fn next_size(&self) -> Option<usize> {
        if self.has_failed || self.curve().is_some_and(is_wide_enough) {
            return None;
        }
        let highest = self.highest();
        let step = if highest == self.smallest && self.slow > LARGE {
            // A program that got as far as a large stack can start with a medium one.
            LARGE / 3
        } else if self.timings.is_empty() && highest > MEDIUM {
            highest / 2
        } else {
            highest / 4 + 1
        };
        let higher = (highest + step).min(highest.midpoint(self.slow));
        if higher > highest + highest / 50 {
            return Some(higher);
        }
        let lower = self.quick.midpoint(self.timings.first()?.size);
        (lower > self.quick).then_some(lower)
    }

    /// `seconds` is None for a run that was stopped.
    pub fn record(&mut self, size: usize, seconds: Option<f64>) {
        let least = self.least_seconds * if size > MEDIUM { WARM_UP } else { 1.0 };
        match seconds {
            None if size < self.highest() => self.has_failed = true,
            None => self.slow = size,
            Some(seconds) if seconds < least => self.quick = size,
            Some(seconds) => self.timings.push(Timing { size, seconds }),
        }
        self.timings.retain(|timing| timing.size > self.quick);
        self.timings.sort_by_key(|timing| timing.size);
    }

    pub fn curve(&self) -> Option<TimeCurve> {
        let [low, .., high] = self.timings[..] else { return None };
        (high.seconds >= LEAST_RATIO * low.seconds).then_some(TimeCurve { low, high })
    }
}

fn is_wide_enough(TimeCurve { low, high }: TimeCurve) -> bool {
    high.seconds >= LONG_SECONDS || high.seconds >= GOOD_RATIO * low.seconds
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pace(rules: Rules, largest: usize, seconds: fn(f64) -> f64) -> Option<Pace> {
        let mut search = SizeSearch::new(1, largest, 0.004);
        for _ in 0..60 {
            let Some(size) = search.next_size() else {
                return Some(search.curve()?.pace(rules, false));
            };
            search.record(size, Some(seconds(size as f64)).filter(|&seconds| seconds < 2.5));
        }
        panic!("the search does not end");
    }

    #[test]
    fn made_up_times_give_their_pace() {
        let (xoinc, ratchet, constant) = (Rules::XOINC, Rules::STONE_GAME_2, Rules::STONE_GAME_3);
        assert_eq!(pace(xoinc, 2_000, |n| 1e-9 * n.powi(3)), Some(Pace::Cubic));
        assert_eq!(pace(ratchet, 2_000, |n| 1e-9 * n.powi(3)), Some(Pace::Wasteful));
        assert_eq!(pace(xoinc, 2_000, |n| 4e-7 * n * n), Some(Pace::AsExpected));
        assert_eq!(pace(constant, 50_000, |n| 1e-8 * n * n), Some(Pace::Wasteful));
        assert_eq!(pace(constant, 45, |n| 1e-8 * 1.8_f64.powf(n)), Some(Pace::Exponential));
        // A table that falls out of the cache grows steeply, but its cells are still quick.
        assert_eq!(pace(xoinc, 2_000, |n| 4e-10 * n.powf(2.65)), Some(Pace::AsExpected));
        assert_eq!(pace(xoinc, 2_000, |n| if n < 90.0 { 0.0 } else { 99.0 }), None);
    }
}
