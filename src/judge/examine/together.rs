//! What LeetCode does beyond running each test: it runs them all in one process, and it builds C
//! and C++ with sanitizers. Time and memory are still measured on each test alone.

use std::time::Duration;

use super::examiner::Examiner;
use super::program::Filling;
use super::run::RunLimits;
use super::sanitizer;
use super::testing::FailedTest;
use super::trial::Trial;
use super::verdict::Verdict;
use crate::failure::Result;
use crate::judge::problem::cases::Case;
use crate::judge::problem::plan::{MOST_SMALL_COINS, TestPlan};

/// How many small and large tests share the process. Their answers fit in what a run keeps.
const MOST_SMALL: usize = 300;
const MOST_LARGE: usize = 5;

/// What a large stack leaves behind may only harm a smaller one, so this many are run again last.
const RUN_AGAIN: usize = 20;

/// These only stop a runaway. A run that passes them shows nothing.
const LIMITS: RunLimits = RunLimits { time: Duration::from_secs(20), memory: 2 << 30 };

/// A test's place in its plan, and its number among those that were run.
type Passed = (usize, usize);

/// A failed test as the site would see it. Its sanitizers stop a program before it can go wrong.
pub fn as_on_the_site<'a>(
    examiner: &Examiner<'a>,
    trial: Trial,
    number: usize,
) -> Result<FailedTest<'a>> {
    if examiner.examinee.is_method()
        && trial.is_faulty()
        && let Some(checked) = examiner.checked(Filling::Junk)?
        && let Some(trial) = stopped_by_sanitizer(&checked, &trial.case)?
    {
        return Ok(FailedTest { examiner: checked, trial, number });
    }
    Ok(FailedTest { examiner: examiner.clone(), trial, number })
}

/// Runs passed tests in one process. Returns each failure, with the places of the tests it spoils.
pub fn run<'a>(
    examiner: &Examiner<'a>,
    plan: &TestPlan,
    passed: &[Passed],
) -> Result<Vec<(FailedTest<'a>, Vec<usize>)>> {
    (examiner.watcher)("running the tests together", 0.0, String::new());
    let (small, large): (Vec<Passed>, Vec<Passed>) =
        passed.iter().partition(|(place, _)| plan.cases[*place].size <= MOST_SMALL_COINS);
    let sample = [evenly_spread(&small, MOST_SMALL), evenly_spread(&large, MOST_LARGE)].concat();
    let mut failures = Vec::from_iter(run_once(examiner, plan, &sample)?);

    // Marks need a result for every test, also for those that a crash kept from their turn.
    let mut unseen = if plan.groups.len() > 1 { passed.to_vec() } else { Vec::new() };
    while let Some((_, spoiled)) = failures.last() {
        unseen.retain(|(place, _)| !spoiled.contains(place));
        let Some(failure) = run_once(examiner, plan, &evenly_spread(&unseen, MOST_SMALL))? else {
            break;
        };
        failures.push(failure);
    }
    Ok(failures)
}

/// The last is always among them.
fn evenly_spread(tests: &[Passed], most: usize) -> Vec<Passed> {
    let step = tests.len().div_ceil(most).max(1);
    tests.iter().copied().rev().step_by(step).rev().collect()
}

fn run_once<'a>(
    examiner: &Examiner<'a>,
    plan: &TestPlan,
    tests: &[Passed],
) -> Result<Option<(FailedTest<'a>, Vec<usize>)>> {
    let (mut case, mut test_of_game) = (Case::default(), Vec::new());
    for &test in tests.iter().chain(tests.iter().take(RUN_AGAIN)) {
        case.games.extend((plan.cases[test.0].make)()?.games);
        test_of_game.resize(case.games.len(), test);
    }
    if case.games.is_empty() {
        return Ok(None);
    }
    let unhurried = |examiner: &Examiner<'a>| examiner.with(|it| it.limits = LIMITS);
    let mut failure = None;
    if let Some(checked) = examiner.checked(Filling::Junk)? {
        failure = stopped_by_sanitizer(&unhurried(&checked), &case)?.map(|trial| (checked, trial));
    }
    if failure.is_none() {
        let trial = unhurried(examiner).run(&case)?;
        failure = trial.is_faulty().then(|| (examiner.clone(), trial));
    }
    Ok(failure.map(|(examiner, trial)| {
        let spoiled = match trial.verdict {
            Verdict::Wa if !trial.wrong_games.is_empty() => trial.wrong_games.clone(),
            _ => vec![trial.focus],
        };
        let places = spoiled.into_iter().map(|game| test_of_game[game].0).collect();
        (FailedTest { number: test_of_game[trial.focus].1, examiner, trial }, places)
    }))
}

/// Only a sanitizer's own report counts, since a checked build can also fail to start.
fn stopped_by_sanitizer(checked: &Examiner, case: &Case) -> Result<Option<Trial>> {
    let mut trial = checked.run(case)?;
    // The junk in unset variables may have made an earlier answer wrong.
    trial.focus = trial.run.output.split_whitespace().count().min(case.games.len() - 1);
    let has_report = sanitizer::first_fault(&trial.run, "", true).is_some();
    Ok((trial.verdict == Verdict::Re && has_report).then_some(trial))
}
