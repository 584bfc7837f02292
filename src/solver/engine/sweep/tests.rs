//! Every vector path and lane, with tiny blocks, against a table that shares no code.

use std::cell::Cell;

use fearless_simd::Level;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::kernel::step;
use super::plan::Linking;
use super::*;
use crate::Rules;

/// `table[left][limit]` by the definition, for limits from 1 to `left`.
struct Oracle {
    growth: Growth,
    sums: Vec<i64>,
    table: Vec<Vec<i64>>,
}

impl Oracle {
    fn new(coins: &[i64], growth: Growth) -> Self {
        let sums = (0..=coins.len()).map(|left| coins.iter().rev().take(left).sum()).collect();
        let mut oracle = Self { growth, sums, table: vec![vec![0]] };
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
        self.sums[left] - self.total(left - take, self.limit_after(take))
    }

    fn limit_after(&self, take: usize) -> usize {
        self.growth.factor * take + self.growth.after_one - self.growth.factor
    }

    fn line(&self, mut limit: usize) -> Vec<usize> {
        let mut left = self.table.len() - 1;
        let mut takes = Vec::new();
        while let Some(take) = (1..=left).find(|&k| self.worth(left, k) == self.total(left, limit))
        {
            takes.push(take);
            (left, limit) = (left - take, self.limit_after(take));
        }
        takes
    }
}

const XOINC: Growth = Growth { factor: 2, after_one: 2 };

