//! Makes a failing stack smaller, in count and then in values, while it still fails.

use std::collections::HashSet;
use std::hash::BuildHasher;

use crate::game::presets::Limits;

/// Says whether a stack fails, or None once there is no budget left to ask.
pub type Fails<'a> = dyn FnMut(&[i64]) -> Option<bool> + 'a;

struct Shrinker<'a> {
    /// Always a failing stack, and the last one that `fails` accepted.
    coins: Vec<i64>,
    fewest: usize,
    /// Values move towards this one, so they stay within the limits.
    simplest: i64,
    /// Hashes of the stacks tried. Many edits of a flat stack give the same one.
    tried: HashSet<u64>,
    fails: &'a mut Fails<'a>,
}

/// Returns whether it finished within the budget. Each stack that fails is the best so far.
pub fn shrink<'a>(coins: &[i64], limits: &Limits, fails: &'a mut Fails<'a>) -> bool {
    let (fewest, simplest) = (*limits.coins.start(), limits.nearest(0));
    Shrinker { coins: coins.to_vec(), fewest, simplest, tried: HashSet::new(), fails }
        .run()
        .is_some()
}

/// `size`, half of it, and so on down to 1.
fn halvings(size: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(size).filter(|&size| size > 0), |&size| {
        (size > 1).then_some(size.div_ceil(2))
    })
}

impl Shrinker<'_> {
    fn run(&mut self) -> Option<()> {
        // Rounds go from coarse to fine, so that a budget is not spent on single coins of a
        // long stack while whole stretches could still go.
        for mut pieces in [4, 16, usize::MAX] {
            loop {
                let before = self.coins.clone();
                pieces = pieces.min(before.len().max(1));
                self.trim_ends()?;
                self.edit_stretches(pieces, &|_| Vec::new())?;
                let simplest = self.simplest;
                self.edit_stretches(pieces, &|stretch| vec![simplest; stretch.len()])?;
                for keep in [0.001, 0.5, 0.9] {
                    let lower = |&coin: &i64| simplest + ((coin - simplest) as f64 * keep) as i64;
                    self.edit_stretches(pieces, &|stretch| stretch.iter().map(lower).collect())?;
                }
                if self.coins == before {
                    break;
                }
            }
        }
        Some(())
    }

    fn accept(&mut self, candidate: Vec<i64>) -> Option<bool> {
        let better = candidate.len() >= self.fewest
            && candidate != self.coins
            && self.tried.insert(self.tried.hasher().hash_one(&candidate))
            && (self.fails)(&candidate)?;
        if better {
            self.coins = candidate;
        }
        Some(better)
    }

    /// A bug that needs a certain size is found by bisection.
    fn trim_ends(&mut self) -> Option<()> {
        for cut in halvings(self.coins.len().saturating_sub(self.fewest)) {
            while cut <= self.coins.len()
                && (self.accept(self.coins[cut..].to_vec())?
                    || self.accept(self.coins[..self.coins.len() - cut].to_vec())?)
            {}
        }
        Some(())
    }

    /// Tries `edit` on the whole stack, on its halves, and so on down to one of `pieces`.
    fn edit_stretches(&mut self, pieces: usize, edit: &dyn Fn(&[i64]) -> Vec<i64>) -> Option<()> {
        let size = self.coins.len();
        for length in halvings(size).take_while(|&length| length >= size / pieces) {
            let mut start = 0;
            while start < self.coins.len() {
                let (above, rest) = self.coins.split_at(start);
                let (stretch, below) = rest.split_at(length.min(rest.len()));
                if !self.accept([above, &edit(stretch), below].concat())? {
                    start += length;
                }
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stacks::patterns::{Pattern, Random};

    fn shrunk(
        limits: &Limits,
        mut budget: usize,
        fails: impl Fn(&[i64]) -> bool,
    ) -> (Vec<i64>, bool) {
        let mut best = Pattern::Uniform.deal(2_000, limits, &mut Random::new(1));
        let finished = shrink(&best.clone(), limits, &mut |coins| {
            budget = budget.checked_sub(1)?;
            assert!(limits.allow(coins));
            Some(fails(coins).then(|| best = coins.to_vec()).is_some())
        });
        (best, finished)
    }

    #[test]
    fn reaches_the_smallest_size_and_values() {
        let judge = &Limits::XOINC;
        assert_eq!(shrunk(judge, 500, |_| true), (vec![1; 5], true));
        assert_eq!(shrunk(judge, 500, |coins| coins.len() > 1_002), (vec![1; 1_003], true));

        let signed = &Limits { coins: 1..=2_000, values: -1_000..=1_000 };
        assert_eq!(
            shrunk(signed, 500, |coins| coins.iter().any(|&coin| coin < -7)),
            (vec![-8], true)
        );
    }

    #[test]
    fn stops_when_the_budget_is_spent() {
        let (coins, finished) = shrunk(&Limits::XOINC, 3, |coins| coins.len() > 100);
        assert!(!finished && coins.len() > 101);
    }
}
