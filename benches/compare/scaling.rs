//! Time and memory against the number of coins, for each shape.

use crate::figures::{memory, time};
use crate::jobs::{Stack, shapes, uniform};
use crate::plot::{self, Series};
use crate::rounds::{Job, best_of};

const SIZES: [usize; 5] = [2_000, 20_000, 100_000, 1_000_000, 10_000_000];

pub fn report() {
    let jobs_for = |shape| {
        let stacks = SIZES.into_iter().map(|count| Stack { shape, count });
        let known = stacks.take_while(|stack| stack.known_answer("").is_some());
        (shape, known.map(|stack| stack.by_command("", "")).collect())
    };
    let mut rows: Vec<(&str, Vec<Job>)> = shapes().map(jobs_for).collect();
    let textbook = SIZES[..2].iter().map(|&count| uniform(count).by_textbook_command());
    rows.push(("textbook", textbook.collect()));
    let mut costs = best_of(&rows.iter().flat_map(|row| &row.1).collect::<Vec<_>>()).into_iter();

    println!("| Shape | 2,000 | 20,000 | 100,000 | 1,000,000 | 10,000,000 |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut all = Vec::new();
    for (name, jobs) in rows {
        let points: Vec<_> = SIZES.into_iter().zip(costs.by_ref().take(jobs.len())).collect();
        print!("| {name} |");
        for (_, cost) in &points {
            print!(" {}, {} |", time(cost.seconds), memory(cost.bytes));
        }
        println!("{}", " |".repeat(SIZES.len() - points.len()));
        all.push(Series { name, points });
    }
    plot::draw(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scaling.svg"), &all).unwrap();
}
