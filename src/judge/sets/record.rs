//! The small file in which a set records its rules, limits and groups.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::files::input::Input;
use crate::game::RuleChoice;
use crate::judge::problem::task::Task;

pub const FILE_NAME: &str = "xoinc-set.json";
const VERSION: u32 = 1;

/// Luogu refuses any file of ours, so there the record is a comment in Luogu's own settings.
pub const HOST_FILE: &str = "config.yml";
const COMMENT_START: &str = "# xoinc-set: ";

/// A Kattis package has its cases this many folders below its root.
const DEEPEST_CASE: usize = 4;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    version: u32,
    rules: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_limit: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    next_limit: Option<String>,
    max_coins: usize,
    values: [i64; 2],
    seconds: f64,
    megabytes: u32,
    /// The same release makes the same cases from it.
    #[serde(default)]
    seed: Option<u64>,
    #[serde(default)]
    pub groups: Vec<RecordedGroup>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordedGroup {
    pub name: String,
    pub max_coins: usize,
    pub points: f64,
    /// The input files, from the folder of the record.
    pub cases: Vec<String>,
}

impl Record {
    pub fn new(task: &Task, seed: u64, groups: Vec<RecordedGroup>) -> Self {
        Self {
            version: VERSION,
            rules: task.choice.preset.name.to_owned(),
            first_limit: task.choice.first_limit,
            next_limit: task.choice.next_limit.map(|_| task.rules().formula()),
            max_coins: task.most_coins(),
            values: task.limits.values.clone().into_inner().into(),
            seconds: task.problem.time.as_secs_f64(),
            megabytes: (task.problem.memory >> 20) as u32,
            seed: Some(seed),
            groups,
        }
    }

    /// Its name and its contents.
    pub fn file(&self) -> (String, String) {
        let json = serde_json::to_string_pretty(self).expect("a record is plain data");
        (FILE_NAME.to_owned(), json + "\n")
    }

    /// A line for the [`HOST_FILE`].
    pub fn comment(&self) -> String {
        format!("{COMMENT_START}{}\n", serde_json::to_string(self).expect("a record is plain data"))
    }
}

/// A record that was found, with the task that it describes.
pub struct Recorded {
    pub root: PathBuf,
    pub task: Task,
    pub groups: Vec<RecordedGroup>,
}

impl Recorded {
    /// The record of the set that a folder is, or is a part of.
    pub fn find(folder: &Path) -> Result<Option<Self>> {
        let Ok(folder) = folder.canonicalize() else { return Ok(None) };
        // Only a package's own data lies below its root.
        let is_root = |root: &&Path| *root == folder || folder.starts_with(root.join("data"));
        let roots = folder.ancestors().take(DEEPEST_CASE).filter(is_root);
        let mut found = roots.filter_map(|root| Some((root, text_in(root).transpose()?)));
        let Some((root, text)) = found.next() else { return Ok(None) };
        let (path, text) = text?;
        let read = serde_json::from_str(&text).map_err(|error| error.to_string());
        let recorded = read.and_then(|record| Self::of(record, root)).map_err(|cause| {
            Failure::new(format!("cannot read {}: {cause}", path.display()))
                .help("correct it, or write the set again")
        })?;
        Ok(Some(recorded))
    }

    fn of(record: Record, root: &Path) -> Result<Self, String> {
        let require = |holds: bool, cause: &str| if holds { Ok(()) } else { Err(cause.to_owned()) };
        let [least, greatest] = record.values;
        require(record.version <= VERSION, "a later release of xoinc wrote it")?;
        require(record.first_limit != Some(0) && record.max_coins > 0, "a limit is 0")?;
        require(least <= greatest, "its least value is above its greatest")?;
        require(
            record.groups.iter().all(|group| group.points >= 0.0 && !group.cases.is_empty()),
            "a group has no cases, or negative points",
        )?;
        require(
            record.groups.is_empty() || record.groups.iter().any(|group| group.points > 0.0),
            "no group has points",
        )?;
        let next_limit = record.next_limit.map(|formula| formula.parse()).transpose()?;
        let choice = RuleChoice {
            preset: record.rules.parse()?,
            first_limit: record.first_limit,
            next_limit,
        };
        let mut task = Task::usual(choice).within(Some(record.max_coins), Some(least..=greatest));
        task.problem.time =
            Duration::try_from_secs_f64(record.seconds).map_err(|error| error.to_string())?;
        task.problem.memory = u64::from(record.megabytes) << 20;
        Ok(Self { root: root.to_owned(), task, groups: record.groups })
    }

    /// The groups that list a file.
    pub fn groups_of(&self, file: &Path) -> impl Iterator<Item = &RecordedGroup> {
        let file = identity(file);
        self.groups.iter().filter(move |group| {
            group.cases.iter().any(|case| identity(&self.root.join(case)) == file)
        })
    }
}

/// The file in this folder that holds a record, if one does, and the record's text.
fn text_in(root: &Path) -> Result<Option<(PathBuf, String)>> {
    let (own, host) = (root.join(FILE_NAME), root.join(HOST_FILE));
    if own.is_file() {
        let text = Input::open(&own)?.text().into_owned();
        return Ok(Some((own, text)));
    }
    if !host.is_file() {
        return Ok(None);
    }
    let settings = Input::open(&host)?.text().into_owned();
    let comment = settings.lines().find_map(|line| line.strip_prefix(COMMENT_START));
    Ok(comment.map(|text| (host, text.to_owned())))
}

/// A path that is the same however a case was reached. A link counts as a case of its own.
pub fn identity(case: &Path) -> PathBuf {
    let folder = Path::new(".").join(case).parent().and_then(|folder| folder.canonicalize().ok());
    folder.unwrap_or_default().join(case.file_name().unwrap_or_default())
}
