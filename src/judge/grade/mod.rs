//! Marks many programs on one set of tests.

mod marking;
pub mod scheme;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use self::marking::Marking;
use self::scheme::Scheme;
use super::Watcher;
use super::build::{CompileError, Language, Submission, runs_as_it_is};
use super::check::examination::Examination;
use super::check::limits::Overrides;
use super::check::verdict::Verdict;
use super::run::{RunnerPool, side_by_side, width};
use super::task::Task;
use crate::failure::Result;
use crate::words::shown;

/// The time for finding one program's cause. It never changes a mark.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(9);

pub struct Mark {
    pub path: PathBuf,
    /// An error if the program could not be marked, as when its compiler is missing.
    pub result: Result<Marked>,
}

pub struct Marked {
    /// One for each group.
    pub verdicts: Vec<Verdict>,
    pub score: f64,
    pub examination: Examination,
}

/// The marks come in the order of the programs.
pub fn mark_all(
    programs: &[PathBuf],
    scheme: &Scheme,
    task: &Task,
    overrides: &Overrides,
    watcher: Watcher,
) -> Result<Vec<Mark>> {
    let (pool, done) = (RunnerPool::open()?, AtomicUsize::new(0));
    Ok(side_by_side(width(), programs, |path| {
        let show = |_: &'static str, _: f64, _: String| {
            let share = done.load(Ordering::Relaxed) as f64 / programs.len() as f64;
            watcher("marking", share, shown(path));
        };
        let result = mark(&pool, path, scheme, task, overrides, &show);
        done.fetch_add(1, Ordering::Relaxed);
        Mark { path: path.clone(), result }
    }))
}

fn mark(
    pool: &RunnerPool,
    path: &Path,
    scheme: &Scheme,
    task: &Task,
    overrides: &Overrides,
    watcher: Watcher,
) -> Result<Marked> {
    watcher("building", 0.0, String::new());
    let mut verdicts = vec![Verdict::Ce; scheme.groups.len()];
    let examination = if Language::of_file(path).is_some() || runs_as_it_is(path) {
        let submission = Submission::of(&[Path::new(".").join(path).into()])?;
        Examination::build_and_examine(pool, task, submission, overrides, |examiner| {
            let mut marking = Marking::run(examiner, scheme, watcher)?;
            marking.findings.explain(
                examiner,
                marking.first_failure,
                super::check::findings::DiagnosisPlan { time: DIAGNOSIS_TIME, proof_tests: &[] },
                watcher,
            )?;
            verdicts = marking.verdicts;
            Ok(marking.findings)
        })?
    } else {
        let submission = Submission::Command(vec![path.into()]);
        let limits = overrides.limits(task, &submission);
        let error =
            CompileError::saying("It is neither source code nor a program that can be run.");
        Examination::rejected(submission, limits, error)
    };
    let earned =
        scheme.groups.iter().zip(&verdicts).filter(|(_, verdict)| **verdict == Verdict::Ac);
    let score = earned.fold(0.0, |score, (group, _)| score + group.points);
    Ok(Marked { verdicts, score: (score * 100.0).round() / 100.0, examination })
}
