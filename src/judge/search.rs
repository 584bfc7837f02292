//! Runs the cases until one fails, then shrinks it and looks for its cause.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::Rules;

use super::cases::Case;
use super::diagnose::{self, Diagnosis};
use super::protocol::Io;
use super::shrink::shrink;
use super::trial::{Examiner, Trial, Verdict};
use crate::cli::terminal::progress::Progress;
use crate::failure::Result;
use crate::stacks::problem::Limits;
use crate::words::count;

const SHRINK_RUNS: usize = 2_000;
const SHRINK_TIME: Duration = Duration::from_secs(10);

/// Runs that are stopped for memory give no answer and take long, so a few are enough.
const MOST_UNANSWERED: usize = 3;

#[derive(Default)]
pub struct Findings {
    pub tests: usize,
    /// Tests that were stopped for memory before they gave an answer.
    pub unanswered: usize,
    pub slowest: Duration,
    pub peak_memory: u64,
    /// What the program read and what it wrote, once it has given an answer.
    pub io: Option<(Io, Io)>,
    pub failed: Option<Failed>,
}

pub struct Failed {
    /// The smallest stack found to fail in the same way as the test.
    pub trial: Trial,
    pub test: usize,
    pub file: Option<PathBuf>,
    pub original_size: usize,
    pub shrinking: Shrinking,
    /// None if no cause was looked for.
    pub causes: Option<Vec<Diagnosis>>,
}

#[derive(PartialEq, Eq)]
pub enum Shrinking {
    Finished,
    OutOfBudget,
    /// The same stack, in the judge's layout, gave another result.
    NotRepeatable,
}

pub fn run(
    examiner: &mut Examiner,
    cases: impl ExactSizeIterator<Item = Result<Case>>,
    limits: &Limits,
) -> Result<Findings> {
    let (progress, planned) = (Progress::new("checking"), cases.len());
    let mut findings = Findings::default();
    let mut worst = None;
    for case in cases {
        let case = case?;
        let remark = || {
            format!("test {} of {planned}, {}", findings.tests + 1, count(case.coins.len(), "coin"))
        };
        progress.show(findings.tests as f64 / planned as f64, remark);
        let trial = examiner.try_input(&case.coins, &case.input, examiner.io)?;
        findings.tests += 1;
        findings.slowest = findings.slowest.max(trial.run.cpu_time);
        findings.peak_memory = findings.peak_memory.max(trial.run.peak_memory);
        if findings.io.is_none() && trial.finished() && !trial.run.output.is_empty() {
            findings.io = Some((reads(examiner, &case, &trial)?, trial.run.wrote));
        }

        let verdict = trial.verdict;
        findings.unanswered += usize::from(verdict == Verdict::Mle && !trial.finished());
        // Too much memory must not hide a wrong answer, so the tests go on after it.
        let decisive = !matches!(verdict, Verdict::Ac | Verdict::Mle);
        if decisive || (verdict == Verdict::Mle && worst.is_none()) {
            worst = Some((trial, findings.tests, case.file));
        }
        if decisive || findings.unanswered == MOST_UNANSWERED {
            break;
        }
    }
    drop(progress);

    if let Some((original, test, file)) = worst {
        let (smaller, shrinking) = minimise(examiner, &original, limits)?;
        let diagnosable = original.verdict == Verdict::Wa && examiner.rules == Rules::XOINC;
        let smallest = smaller.as_ref().unwrap_or(&original);
        let causes = diagnosable
            .then(|| diagnose::run(examiner, &original, smallest, limits))
            .transpose()?;
        let original_size = original.coins.len();
        findings.failed = Some(Failed {
            trial: smaller.unwrap_or(original),
            test,
            file,
            original_size,
            shrinking,
            causes,
        });
    }
    Ok(findings)
}

/// Which input the program used: the kind that it wrote, if that alone is enough for it.
fn reads(examiner: &mut Examiner, case: &Case, trial: &Trial) -> Result<Io> {
    let wrote = trial.run.wrote;
    let other = if wrote == Io::File { Io::Stdio } else { Io::File };
    // A wrong answer may differ from run to run for reasons of its own.
    if examiner.io.is_some() || trial.verdict == Verdict::Wa {
        return Ok(wrote);
    }
    let alone = examiner.try_input(&case.coins, &case.input, Some(wrote))?;
    Ok(if alone.run.output == trial.run.output { wrote } else { other })
}

/// A smaller stack with the same verdict, if one was found.
fn minimise(
    examiner: &mut Examiner,
    original: &Trial,
    limits: &Limits,
) -> Result<(Option<Trial>, Shrinking)> {
    let (progress, started) = (Progress::new("shrinking"), Instant::now());
    if examiner.try_stack(&original.coins)?.verdict != original.verdict {
        return Ok((None, Shrinking::NotRepeatable));
    }
    let (mut smallest, mut runs) = (Ok(None::<Trial>), 0);
    let finished = shrink(&original.coins, limits, &mut |coins| {
        runs += 1;
        let spent =
            (runs as f64 / SHRINK_RUNS as f64).max(started.elapsed().div_duration_f64(SHRINK_TIME));
        if spent > 1.0 || smallest.is_err() {
            return None;
        }
        progress.show(spent, || count(coins.len(), "coin"));
        match examiner.try_stack(coins) {
            Ok(trial) if trial.verdict != original.verdict => return Some(false),
            outcome => smallest = outcome.map(Some),
        }
        Some(true)
    });
    Ok((smallest?, if finished { Shrinking::Finished } else { Shrinking::OutOfBudget }))
}
