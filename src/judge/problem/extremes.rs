//! Stacks on which a lead goes as far as the limits allow, for either player, or never moves.
//!
//! Random coins keep the lead near 0, and so hide a type that is too narrow or a "minus infinity"
//! that is too small. A short run of extreme coins that repeats, a *motif*, can move it steadily.

use crate::failure::Result;
use crate::judge::problem::task::{Task, lead};

const LONGEST_MOTIF: usize = 6;

/// Motifs are compared on this many coins. Every length of a motif divides it.
const TRIED_COINS: usize = 60;

/// The leads at which a signed type of 16 or 32 bits wraps round.
const EDGES: [i128; 2] = [1 << 15, 1 << 31];

/// The largest come last.
pub fn stacks(task: &Task) -> Result<Vec<Vec<i64>>> {
    let (most, limits) = (task.most_coins(), &task.limits);
    let mut motifs = Vec::new();
    for length in 1..=LONGEST_MOTIF {
        for bits in 0..1 << length {
            let ends = [*limits.values.start(), *limits.values.end()];
            let motif = Vec::from_iter((0..length).map(|place| ends[bits >> place & 1]));
            motifs.push((lead_on(task, &repeated(&motif, task.size(TRIED_COINS)))?, motif));
        }
    }
    let losing = motifs.iter().min_by_key(|(lead, _)| *lead).expect("there are motifs");
    let winning = motifs.iter().max_by_key(|(lead, _)| *lead).expect("there are motifs");

    let mut stacks = Vec::new();
    for (lead, motif) in [winning, losing] {
        // Half-way round, a wrapped lead has the wrong sign, which even a word shows.
        let per_coin = (lead.abs() / task.size(TRIED_COINS) as i128).max(1);
        let sizes = EDGES.iter().map(|edge| 3 * edge / 2 / per_coin + 1);
        let sizes = sizes.filter(|&size| size < most as i128).map(|size| size as usize);
        for size in sizes.chain([most]) {
            stacks.push(repeated(motif, task.size(size - size % motif.len())));
        }
    }
    if task.problem.words.is_some() {
        for (top, bottom) in [(&winning.1, &losing.1), (&losing.1, &winning.1)] {
            stacks.push(there_and_back(task, top, bottom)?);
        }
    }
    stacks.sort_by_key(Vec::len);
    Ok(stacks)
}

/// Stacks on which every position is worth 0 or -1, as far as the limits allow. A memo that takes
/// that value to mean "not known" remembers nothing on them.
pub fn level_stacks(task: &Task, size: usize) -> Result<Vec<Vec<i64>>> {
    let level = |wanted: i64, is_lead: bool| -> Result<Vec<i64>> {
        let mut coins = Vec::new();
        for _ in 0..task.size(size) {
            // The mover always takes the top coin, so it moves the total and the lead alike.
            coins.insert(0, 0);
            let total = task.total(&coins)?;
            let worth = if is_lead { lead(&coins, total.into()) as i64 } else { total };
            coins[0] = task.limits.nearest(wanted.saturating_sub(worth));
        }
        Ok(coins)
    };
    let mut stacks = vec![vec![task.limits.nearest(0); task.size(size)]];
    stacks.extend([level(0, true)?, level(-1, true)?, level(-1, false)?]);
    stacks.dedup();
    Ok(stacks)
}

fn repeated(motif: &[i64], size: usize) -> Vec<i64> {
    motif.iter().copied().cycle().take(size).collect()
}

fn lead_on(task: &Task, coins: &[i64]) -> Result<i128> {
    Ok(lead(coins, task.total(coins)?.into()))
}

/// A lead that is cut off at some bound keeps its sign, and so its word. So the lower part of
/// this stack drives the lead far out, and the upper part brings most of it back.
fn there_and_back(task: &Task, top: &[i64], bottom: &[i64]) -> Result<Vec<i64>> {
    let most = task.most_coins();
    let whole = |motif: &[i64], size: usize| repeated(motif, size - size % motif.len());
    let lower = whole(bottom, most / 2);
    let far = lead_on(task, &lower)?;
    let mut closest = whole(bottom, most);
    let mut closest_lead = i128::MAX;
    for sixteenths in 1..=8 {
        let coins = [whole(top, most * sixteenths / 16), lower.clone()].concat();
        let lead = lead_on(task, &coins)?;
        if lead.signum() == far.signum() && lead.abs() < closest_lead {
            (closest, closest_lead) = (coins, lead.abs());
        }
    }
    closest.resize(task.size(closest.len()), task.limits.nearest(0));
    Ok(closest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::RuleChoice;

    type Store = fn(i64) -> i64;

    /// The first player's lead under a constant limit, by a program that stores leads badly.
    fn stored_lead(coins: &[i64], limit: usize, store: impl Fn(i64) -> i64) -> i64 {
        let mut leads = vec![0; coins.len() + 1];
        for gone in (0..coins.len()).rev() {
            let ends = gone + 1..=(gone + limit).min(coins.len());
            let worths = ends.map(|end| coins[gone..end].iter().sum::<i64>() - leads[end]);
            leads[gone] = store(worths.max().unwrap());
        }
        leads[0]
    }

    #[test]
    fn a_narrow_type_or_a_small_infinity_changes_the_winner() {
        for (name, limit) in [("stone-game-3", 3), ("coins-in-a-line-2", 2)] {
            let task =
                Task::usual(RuleChoice { preset: name.parse().unwrap(), ..Default::default() });
            let stacks = stacks(&task).unwrap();
            assert!(stacks.iter().all(|coins| task.limits.allow(coins)));
            let flaws: [(&str, Store); 4] = [
                ("short", |lead| i64::from(lead as i16)),
                ("-99999", |lead| lead.max(-99_999)),
                ("-1e6", |lead| lead.max(-1_000_000)),
                ("1e6", |lead| lead.min(1_000_000)),
            ];
            for (flaw, store) in flaws {
                let is_wrong = |coins: &Vec<i64>| {
                    (stored_lead(coins, limit, store) > 0)
                        != (stored_lead(coins, limit, |lead| lead) > 0)
                };
                assert!(stacks.iter().any(is_wrong), "{name}: {flaw}");
            }
        }
    }
}
