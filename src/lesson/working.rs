//! The arithmetic of one cell, a take at a time.

use std::ops::RangeInclusive;

use super::subject::{Cells, Subject};
use crate::{Move, Position};

/// Takes listed at either end of a long run, besides the best.
const TAKES_AT_EACH_END: usize = 4;

pub const IDEA_WITH_NO_COINS: &str = "With no coins left, there is nothing to collect.";

/// What the cells of a table hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    /// The mover's total.
    Totals,
    /// The mover's total less the opponent's.
    Leads,
}

pub enum Step {
    Take(WorkedTake),
    /// So many takes are not listed. None of them is better than a listed one.
    LeftOut(usize),
}

pub struct WorkedTake {
    pub take: usize,
    /// The position that the opponent gets.
    pub handed: Position,
    /// As in `14 - (-5) = 19`.
    pub arithmetic: String,
    pub is_best: bool,
}

impl Holding {
    pub fn idea(self) -> &'static str {
        match self {
            Self::Totals => {
                "A take is worth the sum of the coins left, less the cell that the opponent gets."
            }
            Self::Leads => {
                "A take is worth the coins that it takes, less the cell that the opponent gets."
            }
        }
    }

    /// The cell of a position in which the mover collects `total`.
    pub fn cell(self, subject: &Subject, left: usize, total: i64) -> i64 {
        match self {
            Self::Totals => total,
            Self::Leads => total - (subject.sums[left] - total),
        }
    }

    /// A take is worth this, less the cell that it hands over.
    pub fn before_reply(self, subject: &Subject, left: usize, take: usize) -> i64 {
        match self {
            Self::Totals => subject.sums[left],
            Self::Leads => subject.sums[left] - subject.sums[left - take],
        }
    }
}

/// Works out some takes from one position. `cells` must hold what they hand over.
pub struct Working<'a> {
    pub subject: &'a Subject,
    pub cells: &'a Cells,
    pub from: Position,
    pub holding: Holding,
}

impl Working<'_> {
    /// The smallest of the best.
    pub fn best(&self, takes: RangeInclusive<usize>) -> Option<Move> {
        Move::best(takes.map(|take| self.subject.worth(self.cells, self.from, take)))
    }

    /// `best_total` is the total with which a take counts as best.
    pub fn take(&self, take: usize, best_total: i64) -> WorkedTake {
        let Self { subject, cells, from, holding } = *self;
        let handed = subject.handed(from, take);
        let total = subject.worth(cells, from, take).total;
        let reply = holding.cell(subject, handed.left, cells.total(handed));
        let reply = if reply < 0 { format!("({reply})") } else { reply.to_string() };
        let worth = holding.cell(subject, from.left, total);
        let before_reply = holding.before_reply(subject, from.left, take);
        let arithmetic = format!("{before_reply} - {reply} = {worth}");
        WorkedTake { take, handed, arithmetic, is_best: total == best_total }
    }

    /// The steps of the whole cell, each with the name of the cell that it reads.
    pub fn named_steps(
        &self,
        wanted: Option<usize>,
        name: impl Fn(&WorkedTake) -> String,
    ) -> Vec<(Step, String)> {
        let named = |step: Step| {
            let read = if let Step::Take(worked) = &step { name(worked) } else { String::new() };
            (step, read)
        };
        self.steps(1..=self.from.max_take(), wanted).into_iter().map(named).collect()
    }

    /// Both ends of a run of takes, the best of them, and any that is `wanted`.
    pub fn steps(&self, takes: RangeInclusive<usize>, wanted: Option<usize>) -> Vec<Step> {
        let Some(best) = self.best(takes.clone()) else { return Vec::new() };
        let (first, last) = takes.clone().into_inner();
        let mut steps = Vec::new();
        for take in takes {
            let is_near_an_end = (take - first).min(last - take) < TAKES_AT_EACH_END;
            if is_near_an_end || take == best.take || Some(take) == wanted {
                steps.push(Step::Take(self.take(take, best.total)));
            } else if let Some(Step::LeftOut(takes)) = steps.last_mut() {
                *takes += 1;
            } else {
                steps.push(Step::LeftOut(1));
            }
        }
        steps
    }
}
