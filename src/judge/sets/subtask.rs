//! Cases for any rule and limits, which on their own defeat every flaw that can show there.

use super::flaws::{self, CAPS};
use crate::failure::Result;
use crate::judge::problem::cases::{Case, Solved};
use crate::judge::problem::mistakes;
use crate::judge::problem::task::{CLOSE_LEADS, Task, lead};
use crate::stacks::patterns::{Pattern, Random};

/// Patterns, each with its share of the greatest count in hundredths.
const LARGE: [(Pattern, usize); 9] = [
    (Pattern::Small, 10),
    (Pattern::Wild, 30),
    (Pattern::Extremes, 51),
    (Pattern::Jackpot, 80),
    (Pattern::Greatest, 100),
    (Pattern::Falling, 100),
    (Pattern::Spiky, 100),
    (Pattern::Heavy, 100),
    (Pattern::Uniform, 100),
];

/// How many stacks are dealt in search of one that shows a flaw.
const TRIES: usize = 12;

/// A set of more than two groups leaves out so many of those in each, since judges limit its files.
const SPARE_LARGE: usize = 4;

/// The first group has a case for each of this many smallest sizes.
const SMALLEST_SIZES: usize = 4;

/// The cases of one of so many groups, in order of size.
pub fn choose(task: &Task, group: usize, groups: usize, random: &mut Random) -> Result<Vec<Case>> {
    let (limits, most) = (&task.limits, task.most_coins());
    let mut stacks = mistakes::defeating_stacks(task, random)?;
    if group == 0 {
        for size in limits.coins.clone().take(SMALLEST_SIZES) {
            let dealt = (0..TRIES).map(|_| Pattern::Uniform.deal(size, limits, random));
            stacks.push(least_guessable(task, dealt)?);
        }
        let coin = random.within(limits.values.clone());
        let sizes = (TRIES..2 * TRIES).rev().map(|size| task.size(size));
        let sizes = sizes.chain(limits.coins.clone().take(TRIES));
        stacks.push(least_guessable(task, sizes.map(|size| vec![coin; size]))?);
    }
    stacks.push(Pattern::Uniform.deal(task.size(most - 1), limits, random));
    // A memo that takes 0 to mean "not known" does no work here.
    stacks.push(vec![limits.nearest(0); most]);
    for (pattern, share) in LARGE.into_iter().skip(if groups > 2 { SPARE_LARGE } else { 0 }) {
        stacks.push(pattern.deal(task.size(most * share / 100), limits, random));
    }
    for lead in CLOSE_LEADS.into_iter().flatten().filter(|_| task.problem.words.is_some()) {
        let mut coins = Pattern::Small.deal(most, limits, random);
        task.balance(&mut coins, lead)?;
        stacks.push(coins);
    }
    stacks.sort();
    stacks.dedup();
    let mut cases = stacks.iter().map(|coins| Case::of(task, coins)).collect::<Result<Vec<_>>>()?;

    for cap in CAPS.into_iter().filter(|&cap| task.rules() == crate::Rules::XOINC && cap < most) {
        add_if_missing(&mut cases, task, random, &|game| flaws::beats_cap(task, game, cap))?;
    }
    if cases.iter().any(|case| case.games[0].total.unsigned_abs() > 1 << 24) {
        add_if_missing(&mut cases, task, random, &flaws::is_rounded)?;
    }
    if let Some(games) = task.problem.most_games {
        let stacks = (0..games).map(|game| {
            Pattern::Uniform.deal(task.size(most - game % 2 * most / 3), limits, random)
        });
        cases.push(Case::several(task, stacks.collect())?);
    }
    cases.sort_by_key(Case::size);
    Ok(cases)
}

/// The stack on which most shortcuts are wrong: taking every coin, every other one, the top one
/// alone, or half of the sum.
fn least_guessable(task: &Task, stacks: impl Iterator<Item = Vec<i64>>) -> Result<Vec<i64>> {
    let mut scored = Vec::new();
    for coins in stacks {
        let (total, all) = (task.total(&coins)?, coins.iter().sum::<i64>());
        let guesses = [all, coins.iter().step_by(2).sum(), coins[0], all / 2];
        let word = |total: i64| task.problem.word(lead(&coins, total.into()));
        let wrong_totals = guesses.iter().filter(|&&guess| guess != total).count();
        let wrong_words = guesses.iter().filter(|&&guess| word(guess) != word(total)).count();
        scored.push(((word(all) != word(total), wrong_totals, wrong_words), coins));
    }
    Ok(scored.into_iter().max_by_key(|(score, _)| *score).expect("some are dealt").1)
}

fn add_if_missing(
    cases: &mut Vec<Case>,
    task: &Task,
    random: &mut Random,
    shows: &dyn Fn(&Solved) -> bool,
) -> Result<()> {
    if cases.iter().any(|case| shows(&case.games[0])) {
        return Ok(());
    }
    let patterns = [Pattern::Heavy, Pattern::Uniform, Pattern::Spiky].into_iter().cycle();
    for pattern in patterns.take(TRIES) {
        let case = Case::of(task, &pattern.deal(task.most_coins(), &task.limits, random))?;
        if shows(&case.games[0]) {
            cases.push(case);
            break;
        }
    }
    Ok(())
}
