//! `xoinc batch`: a game a line in, an answer a line out, in order and on all cores.
//!
//! Each worker reads a few lines, solves them and hands in their answers, so nothing is
//! read ahead. A worker may use its share of the memory limit. For a line or a game that
//! needs more, it waits until it is the only one at work, so `--jobs` changes no answer.

mod coins;
mod lines;
mod ordered;
mod request;

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, RwLock};
use std::thread;

use crate::Error;
use clap::Args;
use serde::Serialize;
use serde_json::value::RawValue;

use self::lines::{InputLine, Lines};
use self::ordered::Ordered;
use self::request::GameRequest;
use crate::cli::answer::Answer;
use crate::cli::exit::Exit;
use crate::cli::options::rules::RuleOptions;
use crate::cli::options::solver::SolverOptions;
use crate::cli::terminal::note;
use crate::failure::{Failure, Result};
use crate::files::output::json_line;
use crate::files::overwrite;
use crate::words;

#[derive(Args)]
pub struct Batch {
    /// JSON Lines, a game a line; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Add the takes of each game
    #[arg(long)]
    line: bool,

    /// How many games to solve at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    solver: SolverOptions,
}

/// More threads than this only cost memory.
const MAX_JOBS: usize = 256;

/// A worker reads a line alone if the line is longer than its share of the memory divided by
/// this. A line and its coins take up to five times the line's length, so a worker that is
/// waiting for its turn holds less than a tenth of its share.
const SHARE_PER_LINE_BYTE: u64 = 64;

#[derive(Serialize)]
struct OutputLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    outcome: Attempt,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Attempt {
    Solved(Answer),
    Failed { error: String, input_line: u64 },
}

struct Work<'a> {
    options: &'a Batch,
    lines: Mutex<Lines>,
    output: Ordered<io::Stdout>,
    /// Held for reading to use a share of the memory, and for writing to use it all.
    memory: RwLock<()>,
    share: u64,
    bad_lines: AtomicUsize,
}

const NO_PANIC: &str = "no worker panics";

impl Batch {
    pub fn run(self) -> Result<Exit> {
        overwrite::check_not_stdout(&self.file)?;
        let cores = || thread::available_parallelism().ok();
        let jobs = self.jobs.or_else(cores).map_or(1, usize::from).min(MAX_JOBS);
        let work = Work {
            options: &self,
            lines: Mutex::new(Lines::open(&self.file)?),
            output: Ordered::new(io::stdout()),
            memory: RwLock::new(()),
            share: self.solver.memory_limit() / jobs as u64,
            bad_lines: AtomicUsize::new(0),
        };
        let outcome = thread::scope(|scope| {
            // If the system refuses a thread, the others do its work.
            let helpers: Vec<_> = (1..jobs)
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, || work.serve()).ok())
                .collect();
            let own = work.serve();
            helpers.into_iter().map(|helper| helper.join().expect(NO_PANIC)).fold(own, Result::and)
        });
        match work.bad_lines.into_inner() {
            0 => Exit::Success.despite_closed_pipe(outcome),
            bad => {
                note(format!("{} gave an error", words::count(bad, "line")));
                Exit::BadInput.despite_closed_pipe(outcome)
            }
        }
    }
}

impl Work<'_> {
    fn serve(&self) -> Result<()> {
        loop {
            let mut alone = None;
            let mut lines = self.lines.lock().expect(NO_PANIC);
            let go_alone = || alone = Some(self.memory.write().expect(NO_PANIC));
            let Some((place, chunk)) = lines.chunk(self.share / SHARE_PER_LINE_BYTE, go_alone)?
            else {
                return Ok(());
            };
            drop(lines);

            let mut text = Vec::new();
            for line in chunk {
                json_line(&mut text, &self.reply(&line, alone.is_some()))?;
            }
            drop(alone);
            self.output.hand_in(place, text)?;
        }
    }

    fn reply<'a>(&self, line: &'a InputLine, alone: bool) -> OutputLine<'a> {
        let (id, answer) = match line.text().and_then(GameRequest::parse) {
            Ok(request) => (request.id, self.solve(request, alone)),
            Err(failure) => (line.text().ok().and_then(request::id_of), Err(failure)),
        };
        let outcome = answer.map(Attempt::Solved).unwrap_or_else(|failure: Failure| {
            self.bad_lines.fetch_add(1, Ordering::Relaxed);
            Attempt::Failed { error: failure.one_line(), input_line: line.number }
        });
        OutputLine { id, outcome }
    }

    fn solve(&self, request: GameRequest, alone: bool) -> Result<Answer> {
        let Batch { solver: options, rules, line, .. } = *self.options;
        let game = request.into_game(rules.choice())?;
        let budget = options.budget(&game);
        let within =
            |bytes| budget.ask_within(bytes, None, |solver| Answer::find(solver, &game, line));
        let answer = if alone {
            within(u64::MAX)
        } else {
            let shared = self.memory.read().map(|_share| within(self.share)).expect(NO_PANIC);
            match shared {
                Err(Error::MemoryLimit { .. }) => {
                    self.memory.write().map(|_all| within(u64::MAX)).expect(NO_PANIC)
                }
                answer => answer,
            }
        };
        answer.map_err(|error| budget.refusal(error))
    }
}