/// A size whose plan has every shortcut.
const LARGE: usize = 1_000_000;

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::baseline(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(best.as_avx2().map(Level::Avx2));
    // Where vectors are a part of every such processor, they must be in use.
    #[cfg(target_arch = "aarch64")]
    assert!(best.as_neon().is_some());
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

/// Curves that link, alone or joined, with noise, odd coins and negative parts now and then.
fn steep_coins(random: &mut Pcg32, count: usize) -> Vec<i64> {
    let mut coins = Vec::new();
    while coins.len() < count {
        let length = pick(random, &[count, count, count / 2 + 1]).min(count - coins.len());
        let (curve, steepness) = (random.next_u32() % 5, pick(random, &[2.0, 5.0, 9.0, 14.0]));
        let (top, shift) =
            (pick(random, &[1e2, 1e4, 1e6, 1e6, -1e4]), pick(random, &[0, 0, 0, 1, -3]));
        let noise = pick(random, &[1, 1, 1, 3, 50]);
        coins.extend((0..length).map(|index| {
            let depth = index as f64 / length as f64;
            let height = match curve {
                0 => (-steepness * depth).exp(),
                1 => (1.0 - depth).powf(steepness / 2.0),
                2 => (-2.0 * steepness * (depth - 0.4).powi(2)).exp(),
                3 => 0.5_f64.powf((steepness * depth).floor()),
                _ => 1.0 / (1.0 + steepness * steepness * depth),
            };
            (top * height) as i64 + shift + i64::from(random.next_u32() % noise)
        }));
    }
    if count > 0 && random.next_u32().is_multiple_of(4) {
        coins[random.next_u32() as usize % count] *= pick(random, &[-1, 0, 2]);
    }
    coins
}

fn random_plan(random: &mut Pcg32, level: Level) -> Plan {
    let factor = pick(random, &[2, 2, 2, 2, 1, 1, 3, 4, 7, 50, 120, 1000]);
    let after_one =
        pick(random, &[factor, factor, factor, factor, 1, 2, 3, factor + 1, factor + 4, 70]);
    let linking = Linking {
        shortest: pick(random, &[2, 4, 16]),
        rows_per_birth: pick(random, &[0, 1]),
        most_read_percent: pick(random, &[100, 100, 75, 50]),
        chunk_bits: pick(random, &[0, 1, 3]),
        most_columns: pick(random, &[20, 1000, 1000, 1000]),
    };
    let growth = Growth { factor, after_one };
    Plan {
        growth,
        prune: pick(random, &[true, true, true, false]),
        level,
        base: pick(random, &[1, 2, 4, 8, 16, 32, 64]),
        fan_out: pick(random, &[2, 3, 4, 6]),
        hand_over: pick(random, &[0, 0, 16, 64]),
        pair_from: pick(random, &[1, 4, 32]),
        grain: pick(random, &[1, 1, 16, 64]),
        strips: pick(random, &[true, true, false]),
        light: true,
        logged_steps: if growth.is_xoinc() { pick(random, &[0, 1000]) } else { 0 },
        narrow_up_to: pick(random, &[0, 16, 512]),
        tiles_from: pick(random, &[Some(0), Some(0), None]),
        linking: growth.multiplies().then_some(linking),
    }
}

fn game(coins: &[i64], first_limit: usize, growth: Growth) -> Game {
    let offset = growth.after_one as isize - growth.factor as isize;
    let rules = Rules::XOINC.with_first_limit(first_limit).unwrap();
    Game::new(coins.to_vec(), rules.with_next_limit(growth.factor, offset).unwrap()).unwrap()
}

/// Runs `check` on seeded games of every length up to several of the widest vectors.
fn for_random_games(seed: u64, check: impl Fn(&mut Pcg32, Plan, &[i64])) {
    let mut random = Pcg32::new(seed, 0);
    for level in levels() {
        for count in (0..=200).chain(0..=200).chain([300, 450, 600, 900].repeat(8)) {
            let plan = random_plan(&mut random, level);
            let coins = random_coins(&mut random, count);
            check(&mut random, plan, &coins);

            let plan = std::iter::repeat_with(|| random_plan(&mut random, level));
            let plan = { plan }.find(|plan| plan.prune && plan.growth.is_xoinc()).unwrap();
            let coins = steep_coins(&mut random, count);
            check(&mut random, plan, &coins);

            if count % 2 == 0 {
                let factor = pick(&mut random, &[3, 3, 4, 5, 9]);
                let growth = Growth { factor, after_one: factor };
                let coins = steep_coins(&mut random, count);
                check(&mut random, Plan { growth, logged_steps: 0, ..plan }, &coins);
            }
        }
    }
}

/// Returns whether any row was linked.
fn assert_whole_array_matches_plain<T: Lane + std::fmt::Debug>(plan: Plan, coins: &[i64]) -> bool {
    let (count, game) = (coins.len(), game(coins, 2, plan.growth));
    let plan = Plan { growth: plan.growth.on(count), ..plan };
    let limit = if plan.growth.creeps() { count.min(60) } else { count };
    let stages = plan.growth.stages(count, limit);
    let schedule = Schedule::new(plan.growth, count, &stages);
    let horizon = schedule.step_of(Position { left: count, limit }) + 1;
    let mut meter = Meter::new(None);
    let mut estimate = Estimate::new(schedule, horizon, Phase::OnlyPass, &mut meter);
    let mut sweep = Sweep::<T>::new(plan, schedule, &game, horizon);
    let mut expected = sweep.array.best[..=count].to_vec();
    let (rows, root) = (schedule.all_rows(), plan.root(horizon));
    let length = plan.root((root.end / 16).max(plan.base)).end;
    for start in (0..horizon).step_by(length as usize) {
        sweep.advance(&rows, start..start + length, &mut [], &mut estimate).unwrap();
        let end = horizon.min(start + length);
        for step in start..end {
            let live = schedule.live(&(step..step + 1));
            step::plain(schedule, &sweep.array.sums, &mut expected, live, step);
        }
        // A block that is cut short by the horizon may settle rows for all of its steps.
        if end == start + length || schedule.live(&(end..end + 1)).is_empty() {
            assert_eq!(
                sweep.array.best[..=count],
                expected,
                "from step {start}: {plan:?} {coins:?}"
            );
        }
    }
    sweep.has_linked()
}

#[test]
fn the_whole_array_matches_the_plain_sweep_after_every_block() {
    let (linked_games, under_larger_factors) = (Cell::new(0), Cell::new(0));
    for_random_games(1, |_, plan, coins| {
        let linked = assert_whole_array_matches_plain::<i32>(plan, coins);
        if linked {
            let games = if plan.growth.is_xoinc() { &linked_games } else { &under_larger_factors };
            games.set(games.get() + 1);
        }
        assert_whole_array_matches_plain::<f64>(plan, coins);
        let scale = i64::MAX / (magnitude(coins) as i64).max(1);
        let huge: Vec<i64> = coins.iter().map(|coin| coin * scale).collect();
        assert_whole_array_matches_plain::<i64>(plan, &huge);
        // Here the light rows end part of the way up.
        let scale = 3 * i64::from(i32::MAX) / 2 / (magnitude(coins) as i64).max(1);
        let heavy = Vec::from_iter(coins.iter().map(|coin| coin * scale));
        assert_whole_array_matches_plain::<f64>(plan, &heavy);
    });
    assert!(linked_games.get() > 200, "only {} games made links", linked_games.get());
    assert!(under_larger_factors.get() > 100, "only {under_larger_factors:?} made links");
}

#[test]
fn tiles_of_every_depth_match_the_plain_sweep() {
    let mut random = Pcg32::new(6, 0);
    for (level, count) in levels().into_iter().flat_map(|level| [(level, 2500), (level, 4200)]) {
        let plan = Plan { level, tiles_from: Some(0), ..Plan::new(XOINC, false, 0) };
        let coins: Vec<i64> =
            (0..count).map(|_| i64::from(random.next_u32() % 1000) - 200).collect();
        assert_whole_array_matches_plain::<i32>(plan, &coins);
        assert_whole_array_matches_plain::<f64>(plan, &coins);
    }
}

#[test]
fn the_shortcuts_change_no_row_of_a_larger_game() {
    let mut random = Pcg32::new(8, 0);
    for round in 0..24 {
        let count = 15_000 + 777 * round;
        let mut coins = steep_coins(&mut random, count);
        // Noise in proportion leaves needed tiles scattered at every depth.
        let noise = pick(&mut random, &[0, 0, 1, 10, 100]);
        coins
            .iter_mut()
            .for_each(|coin| *coin += *coin * noise * i64::from(random.next_u32() % 100) / 10_000);
        let game = game(&coins, 2, XOINC);
        let positions = [2, count / 100, count / 7].map(|limit| Position { left: count, limit });
        let [plain, quick] = [
            Plan::new(XOINC, false, LARGE),
            Plan::new(XOINC, true, LARGE).with_shortcuts(LARGE, &mut { u64::MAX }),
        ]
        .map(|plan| {
            let stages = XOINC.stages(count, count);
            let (schedule, mut meter) = (Schedule::new(XOINC, count, &stages), Meter::new(None));
            let steps = plan.root(count as i64 / 4);
            let mut estimate = Estimate::new(schedule, steps.end, Phase::OnlyPass, &mut meter);
            let mut sweep = Sweep::<f64>::new(plan, schedule, &game, steps.end);
            sweep.advance(&schedule.all_rows(), steps, &mut [], &mut estimate).unwrap();
            (
                sweep.array.best[..=count].to_vec(),
                totals(plan, &game, &positions, &mut Meter::new(None)),
            )
        });
        assert!(plain == quick, "round {round}");
    }
}

#[test]
fn links_under_larger_factors_change_no_total_of_a_larger_game() {
    let mut random = Pcg32::new(10, 0);
    for factor in [3, 3, 3, 4, 4, 5, 6, 8, 13, 40] {
        let (count, growth) = (12_000, Growth { factor, after_one: factor });
        let game = game(&steep_coins(&mut random, count), 2, growth);
        let positions = [2, count / 100, count / 7].map(|limit| Position { left: count, limit });
        let [plain, quick] = [false, true].map(|prune| {
            totals(Plan::new(growth, prune, count), &game, &positions, &mut Meter::new(None))
        });
        assert_eq!(plain, quick, "a factor of {factor}");
    }
}

#[test]
fn the_least_memory_is_enough_for_links() {
    for factor in [2, 3, 10] {
        let plan = Plan::new(Growth { factor, after_one: factor }, true, LARGE);
        let unlinked = Plan { linking: None, ..plan };
        assert!(plan.with_shortcuts(LARGE, &mut 0).linking.is_some());
        assert!(plan.words(LARGE, false) > unlinked.words(LARGE, false));
    }
}

#[test]
fn strips_of_every_length_match_the_table() {
    let mut random = Pcg32::new(7, 0);
    for after_one in [2, 2, 3, 4] {
        let (growth, coins) = (Growth { factor: 1, after_one }, steep_coins(&mut random, 1800));
        let positions = [1, 70, 600, 900, 1800].map(|limit| Position { left: 1800, limit });
        let oracle = Oracle::new(&coins, growth);
        let (game, meter) = (game(&coins, 2, growth), &mut Meter::new(None));
        let found = totals(Plan::new(growth, false, 0), &game, &positions, meter).unwrap();
        assert_eq!(found, positions.map(|at| oracle.total(at.left, at.limit)));
    }
}

#[test]
fn the_dense_kernel_is_right_at_every_length() {
    let mut random = Pcg32::new(2, 0);
    for level in levels() {
        for count in 0..=280 {
            let plan = Plan { level, pair_from: 1, ..Plan::new(XOINC, false, 0) };
            let coins = random_coins(&mut random, count);
            let (game, meter) = (game(&coins, 2, XOINC), &mut Meter::new(None));
            let expected = Ok(vec![Oracle::new(&coins, XOINC).total(count, 2)]);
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
        let oracle = Oracle::new(coins, plan.growth);
        let expected = positions.iter().map(|at| oracle.total(at.left, at.limit)).collect();
        let found = totals(plan, &game(coins, 2, plan.growth), &positions, &mut Meter::new(None));
        assert_eq!(found, Ok(expected), "{plan:?} {coins:?}");
    });
}

#[test]
fn the_line_takes_the_smallest_best_take_with_any_spare_memory() {
    for_random_games(4, |random, plan, coins| {
        let first_limit = pick(random, &[1, 2, 2, 9, 100, 5000]);
        let spare = pick(random, &[0, 400, u64::MAX / 2]);
        let found =
            line(plan, &game(coins, first_limit, plan.growth), spare, &mut Meter::new(None));
        let expected = Oracle::new(coins, plan.growth).line(first_limit);
        assert_eq!(found, Ok(expected), "{plan:?} {first_limit} {coins:?}");
    });
}

#[test]
fn a_line_that_follows_the_log_is_the_line_of_the_table() {
    let mut random = Pcg32::new(9, 0);
    for count in (1500..3000).step_by(17) {
        let scale = pick(&mut random, &[1, 1, 3000]);
        let coins =
            Vec::from_iter(random_coins(&mut random, count).iter().map(|coin| coin * scale));
        let plan = Plan::new(XOINC, true, count).with_shortcuts(count, &mut { u64::MAX });
        let plan = Plan { hand_over: pick(&mut random, &[0, 512]), tiles_from: Some(0), ..plan };
        let plan = plan.with_log(count, &mut { u64::MAX });
        let found = line(plan, &game(&coins, 2, XOINC), u64::MAX / 2, &mut Meter::new(None));
        assert_eq!(found, Ok(Oracle::new(&coins, XOINC).line(2)), "{count} coins");
    }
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
            let oracle = Oracle::new(&coins, XOINC);
            for prune in [false, true] {
                let plan = Plan { level, ..Plan::new(XOINC, prune, 0) };
                let found =
                    totals(plan, &game(&coins, 2, XOINC), &positions, &mut Meter::new(None));
                assert_eq!(found.unwrap(), oracle.table[90][1..], "{size} {sign}");
            }
        }
    }
}
