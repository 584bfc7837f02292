//! Every vector path and lane, with tiny blocks, against a table that shares no code.

use fearless_simd::Level;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;
use crate::Rules;

/// `table[left][limit]` by the definition, for limits from 1 to `left`.
struct Oracle {
    factor: usize,
    sums: Vec<i64>,
    table: Vec<Vec<i64>>,
}

impl Oracle {
    fn new(coins: &[i64], factor: usize) -> Self {
        let sums = (0..=coins.len()).map(|left| coins.iter().rev().take(left).sum()).collect();
        let mut oracle = Self { factor, sums, table: vec![vec![0]] };
        for left in 1..=coins.len() {
            let mut row = vec![i64::MIN];
            for take in 1..=left {
                row.push(row[take - 1].max(oracle.worth(left, take)));
            }
            oracle.table.push(row);
        }
        oracle
    }

    fn total(&self, left: usize, limit: usize) -> i64 {
        self.table[left][limit.min(left)]
    }

    fn worth(&self, left: usize, take: usize) -> i64 {
        self.sums[left] - self.total(left - take, take * self.factor)
    }

    fn line(&self, mut limit: usize) -> Vec<usize> {
        let mut left = self.table.len() - 1;
        let mut takes = Vec::new();
        while let Some(take) = (1..=left).find(|&k| self.worth(left, k) == self.total(left, limit))
        {
            takes.push(take);
            (left, limit) = (left - take, take * self.factor);
        }
        takes
    }
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::baseline(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

fn pick<T: Copy>(random: &mut Pcg32, choices: &[T]) -> T {
    choices[random.next_u32() as usize % choices.len()]
}

/// Ties, zeros, both signs, and the shapes that prune well and badly.
fn random_coins(random: &mut Pcg32, count: usize) -> Vec<i64> {
    let shape = random.next_u32() % 7;
    let coin = |index: usize| {
        let noise = i64::from(random.next_u32() % 1000);
        match shape {
            0 => 1 + noise,
            1 => noise % 2,
            2 => noise % 5 - 2,
            3 => noise - 500,
            4 => 7,
            5 => -noise,
            _ => 1 << (20 * (count - index) / count),
        }
    };
    (0..count).map(coin).collect()
}

fn random_plan(random: &mut Pcg32, level: Level) -> Plan {
    Plan {
        factor: pick(random, &[2, 2, 2, 2, 1, 3, 4, 7, 50, 120, 1000]),
        prune: pick(random, &[true, true, true, false]),
        level,
        base: pick(random, &[1, 2, 4, 8, 16, 32, 64]),
        fan_out: pick(random, &[2, 3, 6]),
        hand_over: pick(random, &[0, 0, 16, 64]),
        pair_from: pick(random, &[1, 4, 32]),
        grain: pick(random, &[1, 1, 16, 64]),
        bridge: pick(random, &[0, 0, 8]),
    }
}

fn game(coins: &[i64], first_limit: usize, factor: usize) -> Game {
    let rules = Rules::XOINC.with_first_limit(first_limit).unwrap().with_next_limit(factor, 0);
    Game::new(coins.to_vec(), rules.unwrap()).unwrap()
}

/// Runs `check` on seeded games of every length up to several of the widest vectors.
fn for_random_games(seed: u64, check: impl Fn(&mut Pcg32, Plan, &[i64])) {
    let mut random = Pcg32::new(seed, 0);
    for level in levels() {
        for count in (0..=200).chain(0..=200).chain([300, 450, 600, 900].repeat(8)) {
            let plan = random_plan(&mut random, level);
            let coins = random_coins(&mut random, count);
            check(&mut random, plan, &coins);
        }
    }
}

fn assert_whole_array_matches_plain<T: Lane + std::fmt::Debug>(plan: Plan, coins: &[i64]) {
    let game = game(coins, 2, plan.factor);
    let schedule = plan.schedule(coins.len());
    let horizon = schedule.factor * coins.len() as i64 + 1;
    let mut meter = Meter::new(None);
    let mut sweep = Sweep::<T>::new(plan, &game, horizon, &mut meter);
    let mut expected = sweep.best.to_vec();
    let (rows, root) = sweep.everything();
    let length = (root.end / 16).max(plan.base) / plan.base;
    let length = plan.root(length * plan.base).end;
    for start in (0..horizon).step_by(length as usize) {
        sweep.horizon = start + length;
        sweep.advance(&rows, start..start + length, &[]).unwrap();
        for step in start..start + length {
            step::plain(
                schedule,
                &sweep.sums,
                &mut expected,
                schedule.live(&(step..step + 1)),
                step,
            );
        }
        assert_eq!(*sweep.best, expected, "from step {start}: {plan:?} {coins:?}");
    }
}

#[test]
fn the_whole_array_matches_the_plain_sweep_after_every_block() {
    for_random_games(1, |_, plan, coins| {
        assert_whole_array_matches_plain::<i32>(plan, coins);
        assert_whole_array_matches_plain::<f64>(plan, coins);
        assert_whole_array_matches_plain::<i64>(plan, coins);
    });
}

#[test]
fn the_dense_kernel_is_right_at_every_length() {
    let mut random = Pcg32::new(2, 0);
    for level in levels() {
        for count in 0..=280 {
            let plan = Plan { level, pair_from: 1, ..Plan::new(2, false) };
            let coins = random_coins(&mut random, count);
            let (game, meter) = (game(&coins, 2, 2), &mut Meter::new(None));
            let expected = Ok(vec![Oracle::new(&coins, 2).total(count, 2)]);
            assert_eq!(totals_in::<i32>(plan, &game, &[game.position()], meter), expected);
            assert_eq!(totals_in::<f64>(plan, &game, &[game.position()], meter), expected);
            assert_eq!(totals_in::<i64>(plan, &game, &[game.position()], meter), expected);
        }
    }
}

#[test]
fn probes_read_the_cells_of_the_table() {
    for_random_games(3, |random, plan, coins| {
        let count = pick(random, &[1, 5, 300]);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let positions: Vec<Position> = (0..count)
            .map(|_| Position {
                left: below(coins.len() + 1),
                limit: 1 + below(coins.len() / 2 + 3),
            })
            .collect();
        let oracle = Oracle::new(coins, plan.factor);
        let expected = positions.iter().map(|at| oracle.total(at.left, at.limit)).collect();
        let found = totals(plan, &game(coins, 2, plan.factor), &positions, &mut Meter::new(None));
        assert_eq!(found, Ok(expected), "{plan:?} {coins:?}");
    });
}

#[test]
fn the_line_takes_the_smallest_best_take_with_any_spare_memory() {
    for_random_games(4, |random, plan, coins| {
        let first_limit = pick(random, &[1, 2, 2, 9, 100, 5000]);
        let spare = pick(random, &[0, 400, u64::MAX / 2]);
        let found =
            line(plan, &game(coins, first_limit, plan.factor), spare, &mut Meter::new(None));
        let expected = Oracle::new(coins, plan.factor).line(first_limit);
        assert_eq!(found, Ok(expected), "{plan:?} {first_limit} {coins:?}");
    });
}

#[test]
fn each_lane_gives_way_to_the_next_at_its_bound() {
    let mut random = Pcg32::new(5, 0);
    let sizes = [(1 << 31) - 1, 1 << 31, (1 << 31) + 1, 1 << 53, (1 << 53) + 1, i64::MAX];
    for level in levels() {
        for (size, sign) in sizes.into_iter().flat_map(|size| [(size, 1), (size, -1)]) {
            let mut coins: Vec<i64> = (0..90).map(|_| i64::from(random.next_u32() % 99)).collect();
            coins[random.next_u32() as usize % 90] += size - coins.iter().sum::<i64>();
            coins.iter_mut().for_each(|coin| *coin *= sign);
            let positions: Vec<_> = (1..=90).map(|limit| Position { left: 90, limit }).collect();
            let oracle = Oracle::new(&coins, 2);
            for prune in [false, true] {
                let plan = Plan { level, ..Plan::new(2, prune) };
                let found = totals(plan, &game(&coins, 2, 2), &positions, &mut Meter::new(None));
                assert_eq!(found.unwrap(), oracle.table[90][1..], "{size} {sign}");
            }
        }
    }
}
