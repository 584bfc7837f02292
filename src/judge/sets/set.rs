//! Cases with answers that no catalogued mistake survives.

use super::formats::Format;
use super::limits::WantedLimits;
use super::record::{Record, RecordedGroup};
use super::{flaws, subtask};
use crate::failure::{Failure, Result};
use crate::game::presets::SAMPLE;
use crate::judge::examine::run::RunLimits;
use crate::judge::problem::cases::Case;
use crate::judge::problem::task::Task;
use crate::stacks::patterns::{Pattern, Random};

/// A set has some twenty cases of the largest size, and all are held at once.
const MOST_COINS: usize = 1_000_000;

#[derive(Clone, Copy)]
pub struct Subtask {
    pub most_coins: usize,
    pub points: u32,
}

/// One of so many shares of 100. What does not divide evenly goes to the last ones.
pub fn equal_points(index: usize, shares: usize) -> u32 {
    ((100 + index) / shares) as u32
}

pub struct Set {
    pub task: Task,
    pub format: &'static Format,
    seed: u64,
    pub subtasks: Vec<Subtask>,
    pub sample: Case,
    /// The cases of each subtask, or all of them if there are no subtasks.
    parts: Vec<Vec<Case>>,
}

impl Set {
    pub fn new(
        mut task: Task,
        subtasks: Vec<Subtask>,
        format: &'static Format,
        seed: u64,
        wanted: WantedLimits,
    ) -> Result<Self> {
        if task.most_coins() > MOST_COINS {
            let most = crate::words::grouped(MOST_COINS);
            return Err(Failure::new(format!(
                "a test set can have stacks of at most {most} coins"
            ))
            .help("use `xoinc generate` for larger ones"));
        }
        format.limits.fit(&mut task, wanted)?;
        let mut random = Random::new(seed);
        let mut sizes = Vec::from_iter(subtasks.iter().map(|subtask| subtask.most_coins));
        if sizes.is_empty() {
            sizes.push(task.most_coins());
        }
        let tasks =
            Vec::from_iter(sizes.into_iter().map(|most| task.clone().within(Some(most), None)));
        let sample = if tasks[0].limits.allow(&SAMPLE) {
            SAMPLE.to_vec()
        } else {
            // The sample is public, so it must not tell the seed.
            Pattern::Small.deal(tasks[0].size(SAMPLE.len()), &task.limits, &mut Random::new(1))
        };
        let parts = tasks.iter().enumerate();
        let parts = parts.map(|(part, task)| subtask::choose(task, part, tasks.len(), &mut random));
        let parts = parts.collect::<Result<_>>()?;
        Ok(Self { sample: Case::of(&task, &sample)?, task, format, seed, subtasks, parts })
    }

    /// For compiled languages.
    pub fn limits(&self) -> RunLimits {
        RunLimits { time: self.task.problem.time, memory: self.task.problem.memory }
    }

    pub fn cases(&self) -> usize {
        1 + self.parts.iter().map(Vec::len).sum::<usize>()
    }

    /// The path of a case without its extension. The sample is number 1.
    fn stem(&self, part: usize, index: usize) -> String {
        let number = 2 + self.parts[..part].iter().map(Vec::len).sum::<usize>() + index;
        let group = (!self.subtasks.is_empty()).then(|| self.group_name(part));
        (self.format.stem)(number, group.as_deref())
    }

    /// Kattis runs groups in the order of their names.
    pub fn group_name(&self, part: usize) -> String {
        format!("group{:0width$}", part + 1, width = self.parts.len().to_string().len())
    }

    pub fn record(&self) -> Record {
        Record::new(&self.task, self.seed, self.groups())
    }

    pub fn groups(&self) -> Vec<RecordedGroup> {
        let group = |(part, subtask): (usize, &Subtask)| RecordedGroup {
            name: self.group_name(part),
            max_coins: subtask.most_coins,
            points: subtask.points.into(),
            cases: (0..self.parts[part].len())
                .map(|index| self.stem(part, index) + ".in")
                .collect(),
        };
        self.subtasks.iter().enumerate().map(group).collect()
    }

    /// The stems of the cases that earn points together, the sample among the first.
    ///
    /// With no subtasks, each case stands alone and has its share of 100.
    pub fn batches(&self) -> Vec<(u32, Vec<String>)> {
        let stems =
            |part: usize| (0..self.parts[part].len()).map(move |index| self.stem(part, index));
        let with_sample =
            |part| (part == 0).then(|| (self.format.stem)(1, None)).into_iter().chain(stems(part));
        if self.subtasks.is_empty() {
            let share = |(index, stem)| (equal_points(index, self.cases()), vec![stem]);
            return with_sample(0).enumerate().map(share).collect();
        }
        let batch =
            |(part, subtask): (usize, &Subtask)| (subtask.points, with_sample(part).collect());
        self.subtasks.iter().enumerate().map(batch).collect()
    }

    /// Each flaw that can show, with a case that defeats it from each group in which it can.
    pub fn defeats(&self) -> Vec<(&'static str, Vec<String>)> {
        let mut all: Vec<(&str, Vec<String>)> = Vec::new();
        for (part, cases) in self.parts.iter().enumerate() {
            let most_coins = self.subtasks.get(part).map(|subtask| subtask.most_coins);
            let task = self.task.clone().within(most_coins, None);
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
        let mut cases = vec![((self.format.stem)(1, None), &self.sample)];
        for (part, in_part) in self.parts.iter().enumerate() {
            cases.extend(
                in_part.iter().enumerate().map(|(index, case)| (self.stem(part, index), case)),
            );
        }
        let mut files = (self.format.other_files)(self);
        for (stem, case) in cases {
            let input = self.task.input(case.games.iter().map(|game| &game.coins[..]));
            let totals = case.games.iter().map(|game| format!("{}\n", game.total));
            files.push((format!("{stem}.in"), input));
            files.push((format!("{stem}.{}", self.format.answer_extension), totals.collect()));
        }
        files
    }
}
