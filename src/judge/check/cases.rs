//! The stacks to try, cheap ones first. No one size finds every bug.

use std::borrow::Cow;
use std::path::PathBuf;

use crate::failure::Result;
use crate::game::presets::{Limits, SAMPLE};
use crate::judge::mistakes;
use crate::judge::task::{CLOSE_LEADS, Task};
use crate::stacks::patterns::{Pattern, Random};

#[derive(Clone)]
pub struct Solved {
    pub coins: Vec<i64>,
    pub total: i64,
}

/// One input. Only some judges put more than one game in it.
#[derive(Clone)]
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

/// How to make one case. Large ones are dealt only when they are run.
pub struct CasePlan {
    stack: Dealing,
    seed: u64,
    pub is_at_limit: bool,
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
    let (limits, mut random) = (&task.limits, Random::new(seed));
    let end_of = |share: f64| (share * tests as f64) as usize;
    let mut given = Vec::from_iter(limits.allow(&SAMPLE).then(|| SAMPLE.to_vec()));
    given.extend(bumped(limits).into_iter().take(end_of(BUMPED_END).saturating_sub(1)));
    given.extend(mistakes::defeating_stacks(task, &mut random)?);
    given.truncate(end_of(TINY_END).max(1));
    let mut flats = Vec::from(FLAT_SIZES.map(|size| vec![limits.nearest(0); task.size(size)]));
    let mut at_limit = Pattern::ALL.into_iter().chain(Pattern::VARIED).cycle().zip(0..);
    let (fewest, most) = limits.coins.clone().into_inner();

    let mut plans = Vec::new();
    let mut given = given.into_iter();
    for index in 0..tests {
        let share = (index + 1) as f64 / tests as f64;
        let growing = |start: f64, end: f64, from: usize, to: usize| {
            let along = (share - start) / (end - start);
            task.size((from as f64 * (to as f64 / from as f64).powf(along)) as usize)
        };
        let patterns = if index.is_multiple_of(5) { &Pattern::ALL[..] } else { &Pattern::VARIED };
        let (pattern, size) = match share {
            ..TINY_END => (random.pick(patterns), growing(BUMPED_END, TINY_END, fewest, 11)),
            TINY_END..MEDIUM_END => (random.pick(patterns), growing(TINY_END, MEDIUM_END, 11, 61)),
            MEDIUM_END..GROWING_END => {
                (random.pick(patterns), growing(MEDIUM_END, GROWING_END, 61, most))
            }
            _ => {
                let (pattern, turn) = at_limit.next().expect("it cycles");
                // Some have one coin fewer, to try both parities.
                (pattern, task.size(most - usize::from(turn % 7 == 2)))
            }
        };
        let is_at_limit = share >= GROWING_END;
        let flat_is_due = !is_at_limit && flats.first().is_some_and(|flat| flat.len() <= size);
        let stack = match given.next().or_else(|| flat_is_due.then(|| flats.remove(0))) {
            Some(coins) => Dealing::Given(coins),
            None => {
                let games = 1 + index % task.problem.most_games.unwrap_or(1);
                let lead = task.problem.words.and(CLOSE_LEADS[index / 2 % CLOSE_LEADS.len()]);
                Dealing::Dealt { pattern, size, games, lead }
            }
        };
        plans.push(CasePlan { stack, seed: random.within(0..=i64::MAX) as u64, is_at_limit });
    }
    Ok(plans)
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
