//! `xoinc analyze`: what every legal take is worth, after a review of the takes so far.

use std::io::{self, Write};

use crate::Game;
use clap::Args;
use serde::Serialize;

use crate::cli::failure::{Failure, Result};
use crate::cli::options::rules::RuleOptions;
use crate::cli::options::solver::SolverOptions;
use crate::cli::options::stack::StackOptions;
use crate::cli::output::{Destination, json_line};
use crate::cli::review::{self, Reviewed};
use crate::cli::style::{self, GOOD, STRONG};
use crate::cli::words::{clipped, count, listed, player};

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

#[derive(Serialize)]
struct Analysis {
    moves: Vec<Choice>,
    review: Vec<Reviewed>,
}

#[derive(Serialize)]
struct Choice {
    take: usize,
    total: i64,
    loss: u64,
}

impl Analyze {
    pub fn run(mut self) -> Result<()> {
        let takes = parse_takes(&self.after.join(","))?;
        self.stack.default_to_judge(false)?;
        let start = self.stack.game(self.rules.rules())?;
        let (mut game, mut totals) = (start.clone(), [0; 2]);
        for (turn, &take) in takes.iter().enumerate() {
            totals[turn % 2] += game.play(take).map_err(|error| {
                let failure = Failure::from(error);
                Failure { cause: format!("turn {} {}", turn + 1, failure.cause), ..failure }
            })?;
        }

        let review = review::review(self.solver, &start, &takes)?;
        let moves = self.solver.ask(game.rules(), |solver| solver.moves(&game))?;
        let best = moves.iter().map(|choice| choice.total).max().unwrap_or(0);
        let moves = moves.into_iter().map(|choice| Choice {
            take: choice.take,
            total: choice.total,
            loss: best.abs_diff(choice.total),
        });
        let analysis = Analysis { moves: moves.collect(), review };
        if self.json {
            return Destination::STDOUT.write(|out| json_line(out, &analysis));
        }
        let mut out = style::stdout();
        analysis.write(&mut out, &game, totals)?;
        Ok(out.flush()?)
    }
}

fn parse_takes(list: &str) -> Result<Vec<usize>> {
    let words = list.split(|mark: char| mark.is_whitespace() || ",;[]，".contains(mark));
    let take = |word: &str| {
        word.parse().map_err(|_| {
            Failure::new(format!("`{}` is not a number of coins", clipped(word, 24)))
                .help("list the takes in order, such as --after 2,1")
        })
    };
    words.filter(|word| !word.is_empty()).map(take).collect()
}

impl Analysis {
    fn write(&self, out: &mut dyn Write, game: &Game, [first, second]: [i64; 2]) -> io::Result<()> {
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
