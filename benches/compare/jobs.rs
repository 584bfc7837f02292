//! Stacks, their known answers, and jobs that solve them.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use xoinc::{Engine, Game, Rules, Solver};

use crate::process::{self, Cost};
use crate::rounds::Job;
use crate::textbook;

pub const XOINC: &str = env!("CARGO_BIN_EXE_xoinc");

pub const ORDINARY: [&str; 8] =
    ["uniform", "equal", "rising", "falling", "spiky", "jackpot", "signed", "drifting"];
pub const STEEP: [&str; 4] = ["square", "hump", "halving", "decaying"];

pub fn shapes() -> impl Iterator<Item = &'static str> {
    ORDINARY.into_iter().chain(STEEP).chain(["fading"])
}

#[derive(Clone, Copy)]
pub struct Stack {
    pub shape: &'static str,
    pub count: usize,
}

pub fn uniform(count: usize) -> Stack {
    Stack { shape: "uniform", count }
}

fn scratch_file(name: &str) -> String {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).display().to_string()
}

impl Stack {
    fn file(self) -> String {
        let (shape, count) = (self.shape, self.count.to_string());
        let path = scratch_file(&format!("{shape}-{count}.in"));
        process::run(&[XOINC, "generate", "--shape", shape, "--count", &count, "-o", &path]);
        path
    }

    pub fn known_answer(self, rules: &str) -> Option<i64> {
        let key = format!("{}\t{}\t{rules}\t", self.shape, self.count);
        include_str!("answers.tsv").lines().find_map(|row| row.strip_prefix(&key)?.parse().ok())
    }

    /// `xoinc` as a whole process, with `flags` that do not change the answer.
    pub fn by_command(self, rules: &str, flags: &str) -> Job {
        self.by_build(XOINC, rules, flags)
    }

    /// The same, by the `xoinc` at some path.
    pub fn by_build(self, build: &str, rules: &str, flags: &str) -> Job {
        let (file, answer) = (self.file(), format!("{}\n", self.known_answer(rules).unwrap()));
        let flags = rules.split_whitespace().chain(flags.split_whitespace());
        let command: Vec<&str> = [build, &file].into_iter().chain(flags).collect();
        whole_process(&command, move |output| output.starts_with(&answer))
    }

    pub fn by_textbook_command(self) -> Job {
        let answer = format!("{}\n", self.known_answer("").unwrap());
        let command = [&process::this_program(), process::TEXTBOOK, &self.file()];
        whole_process(&command, move |output| output == answer)
    }

    /// The cubic engine refuses a large stack as soon as it has been read.
    pub fn only_read(self) -> Job {
        let command = [XOINC, &self.file(), "--engine", "cubic"];
        whole_process(&command, |output| output.contains("too slow for"))
    }

    /// In this process, by an engine or else by the textbook.
    pub fn by_call(self, engine: Option<Engine>) -> Job {
        let (coins, answer) = (textbook::read(&self.file()), self.known_answer("").unwrap());
        Box::new(move || {
            let (started, coins) = (Instant::now(), black_box(&coins));
            let found = engine.map_or_else(
                || textbook::solve(coins),
                |engine| {
                    let game = Game::new(coins.clone(), Rules::XOINC).unwrap();
                    Solver::new().engine(engine).solve(&game).unwrap().mover
                },
            );
            assert_eq!(found, answer);
            Cost { seconds: started.elapsed().as_secs_f64(), bytes: 0.0 }
        })
    }

    /// Each game is this stack, turned round by one more coin.
    pub fn by_batch(self, games: usize) -> Job {
        let mut coins = textbook::read(&self.file());
        let (mut lines, mut starts) = (String::new(), Vec::new());
        for _ in 0..games {
            coins.rotate_left(1);
            lines += &format!("{}\n", serde_json::json!({ "coins": coins }));
            starts.push(format!("{{\"first\":{},", textbook::solve(&coins)));
        }
        let file = scratch_file("games.jsonl");
        std::fs::write(&file, lines).unwrap();
        whole_process(&[XOINC, "batch", &file], move |output| {
            let replies = output.lines().zip(&starts);
            replies.filter(|(reply, start)| reply.starts_with(*start)).count() == games
        })
    }
}

fn whole_process(command: &[&str], is_right: impl Fn(&str) -> bool + 'static) -> Job {
    let command: Vec<String> = command.iter().map(|&word| word.to_owned()).collect();
    Box::new(move || {
        let (cost, output) = process::run(&command);
        assert!(is_right(&output), "wrong answer from {command:?}");
        cost
    })
}
