//! Each job beside the one that it should be compared with, as Markdown tables.

use xoinc::{Engine, Game, Rules, Solver};

use crate::bench::{self, SHAPES, Stack, XOINC, digits, memory, time, uniform};
use crate::process::Cost;
use crate::textbook;

pub fn report() {
    engines();
    println!("\n| Whole process | Time | Peak memory | Ratio of times |\n|---|--:|--:|---|");
    let (small, large) =
        (uniform(2_000).solved_by_textbook(), uniform(20_000).solved_by_textbook());
    row("Textbook, 2,000", small, None);
    row("Textbook, 20,000", large, None);
    let (small, large) = (Some(("textbook 2,000", small)), Some(("textbook 20,000", large)));
    row("2,000", uniform(2_000).solved("", ""), small);
    row("`batch`, 1,000 games of 2,000", batch(), small);

    let million = uniform(1_000_000).solved("", "");
    row("1,000,000", million, large);
    let million = Some(("1,000,000", million));
    let others = SHAPES[1..8].iter().map(|&shape| (shape, Stack { shape, count: 1_000_000 }));
    let costs = others.map(|(shape, stack)| (shape, stack.solved("", "")));
    let (shape, slowest) = costs.max_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds)).unwrap();
    row(&format!("1,000,000 `{shape}`, the slowest shape that prunes"), slowest, million);
    row("1,000,000 with `--line`", uniform(1_000_000).solved("", "--line"), million);
    let equal = Stack { shape: "equal", count: 1_000_000 }.solved("", "--line");
    row("1,000,000 `equal` with `--line`, a game of many turns", equal, million);
    row("1,000,000 under `3k`", uniform(1_000_000).solved("--next-limit 3k", ""), million);
    let ten_million = uniform(10_000_000).solved("", "");
    row("10,000,000", ten_million, million);
    let ten_million = Some(("10,000,000", ten_million));
    row("10,000,000 with `--line`", uniform(10_000_000).solved("", "--line"), ten_million);

    // The cubic engine refuses this stack as soon as it has been read.
    let refused = [XOINC, &uniform(10_000_000).file(), "--engine", "cubic"];
    let reading = bench::best_process(&refused, |output| output.contains("for 10,000,000 coins"));
    row("10,000,000, reading alone", reading, ten_million);
    let constant = uniform(10_000_000).solved("--next-limit 1000", "");
    row("10,000,000 under a limit of 1000", constant, Some(("reading", reading)));
    row("10,000 under Stone Game II", uniform(10_000).solved("--rules stone-game-2", ""), large);
    row("10,000 under `k+1`", uniform(10_000).solved("--next-limit k+1", ""), large);
    auto_against_sweep();
}

fn row(job: &str, cost: Cost, baseline: Option<(&str, Cost)>) {
    let ratio = baseline.map_or(String::new(), |(name, base)| match cost.seconds / base.seconds {
        ratio @ ..1.0 => format!("1/{} of {name}", digits(1.0 / ratio)),
        ratio => format!("{} × {name}", digits(ratio)),
    });
    println!("| {job} | {} | {} | {ratio} |", time(cost.seconds), memory(cost.bytes));
}

fn in_process(coins: &[i64], engine: Engine) -> i64 {
    let game = Game::new(coins.to_vec(), Rules::XOINC).unwrap();
    Solver::new().engine(engine).solve(&game).unwrap().mover
}

fn engines() {
    println!("| In-process | 2,000 | Speed-up | 20,000 | Speed-up |\n|---|--:|--:|--:|--:|");
    let stacks = [2_000, 20_000].map(uniform).map(|stack| {
        let (coins, answer) = (textbook::read(&stack.file()), stack.known_answer("").unwrap());
        (bench::best_call(answer, || textbook::solve(&coins)), coins, answer)
    });
    println!("| Textbook | {} | | {} | |", time(stacks[0].0), time(stacks[1].0));
    for engine in [Engine::Cubic, Engine::Quadratic, Engine::Sweep, Engine::Pruned, Engine::Auto] {
        print!("| `{}` |", format!("{engine:?}").to_lowercase());
        for (baseline, coins, answer) in &stacks {
            if engine == Engine::Cubic && coins.len() > 2_000 {
                print!(" refused | |");
                continue;
            }
            let seconds = bench::best_call(*answer, || in_process(coins, engine));
            match baseline / seconds {
                ratio @ ..0.1 => print!(" {} | 1/{} |", time(seconds), digits(1.0 / ratio)),
                ratio => print!(" {} | {} |", time(seconds), digits(ratio)),
            }
        }
        println!();
    }
}

/// Each game is the same stack, turned round by one more coin.
fn batch() -> Cost {
    let mut coins = textbook::read(&uniform(2_000).file());
    let (mut games, mut starts) = (String::new(), Vec::new());
    for _ in 0..1_000 {
        coins.rotate_left(1);
        games += &format!("{}\n", serde_json::json!({ "coins": coins }));
        starts.push(format!("{{\"first\":{},", textbook::solve(&coins)));
    }
    let file = bench::scratch_file("games.jsonl");
    std::fs::write(&file, games).unwrap();
    bench::best_process(&[XOINC, "batch", &file], |output| {
        let right = output.lines().zip(&starts).filter(|(line, start)| line.starts_with(*start));
        right.count() == starts.len()
    })
}

fn auto_against_sweep() {
    let sizes = [2_000, 8_000, 20_000, 100_000];
    let stacks = SHAPES.into_iter().flat_map(|shape| sizes.map(|count| Stack { shape, count }));
    let ratios = stacks.map(|stack| {
        let coins = textbook::read(&stack.file());
        let answer =
            stack.known_answer("").unwrap_or_else(|| in_process(&coins, Engine::Quadratic));
        let time = |engine| bench::best_call(answer, || in_process(&coins, engine));
        (time(Engine::Auto) / time(Engine::Sweep), stack)
    });
    let (ratio, Stack { shape, count }) = ratios.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("\nAt worst `auto` takes {} × `sweep`, on {count} `{shape}` coins.", digits(ratio));
}
