//! Which cases of a set earn which points.

use std::collections::HashMap;
use std::path::Path;

use crate::failure::{Failure, Result};
use crate::files::input::Input;
use crate::files::name_of;
use crate::judge::problem::plan::{PlannedCase, TestPlan};
use crate::judge::sets::folder::{Survey, Test};
use crate::judge::sets::record::{FILE_NAME, Recorded, identity};
use crate::words::shown;

/// With no groups, a program that is too slow for this many cases is not run on larger ones.
const MOST_SLOW_CASES: usize = 2;

pub struct Scheme<'a> {
    pub tests: &'a [Test],
    pub groups: Vec<Group>,
    /// Whether the set has groups. If not, each case is a group of its own.
    pub is_grouped: bool,
    /// What the coach should be told.
    pub notes: Vec<String>,
}

pub struct Group {
    pub name: String,
    /// Its share of 100.
    pub points: f64,
    /// Their places in the scheme's tests, smallest first. A test may be in several groups.
    pub tests: Vec<usize>,
}

impl<'a> Scheme<'a> {
    /// `is_whole` says that no test was passed over on purpose, so each listed one must be there.
    pub fn of(survey: &'a Survey, recorded: Option<&Recorded>, is_whole: bool) -> Result<Self> {
        let tests = &survey.tests[..];
        let mut groups = match recorded {
            Some(recorded) => recorded_groups(tests, recorded, is_whole)?,
            None => Vec::new(),
        };
        if groups.is_empty() {
            groups =
                Vec::from_iter(survey.files.iter().filter_map(|file| kattis_group(tests, file)));
        }
        let is_grouped = groups.iter().any(|group| group.points > 0.0);
        if !is_grouped {
            let alone = |(place, test): (usize, &Test)| Group {
                name: shown(&test.name),
                points: 1.0,
                tests: vec![place],
            };
            groups = tests.iter().enumerate().map(alone).collect();
        }
        let all: f64 = groups.iter().map(|group| group.points).sum();
        groups.iter_mut().for_each(|group| group.points *= 100.0 / all);

        let mut scheme = Self { tests, groups, is_grouped, notes: Vec::new() };
        for (place, test) in tests.iter().enumerate() {
            let is_in_a_group = scheme.groups.iter().any(|group| group.tests.contains(&place));
            let is_listed = || recorded.is_some_and(|set| set.groups_of(&test.path).count() > 0);
            if !is_in_a_group && !is_listed() {
                scheme.adopt(place);
            }
        }
        Ok(scheme)
    }

    pub fn plan(&self, cases: Vec<PlannedCase<'a>>) -> TestPlan<'a> {
        let groups = self.groups.iter().map(|group| group.tests.clone()).collect();
        let most_slow_groups = if self.is_grouped { usize::MAX } else { MOST_SLOW_CASES };
        TestPlan { cases, groups, most_slow_groups, is_hurried: false }
    }

    /// Puts a case that is in no group into the first that has cases as large. Otherwise a program
    /// could fail it and still get full marks.
    fn adopt(&mut self, place: usize) {
        let test = &self.tests[place];
        let has_room =
            |group: &Group| group.tests.iter().any(|&other| self.tests[other].size >= test.size);
        let mut scored = (0..self.groups.len()).filter(|&group| self.groups[group].points > 0.0);
        let fitting = scored.clone().find(|&group| has_room(&self.groups[group]));
        let chosen = fitting.or(scored.next_back()).expect("some group has points");
        let group = &mut self.groups[chosen];
        group.tests.push(place);
        group.tests.sort_unstable();
        let is_sample =
            test.path.ends_with("1.in") || test.path.iter().any(|part| part == "sample");
        if !is_sample {
            let (case, group) = (shown(&test.name), &group.name);
            self.notes.push(format!("{case} is in no group, so it counts as a case of {group}"));
        }
    }
}

/// Leaves out each group of which some cases were passed over.
fn recorded_groups(tests: &[Test], recorded: &Recorded, is_whole: bool) -> Result<Vec<Group>> {
    let places: HashMap<_, _> = tests.iter().map(|test| identity(&test.path)).zip(0..).collect();
    let mut groups = Vec::new();
    for group in &recorded.groups {
        let place_of = |case| places.get(&identity(&recorded.root.join(case))).copied().ok_or(case);
        match group.cases.iter().map(place_of).collect::<Result<Vec<usize>, _>>() {
            Ok(mut tests) => {
                tests.sort_unstable();
                groups.push(Group { name: group.name.clone(), points: group.points, tests });
            }
            Err(case) if is_whole => {
                return Err(Failure::new(format!(
                    "{case}, a case of {}, is missing from the set",
                    group.name
                ))
                .help(format!("restore it, or take it out of {FILE_NAME}")));
            }
            Err(_) => {}
        }
    }
    Ok(groups)
}

/// The group that `file` describes, if it is the settings of a scored folder of a Kattis package.
fn kattis_group(tests: &[Test], file: &Path) -> Option<Group> {
    let folder = file.parent()?;
    if !file.ends_with("testdata.yaml") || !folder.parent()?.ends_with("secret") {
        return None;
    }
    let settings = Input::open(file).ok()?;
    let score = |line: &str| line.strip_prefix("accept_score:")?.trim().parse().ok();
    let points = settings.text().lines().find_map(score)?;
    let inside =
        Vec::from_iter((0..tests.len()).filter(|&place| tests[place].path.starts_with(folder)));
    (!inside.is_empty()).then(|| Group { name: name_of(folder), points, tests: inside })
}
