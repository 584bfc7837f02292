//! Decides which of a student's files is their solution, or says that nothing does.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use globset::GlobMatcher;

use super::files::StudentFile;
use crate::failure::{Failure, Result};
use crate::game::Preset;
use crate::judge::host::build::languages::others;
use crate::judge::regex;
use crate::judge::source::Language;

/// A word in the path of a file that helps with a solution, or that is an earlier one.
const HELPER: &str = r"(?ix) (^|[^a-z]) (
    gen | generate | generator | tests? | tester | conftest | brute | bruteforce | stress |
    check | checker | validator | grader | autograder | run | setup | scripts | tools |
    include | docs | venv | node_modules | build | cmakefiles | old | backup | bak
) ([^a-z]|$)";

const USUAL_NAMES: [&str; 3] = ["main", "sol", "solution"];

pub struct Chooser<'a> {
    pub preset: &'static Preset,
    pub pick: Option<&'a GlobMatcher>,
}

impl Chooser<'_> {
    /// Whether a name, without its extension, is this problem's.
    pub fn is_problem(&self, stem: &str) -> bool {
        [self.preset.name, self.preset.problem.title, "xoinc"]
            .iter()
            .any(|name| squeezed(name) == squeezed(stem))
    }

    /// Whether any student might call their solution so.
    pub fn is_usual_name(&self, stem: &str) -> bool {
        self.is_problem(stem) || USUAL_NAMES.contains(&&*stem.to_lowercase())
    }

    fn is_named_for_problem(&self, file: &StudentFile) -> bool {
        self.is_problem(&file.stem())
    }

    fn mentions_problem(&self, file: &StudentFile) -> bool {
        let folders = file.own_path.parent().into_iter().flatten();
        folders.map(|folder| folder.to_string_lossy()).any(|folder| self.is_problem(&folder))
            || self.is_named_for_problem(file)
            || file.stem().contains("xoinc")
    }

    pub fn is_helper(&self, file: &StudentFile) -> bool {
        !self.is_named_for_problem(file) && regex(HELPER).is_match(&file.own_path.to_string_lossy())
    }

    /// The names that stand beside this problem's in most folders that have it. Outside a contest,
    /// one student's stray file is not enough.
    pub fn other_problems(&self, class: &[&[StudentFile]], is_contest: bool) -> HashSet<String> {
        let has_problem = |files: &&&[StudentFile]| {
            files.iter().any(|file| file.is_program() && self.is_named_for_problem(file))
        };
        let folders = Vec::from_iter(class.iter().filter(has_problem));
        let mut counts = HashMap::<String, usize>::new();
        for files in &folders {
            let others = files.iter().filter(|it| it.is_program() && !self.mentions_problem(it));
            for stem in HashSet::<String>::from_iter(others.map(StudentFile::stem)) {
                *counts.entry(stem).or_default() += 1;
            }
        }
        counts.retain(|_, count| is_contest || (*count > 1 && 2 * *count > folders.len()));
        counts.into_keys().filter(|stem| !self.is_usual_name(stem)).collect()
    }

    /// The programs that could be run alone, and that have no helper's name.
    pub fn possible_solutions<'f>(&self, programs: &[&'f StudentFile]) -> Vec<&'f StudentFile> {
        let is_used = used_by_others(programs);
        programs.iter().copied().filter(|file| !self.is_helper(file) && !is_used(file)).collect()
    }

    pub fn choose(
        &self,
        files: &[StudentFile],
        other_problems: &HashSet<String>,
    ) -> Result<StudentFile> {
        let mut left = Vec::from_iter(files.iter().filter(|file| file.is_program()));
        let is_picked = |file: &StudentFile| {
            let paths = [&file.own_path, &file.shown];
            let names = paths
                .iter()
                .flat_map(|path| [path.as_path(), Path::new(path.file_name().unwrap_or_default())]);
            self.pick.is_some_and(|pick| names.into_iter().any(|name| pick.is_match(name)))
        };
        if !prefer(&mut left, is_picked) {
            // A repository comes with helpers, so one of them is no solution even when it is alone.
            let is_repository =
                files.iter().any(|file| file.number == 0 && file.stem() == "readme");
            left.retain(|file| !(is_repository && self.is_helper(file)));
            let is_for_another = |file: &StudentFile| {
                file.number == 0
                    && !self.mentions_problem(file)
                    && other_problems.contains(&file.stem())
            };
            left.retain(|file| !is_for_another(file));
        }
        if left.len() > 1 {
            let is_used = used_by_others(&left);
            prefer(&mut left, |file| !is_used(file));
        }
        let latest = left.iter().map(|file| file.number).max();
        left.retain(|file| Some(file.number) == latest);
        prefer(&mut left, |file| file.language().is_some());
        prefer(&mut left, |file| !self.is_helper(file));
        prefer(&mut left, |file| self.is_named_for_problem(file));
        prefer(&mut left, |file| self.mentions_problem(file));
        left.dedup_by(|first, second| fs::read(&first.path).ok() == fs::read(&second.path).ok());

        match left[..] {
            [file] if file.can_be_marked() => Ok(file.clone()),
            [file] => Err(cannot_build(file)),
            [] if files.is_empty() => Err(Failure::new("no file was handed in")),
            [] => Err(Failure::new(format!(
                "no solution to this problem was found among {}",
                listed(files.iter().collect())
            ))),
            _ => Err(Failure::new(format!("any of {} could be the solution", listed(left)))
                .help("say which with --pick, as in --pick '*.cpp'")),
        }
    }
}

/// Tells whether a program is only a part: a module that another imports, or one with no `main`.
fn used_by_others(programs: &[&StudentFile]) -> impl Fn(&StudentFile) -> bool + use<> {
    let is_script = |language: &Language| language.is_python() || language.name == "JavaScript";
    let scripts = programs.iter().filter(|file| file.language().is_some_and(is_script));
    let import = regex(r#"(?m)(?:^\s*(?:from|import)\s+|["']\./)(\w+)"#);
    let mut imported = HashSet::new();
    for script in scripts.filter_map(|file| file.source()) {
        imported.extend(import.captures_iter(&script.text).map(|found| found[1].to_lowercase()));
    }
    move |file| match file.source() {
        Some(source) if source.method.is_some() => false,
        Some(source) if is_script(source.language) => imported.contains(&file.stem()),
        Some(source) => !source.has_main(),
        None => false,
    }
}

/// The headers, and the files that are only parts, which a solution may have to be built with.
pub fn companions<'f>(solution: &StudentFile, files: &'f [StudentFile]) -> Vec<&'f StudentFile> {
    let (Some(source), true) = (solution.source(), files.len() > 1) else { return Vec::new() };
    let is_c = source.language.has_checked_build();
    let is_used = used_by_others(&Vec::from_iter(files));
    let is_part = |file: &StudentFile| {
        let name = file.language().map_or("", |language| language.name);
        let as_included = format!("{}\"", crate::files::name_of(&file.own_path));
        let fits = match is_c {
            true => {
                ["C", source.language.name].contains(&name) && !source.text.contains(&as_included)
            }
            false => name == source.language.name && file.path.parent() == solution.path.parent(),
        };
        fits && is_used(file)
    };
    let others = files.iter().filter(|file| file.path != solution.path);
    others.filter(|file| (is_c && file.is_header()) || is_part(file)).collect()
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

fn cannot_build(file: &StudentFile) -> Failure {
    let language = others::language_of(&file.own_path).unwrap_or_default();
    let name = file.own_path.display();
    Failure::new(format!("{name} is a {language} file, which xoinc cannot build"))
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
