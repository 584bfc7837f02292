//! Times the sweep with each of its shortcuts switched off, on the stack where it matters most.
//!
//! The switches are private, so this file is compiled as a test of `solver::engine::sweep`.

use std::time::Instant;

use super::plan::Linking;
use super::{Growth, Plan, line, totals, totals_in};
use crate::solver::meter::Meter;
use crate::stacks::shapes::SHAPES;
use crate::{Game, Rules};

type Job<'a> = &'a dyn Fn(Plan, &Game) -> Vec<i64>;

fn total(plan: Plan, game: &Game) -> Vec<i64> {
    totals(plan, game, &[game.position()], &mut Meter::new(None)).unwrap()
}

fn takes(plan: Plan, game: &Game) -> Vec<i64> {
    let takes = line(plan, game, u64::MAX / 2, &mut Meter::new(None)).unwrap();
    takes.into_iter().map(|take| take as i64).collect()
}

/// Prints a row of the table. The two jobs take turns, and must give the same result.
fn compare(shortcut: &str, (shape, count): (&str, usize), factor: usize, on: Job, off: Job) {
    let coins = SHAPES.iter().find(|listed| listed.name == shape).unwrap().coins(count, 1).unwrap();
    let rules = Rules::XOINC.with_next_limit(factor, 2 - factor as isize).unwrap();
    let game = Game::new(coins.collect(), rules).unwrap();
    let prunes = factor == 2 && count > 2_000;
    let plan = Plan::new(Growth { factor, after_one: 2 }, prunes, count);
    let plan = plan.with_shortcuts(count, &mut { u64::MAX });
    let mut least = [f64::MAX; 2];
    for _ in 0..if count > 20_000 { 2 } else { 50 } {
        let results = [(0, on), (1, off)].map(|(index, job)| {
            let started = Instant::now();
            let result = job(plan, &game);
            least[index] = least[index].min(started.elapsed().as_secs_f64());
            result
        });
        assert!(results[0] == results[1], "{shortcut} changes the result");
    }
    println!("| {shortcut} | {count} `{shape}` | {:.2} |", least[1] / least[0]);
}

#[test]
#[ignore = "is a benchmark"]
fn print_what_each_shortcut_is_worth() {
    let switch = |shortcut, stack, factor, off: fn(&mut Plan)| {
        compare(shortcut, stack, factor, &total, &|mut plan, game| {
            off(&mut plan);
            total(plan, game)
        });
    };
    switch("Pruning", ("uniform", 20_000), 2, |plan| plan.prune = false);
    switch("Links, with their bound", ("square", 400_000), 2, |plan| plan.linking = None);
    switch("Feeding links in columns", ("decaying", 400_000), 2, |plan| {
        plan.linking = plan.linking.map(|linking| Linking { most_columns: 0, ..linking });
    });
    switch("Islands", ("uniform", 1_000_000), 2, |plan| plan.narrow_up_to = 0);
    switch("Light rows", ("fading", 750_000), 2, |plan| plan.light = false);
    switch("Tiles", ("fading", 400_000), 2, |plan| plan.tiles_from = None);
    switch("The paired kernel", ("uniform", 2_000), 2, |plan| plan.pair_from = i64::MAX);
    switch("Strips, under `k+1`", ("uniform", 1_000_000), 1, |plan| plan.strips = false);
    compare("32-bit lanes", ("uniform", 2_000), 2, &total, &|plan, game| {
        totals_in::<f64>(plan, game, &[game.position()], &mut Meter::new(None)).unwrap()
    });
    compare(
        "The log of small takes, with `--line`",
        ("equal", 1_000_000),
        2,
        &|plan, game| takes(plan.with_log(game.coins().len(), &mut { u64::MAX }), game),
        &takes,
    );
}
