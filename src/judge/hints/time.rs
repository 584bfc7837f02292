//! How the program's time grows with the count of coins.

use std::time::Duration;

use super::growth::{Pace, SizeSearch, TimeCurve};
use super::{Found, Inquiry};
use crate::failure::Result;
use crate::judge::examine::run::Stop;
use crate::judge::problem::extremes;
use crate::judge::problem::plan::MOST_SMALL_COINS;
use crate::words::{count, grouped};

/// Shorter times are mostly noise, or a virtual machine warming up.
const LEAST_SECONDS: std::ops::RangeInclusive<f64> = 0.004..=0.1;

/// The time limit of a timed run.
const RUN_TIME: Duration = Duration::from_secs(2);

/// Noise only ever adds time, so each end is the best of a few runs, or more in doubt.
const REPEATS: usize = 2;
const REPEATS_IN_DOUBT: usize = 8;

/// No method is too slow for this few coins.
const TINY: usize = 12;

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let failure = inquiry.smallest;
    if failure.run.stopped == Some(Stop::Idle) {
        let remark = "It did little or no work for a long time. Look for a sleep, a pause, or a \
            wait for input that never comes.";
        return Ok(Found::Remark(remark.to_owned()));
    }
    let coins = failure.case.games.iter().map(|game| &game.coins).max_by_key(|coins| coins.len());
    let coins = coins.expect("a case has a game");
    Ok(match measure(inquiry, coins)? {
        Some(curve) => describe(inquiry, curve, coins)?,
        None if coins.len() <= TINY => Found::Remark(
            "Its time did not grow smoothly with the count of coins. Look for a loop that never \
             ends."
                .to_owned(),
        ),
        None => Found::Nothing,
    })
}

/// Times the bottom parts of a stack.
fn measure(inquiry: &Inquiry, coins: &[i64]) -> Result<Option<TimeCurve>> {
    let examiner = inquiry.examiner.with(|it| it.limits.time = RUN_TIME);
    let time = |size: usize| -> Result<Option<f64>> {
        let run = examiner.run_stack(&coins[coins.len() - size..])?.run;
        Ok(run.finished().then_some(run.cpu_time.as_secs_f64()))
    };
    let smallest = inquiry.task.size(1).min(coins.len());
    let Some(first) = time(smallest)? else { return Ok(None) };
    let start_up = time(smallest)?.unwrap_or(first).min(first);
    let least = (2.0 * start_up).clamp(*LEAST_SECONDS.start(), *LEAST_SECONDS.end());

    let mut search = SizeSearch::new(smallest, coins.len(), least);
    while let Some(size) = search.next_size() {
        search.record(size, time(size)?.map(|seconds| seconds - start_up));
    }
    let Some(mut curve) = search.curve() else { return Ok(None) };
    for round in 0..REPEATS_IN_DOUBT {
        if round >= REPEATS && !curve.is_doubtful() {
            break;
        }
        for timing in [&mut curve.low, &mut curve.high] {
            // If the time for experiments has run out, the first figure stands.
            if let Ok(Some(seconds)) = time(timing.size) {
                timing.seconds = timing.seconds.min((seconds - start_up).max(least / 2.0));
            }
        }
    }
    Ok(Some(curve))
}

fn describe(inquiry: &Inquiry, curve: TimeCurve, coins: &[i64]) -> Result<Found> {
    let TimeCurve { low, high } = curve;
    let most = inquiry.task.most_coins();
    let seen = format!(
        "It took {:.3} s on {} and {:.3} s on {}",
        low.seconds,
        count(low.size, "coin"),
        high.seconds,
        grouped(high.size)
    );
    let estimate = |factor: f64| {
        let (largest, time) = (count(most, "coin"), in_words(high.seconds * factor));
        format!("At that rate the judge's largest stack, of {largest}, would take {time}.")
    };
    let power = curve.power();
    let growth = format!(
        "{seen}, so its time grows about as N^{power:.1}. {}",
        estimate((most as f64 / high.size as f64).powf(power))
    );
    let is_python = inquiry.examiner.examinee.is_python();
    Ok(match curve.pace(inquiry.task.rules(), is_python) {
        Pace::Exponential => {
            let factor = curve.factor_per_coin();
            let mut message = format!(
                "{seen}, so each extra coin multiplies its time by about {factor:.1}. {} Work each \
                 position out once, with a memo that is both filled and looked up.",
                estimate(factor.powf(most.saturating_sub(high.size) as f64))
            );
            let may_be_level = coins.len() <= MOST_SMALL_COINS;
            if may_be_level
                && extremes::level_stacks(inquiry.task, coins.len())?.contains(&coins.to_vec())
            {
                message += " Many positions of this stack have the same value: if your memo takes \
                    a value such as 0 or -1 to mean \"not known\", it forgets real results.";
            }
            Found::Hint("exponential-time", message)
        }
        Pace::Cubic => {
            let fix = "A cell need not try every take again. Keep a running maximum: start from \
                the cell beside it, and try only the new takes.";
            Found::Hint("cubic-time", format!("{growth} {fix}"))
        }
        Pace::Wasteful => Found::Remark(format!(
            "{growth} Look for work that each cell repeats, such as adding up or copying the coins."
        )),
        Pace::AsExpected => Found::Remark(format!(
            "{growth} That is about what a right method does, so look for slow steps. If your \
             judge allows more time, raise --time-limit."
        )),
        Pace::Unclear => Found::Remark(growth),
    })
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
