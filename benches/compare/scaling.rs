//! Time and memory against the number of coins, for each shape.

use crate::bench::{SHAPES, Stack, memory, time, uniform};
use crate::plot::{self, Series};

const SIZES: [usize; 5] = [2_000, 20_000, 100_000, 1_000_000, 10_000_000];

pub fn report() {
    println!("| Shape | 2,000 | 20,000 | 100,000 | 1,000,000 | 10,000,000 |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut all = Vec::new();
    for shape in SHAPES {
        let stacks = SIZES.into_iter().map(|count| Stack { shape, count });
        let known = stacks.take_while(|stack| stack.known_answer("").is_some());
        let points = known.map(|stack| (stack.count, stack.solved("", ""))).collect();
        all.push(printed(Series { name: shape, points }));
    }
    let points = SIZES[..2].iter().map(|&count| (count, uniform(count).solved_by_textbook()));
    all.push(printed(Series { name: "textbook", points: points.collect() }));
    plot::draw(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scaling.svg"), &all).unwrap();
}

fn printed(series: Series) -> Series {
    print!("| {} |", series.name);
    for (_, cost) in &series.points {
        print!(" {}, {} |", time(cost.seconds), memory(cost.bytes));
    }
    println!("{}", " |".repeat(SIZES.len() - series.points.len()));
    series
}
