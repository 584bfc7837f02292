//! `xoinc play`: a prompt game against the perfect engine.

use std::cmp::{Ordering, Reverse};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;

use crate::{Game, Move};
use clap::Args;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::failure::{Failure, Result};
use crate::cli::options::rules::{Described, RuleOptions};
use crate::cli::options::solver::SolverOptions;
use crate::cli::options::stack::StackOptions;
use crate::cli::patterns::Random;
use crate::cli::style::{self, STRONG};
use crate::cli::words::{clipped, count, listed, takes_up_to};
use crate::cli::{input, review};

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    stack: StackOptions,

    /// Deal the same random stack again
    #[arg(long, value_name = "S", conflicts_with_all = ["file", "coins"])]
    seed: Option<u64>,

    /// Let the engine go first
    #[arg(long)]
    second: bool,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    solver: SolverOptions,
}

/// Few and small enough to add up in one's head.
const RANDOM_COINS: usize = 12;
const RANDOM_TOP_VALUE: i64 = 9;
const COINS_SHOWN: usize = 12;

struct Table<'a> {
    solver: SolverOptions,
    out: &'a mut dyn Write,
    /// 0 if the person moves first, and 1 if second.
    side: usize,
    takes: Vec<usize>,
    /// The game and both totals before each take, and now.
    states: Vec<(Game, [i64; 2])>,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let mut out = style::stdout();
        let game = self.deal(&mut out)?;
        // Refuse a game that is too large before the first move is typed.
        self.solver.admits(&game)?;
        style::paragraph(&mut out, 0, &Described(game.rules()).to_string())?;
        writeln!(out, "Type how many coins to take, or hint, undo or quit.")?;

        let (side, states) = (usize::from(self.second), vec![(game.clone(), [0; 2])]);
        let mut table =
            Table { solver: self.solver, out: &mut out, side, takes: Vec::new(), states };
        table.play()?;
        let takes = table.takes;
        if !takes.is_empty() {
            writeln!(out)?;
            review::write(&mut out, &review::review(self.solver, &game, &takes)?)?;
        }
        Ok(out.flush()?)
    }

    fn deal(&self, out: &mut dyn Write) -> Result<Game> {
        if self.stack.file.as_deref() == Some(Path::new(input::STDIN)) {
            return Err(Failure::new(
                "standard input carries your moves, so it cannot be the stack",
            )
            .help("name a file, or use --coins"));
        } else if self.stack.is_named() {
            return self.stack.game(self.rules.rules());
        }
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
        writeln!(out, "A random stack; --seed {seed} deals it again.")?;
        let mut random = Random::new(seed);
        let coins = (0..RANDOM_COINS).map(|_| random.within(1..=RANDOM_TOP_VALUE));
        Ok(Game::new(coins.collect(), self.rules.rules())?)
    }
}

impl Table<'_> {
    fn game(&self) -> &Game {
        &self.states[self.takes.len()].0
    }

    /// The person's total, and the engine's.
    fn score(&self) -> (i64, i64) {
        let totals = self.states[self.takes.len()].1;
        (totals[self.side], totals[1 - self.side])
    }

    fn play(&mut self) -> Result<()> {
        let mut editor = DefaultEditor::new().map_err(Failure::new)?;
        while self.game().position().left > 0 {
            if self.takes.len() % 2 != self.side {
                let best = self.best_move()?;
                self.take("The engine takes", best.take)?;
            } else if !self.persons_turn(&mut editor)? {
                return Ok(writeln!(self.out, "Game stopped.")?);
            }
        }
        let (yours, engines) = self.score();
        let verdict = match yours.cmp(&engines) {
            Ordering::Greater => "You win",
            Ordering::Less => "The engine wins",
            Ordering::Equal => "It is a tie",
        };
        Ok(writeln!(self.out, "\n{STRONG}{verdict}: you {yours}, engine {engines}.{STRONG:#}")?)
    }

    /// Asks until the position changes. Returns false if the person has left.
    fn persons_turn(&mut self, editor: &mut DefaultEditor) -> Result<bool> {
        let (position, (yours, engines)) = (self.game().position(), self.score());
        let (top, left) = (listed(self.game().coins(), COINS_SHOWN), count(position.left, "coin"));
        writeln!(self.out, "\nStack, top first: {STRONG}{top}{STRONG:#}")?;
        writeln!(
            self.out,
            "{left} left, limit {}. Score: you {yours}, engine {engines}.",
            position.limit
        )?;
        let choices = takes_up_to(position.max_take());
        loop {
            self.out.flush()?;
            let entry = match editor.readline(&format!("take {choices}> ")) {
                Ok(entry) => entry
                    .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
                    .to_lowercase(),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(false),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    "?".into()
                }
                Err(error) => return Err(Failure::new(format!("cannot read your move: {error}"))),
            };
            match (entry.as_str(), entry.parse()) {
                ("", _) => {}
                ("quit" | "q" | "exit", _) => return Ok(false),
                ("hint" | "h", _) => {
                    let Move { take, total, .. } = self.best_move()?;
                    writeln!(
                        self.out,
                        "Hint: take {take}, and you can end with {}.",
                        yours + total
                    )?;
                }
                ("undo" | "u", _) if self.takes.len() < 2 => {
                    writeln!(self.out, "Nothing to undo.")?
                }
                ("undo" | "u", _) => {
                    self.takes.truncate(self.takes.len() - 2);
                    self.states.truncate(self.takes.len() + 1);
                    writeln!(self.out, "Your last take and the reply are undone.")?;
                    return Ok(true);
                }
                (_, Ok(take)) if (1..=position.max_take()).contains(&take) => {
                    return self.take("You take", take).map(|()| true);
                }
                _ => {
                    let entry = clipped(&entry, 24);
                    writeln!(
                        self.out,
                        "`{entry}` is not a move. Type {choices}, hint, undo or quit."
                    )?;
                }
            }
        }
    }

    fn best_move(&mut self) -> Result<Move> {
        self.out.flush()?;
        let moves = self.solver.ask(self.game().rules(), |solver| solver.moves(self.game()))?;
        Ok(moves.into_iter().min_by_key(|choice| Reverse(choice.total)).expect("coins are left"))
    }

    fn take(&mut self, who: &str, take: usize) -> Result<()> {
        let (mut game, mut totals) = self.states[self.takes.len()].clone();
        let coins = listed(&game.coins()[..take], COINS_SHOWN);
        totals[self.takes.len() % 2] += game.play(take)?;
        writeln!(self.out, "{who} {}: {coins}", count(take, "coin"))?;
        self.takes.push(take);
        self.states.push((game, totals));
        Ok(())
    }
}
