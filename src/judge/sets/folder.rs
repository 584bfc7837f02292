//! An existing folder of tests, and whether its own answers are right.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use crate::failure::{Failure, Result};
use crate::files::archive::Folder;
use crate::files::input::Input;
use crate::game::presets::Limits;
use crate::judge::problem::cases::{Case, Solved};
use crate::judge::problem::plan::{CaseRole, PlannedCase};
use crate::judge::problem::task::{Task, lead};
use crate::words::{clipped, count, shown};
use crate::{Error, Solver};

/// No judge's test takes us this long.
const SOLVE_TIME: Duration = Duration::from_secs(20);

const ANSWER_EXTENSIONS: [&str; 4] = ["out", "ans", "OUT", "ANS"];

#[derive(Default)]
pub struct Survey {
    /// Fewest coins first.
    pub tests: Vec<Test>,
    pub wrong_answers: Vec<WrongAnswer>,
    pub files: Vec<PathBuf>,
    /// What was passed over, for the user to be told.
    pub notes: Vec<String>,
}

/// A file that has been solved. Its coins are read again when it is run.
pub struct Test {
    pub path: PathBuf,
    /// What the user would call it. It differs from the path if the set is an archive.
    pub name: PathBuf,
    pub size: usize,
    totals: Vec<i64>,
}

pub struct WrongAnswer {
    pub file: PathBuf,
    pub says: String,
    pub right: String,
}

/// Reads every test, so that a bad file is refused before the program runs.
///
/// Tests outside `wanted` are passed over.
pub fn survey(set: &Folder, task: &Task, wanted: &Limits) -> Result<Survey> {
    let folder = &set.name;
    let mut survey = Survey { files: files_in(&set.path)?, ..Survey::default() };
    let mut unwanted = 0;
    for path in inputs_among(&survey.files) {
        let answers = ANSWER_EXTENSIONS.map(|extension| path.with_extension(extension));
        let answers = Vec::from_iter(
            answers.into_iter().filter(|file| survey.files.binary_search(file).is_ok()),
        );
        let name = set.name_of(&path);
        let source = Input { name: shown(&name), ..Input::open(&path)? };
        let name_file = |failure: Failure| failure.about(format!("{}:", name.display()));
        let stacks = match source.read(task.count()) {
            Ok(reading) => reading.into_stacks(),
            Err(_) if answers.is_empty() && !starts_with_number(&source) => {
                survey.notes.push(format!("skipped {}, which is not a stack", shown(&name)));
                continue;
            }
            Err(failure) => return Err(name_file(failure)),
        };
        if !stacks.iter().all(|coins| wanted.allow(coins)) {
            unwanted += 1;
            continue;
        }
        let totals = stacks
            .iter()
            .map(|coins| solve(task, coins))
            .collect::<Result<Vec<_>>>()
            .map_err(name_file)?;
        for file in answers {
            let wrong = check_answers(file, task, &stacks, &totals)?;
            survey
                .wrong_answers
                .extend(wrong.map(|it| WrongAnswer { file: set.name_of(&it.file), ..it }));
        }
        survey.tests.push(Test {
            size: stacks.iter().map(Vec::len).max().unwrap_or(0),
            path,
            name,
            totals,
        });
    }

    let outside = format!("{} outside --max-coins or --values", count(unwanted, "test"));
    if survey.tests.is_empty() && unwanted > 0 {
        return Err(Failure::new(format!("{} has only {outside}", folder.display())));
    }
    if survey.tests.is_empty() {
        let cause = format!("there are no .in files with stacks in {}", folder.display());
        return Err(Failure::new(cause).help("`xoinc testset FOLDER` writes some"));
    }
    if unwanted > 0 {
        survey.notes.push(format!("skipped {outside}"));
    }
    survey.tests.sort_by_key(|test| test.size);
    Ok(survey)
}

/// In order. Hidden files are left out, and so are those that a Kattis package has wrong on
/// purpose.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_wrong_on_purpose = entry.file_type().is_dir() && name.starts_with("invalid_");
        entry.depth() == 0 || !(name.starts_with('.') || is_wrong_on_purpose)
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(folder).to_owned();
            Failure::cannot("read", &path)(
                error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()),
            )
        })?;
        files.extend(Some(entry.into_path()).filter(|path| path.is_file()));
    }
    files.sort();
    Ok(files)
}

pub fn inputs_among(files: &[PathBuf]) -> Vec<PathBuf> {
    let is_input = |file: &&PathBuf| {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
    };
    files.iter().filter(is_input).cloned().collect()
}

fn starts_with_number(source: &Input) -> bool {
    source.text().trim_start().starts_with(|first: char| first.is_ascii_digit())
}

fn solve(task: &Task, coins: &[i64]) -> Result<i64> {
    let started = Instant::now();
    let in_time = move |_| {
        if started.elapsed() < SOLVE_TIME {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    match Solver::new().progress(in_time).solve(&task.game(coins)?) {
        Ok(score) => Ok(score.mover),
        Err(error @ (Error::Cancelled | Error::MemoryLimit { .. })) => {
            let cause = if error == Error::Cancelled {
                "it takes too long to solve".to_owned()
            } else {
                error.to_string()
            };
            Err(Failure::new(cause).help("pass over it with --max-coins"))
        }
        Err(error) => Err(error.into()),
    }
}

fn check_answers(
    file: PathBuf,
    task: &Task,
    stacks: &[Vec<i64>],
    totals: &[i64],
) -> Result<Option<WrongAnswer>> {
    let text = Input::open(&file)?.text().into_owned();
    let said: Vec<&str> = text.split_whitespace().collect();
    let spell = |(coins, &total): (&Vec<i64>, &i64)| {
        let word = said
            .first()
            .and_then(|first| task.word_in(first))
            .and(task.problem.word(lead(coins, total.into())));
        word.map_or(total.to_string(), str::to_owned)
    };
    let right = stacks.iter().zip(totals).map(spell).collect::<Vec<_>>().join(" ");
    let is_right = said.join(" ").eq_ignore_ascii_case(&right);
    Ok((!is_right).then(|| WrongAnswer { says: clipped(text.trim(), 40), file, right }))
}

impl Survey {
    pub fn planned_cases<'a>(&'a self, task: &'a Task) -> Vec<PlannedCase<'a>> {
        let planned = |test: &'a Test| PlannedCase {
            make: Box::new(move || test.case(task)),
            size: test.size,
            role: CaseRole::InASet,
        };
        self.tests.iter().map(planned).collect()
    }
}

impl Test {
    /// The file as it is, unless it is not in the judge's layout, which no judge would send.
    pub fn case(&self, task: &Task) -> Result<Case> {
        let source = Input::open(&self.path)?;
        let reading = source.read(task.count())?;
        let has_layout = reading.games.is_some() == task.problem.most_games.is_some();
        let is_plain = source.bytes.iter().all(|byte| b"0123456789- \t\r\n".contains(byte));
        let games = reading.into_stacks().into_iter().zip(&self.totals);
        let games = games.map(|(coins, &total)| Solved { coins, total }).collect();
        Ok(Case {
            games,
            file: Some((self.name.clone(), (has_layout && is_plain).then_some(source.bytes))),
        })
    }
}
