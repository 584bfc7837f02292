//! A learner's program for `check` to judge. Its arguments name its habits and mistakes.
//!
//! The mistakes are written afresh here, and share no code with the models that name them.

use std::collections::HashMap;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

fn main() -> io::Result<()> {
    let habits: Vec<String> = env::args().skip(1).collect();
    let has = |habit: &str| habits.iter().any(|own| own == habit);
    let text = if has("reads-file") {
        fs::read_to_string("xoinc.in")?
    } else {
        io::read_to_string(io::stdin())?
    };
    let coins: Vec<i64> = text.split_whitespace().skip(1).map(|c| c.parse().unwrap()).collect();
    habits.iter().try_for_each(|habit| misbehave(habit, &coins))?;

    let total = answer(habits.first().map_or("right", String::as_str), coins);
    let answer = format!("{total}{}", "\n".repeat(if has("trails") { 20_000 } else { 1 }));
    if has("writes-file") {
        fs::write("xoinc.out", answer)
    } else {
        io::stdout().write_all(answer.as_bytes())
    }
}

fn misbehave(habit: &str, coins: &[i64]) -> io::Result<()> {
    match habit {
        "crashes" if coins.len() > 11 => std::process::abort(),
        "chats" => print!("Answer: "),
        "logs" => {
            let mut log = fs::File::options().create(true).append(true).open("debug.txt")?;
            log.write_all(&vec![b'.'; 1 << 20])?;
        }
        "hogs" => drop(black_box(vec![1_u8; 30 << 20])),
        "sleeps" => thread::sleep(Duration::from_secs(600)),
        "spins" => while black_box(true) {},
        "floods" => loop {
            io::stdout().write_all(&[b'9'; 1 << 16])?;
        },
        "eats" => loop {
            black_box(vec![1_u8; 16 << 20]).leak();
        },
        "forks" | "escapes" => {
            let mut command = Command::new("sleep");
            #[cfg(unix)]
            if habit == "escapes" {
                std::os::unix::process::CommandExt::process_group(&mut command, 0);
            }
            let child = command.arg("600").spawn()?;
            let log = env::var_os("CHILDREN").unwrap();
            let mut log = fs::File::options().create(true).append(true).open(log)?;
            log.write_all(format!("{}\n", child.id()).as_bytes())?;
        }
        _ => {}
    }
    Ok(())
}

fn answer(kind: &str, mut coins: Vec<i64>) -> i64 {
    if kind == "upside-down" {
        coins.reverse();
    }
    let sum: i64 = coins.iter().sum();
    let mut search = Search { kind, coins: &coins, memo: HashMap::new() };
    match kind {
        "right" | "upside-down" => table(&coins, usize::MAX, |total| total),
        "prints-margin" => 2 * table(&coins, usize::MAX, |total| total) - sum,
        "single-precision" => table(&coins, usize::MAX, |total| total as f32 as i64),
        "cap-32" => table(&coins, 32, |total| total),
        "cap-128" => table(&coins, 128, |total| total),
        "cap-512" => table(&coins, 512, |total| total),
        "small-array" if coins.len() > 1_002 => 0,
        "small-array" => table(&coins, usize::MAX, |total| total),
        "off-by-one" => search.value(0, 2, 1) + 1,
        "opening-only-1" => search.value(0, 1, 1),
        "opening-up-to-4" => search.value(0, 4, 1),
        "stone-game-3" => search.value(0, 3, 1),
        "margin-floored-at-0" => (sum + search.value(0, 2, 1)).div_euclid(2),
        _ => search.value(0, 2, 1),
    }
}

/// The quadratic method, with a `cap` on takes and a way to `round`.
fn table(coins: &[i64], cap: usize, round: fn(i64) -> i64) -> i64 {
    let (mut rows, mut sum) = (vec![vec![0_i32]], 0);
    let at = |row: &[i32], limit: usize| i64::from(row[limit.min(row.len() - 1)]);
    for left in 1..=coins.len() {
        sum = round(sum + coins[coins.len() - left]);
        let mut row = vec![i32::MIN];
        for take in 1..=left.min(cap) {
            row.push(row[take - 1].max(round(sum - at(&rows[left - take], 2 * take)) as i32));
        }
        rows.push(row);
    }
    at(&rows[coins.len()], 2)
}

struct Search<'a> {
    kind: &'a str,
    coins: &'a [i64],
    memo: HashMap<(usize, usize, usize), i64>,
}

impl Search<'_> {
    /// `earlier` is the take before the last one, where that matters.
    fn value(&mut self, gone: usize, limit: usize, earlier: usize) -> i64 {
        let key =
            if self.kind == "memo-by-position" { (gone, 0, 0) } else { (gone, limit, earlier) };
        if let Some(&known) = self.memo.get(&key) {
            return known;
        }
        let (size, left) = (self.coins.len(), self.coins.len() - gone);
        let most = limit.min(left);
        let takes: Vec<usize> = match self.kind {
            "missing-odd-takes" => (2..=most).step_by(2).collect(),
            "missing-even-takes" => (1..=most).step_by(2).collect(),
            "no-prefix-max" => (limit - 1..=most).collect(),
            "last-coin-untakeable" => (1..left.min(limit + 1)).collect(),
            "take-all-too-early" if left > 0 && left <= limit + 1 => vec![left],
            "greedy" if left > 0 => vec![most],
            "unclamped-triangle" if limit > left => Vec::new(),
            "unclamped-square" if limit > size => Vec::new(),
            "stops-at-half" if limit / 2 >= size / 2 => Vec::new(),
            _ => (1..=most).collect(),
        };
        let worths = takes.into_iter().map(|take| self.worth(gone, limit, earlier, take));
        let best = worths.max().unwrap_or(0);
        let best = if self.kind == "margin-floored-at-0" { best.max(0) } else { best };
        self.memo.insert(key, best);
        best
    }

    fn worth(&mut self, gone: usize, limit: usize, earlier: usize, take: usize) -> i64 {
        let (after, size) = (gone + take, self.coins.len());
        let gain: i64 = self.coins[gone..after].iter().sum();
        let rest: i64 = self.coins[gone..].iter().sum();
        let next = match self.kind {
            "own-last-take" => return rest - self.value(after, 2 * earlier, take),
            "margin-floored-at-0" => return gain - self.value(after, 2 * take, 1),
            "cooperative-opponent" => {
                let replies = 1..=(2 * take).min(size - after);
                return gain + replies.map(|m| self.value(after + m, 2 * m, 1)).max().unwrap_or(0);
            }
            "stone-game-2-rule" => limit.max(2 * take),
            "stone-game-3" => 3,
            "limit-2k-minus-1" => 2 * take - 1,
            "limit-2k-plus-1" => 2 * take + 1,
            "limit-not-doubled" => take,
            "limit-doubles-itself" => size.min(2 * limit),
            "fixed-limit-2" => 2,
            _ => 2 * take,
        };
        rest - self.value(after, next, 1)
    }
}
