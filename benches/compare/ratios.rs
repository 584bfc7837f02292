//! Each job beside the one that it should be compared with, as Markdown tables.

use xoinc::Engine;

use crate::figures::{memory, ratio, time};
use crate::jobs::{ORDINARY, STEEP, Stack, shapes, uniform};
use crate::rounds::best_of;

pub fn report() {
    engines();
    whole_processes();
    steep_shapes();
    auto_against_sweep();
}

/// This build beside another, such as an earlier release.
pub fn against(other: &str) {
    println!("| Stack | Coins | The other build | This one | Speed-up |\n|---|--:|--:|--:|--:|");
    let millions = shapes().map(|shape| (shape, 1_000_000, ""));
    let others = [
        ("uniform", 20_000, ""),
        ("decaying", 200_000, "--next-limit 3k"),
        ("square", 300_000, "--next-limit 3k"),
        ("halving", 200_000, "--next-limit 4k"),
    ];
    for (shape, count, rules) in millions.chain(others) {
        let stack = Stack { shape, count };
        let costs = best_of(&[&stack.by_build(other, rules, ""), &stack.by_command(rules, "")]);
        let [theirs, ours] = [costs[0].seconds, costs[1].seconds];
        println!(
            "| `{shape}` {rules} | {count} | {} | {} | {} |",
            time(theirs),
            time(ours),
            ratio(theirs / ours)
        );
    }
}

fn steep_shapes() {
    let million = uniform(1_000_000);
    let mut jobs = vec![million.by_command("", "")];
    for shape in STEEP {
        jobs.extend(["", "--line"].map(|flags| Stack { shape, ..million }.by_command("", flags)));
    }
    let costs = best_of(&Vec::from_iter(&jobs));
    println!(
        "\n| A million coins | Time | Peak memory | Times `uniform` | `--line`, times the solve |"
    );
    println!("|---|--:|--:|--:|--:|");
    for (shape, pair) in STEEP.into_iter().zip(costs[1..].chunks(2)) {
        let (solve, line) = (pair[0], pair[1]);
        let (time, memory) = (time(solve.seconds), memory(solve.bytes));
        let [over_uniform, over_solve] =
            [solve.seconds / costs[0].seconds, line.seconds / solve.seconds].map(ratio);
        println!("| `{shape}` | {time} | {memory} | {over_uniform} | {over_solve} |");
    }
    println!();
}

fn engines() {
    println!("| In-process | Coins | Time | Speed-up |\n|---|--:|--:|--:|");
    let all = [Engine::Cubic, Engine::Quadratic, Engine::Sweep, Engine::Pruned, Engine::Auto];
    for (count, engines) in [(2_000, &all[..]), (20_000, &all[2..])] {
        let engines: Vec<_> = [None].into_iter().chain(engines.iter().copied().map(Some)).collect();
        let jobs: Vec<_> = engines.iter().map(|&engine| uniform(count).by_call(engine)).collect();
        let costs = best_of(&Vec::from_iter(&jobs));
        for (engine, cost) in engines.iter().zip(&costs) {
            let name = engine.map_or("textbook".into(), |engine| format!("`{engine:?}`"));
            let (name, speed_up) = (name.to_lowercase(), ratio(costs[0].seconds / cost.seconds));
            println!("| {name} | {count} | {} | {speed_up} |", time(cost.seconds));
        }
    }
}

fn whole_processes() {
    let [small, medium, million, large] = [2_000, 10_000, 1_000_000, 10_000_000].map(uniform);
    let shaped = |shape| Stack { shape, ..million };
    // A name, a job, and the name of its baseline.
    let mut rows = Vec::from([
        ("textbook, 2,000", small.by_textbook_command(), ""),
        ("textbook, 20,000", uniform(20_000).by_textbook_command(), ""),
        ("2,000", small.by_command("", ""), "textbook, 2,000"),
        ("`batch`, 1,000 games of 2,000", small.by_batch(1_000), "textbook, 2,000"),
        (
            "10,000, Stone Game II",
            medium.by_command("--rules stone-game-2", ""),
            "textbook, 20,000",
        ),
        ("1,000,000", million.by_command("", ""), "textbook, 20,000"),
        ("1,000,000, `3k`", million.by_command("--next-limit 3k", ""), "1,000,000"),
        ("1,000,000, `k+1`", million.by_command("--next-limit k+1", ""), "1,000,000"),
        ("1,000,000, `2k+1`", million.by_command("--next-limit 2k+1", ""), "1,000,000"),
        ("1,000,000, `--line`", million.by_command("", "--line"), "1,000,000"),
        ("1,000,000 `equal`, `--line`", shaped("equal").by_command("", "--line"), "1,000,000"),
        ("10,000,000", large.by_command("", ""), "1,000,000"),
        ("10,000,000, `--line`", large.by_command("", "--line"), "10,000,000"),
        ("reading 10,000,000", large.only_read(), "10,000,000"),
        ("10,000,000, limit 1000", large.by_command("--next-limit 1000", ""), "reading 10,000,000"),
    ]);
    let listed = rows.len();
    let others = ORDINARY.into_iter().filter(|&shape| shape != "uniform");
    rows.extend(others.map(|shape| (shape, shaped(shape).by_command("", ""), "")));

    let costs = best_of(&rows.iter().map(|(_, job, _)| job).collect::<Vec<_>>());
    let seconds_of = |name| Some(costs[rows.iter().position(|row| row.0 == name)?].seconds);
    println!(
        "\n| Whole process | Time | Peak memory | Compared with | Time, as a multiple of that |"
    );
    println!("|---|--:|--:|---|--:|");
    for ((name, _, baseline), cost) in rows[..listed].iter().zip(&costs) {
        let ratio = seconds_of(*baseline).map_or(String::new(), |base| ratio(cost.seconds / base));
        let (time, memory) = (time(cost.seconds), memory(cost.bytes));
        println!("| {name} | {time} | {memory} | {baseline} | {ratio} |");
    }
    let slowest = costs[listed..].iter().map(|cost| cost.seconds).fold(0.0, f64::max);
    let ratio = ratio(slowest / seconds_of("1,000,000").unwrap());
    println!(
        "\nOn a million coins, the slowest other ordinary shape takes {ratio} of `uniform`'s time."
    );
}

fn auto_against_sweep() {
    let sizes = [2_000, 20_000, 100_000];
    let stacks = shapes().flat_map(|shape| sizes.map(|count| Stack { shape, count }));
    let ratios = stacks.map(|stack| {
        let jobs = [Engine::Auto, Engine::Sweep].map(|engine| stack.by_call(Some(engine)));
        let costs = best_of(&jobs.each_ref());
        (costs[0].seconds / costs[1].seconds, stack)
    });
    let (worst, Stack { shape, count }) = ratios.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!(
        "At worst `auto` takes {} of `sweep`'s time, on {count} `{shape}` coins.",
        ratio(worst)
    );
}
