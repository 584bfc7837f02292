//! `xoinc play`: a prompt game against the perfect solver.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;

use clap::Args;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::options::rules::RuleOptions;
use super::options::solver::{Budget, SolverOptions};
use super::options::stack::StackOptions;
use super::terminal::review;
use super::terminal::style::{self, STRONG};
use crate::failure::{Failure, Result};
use crate::files::input::STDIN;
use crate::lesson::review::review;
use crate::lesson::session::Session;
use crate::stacks::patterns::Random;
use crate::words::{clipped, count, listed, takes_up_to};
use crate::{Game, Move};

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    stack: StackOptions,

    /// Deal the same random stack again
    #[arg(long, value_name = "S", conflicts_with_all = ["file", "coins"])]
    seed: Option<u64>,

    /// Let the solver go first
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

struct Prompt<'a> {
    budget: &'a Budget,
    out: &'a mut dyn Write,
    session: &'a mut Session,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let mut out = style::stdout();
        let game = self.deal(&mut out)?;
        let budget = self.solver.budget(&game);
        let mut session = budget.ask(|solver| Session::new(solver, &game, self.second))?;
        style::paragraph(&mut out, 0, &game.rules().told())?;
        writeln!(out, "Type how many coins to take, or hint, undo or quit.")?;

        Prompt { budget: &budget, out: &mut out, session: &mut session }.play()?;
        if !session.takes().is_empty() {
            writeln!(out)?;
            review::write(&mut out, &budget.ask(|solver| review(solver, &game, session.takes()))?)?;
        }
        Ok(out.flush()?)
    }

    fn deal(&self, out: &mut dyn Write) -> Result<Game> {
        if self.stack.file.as_deref() == Some(Path::new(STDIN)) {
            return Err(Failure::new(
                "standard input carries your moves, so it cannot be the stack",
            )
            .help("name a file, or use --coins"));
        } else if self.stack.is_named() {
            return self.stack.game(self.rules);
        }
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
        writeln!(out, "A random stack; --seed {seed} deals it again.")?;
        let mut random = Random::new(seed);
        let coins = (0..RANDOM_COINS).map(|_| random.within(1..=RANDOM_TOP_VALUE));
        Ok(Game::new(coins.collect(), self.rules.rules())?)
    }
}

impl Prompt<'_> {
    fn play(&mut self) -> Result<()> {
        let mut editor = DefaultEditor::new().map_err(Failure::new)?;
        while !self.session.is_over() {
            if !self.session.is_persons_turn() {
                let best = self.best_move()?;
                self.take("The solver takes", best.take)?;
            } else if !self.persons_turn(&mut editor)? {
                return Ok(writeln!(self.out, "Game stopped.")?);
            }
        }
        Ok(writeln!(self.out, "\n{STRONG}{}{STRONG:#}", self.session.result())?)
    }

    /// Asks until the position changes. Returns false if the person has left.
    fn persons_turn(&mut self, editor: &mut DefaultEditor) -> Result<bool> {
        let position = self.session.game().position();
        let (yours, solvers) = self.session.score();
        let top = listed(self.session.game().coins(), COINS_SHOWN);
        let left = count(position.left, "coin");
        writeln!(self.out, "\nStack, top first: {STRONG}{top}{STRONG:#}")?;
        writeln!(
            self.out,
            "{left} left, limit {}. Score: you {yours}, solver {solvers}.",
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
                    let best = self.best_move()?;
                    writeln!(self.out, "{}", self.session.hint(best))?;
                }
                ("undo" | "u", _) => {
                    if self.session.undo() {
                        writeln!(self.out, "Your last take and the reply are undone.")?;
                        return Ok(true);
                    }
                    writeln!(self.out, "Nothing to undo.")?;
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
        self.budget.ask(|solver| self.session.best_move(solver))
    }

    fn take(&mut self, who: &str, take: usize) -> Result<()> {
        let coins = listed(&self.session.game().coins()[..take], COINS_SHOWN);
        self.session.take(take)?;
        Ok(writeln!(self.out, "{who} {}: {coins}", count(take, "coin"))?)
    }
}
