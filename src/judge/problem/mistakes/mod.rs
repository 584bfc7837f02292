//! Wrong solutions as models, which say what a program with each mistake would print.

mod catalogue;
pub mod large;
mod models;

use std::ops::Range;

use self::catalogue::MISTAKES;
use self::models::ModelGame;
use super::task::{CLOSE_LEADS, Task, lead};
use crate::Rules;
use crate::failure::Result;
use crate::stacks::patterns::{Pattern, Random};

/// The models are plain searches, quick up to this size.
pub const MAX_COINS: usize = 40;

/// How many small stacks are searched for those that defeat the mistakes.
const SEARCHED: usize = 400;

/// A wrong recurrence.
pub struct Mistake {
    pub name: &'static str,
    fix: Option<&'static str>,
    slips: &'static [Slip],
    applies: fn(Rules) -> bool,
    yields: Yields,
    /// Some mistakes are written in two ways, which differ at the end of the stack.
    models: &'static [fn(&ModelGame) -> i128],
}

/// What is wrong with a line of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// A comparison, an operator, a number or a name in an expression.
    Expression,
    MinOrMax,
    StartValue,
    MemoKey,
    /// The direction of a loop or a list.
    Direction,
    /// A statement that is missing, misplaced or not wanted.
    Statement,
    SharedRows,
    Size,
    Type,
}

/// What a model's number is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Yields {
    Total,
    Lead,
    /// A lead that only picks the word. The total is right.
    Winner,
}

/// What a program believes about a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Claim {
    pub total: i128,
    pub lead: i128,
}

/// Which kind of answer a program gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AnswerKind {
    Totals,
    Words,
}

impl Claim {
    pub fn of(coins: &[i64], total: i128) -> Self {
        Self { total, lead: lead(coins, total) }
    }

    pub fn printed(self, task: &Task, kind: AnswerKind) -> String {
        let word = task.word(self.lead).filter(|_| kind == AnswerKind::Words);
        word.map_or_else(|| self.total.to_string(), str::to_owned)
    }
}

pub fn under(rules: Rules) -> impl Iterator<Item = &'static Mistake> {
    MISTAKES.iter().filter(move |mistake| (mistake.applies)(rules))
}

impl Mistake {
    /// Of several rows with one name, the first says what they have in common.
    fn first_row(&self) -> &'static Self {
        MISTAKES.iter().find(|row| row.name == self.name).expect("it is in the catalogue")
    }

    /// What to change.
    pub fn fix(&self) -> &'static str {
        self.first_row().fix.expect("a first row has a fix")
    }

    /// The slips by which a program comes to make it.
    pub fn slips(&self) -> &'static [Slip] {
        self.first_row().slips
    }

    /// The numbers of its models.
    pub fn ways(&self) -> Range<usize> {
        0..self.models.len()
    }

    pub fn claim(&self, way: usize, coins: &[i64], rules: Rules) -> Claim {
        let stack = ModelGame { coins, rules };
        let number = self.models[way](&stack);
        match self.yields {
            Yields::Total => Claim::of(coins, number),
            Yields::Lead => Claim { total: (stack.rest(0) + number).div_euclid(2), lead: number },
            Yields::Winner => Claim { total: stack.right(), lead: number },
        }
    }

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
