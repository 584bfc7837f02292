//! What LeetCode does beyond running each test: it runs them all in one process, and it builds C
//! and C++ with sanitizers. Time and memory are still measured on each test alone.

use std::time::Duration;

use super::examiner::Examiner;
use super::trial::Trial;
use super::verdict::Verdict;
use crate::failure::Result;
use crate::judge::check::findings::FailedTest;
use crate::judge::check::limits::RunLimits;
use crate::judge::host::build::Filling;
use crate::judge::host::run::sanitizer;
use crate::judge::problem::cases::Case;

/// Tests are run together until they have taken this much CPU time alone, beyond starting.
const WORK_TOGETHER: Duration = Duration::from_millis(600);

/// Their answers must fit in the output that a run keeps.
const MOST_TOGETHER: usize = 1_000;

/// These only stop a runaway. A run that passes them shows nothing.
const LIMITS_TOGETHER: RunLimits = RunLimits { time: Duration::from_secs(8), memory: 2 << 30 };

/// A failed test as the site would see it. Its sanitizers stop a program before it can go wrong.
pub fn confirm<'a>(
    examiner: &Examiner<'a>,
    trial: &Trial,
    number: usize,
) -> Result<FailedTest<'a>> {
    if examiner.submission.method().is_some()
        && trial.is_faulty()
        && let Some(checked) = examiner.checked(Filling::Junk)?
        && let Some(trial) = stopped_by_sanitizer(&checked, &trial.case)?
    {
        return Ok(FailedTest { examiner: checked, trial, number });
    }
    Ok(FailedTest { examiner: examiner.clone(), trial: trial.clone(), number })
}

/// Runs some passed tests, each with its number, in one process.
///
/// Returns the first that now fails, and the numbers of all that do.
pub fn run_together<'a>(
    examiner: &Examiner<'a>,
    passed: &[(usize, &Trial)],
) -> Result<Option<(FailedTest<'a>, Vec<usize>)>> {
    let start_up = passed.iter().map(|(_, trial)| trial.run.cpu_time).min().unwrap_or_default();
    let mut work = Duration::ZERO;
    let mut case = Case::default();
    let mut numbers = Vec::new();
    for (number, trial) in passed.iter().take(MOST_TOGETHER) {
        // Twice the start-up time allows for noise, so that small tests are never left out.
        let more = trial.run.cpu_time.saturating_sub(2 * start_up);
        if work < WORK_TOGETHER || more.is_zero() {
            work += more;
            case.games.extend_from_slice(&trial.case.games);
            numbers.resize(case.games.len(), *number);
        }
    }
    if case.games.is_empty() {
        return Ok(None);
    }

    let mut failure = None;
    if let Some(checked) = examiner.checked(Filling::Junk)? {
        let checked = checked.within(LIMITS_TOGETHER);
        failure = stopped_by_sanitizer(&checked, &case)?.map(|trial| (checked, trial));
    }
    if failure.is_none() {
        let trial = examiner.within(LIMITS_TOGETHER).try_case(&case)?;
        failure = trial.is_faulty().then(|| (examiner.clone(), trial));
    }
    Ok(failure.map(|(examiner, trial)| {
        let printed = Vec::from_iter(trial.run.output.split_whitespace());
        let wrong = examiner.wrong_games(&case, &printed).map(|place| numbers[place]).collect();
        (FailedTest { number: numbers[trial.focus], examiner, trial }, wrong)
    }))
}

/// Only a sanitizer's own report counts, since a checked build can also fail to start.
fn stopped_by_sanitizer(checked: &Examiner, case: &Case) -> Result<Option<Trial>> {
    let mut trial = checked.try_case(case)?;
    // The junk in unset variables may have made an earlier answer wrong.
    trial.focus = trial.run.output.split_whitespace().count().min(case.games.len() - 1);
    let has_report = sanitizer::first_fault(&trial.run, "", true).is_some();
    Ok((trial.verdict == Verdict::Re && has_report).then_some(trial))
}
