//! `xoinc analyze`: what every legal take is worth, after a review of the takes so far.

use std::io::{self, Write};

use clap::Args;

use super::options::rules::RuleOptions;
use super::options::solver::SolverOptions;
use super::options::stack::StackOptions;
use super::terminal::review;
use super::terminal::style::{self, GOOD, STRONG};
use crate::Game;
use crate::failure::{Failure, Result};
use crate::files::output::{Destination, json_line};
use crate::game::Tally;
use crate::lesson::review::{Analysis, Choice, analyse};
use crate::stacks::read;
use crate::words::{clipped, count, listed, player};

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    stack: StackOptions,

    /// Play these takes first, and review them: 2,1
    #[arg(long, value_name = "TAKES", allow_hyphen_values = true)]
    after: Vec<String>,

    /// Print every take and the whole review as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    solver: SolverOptions,
}

impl Analyze {
    pub fn run(mut self) -> Result<()> {
        let takes = parse_takes(&self.after.join(","))?;
        self.stack.default_to_judge(false)?;
        let start = self.stack.game(self.rules)?;
        let now = replay(&start, &takes)?;
        let analysis =
            self.solver.budget(&start).ask(|solver| analyse(solver, &start, &takes, &now.game))?;
        if self.json {
            return Destination::Stdout.write(|out| json_line(out, &analysis));
        }
        let mut out = style::stdout();
        analysis.write(&mut out, &now)?;
        Ok(out.flush()?)
    }
}

fn parse_takes(list: &str) -> Result<Vec<usize>> {
    let take = |word: Result<i64, &str>| {
        word.ok().and_then(|number| usize::try_from(number).ok()).ok_or_else(|| {
            let word = word.map_or_else(|word| clipped(word, 24), |number| number.to_string());
            Failure::new(format!("`{word}` is not a number of coins"))
                .help("list the takes in order, such as --after 2,1")
        })
    };
    read::values(list).map(take).collect()
}

impl Analysis {
    fn write(
        &self,
        out: &mut dyn Write,
        Tally { game, collected: [first, second], .. }: &Tally,
    ) -> io::Result<()> {
        if !self.review.is_empty() {
            review::write(out, &self.review)?;
            writeln!(out, "  Taken so far: first {first}, second {second}.\n")?;
        }
        if self.moves.is_empty() {
            return writeln!(out, "No coins are left: the game is over.");
        }
        let (mover, position) = (player(self.review.len()), game.position());
        let state = format!("{} left, limit {}", count(position.left, "coin"), position.limit);
        writeln!(out, "{STRONG}The {mover} player moves: {state}{STRONG:#}")?;
        writeln!(out, "  From the top: {}", listed(game.coins(), 8))?;

        const MOST_ROWS: usize = 20;
        let mut shown: Vec<&Choice> = self.moves.iter().collect();
        if shown.len() > MOST_ROWS {
            shown.select_nth_unstable_by_key(MOST_ROWS, |choice| (choice.loss, choice.take));
            shown.truncate(MOST_ROWS);
            shown.sort_unstable_by_key(|choice| choice.take);
        }
        let row = |&&Choice { take, total, loss }: &&Choice| {
            let remark = if loss == 0 { format!("{GOOD}best{GOOD:#}") } else { String::new() };
            ([take.to_string(), total.to_string(), loss.to_string()], remark)
        };
        style::columns(out, ["take", "total", "loss"], &shown.iter().map(row).collect::<Vec<_>>())?;
        if shown.len() < self.moves.len() {
            let hidden = count(self.moves.len() - shown.len(), "take");
            writeln!(out, "  Not shown: {hidden}, none of them better. --json lists them all.")?;
        }
        writeln!(out, "  A total is what the mover collects from here on.")
    }
}

/// Plays takes that someone has listed, and names the turn of one that is not legal.
fn replay(game: &Game, takes: &[usize]) -> Result<Tally> {
    let mut tally = Tally::new(game);
    for (&take, turn) in takes.iter().zip(1..) {
        tally.play(take).map_err(|error| Failure::from(error).about(format!("turn {turn}")))?;
    }
    Ok(tally)
}
