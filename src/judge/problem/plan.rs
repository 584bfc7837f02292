//! Which tests a program gets, small ones first. No one size finds every bug.

use std::ops::Range;

use super::cases::Case;
use super::task::{CLOSE_LEADS, Task};
use super::{extremes, mistakes, tiny};
use crate::failure::Result;
use crate::game::presets::SAMPLE;
use crate::stacks::patterns::{Pattern, Random};

/// No right method needs noticeable time or memory for a stack of this size.
pub const MOST_SMALL_COINS: usize = 64;

const USUAL_COUNT: usize = 600;

/// A program that is dear to run gets one in so many of the dealt small stacks.
const THINNING: usize = 6;

/// A proof gets only this many of the largest stacks, which are the most telling kinds, and the
/// one of the other parity. Of the spare stacks it gets one in so many.
const LARGEST_IN_A_PROOF: usize = 4;
const THINNING_IN_A_PROOF: usize = 3;

pub const MOST_TINY_COINS: usize = 10;

pub struct TestPlan<'a> {
    pub cases: Vec<PlannedCase<'a>>,
    /// The places of the cases that earn one verdict together. A case may be in several groups.
    pub groups: Vec<Vec<usize>>,
    /// Once this many groups have been too slow, the later ones count as too slow unseen.
    pub most_slow_groups: usize,
    /// Whether little time may go on a slow program. It then gets no second tries, and its largest
    /// test is run as soon as a smaller one takes more than its share of the time limit.
    pub is_hurried: bool,
}

/// A case that is only made when it is run, since it may be large.
pub struct PlannedCase<'a> {
    pub make: Box<dyn Fn() -> Result<Case> + Sync + 'a>,
    /// The coins of its largest game.
    pub size: usize,
    pub role: CaseRole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CaseRole {
    /// It is a file of a test set, and is run just as a judge would run it.
    InASet,
    /// Every program gets it.
    Needed,
    /// It is left out for a program that is dear to run even on a tiny stack.
    Spare,
    /// It is one of all the tiny stacks, which only a driver makes cheap.
    Exhaustive,
}

impl<'a> TestPlan<'a> {
    /// One group, with one verdict.
    pub fn of(cases: Vec<PlannedCase<'a>>) -> Self {
        Self {
            groups: vec![(0..cases.len()).collect()],
            cases,
            most_slow_groups: usize::MAX,
            is_hurried: false,
        }
    }

    /// The tiny stacks among the usual tests.
    pub fn tiny(task: &'a Task) -> Result<Self> {
        let mut cases = Self::generated(task, None, 1)?.cases;
        cases.retain(|case| case.size <= MOST_TINY_COINS);
        Ok(Self::of(cases))
    }

    /// What a repair must pass: every tiny stack, whatever that costs, but fewer of the others.
    pub fn for_proof(task: &'a Task) -> Result<Self> {
        let (mut cases, mut largest, mut spare) = (Self::generated(task, None, 1)?.cases, 0, 0);
        cases.retain(|case| {
            if case.size > MOST_SMALL_COINS.max(task.most_coins() / 2) {
                largest += 1;
                return largest <= LARGEST_IN_A_PROOF || case.size + 1 == task.most_coins();
            }
            spare += usize::from(case.role == CaseRole::Spare);
            case.role != CaseRole::Spare || spare.is_multiple_of(THINNING_IN_A_PROOF)
        });
        let tiny = cases.iter_mut().filter(|case| case.role == CaseRole::Exhaustive);
        tiny.for_each(|case| case.role = CaseRole::Needed);
        Ok(Self { is_hurried: true, ..Self::of(cases) })
    }

