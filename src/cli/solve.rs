//! `xoinc solve`: the first player's total, and the line of play.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::options::rules::RuleOptions;
use super::options::solver::SolverOptions;
use super::options::stack::StackOptions;
use super::terminal::turns;
use crate::Game;
use crate::cli::answer::Answer;
use crate::failure::Result;
use crate::files::output::{Destination, json_line};
use crate::game::presets::JUDGE_OUTPUT;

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

    /// Write the result to this file, and to no other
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
        let to_file = |path| Destination::new(path, &self.stack.inputs());
        let destination = to_file(self.output.as_deref())?;
        let writes_for_judge = as_judge && self.output.is_none();
        let for_judge =
            writes_for_judge.then(|| to_file(Some(Path::new(JUDGE_OUTPUT)))).transpose()?;

        let games = self.stack.games(self.rules)?;
        let largest = games.iter().max_by_key(|game| game.coins().len()).expect("there is a game");
        let answers: Vec<Answer> = self.solver.budget(largest).ask(|solver| {
            solver.admit_all(&[(largest, Answer::request(self.line))])?;
            games.iter().map(|game| Answer::find(solver, game, self.line)).collect()
        })?;
        if let Some(for_judge) = for_judge {
            for_judge.write(|out| {
                answers.iter().try_for_each(|answer| Ok(writeln!(out, "{}", answer.first)?))
            })?;
        }
        destination.write(|out| {
            games.iter().zip(&answers).try_for_each(|(game, answer)| self.print(out, game, answer))
        })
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
