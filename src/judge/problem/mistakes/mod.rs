//! What a program with each known mistake would print, and stacks on which that is wrong.

pub mod large;

use super::task::{CLOSE_LEADS, Task};
use crate::failure::Result;
use crate::mistakes::Yields;
pub use crate::mistakes::{Claim, Mistake, Slip, under};
use crate::stacks::patterns::{Pattern, Random};

/// The models are plain searches, quick up to this size.
pub const MAX_COINS: usize = 40;

/// How many small stacks are searched for those that defeat the mistakes.
const SEARCHED: usize = 400;

/// Which kind of answer a program gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AnswerKind {
    Totals,
    Words,
}

impl Claim {
    pub fn printed(self, task: &Task, kind: AnswerKind) -> String {
        let word = task.problem.word(self.lead).filter(|_| kind == AnswerKind::Words);
        word.map_or_else(|| self.total.to_string(), str::to_owned)
    }
}

impl Mistake {
    /// Whether it is wrong on a stack with this right total, however it is made and printed.
    pub fn is_defeated_by(&self, task: &Task, coins: &[i64], total: i64) -> bool {
        let kinds: &[AnswerKind] = match (task.problem.words, self.yields) {
            (None, _) => &[AnswerKind::Totals],
            (Some(_), Yields::Winner) => &[AnswerKind::Words],
            (Some(_), _) => &[AnswerKind::Totals, AnswerKind::Words],
        };
        let right = Claim::of(coins, total.into());
        self.ways().all(|way| {
            let claim = self.claim(way, coins, task.rules());
            kinds.iter().all(|&kind| claim.printed(task, kind) != right.printed(task, kind))
        })
    }
}

/// A small stack of varied coins, which is a close game where the judge has words.
pub fn small_stack(task: &Task, size: usize, random: &mut Random) -> Result<Vec<i64>> {
    let mut coins = random.pick(&Pattern::VARIED).deal(task.size(size), &task.limits, random);
    if let Some(lead) = task.problem.words.and_then(|_| random.pick(&CLOSE_LEADS)) {
        task.balance(&mut coins, lead)?;
    }
    Ok(coins)
}

/// A few small stacks on which each mistake that can show within the limits is wrong.
pub fn defeating_stacks(task: &Task, random: &mut Random) -> Result<Vec<Vec<i64>>> {
    let (mut standing, mut stacks) = (Vec::from_iter(under(task.rules())), Vec::new());
    for index in 0..SEARCHED {
        let coins = small_stack(task, 6 + index % 11, random)?;
        let (total, before) = (task.total(&coins)?, standing.len());
        standing.retain(|mistake| !mistake.is_defeated_by(task, &coins, total));
        if standing.len() < before {
            stacks.push(coins);
        }
    }
    Ok(stacks)
}
