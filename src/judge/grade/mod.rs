//! Marks a class on one set of tests.

pub mod class;
pub mod scheme;
mod toolchains;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use self::class::{Class, Solution, Student};
use self::scheme::Scheme;
use self::toolchains::Toolchains;
use super::Watcher;
use super::check::{Agenda, Examination};
use super::examine::parallel::side_by_side;
use super::examine::verdict::Verdict;
use super::host::build::Submission;
use super::host::run::RunnerPool;
use super::host::{Host, Overrides, width};
use super::problem::task::Task;
use crate::failure::{Failure, Result};

/// The file in a folder of reports that lists those which we wrote.
pub const REPORTS_LOG: &str = ".xoinc-reports.jsonl";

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
    /// No program may read these.
    pub secret: &'a [&'a Path],
    pub watcher: Watcher<'a>,
    /// Is given what the coach should be told.
    pub note: &'a (dyn Fn(String) + Sync),
}

impl Grader<'_> {
    /// A mark is large, so each goes to `keep` at once. What that returns comes in the students'
    /// order.
    pub fn mark_all<'c, Kept: Send>(
        &self,
        class: &'c Class,
        keep: impl Fn(Mark<'c>) -> Kept + Sync,
    ) -> Result<Vec<Kept>> {
        let (pool, done) = (RunnerPool::open()?.with_short_environment(), AtomicUsize::new(0));
        let hidden = Vec::from_iter(class.places().chain(self.secret.iter().copied()));
        let pool = pool.confined(self.overrides.sandbox(&pool, &hidden));
        let toolchains = Toolchains::for_class(self, &pool, class)?;
        Ok(side_by_side(width(), &Vec::from_iter(&class.students), |&student| {
            let show = |_: &'static str, _: f64, _: String| {
                let share = done.load(Ordering::Relaxed) as f64 / class.students.len() as f64;
                (self.watcher)("marking", share, crate::words::escaped(&student.name));
            };
            let result = match &student.solution {
                Ok(solution) => self.mark(&pool, &toolchains, solution, &show),
                Err(failure) => {
                    Err(Failure { help: failure.help.clone(), ..Failure::new(&failure.cause) })
                }
            };
            done.fetch_add(1, Ordering::Relaxed);
            keep(Mark { student, result })
        }))
    }

    fn mark(
        &self,
        pool: &RunnerPool,
        toolchains: &Toolchains,
        solution: &Solution,
        watcher: Watcher,
    ) -> Result<Marked> {
        let Self { scheme, task, agenda, .. } = *self;
        let path = Path::new(".").join(&solution.path);
        let submission = match solution.language {
            Some(language) => Submission::source(&path, language)?,
            None => Submission::of(&[path.into()])?,
        };
        let companions = solution.companions.clone();
        let overrides = &Overrides { companions, ..toolchains.overrides_for(solution.language) };
        let pool = pool.confined(pool.sandbox().map(|it| it.with_own_files(&solution.own_files)));
        // The students are side by side already.
        let host = Host { pool, task, overrides, width: 1, watcher };
        let examination = host.examine(&submission, agenda, &mut |_| {})?;
        if let Some(language) = solution.language.filter(|_| examination.tested.right == 0) {
            toolchains.require_working(language)?;
        }

        let mut verdicts = examination.tested.verdicts.clone();
        verdicts.resize(scheme.groups.len(), Verdict::Ce);
        let earned =
            scheme.groups.iter().zip(&verdicts).filter(|(_, verdict)| **verdict == Verdict::Ac);
        let score = earned.fold(0.0, |score, (group, _)| score + group.points);
        Ok(Marked { verdicts, score: (score * 100.0).round() / 100.0, examination })
    }
}
