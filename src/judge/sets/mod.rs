//! Cases with answers that no catalogued mistake survives.

mod flaws;
pub mod folder;
mod group;
mod kattis;
pub mod record;
pub mod strict;
mod usual;

use std::path::Path;
use std::{fs, io};

use self::record::{Group, Record};
use crate::failure::{Failure, Result};
use crate::files::draft::Draft;
use crate::game::presets::SAMPLE;
use crate::judge::check::cases::Case;
use crate::judge::task::Task;
use crate::stacks::patterns::{Pattern, Random};

/// A set has some twenty cases of the largest size, and all are held at once.
const MOST_COINS: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Flat,
    Kattis,
}

#[derive(Clone, Copy)]
pub struct Subtask {
    pub most_coins: usize,
    pub points: u32,
}

pub struct Set {
    task: Task,
    format: Format,
    /// None for the usual set, which has no record.
    subtasks: Option<Vec<Subtask>>,
    sample: Case,
    /// The cases of each subtask, or all of them if there are no subtasks.
    parts: Vec<Vec<Case>>,
}

impl Set {
    /// The set for Xoinc's own limits, as it is in every release.
    pub fn usual(format: Format, seed: u64) -> Result<Self> {
        let task = Task::usual(Default::default());
        let mut cases = usual::choose(&task, seed)?;
        Ok(Self { sample: cases.remove(0), parts: vec![cases], task, format, subtasks: None })
    }

    pub fn new(mut task: Task, subtasks: Vec<Subtask>, format: Format, seed: u64) -> Result<Self> {
        if task.most_coins() > MOST_COINS {
            let most = crate::words::grouped(MOST_COINS);
            return Err(Failure::new(format!(
                "a test set can have stacks of at most {most} coins"
            ))
            .help("use `xoinc generate` for larger ones"));
        }
        if format == Format::Kattis {
            kattis::fit(&mut task)?;
        }
        let mut random = Random::new(seed);
        let sizes = Vec::from_iter(subtasks.iter().map(|subtask| subtask.most_coins));
        let sizes = if sizes.is_empty() { vec![task.most_coins()] } else { sizes };
        let tasks =
            Vec::from_iter(sizes.into_iter().map(|most| task.clone().within(Some(most), None)));
        let sample = match tasks[0].limits.allow(&SAMPLE) {
            true => SAMPLE.to_vec(),
            false => Pattern::Small.deal(tasks[0].size(SAMPLE.len()), &task.limits, &mut random),
        };
        let parts =
            tasks.iter().map(|task| group::choose(task, &mut random)).collect::<Result<_>>()?;
        Ok(Self {
            sample: Case::of(&task, &sample)?,
            parts,
            task,
            format,
            subtasks: Some(subtasks),
        })
    }

    pub fn cases(&self) -> usize {
        1 + self.parts.iter().map(Vec::len).sum::<usize>()
    }

    fn subtasks(&self) -> &[Subtask] {
        self.subtasks.as_deref().unwrap_or_default()
    }

    /// The path of a case without its extension. The sample is number 1.
    fn stem(&self, part: usize, index: usize) -> String {
        let number = 2 + self.parts[..part].iter().map(Vec::len).sum::<usize>() + index;
        match self.format {
            Format::Flat => number.to_string(),
            Format::Kattis if self.subtasks().is_empty() => format!("data/secret/{number:02}"),
            Format::Kattis => format!("data/secret/{}/{number:02}", self.group_name(part)),
        }
    }

    /// Kattis runs groups in the order of their names.
    fn group_name(&self, part: usize) -> String {
        format!("group{:0width$}", part + 1, width = self.parts.len().to_string().len())
    }

    pub fn groups(&self) -> Vec<Group> {
        let group = |(part, subtask): (usize, &Subtask)| Group {
            name: self.group_name(part),
            max_coins: subtask.most_coins,
            points: subtask.points.into(),
            cases: (0..self.parts[part].len())
                .map(|index| self.stem(part, index) + ".in")
                .collect(),
        };
        self.subtasks().iter().enumerate().map(group).collect()
    }

    /// Each flaw that can show, with a case that defeats it from each group in which it can.
    pub fn defeats(&self) -> Vec<(&'static str, Vec<String>)> {
        let mut all: Vec<(&str, Vec<String>)> = Vec::new();
        for (part, cases) in self.parts.iter().enumerate() {
            let task = self
                .task
                .clone()
                .within(self.subtasks().get(part).map(|subtask| subtask.most_coins), None);
            for (name, index) in flaws::defeats(&task, cases) {
                let file = self.stem(part, index) + ".in";
                match all.iter_mut().find(|(listed, _)| *listed == name) {
                    Some((_, files)) => files.push(file),
                    None => all.push((name, vec![file])),
                }
            }
        }
        all
    }

    /// Each file's path and contents.
    pub fn files(&self) -> Vec<(String, String)> {
        let (sample, answer, mut files) = match self.format {
            Format::Flat => ("1", "out", Vec::new()),
            Format::Kattis => ("data/sample/01", "ans", kattis::files(self)),
        };
        let parts = self.parts.iter().enumerate();
        let secret = parts.flat_map(|(part, cases)| {
            cases.iter().enumerate().map(move |(index, case)| (self.stem(part, index), case))
        });
        for (stem, case) in [(sample.to_owned(), &self.sample)].into_iter().chain(secret) {
            let totals = case.games.iter().map(|game| format!("{}\n", game.total));
            files.push((
                format!("{stem}.in"),
                self.task.input(case.games.iter().map(|game| &game.coins[..])),
            ));
            files.push((format!("{stem}.{answer}"), totals.collect()));
        }
        if self.subtasks.is_some() {
            files.push((
                record::FILE_NAME.to_owned(),
                Record::new(&self.task, self.groups()).text(),
            ));
        }
        files
    }
}

/// Writes everything aside first, so that neither a full disk nor Ctrl-C leaves part of a set.
pub fn create(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let nearest = folder.ancestors().find(|above| above.exists()).unwrap_or(&folder);
    let (draft, ()) = Draft::new(nearest, |draft| fs::create_dir(draft))?;
    for (name, contents) in files {
        draft.edit(|draft| {
            let path = draft.join(name);
            fs::create_dir_all(path.parent().unwrap_or(draft))?;
            fs::write(path, contents)
        })?;
    }
    draft.publish(|draft| {
        fs::create_dir_all(&folder)?;
        let entries = fs::read_dir(draft)?.collect::<io::Result<Vec<_>>>()?;
        entries
            .iter()
            .try_for_each(|entry| fs::rename(entry.path(), folder.join(entry.file_name())))
    })
}
