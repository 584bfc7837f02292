//! Whether a second build, with sanitizers, shows a bad index or an unset variable.
//!
//! That build never decides a verdict. It fills unset variables with junk, so one that matters
//! shows as an answer that changes when they are filled with zeros instead.

use std::time::Duration;

use super::{Found, Inquiry, Lab, Probed, stack_in_words, unset};
use crate::judge::build::code::regex;
use crate::judge::build::{Compiler, Filling, SourceFile, sanitized};
use crate::judge::check::trial::{Trial, Verdict};
use crate::judge::run::crash::lines_named;
use crate::judge::run::protocol::RunRequest;
use crate::stacks::patterns::Pattern;
use crate::words::clipped;

pub const NAME: &str = "undefined-behaviour";

const SMALL_SIZES: [usize; 10] = [1, 2, 3, 5, 6, 7, 9, 12, 17, 24];

/// The checked build is many times slower, and a run that is stopped shows nothing.
const RUN_TIME: Duration = Duration::from_millis(1_500);

/// What the sanitizers say, and what it means.
const FAULTS: [(&str, &str); 7] = [
    (
        r"runtime error: index (-?\d+) out of bounds for type '[^']*?\[(\d+)\]",
        "uses the index $1 in an array of size $2",
    ),
    (r"AddressSanitizer: \w+-buffer-(?:over|under)flow", "goes outside an array"),
    (r"Assertion '.*(?:size\(\)|empty\(\)|_Nm).*' failed", "goes outside a vector or an array"),
    (r"AddressSanitizer: (?:heap|stack)-use-after-", "uses memory that is already gone"),
    (r"AddressSanitizer: SEGV", "uses a bad index or pointer"),
    (
        r"runtime error: execution reached the end of a value-returning",
        "starts a function that ends without a `return`",
    ),
    (r"runtime error: division by zero", "divides by zero"),
];

/// This is reported only on a stack that failed, since it is often harmless.
const OVERFLOW: (&str, &str) = (
    r"runtime error: signed integer overflow: (.+?) cannot be represented in type '(.+?)'",
    "works out $1, which does not fit in `$2`",
);

pub fn probe(inquiry: &mut Inquiry) -> Probed {
    search(&mut inquiry.lab, Some(inquiry.smallest))
}

pub fn search(lab: &mut Lab, failure: Option<&Trial>) -> Probed {
    let Some(file) = lab.examiner.submission.file().filter(|file| file.language.has_sanitizers)
    else {
        return Ok(Found::Nothing);
    };
    let Some(request) = checked_order(lab, file, Filling::Junk)? else { return Ok(Found::Nothing) };
    let is_slow = failure.is_some_and(|failure| failure.verdict == Verdict::Tle);
    let mut stacks = Vec::from_iter(SMALL_SIZES.map(|size| lab.deal(Pattern::Uniform, size)));
    let failing = failure.filter(|_| !is_slow).map(Trial::coins);
    stacks.extend(failing.map(<[i64]>::to_vec));
    // A fault on a far larger stack than the failing one would be another bug, and not its cause.
    let largest = failing.map_or(usize::MAX, |coins| 2 * coins.len());
    stacks.extend((!is_slow).then(|| lab.deal(Pattern::Uniform, largest)));
    stacks.sort_by_key(Vec::len);

    let mut has_compared_fillings = false;
    for coins in stacks {
        let trial = lab.experiment(request.clone(), &coins)?;
        let may_overflow = failing == Some(&coins[..]);
        if let Some(fault) = fault(&trial, file, may_overflow) {
            let stack = stack_in_words(&coins);
            let fix = "C and C++ do not check this, so it can work here and fail on the judge.";
            return Ok(Found::Hint(NAME, format!("On {stack}, {fault}. {fix}")));
        } else if trial.run.stopped.is_some() {
            break;
        }
        // Junk can only be the cause if it made the answer wrong.
        let is_suspect = trial.run.finished() && !trial.is_right() && !has_compared_fillings;
        let differs =
            || -> Probed<bool> { Ok(lab.try_stack(&coins)?.run.output != trial.run.output) };
        if is_suspect && (may_overflow || differs()?) {
            has_compared_fillings = true;
            if let Some(found) = compare_fillings(lab, file, &request, &trial)? {
                return Ok(found);
            }
        }
    }
    Ok(Found::Nothing)
}

fn checked_order(lab: &Lab, file: &SourceFile, filling: Filling) -> Probed<Option<RunRequest>> {
    let examiner = lab.examiner;
    if std::time::Instant::now() > lab.deadline {
        return Err(super::Halt::OutOfTime);
    }
    let compiler = Compiler {
        pool: examiner.pool,
        home: examiner.pool.new_folder()?,
        flags: &examiner.overrides.compiler_flags,
    };
    let build = |file| sanitized(file, &compiler, examiner.program.standard, filling);
    let with_large_junk = unset::with_large_junk(file).filter(|_| filling == Filling::Junk);
    let program = match with_large_junk.as_ref().map(build).transpose()?.flatten() {
        Some(program) => Some(program),
        None => build(file)?,
    };
    Ok(program.map(|program| RunRequest {
        command: program.command,
        variables: program.variables,
        time: RUN_TIME,
        memory: 2 << 30,
        ..examiner.request()
    }))
}

/// The first fault that the sanitizers report in the user's own file.
fn fault(trial: &Trial, file: &SourceFile, may_overflow: bool) -> Option<String> {
    let errors = trial.run.errors.as_str();
    let faults = FAULTS.into_iter().chain(may_overflow.then_some(OVERFLOW));
    let reported =
        faults.filter_map(|(pattern, meaning)| Some((regex(pattern).captures(errors)?, meaning)));
    let (found, meaning) = reported.min_by_key(|(found, _)| found.get_match().start())?;
    let mut what = String::new();
    found.expand(meaning, &mut what);
    let line_start = errors[..found.get_match().start()].rfind('\n').map_or(0, |end| end + 1);
    Some(match lines_named(&errors[line_start..], &file.name()).first() {
        Some(&line) => format!("line {line} {what}: `{}`", clipped(file.line(line)?, 100)),
        None => format!("it {what}"),
    })
}

fn compare_fillings(
    lab: &Lab,
    file: &SourceFile,
    junk_order: &RunRequest,
    with_junk: &Trial,
) -> Probed<Option<Found>> {
    let coins = with_junk.coins();
    // A program that is random for its own reasons would differ too.
    if lab.experiment(junk_order.clone(), coins)?.run.output != with_junk.run.output
        || with_junk.words().count() > 1
    {
        return Ok(None);
    }
    let Some(request) = checked_order(lab, file, Filling::Zeros)? else { return Ok(None) };
    let with_zeros = lab.experiment(request, coins)?;
    let is_steady = lab.experiment(junk_order.clone(), coins)?.run.output == with_junk.run.output;
    if !is_steady || !with_zeros.run.finished() || with_zeros.run.output == with_junk.run.output {
        return Ok(None);
    }
    let [zeros, junk] = [&with_zeros, with_junk].map(|trial| clipped(&trial.run.output, 30));
    let message = format!(
        "It reads an unset variable. On {} it printed {zeros} when unset memory held zeros, and \
         {junk} when it held junk. {}Give each variable and array a starting value, as in `int \
         sum[N] = {{0}};`.",
        stack_in_words(coins),
        unset::in_words(file)
    );
    Ok(Some(Found::Hint(NAME, message)))
}
