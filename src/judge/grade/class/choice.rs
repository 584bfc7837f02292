//! Decides which of a student's files is their solution, or says that nothing does.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use globset::GlobMatcher;

use super::names;
use crate::failure::{Failure, Result};
use crate::files::name_of;
use crate::game::Preset;
use crate::judge::host::build::languages::others;
use crate::judge::host::build::{Submission, language_of, runs_as_it_is};
use crate::judge::regex;
use crate::judge::source::Language;

/// A word in the path of a file that helps with a solution, or that is an earlier one.
const HELPER: &str = r"(?ix) (^|[^a-z]) (
    gen | generate | generator | tests? | tester | conftest | brute | bruteforce | stress |
    check | checker | validator | grader | autograder | run | setup | scripts | tools |
    venv | node_modules | build | cmakefiles | old | backup | bak
) ([^a-z]|$)";

const USUAL_NAMES: [&str; 3] = ["main", "sol", "solution"];

#[derive(Clone)]
pub struct StudentFile {
    pub path: PathBuf,
    /// What the coach would call it.
    pub shown: PathBuf,
    /// Its path among the student's own files, as they named it.
    pub own_path: PathBuf,
    pub is_late: bool,
}

pub struct Chooser<'a> {
    pub preset: &'static Preset,
    pub pick: Option<&'a GlobMatcher>,
    /// The names that stand beside this problem's in some student's folder.
    pub other_problems: HashSet<String>,
}

impl StudentFile {
    pub fn language(&self) -> Option<&'static Language> {
        names::language(&name_of(&self.own_path)).or_else(|| language_of(&self.path))
    }

    pub fn is_program(&self) -> bool {
        self.language().is_some() || runs_as_it_is(&self.path)
    }

    fn stem(&self) -> String {
        names::split_extensions(&name_of(&self.own_path)).0.to_lowercase()
    }

    /// Whether it could be run alone, as a class with no `main` or an imported module could not.
    fn has_a_start(&self, siblings: &[&Self]) -> bool {
        let Some(Submission::File(file)) = self.source() else { return true };
        if file.method.is_some() {
            return true;
        }
        if file.language.is_python() {
            let import =
                regex(&format!(r"(?im)^\s*(from|import)\s+{}\b", regex::escape(&self.stem())));
            let imports_it = |other: &&Self| {
                other
                    .source()
                    .is_some_and(|other| other.file().is_some_and(|it| import.is_match(&it.text)))
            };
            return !siblings.iter().any(imports_it);
        }
        file.language.name == "JavaScript" || file.has_main()
    }

    fn source(&self) -> Option<Submission> {
        Submission::source(&self.path, self.language()?).ok()
    }
}

impl Chooser<'_> {
    /// Whether a name, without its extension, is this problem's.
    pub fn is_problem(&self, stem: &str) -> bool {
        [self.preset.name, self.preset.problem.title, "xoinc"]
            .iter()
            .any(|name| squeezed(name) == squeezed(stem))
    }

    fn is_named_for_problem(&self, file: &StudentFile) -> bool {
        self.is_problem(&file.stem())
    }

    fn is_in_problem_folder(&self, file: &StudentFile) -> bool {
        let folders = file.own_path.parent().into_iter().flatten();
        folders.map(|folder| folder.to_string_lossy()).any(|folder| self.is_problem(&folder))
    }

    /// Learns from one student's files which other problems the class was set.
    pub fn learn_from(&mut self, files: &[StudentFile]) {
        if files.iter().any(|file| file.is_program() && self.is_named_for_problem(file)) {
            let is_other = |stem: &String| {
                !squeezed(stem).contains("xoinc") && !USUAL_NAMES.contains(&&**stem)
            };
            let programs =
                files.iter().filter(|file| file.is_program() && !self.is_named_for_problem(file));
            let stems = Vec::from_iter(programs.map(StudentFile::stem).filter(is_other));
            self.other_problems.extend(stems);
        }
    }

    pub fn choose(&self, files: &[StudentFile]) -> Result<StudentFile> {
        let mut left = Vec::from_iter(files.iter().filter(|file| file.is_program()));
        let is_picked = |file: &StudentFile| {
            let paths = [&file.own_path, &file.shown];
            let names = paths
                .iter()
                .flat_map(|path| [path.as_path(), Path::new(path.file_name().unwrap_or_default())]);
            self.pick.is_some_and(|pick| names.into_iter().any(|name| pick.is_match(name)))
        };
        let is_helper = |file: &StudentFile| {
            !self.is_named_for_problem(file)
                && regex(HELPER).is_match(&file.own_path.to_string_lossy())
        };
        if !prefer(&mut left, is_picked) {
            // A repository comes with helpers, so one of them is no solution even when it is alone.
            let is_repository = files.iter().any(|file| file.stem() == "readme");
            left.retain(|file| !(is_repository && is_helper(file)));
            left.retain(|file| {
                self.is_in_problem_folder(file) || !self.other_problems.contains(&file.stem())
            });
        }
        prefer(&mut left, |file| file.language().is_some());
        prefer(&mut left, |file| !is_helper(file));
        let siblings = left.clone();
        prefer(&mut left, |file| siblings.len() == 1 || file.has_a_start(&siblings));
        prefer(&mut left, |file| self.is_named_for_problem(file));
        prefer(&mut left, |file| self.is_in_problem_folder(file) || file.stem().contains("xoinc"));
        left.dedup_by(|first, second| fs::read(&first.path).ok() == fs::read(&second.path).ok());

        match left[..] {
            [file] => Ok(file.clone()),
            [] => Err(no_program(files)),
            _ => Err(Failure::new(format!("any of {} could be the solution", listed(left)))
                .help("say which with --pick, as in --pick '*.cpp'")),
        }
    }
}

/// Keeps the files that pass a test, if any does. Returns whether any did.
fn prefer(files: &mut Vec<&StudentFile>, is_better: impl Fn(&StudentFile) -> bool) -> bool {
    let better = Vec::from_iter(files.iter().copied().filter(|file| is_better(file)));
    let has_any = !better.is_empty();
    if has_any {
        *files = better;
    }
    has_any
}

fn no_program(files: &[StudentFile]) -> Failure {
    let in_other_language = |file: &StudentFile| {
        let language = others::language_of(&file.own_path)?;
        Some(format!("{} is a {language} file, which xoinc cannot build", file.own_path.display()))
    };
    if files.is_empty() {
        return Failure::new("no file was handed in");
    }
    let unnamed = || {
        format!("no solution to this problem was found among {}", listed(files.iter().collect()))
    };
    Failure::new(files.iter().find_map(in_other_language).unwrap_or_else(unnamed))
}

fn listed(files: Vec<&StudentFile>) -> String {
    const MOST_NAMED: usize = 5;
    let names = files.iter().take(MOST_NAMED).map(|file| crate::words::shown(&file.own_path));
    let more = if files.len() > MOST_NAMED { " and others" } else { "" };
    Vec::from_iter(names).join(", ") + more
}

/// Only the letters and digits, in lower case.
fn squeezed(name: &str) -> String {
    name.chars().filter(|mark| mark.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
