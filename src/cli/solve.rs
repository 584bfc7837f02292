//! `xoinc solve`: the first player's total, and the line of play.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::Game;
use clap::Args;

use crate::cli::answer::Answer;
use crate::cli::failure::Result;
use crate::cli::options::rules::RuleOptions;
use crate::cli::options::solver::SolverOptions;
use crate::cli::options::stack::{JUDGE_OUTPUT, StackOptions};
use crate::cli::output::{Destination, json_line};
use crate::cli::turns;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    stack: StackOptions,

    /// Read xoinc.in, write xoinc.out, and print the answer too
    #[arg(long, conflicts_with_all = ["file", "coins"])]
    judge: bool,

    /// Also show who takes what, with running totals
    #[arg(long)]
    line: bool,

    /// Print both totals and the winner as JSON
    #[arg(long)]
    json: bool,

    /// Write the result to this file instead
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    solver: SolverOptions,
}

impl Solve {
    pub fn run(mut self) -> Result<()> {
        let as_judge = self.stack.default_to_judge(self.judge)?;
        let input = self.stack.file.as_deref();
        let destination = Destination::new(self.output.as_deref(), input)?;
        let for_judge = as_judge.then(|| Destination::new(Some(Path::new(JUDGE_OUTPUT)), input));
        let for_judge = for_judge.transpose()?;

        let game = self.stack.game(self.rules.rules())?;
        let answer =
            self.solver.ask(game.rules(), |solver| Answer::find(solver, &game, self.line))?;
        if let Some(for_judge) = for_judge {
            for_judge.write(|out| Ok(writeln!(out, "{}", answer.first)?))?;
        }
        destination.write(|out| self.print(out, &game, &answer))
    }

    fn print(&self, out: &mut dyn Write, game: &Game, answer: &Answer) -> Result<()> {
        if self.json {
            return json_line(out, answer);
        }
        writeln!(out, "{}", answer.first)?;
        if let Some(takes) = &answer.line {
            turns::write(out, game, takes, usize::MAX)?;
        }
        Ok(())
    }
}
