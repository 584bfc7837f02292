//! The simplest stacks, on which most mistakes already show.

use crate::game::presets::Limits;

/// Most mistakes fail on a flat stack of this size or less with one coin raised.
const MOST_BUMPED_COINS: usize = 8;

/// Stacks that are flat, flat but for one coin, or all of one edge value.
pub fn bumped(limits: &Limits) -> Vec<Vec<i64>> {
    let base = limits.nearest(1);
    let mut stacks = Vec::new();
    for size in limits.coins.clone().take_while(|&size| size <= MOST_BUMPED_COINS) {
        let flat_values = [base, *limits.values.start(), *limits.values.end()];
        let mut of_this_size = Vec::from(flat_values.map(|value| vec![value; size]));
        for bump in [1, 2] {
            for place in (0..size).rev() {
                let mut coins = vec![base; size];
                coins[place] = limits.nearest(base.saturating_add(bump));
                of_this_size.push(coins);
            }
        }
        of_this_size.dedup();
        stacks.extend(of_this_size);
    }
    stacks
}

/// Every stack of the smallest sizes over a few values. The more coins, the fewer values.
pub fn every_stack(limits: &Limits) -> Vec<Vec<i64>> {
    let mut stacks = Vec::new();
    for size in limits.coins.clone() {
        let how_many_values = match size {
            ..=4 => 5,
            5 => 3,
            6 | 7 => 2,
            _ => break,
        };
        let values = values_near_zero(limits, how_many_values);
        let mut of_this_size = vec![Vec::new()];
        for _ in 0..size {
            let longer = |coins: &Vec<i64>| {
                Vec::from_iter(values.iter().map(|&value| [&coins[..], &[value]].concat()))
            };
            of_this_size = of_this_size.iter().flat_map(longer).collect();
        }
        stacks.extend(of_this_size);
    }
    stacks
}

/// The allowed values that are nearest to 0. Of two as near, the negative one comes first.
fn values_near_zero(limits: &Limits, how_many: usize) -> Vec<i64> {
    let nearest = limits.nearest(0);
    let steps = (0..=how_many as i64).flat_map(|step| [-step, step]).skip(1);
    let values = steps.filter_map(|step| nearest.checked_add(step));
    values.filter(|value| limits.values.contains(value)).take(how_many).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tiny_stack_is_there_once_with_ties_and_negative_coins() {
        let signed = Limits { coins: 1..=50_000, values: -1_000..=1_000 };
        let mut stacks = every_stack(&signed);
        assert!(stacks.contains(&vec![0, 0, -1, -1]) && stacks.contains(&vec![2, -2, 2, -2]));
        stacks.sort();
        stacks.dedup();
        assert_eq!(stacks.len(), 5 + 25 + 125 + 625 + 243 + 64 + 128);
        assert!(every_stack(&Limits::XOINC).iter().all(|coins| Limits::XOINC.allow(coins)));
    }
}