    /// With a count, every program gets exactly that many.
    pub fn generated(task: &'a Task, count: Option<usize>, seed: u64) -> Result<Self> {
        let mut dealer = Dealer { task, random: Random::new(seed), dealt: 0 };
        let all = count.unwrap_or(USUAL_COUNT);
        let given = |role| move |coins| PlannedCase::given(task, coins, role);

        let mut first = Vec::from_iter(task.limits.allow(&SAMPLE).then(|| SAMPLE.to_vec()));
        first.extend(tiny::bumped(&task.limits));
        first.extend(mistakes::defeating_stacks(task, &mut dealer.random)?);
        first.truncate(all.div_ceil(5));
        let mut level = extremes::level_stacks(task, MOST_SMALL_COINS)?;
        level.truncate(all / 25);
        let mut largest = dealer.each_kind_of_large_stack()?;
        largest.truncate(all.div_ceil(4).min(all - 1));
        let (medium, growing) = (all / 5, all / 50);
        let others = first.len() + level.len() + largest.len() + medium + growing;

        let (fewest, most) = task.limits.coins.clone().into_inner();
        let mut cases = Vec::from_iter(first.into_iter().map(given(CaseRole::Needed)));
        cases.extend(dealer.growing(all - others, fewest..MOST_TINY_COINS + 1));
        if count.is_none() {
            let every = tiny::every_stack(&task.limits);
            cases.extend(every.into_iter().map(given(CaseRole::Exhaustive)));
        }
        cases.extend(dealer.growing(medium, MOST_TINY_COINS + 1..MOST_SMALL_COINS));
        cases.extend(level.into_iter().map(given(CaseRole::Needed)));
        cases.extend(dealer.growing(growing, MOST_SMALL_COINS + 1..most / 2));
        cases.extend(largest);
        if count.is_some() {
            cases.iter_mut().for_each(|case| case.role = CaseRole::Needed);
        }
        Ok(Self::of(cases))
    }
}

impl<'a> PlannedCase<'a> {
    pub fn given(task: &'a Task, coins: Vec<i64>, role: CaseRole) -> Self {
        Self { size: coins.len(), make: Box::new(move || Case::of(task, &coins)), role }
    }
}

struct Dealer<'a> {
    task: &'a Task,
    random: Random,
    dealt: usize,
}

impl<'a> Dealer<'a> {
    /// Stacks whose sizes grow by a constant factor.
    fn growing(&mut self, count: usize, sizes: Range<usize>) -> Vec<PlannedCase<'a>> {
        let growth = sizes.end.max(sizes.start) as f64 / sizes.start.max(1) as f64;
        let case = |index: usize| {
            let size = sizes.start as f64 * growth.powf(index as f64 / count as f64);
            let size = self.task.size(size as usize);
            let patterns: &[Pattern] =
                if index % 5 == 4 { &Pattern::ALL } else { &Pattern::VARIED };
            let is_needed = sizes.start > MOST_SMALL_COINS || index.is_multiple_of(THINNING);
            let pattern = self.random.pick(patterns);
            self.deal(pattern, size, if is_needed { CaseRole::Needed } else { CaseRole::Spare })
        };
        (0..count).map(case).collect()
    }

    /// The most telling come first.
    fn each_kind_of_large_stack(&mut self) -> Result<Vec<PlannedCase<'a>>> {
        let (task, most) = (self.task, self.task.most_coins());
        let mut cases = Vec::new();
        for pattern in Pattern::ALL {
            // One has a coin fewer, to try both parities.
            let size = if pattern == Pattern::Heavy { task.size(most - 1) } else { most };
            cases.push(self.deal(pattern, size, CaseRole::Needed));
        }
        let extreme = extremes::stacks(task)?.into_iter();
        cases.splice(2..2, extreme.map(|coins| PlannedCase::given(task, coins, CaseRole::Needed)));
        Ok(cases)
    }

    fn deal(&mut self, pattern: Pattern, size: usize, role: CaseRole) -> PlannedCase<'a> {
        let (task, seed) = (self.task, self.random.within(0..=i64::MAX) as u64);
        let games = 1 + self.dealt % task.problem.most_games.unwrap_or(1);
        let lead = task.problem.words.and(CLOSE_LEADS[self.dealt / 2 % CLOSE_LEADS.len()]);
        self.dealt += 1;
        let make = move || {
            let mut random = Random::new(seed);
            let game = |index: usize| {
                // Every other game is shorter, to show what the one before leaves behind.
                let size = if index % 2 == 1 { task.size(size - size / 3) } else { size };
                let mut coins = pattern.deal(size, &task.limits, &mut random);
                lead.map_or(Ok(()), |lead| task.balance(&mut coins, lead))?;
                Ok(coins)
            };
            Case::several(task, (0..games).map(game).collect::<Result<_>>()?)
        };
        PlannedCase { make: Box::new(make), size, role }
    }
}
