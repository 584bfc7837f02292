//! Marks a class on one set of tests.

pub mod class;
pub mod scheme;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use self::class::{Class, Solution, Student};
use self::scheme::Scheme;
use super::Watcher;
use super::check::{Agenda, Examination};
use super::examine::parallel::side_by_side;
use super::examine::program::Examinee;
use super::examine::verdict::Verdict;
use super::host::build::{Submission, runs_as_it_is};
use super::host::run::RunnerPool;
use super::host::{Host, Overrides, width};
use super::problem::task::Task;
use super::source::CompileError;
use crate::failure::{Failure, Result};

pub struct Mark<'a> {
    pub student: &'a Student,
    /// An error if there is no mark, as when a compiler is missing.
    pub result: Result<Marked>,
}

pub struct Marked {
    /// One for each group.
    pub verdicts: Vec<Verdict>,
    pub score: f64,
    pub examination: Examination,
}

pub struct Grader<'a> {
    pub scheme: &'a Scheme<'a>,
    pub task: &'a Task,
    pub overrides: &'a Overrides,
    /// Its tests are those of the scheme.
    pub agenda: Agenda<'a>,
}

impl Grader<'_> {
    /// The marks come in the order of the students. No program may read what is `secret`.
    pub fn mark_all<'a>(
        &self,
        class: &'a Class,
        secret: &[&Path],
        watcher: Watcher,
    ) -> Result<Vec<Mark<'a>>> {
        let (pool, done) = (RunnerPool::open()?, AtomicUsize::new(0));
        let hidden = Vec::from_iter(class.places().chain(secret.iter().copied()));
        let sandbox = self.overrides.sandbox(&pool, &hidden);
        let results = side_by_side(width(), &class.students, |student| {
            let show = |_: &'static str, _: f64, _: String| {
                let share = done.load(Ordering::Relaxed) as f64 / class.students.len() as f64;
                watcher("marking", share, crate::words::escaped(&student.name));
            };
            let result = match &student.solution {
                Ok(solution) => {
                    let own = sandbox.as_ref().map(|it| it.with_own_files(&solution.own_files));
                    self.mark(pool.confined(own), solution, &show)
                }
                Err(failure) => {
                    Err(Failure { help: failure.help.clone(), ..Failure::new(&failure.cause) })
                }
            };
            done.fetch_add(1, Ordering::Relaxed);
            result
        });
        Ok(class
            .students
            .iter()
            .zip(results)
            .map(|(student, result)| Mark { student, result })
            .collect())
    }

    fn mark(&self, pool: RunnerPool, solution: &Solution, watcher: Watcher) -> Result<Marked> {
        let Self { scheme, task, overrides, agenda } = *self;
        let examination = match submission_of(solution)? {
            // The students are side by side already.
            Some(submission) => Host { pool, task, overrides, width: 1, watcher }.examine(
                &submission,
                agenda,
                &mut |_| {},
            )?,
            None => {
                let error = CompileError::saying(
                    "It is neither source code nor a program that can be run.",
                );
                Examination::rejected(Examinee::default(), overrides.limits(task, None), error)
            }
        };
        let mut verdicts = examination.tested.verdicts.clone();
        verdicts.resize(scheme.groups.len(), Verdict::Ce);
        let earned =
            scheme.groups.iter().zip(&verdicts).filter(|(_, verdict)| **verdict == Verdict::Ac);
        let score = earned.fold(0.0, |score, (group, _)| score + group.points);
        Ok(Marked { verdicts, score: (score * 100.0).round() / 100.0, examination })
    }
}

/// None for a file that is no program at all.
fn submission_of(solution: &Solution) -> Result<Option<Submission>> {
    let path = Path::new(".").join(&solution.path);
    if runs_as_it_is(&path) {
        return Submission::of(&[path.into()]).map(Some);
    }
    solution.language.map(|language| Submission::source(&path, language)).transpose()
}
