//! How the program's time grows with the count of coins.

use std::time::Duration;

use super::{Found, Inquiry, Lab, Probed};
use crate::judge::run::protocol::{RunRequest, Stop};
use crate::words::{count, grouped};

/// Powers of the count. Caches can make a quadratic program look a little worse than it is.
const CUBIC: std::ops::Range<f64> = 2.6..4.8;
const DOUBTFUL: std::ops::Range<f64> = 2.3..2.8;
const EXPONENTIAL_FROM: f64 = 6.0;

/// No exponential program gets through this many coins.
const LARGE: usize = 200;

/// Two times must be this far apart to show a growth, and further if that is quick to measure.
const LEAST_RATIO: f64 = 5.0;
const GOOD_RATIO: f64 = 40.0;
const LONG_SECONDS: f64 = 0.8;

/// Shorter times are mostly noise, or a virtual machine warming up.
const LEAST_SECONDS: std::ops::RangeInclusive<f64> = 0.004..=0.1;

/// A timed run is stopped here.
const RUN_TIME: Duration = Duration::from_millis(2_500);

/// Noise only ever adds time, so each end is the best of a few runs, or more in doubt.
const REPEATS: usize = 3;

/// Seconds for each cell of an N by N table, which a few steps never take, even on cache misses.
const SLOW_CELL: f64 = 60e-9;
const SLOW_CELL_IN_PYTHON: f64 = 1.5e-6;

/// A count of coins, and the seconds that it took beyond starting.
#[derive(Clone, Copy)]
struct Point {
    size: usize,
    seconds: f64,
}

impl Point {
    /// The power of the count by which the time grows between two points.
    fn power_up_to(self, high: Self) -> f64 {
        (high.seconds / self.seconds).ln() / (high.size as f64 / self.size as f64).ln()
    }
}

pub fn probe(inquiry: &mut Inquiry) -> Probed {
    let (lab, failure) = (&inquiry.lab, inquiry.smallest);
    if failure.run.stopped == Some(Stop::WallTime) {
        let remark = "It did no work for a long time. Look for a sleep, a pause, or a wait for \
            input that never comes.";
        return Ok(Found::Remark(remark.to_owned()));
    }
    let coins = failure.case.games.iter().map(|game| &game.coins).max_by_key(|coins| coins.len());
    let coins = coins.expect("a case has a game");
    let Some((low, high)) = measure(lab, coins)? else {
        let remark = "Its time did not grow smoothly with the count of coins. Look for a loop \
            that never ends.";
        return Ok(if coins.len() <= 12 {
            Found::Remark(remark.to_owned())
        } else {
            Found::Nothing
        });
    };

    let ratio = high.seconds / low.seconds;
    let power = low.power_up_to(high);
    let (most, rules) = (lab.task.most_coins(), lab.task.rules());
    let seen = format!(
        "It took {:.3} s on {} and {:.3} s on {}",
        low.seconds,
        count(low.size, "coin"),
        high.seconds,
        grouped(high.size)
    );
    let at_most = |seconds: f64| {
        format!(
            "At that rate the judge's largest stack, of {}, would take {}.",
            count(most, "coin"),
            in_words(seconds)
        )
    };
    if power >= EXPONENTIAL_FROM && high.size <= LARGE {
        let per_coin = ratio.powf(1.0 / (high.size - low.size) as f64);
        let estimate = at_most(high.seconds * per_coin.powf((most - high.size) as f64));
        let flat = match coins.iter().all(|&coin| coin == coins[0]) {
            true => format!(
                " Every coin here is {}: if your memo takes a value such as 0 or -1 to mean \"not \
                 known\", it forgets real results.",
                coins[0]
            ),
            false => String::new(),
        };
        let fix = "Work each position out once, with a memo that is both filled and looked up.";
        let message = format!(
            "{seen}, so each extra coin multiplies its time by about {per_coin:.1}. {estimate} \
             {fix}{flat}"
        );
        return Ok(Found::Hint("exponential-time", message));
    }

    let seconds = high.seconds * (most as f64 / high.size as f64).powf(power);
    let growth = format!("{seen}, so its time grows about as N^{power:.1}. {}", at_most(seconds));
    let right_power = if rules.constant().is_some() { 1.0 } else { 2.0 };
    let is_python = lab.examiner.submission.language().is_some_and(|language| language.is_python());
    let slow_cell = if is_python { SLOW_CELL_IN_PYTHON } else { SLOW_CELL };
    let has_slow_cells = high.seconds > slow_cell * (high.size as f64).powi(2);
    let is_plain_table = rules.constant().is_none() && !has_slow_cells;
    let has_running_maximum = rules.constant().is_none() && !rules.never_falls();
    Ok(if CUBIC.contains(&power) && has_slow_cells && has_running_maximum {
        let fix = "A cell need not try every take again. Keep a running maximum: start from the \
            cell beside it, and try only the new takes.";
        Found::Hint("cubic-time", format!("{growth} {fix}"))
    } else if power > right_power + 0.5 && !is_plain_table {
        Found::Remark(format!(
            "{growth} Look for work that each cell repeats, such as adding up or copying the coins."
        ))
    } else if power < right_power + 0.3 || is_plain_table {
        Found::Remark(format!(
            "{growth} That is about what a right method does, so look for slow steps. If your \
             judge allows more time, raise --time-limit."
        ))
    } else {
        Found::Remark(growth)
    })
}

