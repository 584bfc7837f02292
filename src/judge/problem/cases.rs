//! The stacks to try, cheap ones first. No one size finds every bug.

use super::extremes;
use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::PathBuf;

use crate::failure::Result;
use crate::game::presets::{Limits, SAMPLE};
use crate::judge::problem::mistakes;
use crate::judge::problem::task::{CLOSE_LEADS, Task};
use crate::stacks::patterns::{Pattern, Random};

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
            _ => task.input(self.games.iter().map(|game| &game.coins[..])).into_bytes().into(),
        }
    }

    /// The coins of its largest game.
    pub fn size(&self) -> usize {
        self.games.iter().map(|game| game.coins.len()).max().unwrap_or(0)
    }
}

/// Most mistakes fail on a flat stack of this size or less with one coin raised.
const BUMPED_MAX_COINS: usize = 8;

/// Where each band of sizes ends, as a share of the tests. The rest are at the limit.
const BUMPED_END: f64 = 0.14;
const TINY_END: f64 = 0.66;
const MEDIUM_END: f64 = 0.85;
const GROWING_END: f64 = 0.95;

/// A memo that takes one value to mean "not known" does no work on flat stacks of these sizes.
const FLAT_SIZES: [usize; 3] = [30, 45, 90];

/// However slow a program is, it gets this many tests of the largest size, and the extreme ones.
const FEWEST_AT_LIMIT: usize = 4;

/// How to make one case. Large ones are dealt only when they are run.
pub struct CasePlan {
    stack: Dealing,
    seed: u64,
    /// Whether a slow program may be spared it.
    pub is_spare: bool,
}

enum Dealing {
    Given(Vec<i64>),
    Dealt { pattern: Pattern, size: usize, games: usize, lead: Option<i64> },
}

impl CasePlan {
    pub fn build(&self, task: &Task) -> Result<Case> {
        let (pattern, size, games, lead) = match self.stack {
            Dealing::Given(ref coins) => return Case::of(task, coins),
            Dealing::Dealt { pattern, size, games, lead } => (pattern, size, games, lead),
        };
        let mut random = Random::new(self.seed);
        let game = |index: usize| {
            // Later games are shorter and longer, to show what an earlier one leaves behind.
            let size = task.size(size - index % 2 * size / 3);
            let mut coins = pattern.deal(size, &task.limits, &mut random);
            lead.map_or(Ok(()), |lead| task.balance(&mut coins, lead))?;
            Ok(coins)
        };
        Case::several(task, (0..games).map(game).collect::<Result<_>>()?)
    }
}

pub fn plan(task: &Task, tests: usize, seed: u64) -> Result<Vec<CasePlan>> {
    let limits = &task.limits;
    let mut random = Random::new(seed);
    let end_of = |share: f64| (share * tests as f64) as usize;
    let mut first_stacks = Vec::from_iter(limits.allow(&SAMPLE).then(|| SAMPLE.to_vec()));
    first_stacks.extend(bumped(limits).into_iter().take(end_of(BUMPED_END).saturating_sub(1)));
    first_stacks.extend(mistakes::defeating_stacks(task, &mut random)?);
    first_stacks.truncate(end_of(TINY_END).max(1));
    let mut first_stacks = first_stacks.into_iter();

    // Each of these takes the place of a dealt stack, once the sizes have grown to its own.
    let mut special = Vec::from(FLAT_SIZES.map(|size| vec![limits.nearest(0); task.size(size)]));
    special.extend(extremes::stacks(task)?);
    special.sort_by_key(|coins| Reverse(coins.len()));
    let special_end = end_of(GROWING_END).saturating_sub(1);

    let mut plans = Vec::new();
    for index in 0..tests {
        let (pattern, size) = pattern_and_size(task, index, tests, &mut random);
        let is_due = |coins: &mut Vec<i64>, waiting: usize| {
            index < special_end && (coins.len() <= size || index + waiting >= special_end)
        };
        let waiting = special.len();
        let given = first_stacks.next().or_else(|| special.pop_if(|coins| is_due(coins, waiting)));
        let stack = given.map(Dealing::Given).unwrap_or(Dealing::Dealt {
            pattern,
            size,
            games: 1 + index % task.problem.most_games.unwrap_or(1),
            lead: task.problem.words.and(CLOSE_LEADS[index / 2 % CLOSE_LEADS.len()]),
        });
        let is_spare = index >= special_end + FEWEST_AT_LIMIT;
        plans.push(CasePlan { stack, seed: random.within(0..=i64::MAX) as u64, is_spare });
    }
    Ok(plans)
}

/// Within each band, sizes grow by a constant factor.
fn pattern_and_size(
    task: &Task,
    index: usize,
    tests: usize,
    random: &mut Random,
) -> (Pattern, usize) {
    let (fewest, most) = task.limits.coins.clone().into_inner();
    let share = (index + 1) as f64 / tests as f64;
    let (shares, sizes) = match share {
        ..TINY_END => (BUMPED_END..TINY_END, fewest..11),
        TINY_END..MEDIUM_END => (TINY_END..MEDIUM_END, 11..61),
        MEDIUM_END..GROWING_END => (MEDIUM_END..GROWING_END, 61..most),
        _ => {
            let turn = (index + 1).saturating_sub((GROWING_END * tests as f64).ceil() as usize);
            let mut patterns = Pattern::ALL.into_iter().chain(Pattern::VARIED).cycle();
            // Some have one coin fewer, to try both parities.
            let size = task.size(most - usize::from(turn % 7 == 2));
            return (patterns.nth(turn).expect("it cycles"), size);
        }
    };
    let along = (share - shares.start) / (shares.end - shares.start);
    let growth = (sizes.end as f64 / sizes.start as f64).powf(along);
    let patterns = if index.is_multiple_of(5) { &Pattern::ALL[..] } else { &Pattern::VARIED };
    (random.pick(patterns), task.size((sizes.start as f64 * growth) as usize))
}

/// The simplest stacks: flat, flat but for one coin, and all of one edge value.
fn bumped(limits: &Limits) -> Vec<Vec<i64>> {
    let base = limits.nearest(1);
    let mut stacks = Vec::new();
    for size in limits.coins.clone().take_while(|&size| size <= BUMPED_MAX_COINS) {
        let mut group = [base, *limits.values.start(), *limits.values.end()]
            .map(|value| vec![value; size])
            .to_vec();
        for (bump, place) in
            [1, 2].into_iter().flat_map(|bump| (0..size).rev().map(move |place| (bump, place)))
        {
            let mut coins = vec![base; size];
            coins[place] = limits.nearest(base.saturating_add(bump));
            group.push(coins);
        }
        group.dedup();
        stacks.extend(group);
    }
    stacks
}
