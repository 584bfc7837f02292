//! One input of a program, with its right answers.

use std::borrow::Cow;
use std::path::PathBuf;

use super::task::Task;
use crate::failure::Result;

#[derive(Clone)]
pub struct Solved {
    pub coins: Vec<i64>,
    pub total: i64,
}

/// One input. Only some judges put more than one game in it.
#[derive(Clone, Default)]
pub struct Case {
    pub games: Vec<Solved>,
    /// The file that it came from, and its bytes if they are sent as they are.
    pub file: Option<(PathBuf, Option<Vec<u8>>)>,
}

impl Case {
    pub fn of(task: &Task, coins: &[i64]) -> Result<Self> {
        Self::several(task, vec![coins.to_vec()])
    }

    pub fn several(task: &Task, stacks: Vec<Vec<i64>>) -> Result<Self> {
        let solved =
            stacks.into_iter().map(|coins| Ok(Solved { total: task.total(&coins)?, coins }));
        Ok(Self { games: solved.collect::<Result<_>>()?, file: None })
    }

    pub fn input(&self, task: &Task) -> Cow<'_, [u8]> {
        match &self.file {
            Some((_, Some(bytes))) => bytes.into(),
            _ => self.in_judges_layout(task).into_bytes().into(),
        }
    }

    pub fn in_judges_layout(&self, task: &Task) -> String {
        task.input(self.games.iter().map(|game| &game.coins[..]))
    }

    /// The coins of its largest game.
    pub fn size(&self) -> usize {
        self.games.iter().map(|game| game.coins.len()).max().unwrap_or(0)
    }
}