/// Times the top parts of a stack until two are long enough, and far enough apart.
fn measure(lab: &Lab, coins: &[i64]) -> Probed<Option<(Point, Point)>> {
    let request = RunRequest { time: RUN_TIME, ..lab.examiner.request() };
    let time = |size: usize| -> Probed<Option<f64>> {
        let run = lab.experiment(request.clone(), &coins[..size])?.run;
        Ok(run.finished().then_some(run.cpu_time.as_secs_f64()))
    };
    let smallest = lab.task.size(1).min(coins.len());
    let Some(start_up) =
        time(smallest)?.zip(time(smallest)?).map(|(first, second)| first.min(second))
    else {
        return Ok(None);
    };

    let least = (2.0 * start_up).clamp(*LEAST_SECONDS.start(), *LEAST_SECONDS.end());

    // Sizes up to `quick` are too quick to time, and those from `slow` were stopped.
    let (mut quick, mut slow, mut points) = (smallest, coins.len() + 1, Vec::<Point>::new());
    loop {
        let highest = points.last().map_or(quick, |point| point.size);
        let step = if points.is_empty() && highest > 60 { highest / 2 } else { highest / 4 + 1 };
        // A program that got as far as a large stack can start with a medium one.
        let step = if highest == smallest && slow > LARGE { LARGE / 3 } else { step };
        let higher = (highest + step).min(highest.midpoint(slow));
        let lower = points.first().map_or(quick, |point| quick.midpoint(point.size));
        let size = if higher > highest + highest / 50 {
            higher
        } else if lower > quick {
            lower
        } else {
            break;
        };
        match time(size)?.map(|seconds| seconds - start_up) {
            None if size < highest => break,
            None => slow = size,
            Some(seconds) if seconds < least => quick = size,
            Some(seconds) => points.push(Point { size, seconds }),
        }
        points.retain(|point| point.size > quick);
        points.sort_by_key(|point| point.size);
        if let [low, .., high] = points[..] {
            let enough = if high.seconds < LONG_SECONDS { GOOD_RATIO } else { LEAST_RATIO };
            if high.seconds >= enough * low.seconds {
                break;
            }
        }
    }

    let [mut low, .., mut high] = points[..] else { return Ok(None) };
    if high.seconds < LEAST_RATIO * low.seconds {
        return Ok(None);
    }
    for round in 0..3 * REPEATS {
        if round >= REPEATS && !DOUBTFUL.contains(&low.power_up_to(high)) {
            break;
        }
        for point in [&mut low, &mut high] {
            // If the time for experiments has run out, the first figure stands.
            if let Ok(Some(seconds)) = time(point.size) {
                point.seconds = point.seconds.min((seconds - start_up).max(least / 2.0));
            }
        }
    }
    Ok(Some((low, high)))
}

fn in_words(seconds: f64) -> String {
    const YEAR: f64 = 3.2e7;
    match seconds {
        ..100.0 => format!("about {seconds:.1} s"),
        100.0..1e4 => format!("about {:.0} minutes", seconds / 60.0),
        1e4..1e6 => format!("about {:.0} hours", seconds / 3_600.0),
        1e6..YEAR => format!("about {:.0} days", seconds / 86_400.0),
        _ => "longer than a year".to_owned(),
    }
}
