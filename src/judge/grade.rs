//! Marks many programs on one set of tests.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::Watcher;
use super::build::{CompileError, Submission, is_executable};
use super::run::{RunnerPool, side_by_side};
use super::task::Task;
use crate::failure::{Failure, Result};
use crate::files::input::Input;
use crate::judge::check::examination::{Examination, Outcome};
use crate::judge::check::search::Findings;
use crate::judge::check::trial::{Examiner, Overrides, Trial, Verdict};
use crate::judge::sets::folder::{Survey, Test};
use crate::judge::sets::record::Recorded;
use crate::words::shown;

/// The time for finding one program's cause. It never changes a mark.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(9);

/// With no groups, a program that is too slow for this many cases is not run on larger ones.
const MOST_SLOW_CASES: usize = 2;

/// What earns points.
pub struct Scheme<'a> {
    pub groups: Vec<Group<'a>>,
    /// Whether the set has groups. If not, each case is a group of its own.
    pub is_grouped: bool,
}

pub struct Group<'a> {
    pub name: String,
    /// Its share of 100.
    pub points: f64,
    pub tests: Vec<&'a Test>,
}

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

impl<'a> Scheme<'a> {
    /// `is_whole` says that no test was passed over on purpose, so each listed one must be there.
    pub fn of(survey: &'a Survey, recorded: Option<&Recorded>, is_whole: bool) -> Result<Self> {
        let mut groups = Vec::new();
        for group in recorded.iter().flat_map(|recorded| &recorded.groups) {
            let is_in = |test: &&Test| {
                recorded
                    .and_then(|set| set.group_of(&test.path))
                    .is_some_and(|found| found.name == group.name)
            };
            let tests = Vec::from_iter(survey.tests.iter().filter(is_in));
            if is_whole && tests.len() < group.cases.len() {
                return Err(Failure::new(format!(
                    "some cases of {} are missing from the set",
                    group.name
                ))
                .help(format!(
                    "restore them, or take them out of {}",
                    crate::judge::sets::record::FILE_NAME
                )));
            } else if tests.len() == group.cases.len() {
                groups.push(Group { name: group.name.clone(), points: group.points, tests });
            }
        }
        if groups.is_empty() {
            groups = kattis_groups(survey);
        }
        let is_grouped = groups.iter().any(|group| group.points > 0.0);
        if !is_grouped {
            let alone =
                |test: &'a Test| Group { name: shown(&test.path), points: 1.0, tests: vec![test] };
            groups = survey.tests.iter().map(alone).collect();
        }
        let all: f64 = groups.iter().map(|group| group.points).sum();
        groups.iter_mut().for_each(|group| group.points *= 100.0 / all);
        Ok(Self { groups, is_grouped })
    }
}

/// The scored folders of a package that has no record of ours.
fn kattis_groups(survey: &Survey) -> Vec<Group<'_>> {
    let group = |settings: &PathBuf| {
        let folder = settings
            .parent()
            .filter(|folder| folder.parent().is_some_and(|above| above.ends_with("secret")))?;
        let text = Input::open(settings).ok()?.text().into_owned();
        let points = text
            .lines()
            .find_map(|line| line.strip_prefix("accept_score:")?.trim().parse().ok())?;
        let tests =
            Vec::from_iter(survey.tests.iter().filter(|test| test.path.starts_with(folder)));
        (!tests.is_empty()).then(|| Group {
            name: folder.file_name().unwrap_or_default().to_string_lossy().into(),
            points,
            tests,
        })
    };
    survey.files.iter().filter(|file| file.ends_with("testdata.yaml")).filter_map(group).collect()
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
    Ok(side_by_side(pool.width(), programs, |path| {
        let show = |_: &'static str, _: f64, _: String| {
            watcher(
                "marking",
                done.load(Ordering::Relaxed) as f64 / programs.len() as f64,
                shown(path),
            );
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
    let submission = Submission::of(&[Path::new(".").join(path).into()])?;
    let mut verdicts = vec![Verdict::Ce; scheme.groups.len()];
    let examination = match submission.file().is_some() || looks_runnable(path) {
        true => Examination::build_and_examine(pool, task, submission, overrides, |examiner| {
            let findings;
            (verdicts, findings) = run_groups(examiner, scheme, watcher)?;
            Ok(findings)
        })?,
        false => {
            let lines = vec![
                "It is neither a C, C++, Java, Python or Rust file, nor a program that can be run."
                    .to_owned(),
            ];
            let error = CompileError { command_line: String::new(), lines, line: None };
            Examination {
                limits: overrides.limits(task, &submission),
                submission,
                outcome: Outcome::NotBuilt(error),
            }
        }
    };
    let earned =
        scheme.groups.iter().zip(&verdicts).filter(|(_, verdict)| **verdict == Verdict::Ac);
    let score = earned.fold(0.0, |score, (group, _)| score + group.points);
    Ok(Marked { verdicts, score: (score * 100.0).round() / 100.0, examination })
}

/// Some file systems call every file executable.
fn looks_runnable(path: &Path) -> bool {
    is_executable(path) && (cfg!(not(unix)) || super::build::starts_as_a_program(path))
}

/// Stops each group at its first failure, and explains the first failure of all.
fn run_groups(
    examiner: &Examiner,
    scheme: &Scheme,
    watcher: Watcher,
) -> Result<(Vec<Verdict>, Findings)> {
    let (mut findings, mut first_failure) = (Findings::default(), None::<(Trial, usize)>);
    let mut verdicts = Vec::new();
    for group in &scheme.groups {
        let slow_cases = verdicts.iter().filter(|verdict| **verdict == Verdict::Tle).count();
        let mut verdict = if !scheme.is_grouped && slow_cases >= MOST_SLOW_CASES {
            Verdict::Tle
        } else {
            Verdict::Ac
        };
        for test in &group.tests {
            if verdict != Verdict::Ac {
                break;
            }
            watcher("checking", 0.0, String::new());
            let trial = examiner.judge(&test.case(examiner.task)?)?;
            findings.count(examiner, &trial)?;
            verdict = trial.verdict;
            if verdict != Verdict::Ac && first_failure.is_none() {
                first_failure = Some((trial, findings.tests));
            }
        }
        verdicts.push(verdict);
    }
    findings.explain(examiner, first_failure, DIAGNOSIS_TIME, watcher)?;
    Ok((verdicts, findings))
}
