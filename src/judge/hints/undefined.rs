//! Whether a second build, with sanitizers, shows a bad index or an unset variable.
//!
//! That build fills unset variables with junk, so one that matters shows as an answer that changes
//! when they are filled with zeros instead.

use super::{Found, Inquiry, stack_in_words};
use crate::failure::Result;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::program::Filling;
use crate::judge::examine::run::Stop;
use crate::judge::examine::sanitizer;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::unset::Unset;
use crate::judge::examine::verdict::Verdict;
use crate::judge::source::SourceFile;
use crate::stacks::patterns::{Pattern, Random};
use crate::words::clipped;

pub const UNDEFINED_BEHAVIOUR: &str = "undefined-behaviour";

const SMALL_SIZES: [usize; 10] = [1, 2, 3, 5, 6, 7, 9, 12, 17, 24];

/// How often two builds must differ in the same way.
const TURNS: usize = 6;

/// More unset variables than this are too many to be worth naming.
const MOST_NAMED: usize = 3;

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    if inquiry.smallest.run.stopped == Some(Stop::Idle) {
        return Ok(Found::Nothing);
    }
    search(inquiry.examiner, Some(inquiry.smallest))
}

pub fn search(examiner: &Examiner, failure: Option<&Trial>) -> Result<Found> {
    let (Some(file), Some(checked)) = (examiner.file(), examiner.checked(Filling::Junk)?) else {
        return Ok(Found::Nothing);
    };
    // A site's file may have failed in the checked build itself.
    if let Some(found) =
        failure.filter(|_| file.method.is_some()).and_then(|it| fault(it, file, true))
    {
        return Ok(found);
    }

    let task = examiner.task;
    let mut random = Random::new(1);
    let mut deal = |size| Pattern::Uniform.deal(task.size(size), &task.limits, &mut random);
    let mut stacks = Vec::from(SMALL_SIZES.map(&mut deal));
    match failure {
        Some(slow) if slow.verdict == Verdict::Tle => {}
        // A fault on a far larger stack than the failing one would be another bug, not its cause.
        Some(failure) => stacks.extend([failure.coins().to_vec(), deal(2 * failure.coins().len())]),
        None => stacks.push(deal(usize::MAX)),
    }
    stacks.sort_by_key(Vec::len);

    let mut has_compared_fillings = false;
    for coins in stacks {
        let trial = checked.run_stack(&coins)?;
        let is_the_failure = failure.is_some_and(|failure| failure.coins() == coins);
        if let Some(found) = fault(&trial, file, is_the_failure) {
            return Ok(found);
        }
        if trial.run.stopped.is_some() {
            break;
        }
        // Junk can only be the cause if it made the answer wrong.
        if has_compared_fillings || !trial.run.finished() || trial.is_right() {
            continue;
        }
        // Two kinds of junk seldom give the same number, though they often give the same word.
        let may_agree = task.problem.words.is_some() || !examiner.unset_variables().is_empty();
        if (is_the_failure && may_agree)
            || examiner.run_stack(&coins)?.run.output != trial.run.output
        {
            has_compared_fillings = true;
            if let Some(found) = compare_fillings(examiner, &checked, &trial)? {
                return Ok(found);
            }
        }
    }
    match failure.filter(|failure| failure.verdict == Verdict::Wa && failure.case.games.len() == 1)
    {
        Some(failure) => compare_builds(examiner, &checked, failure),
        None => Ok(Found::Nothing),
    }
}

/// Junk can also make an answer right, where the compiler has named no variable to be made large.
fn compare_builds(examiner: &Examiner, checked: &Examiner, failure: &Trial) -> Result<Found> {
    let coins = failure.coins();
    // They take turns, so that neither chance nor the clock can set them apart.
    for _ in 0..TURNS {
        let is_mended = checked.run_stack(coins)?.is_right();
        if !is_mended || examiner.run_stack(coins)?.run.output != failure.run.output {
            return Ok(Found::Nothing);
        }
    }
    let message = format!(
        "On {} it is always wrong in the usual build, and always right in one that fills unset \
         variables and does not optimise. So it does something that C and C++ leave undefined. Look \
         first for a variable with no starting value.",
        stack_in_words(coins)
    );
    Ok(Found::Hint(UNDEFINED_BEHAVIOUR, message))
}

/// The first fault that the sanitizers report.
fn fault(trial: &Trial, file: &SourceFile, counts_overflow: bool) -> Option<Found> {
    let fault = sanitizer::first_fault(&trial.run, &file.name(), counts_overflow)?;
    let what = match fault.line.and_then(|number| Some((number, file.line(number)?))) {
        Some((number, line)) => format!(
            "line {number} {}: `{}` ({})",
            fault.what,
            clipped(line, 100),
            file.place(number)
        ),
        None => format!("it {}", fault.what),
    };
    let why = if file.method.is_some() {
        "The site builds C and C++ with checks that stop a program there, even if it would have \
         given the right answer."
    } else {
        "C and C++ do not check this, so it can work here and fail on the judge."
    };
    let message = format!("On {}, {what}. {why}", stack_in_words(trial.coins()));
    Some(Found::Hint(UNDEFINED_BEHAVIOUR, message))
}

fn compare_fillings(
    examiner: &Examiner,
    checked: &Examiner,
    with_junk: &Trial,
) -> Result<Option<Found>> {
    let coins = with_junk.coins();
    // A program that is random for its own reasons would differ too.
    let is_steady =
        || -> Result<bool> { Ok(checked.run_stack(coins)?.run.output == with_junk.run.output) };
    if !is_steady()? || with_junk.words().count() > 1 {
        return Ok(None);
    }
    let Some(zeroed) = examiner.checked(Filling::Zeros)? else { return Ok(None) };
    let with_zeros = zeroed.run_stack(coins)?;
    if !is_steady()? || !with_zeros.run.finished() || with_zeros.run.output == with_junk.run.output
    {
        return Ok(None);
    }

    let unset = examiner.unset_variables().into_iter();
    let place = |Unset { name, line, .. }| {
        Some(format!("`{name}` on line {line} ({})", examiner.file()?.place(line)))
    };
    let places = Vec::from_iter(unset.filter_map(place));
    let where_to_look = match places.len() {
        1..=MOST_NAMED => format!("Look at {}, declared with no value. ", places.join(" and ")),
        _ => String::new(),
    };
    let [zeros, junk] = [&with_zeros, with_junk].map(|trial| clipped(&trial.run.output, 30));
    let message = format!(
        "It reads an unset variable. On {} it printed {zeros} when unset memory held zeros, and \
         {junk} when it held junk. {where_to_look}Give each variable and array a starting value, as in \
         `int sum[N] = {{0}};`.",
        stack_in_words(coins)
    );
    Ok(Some(Found::Hint(UNDEFINED_BEHAVIOUR, message)))
}
