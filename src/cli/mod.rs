//! The `xoinc` command: parse, dispatch, exit code.

mod analyze;
mod answer;
mod args;
mod batch;
mod check;
mod explain;
mod failure;
mod generate;
mod input;
mod judge;
mod mistakes;
mod options;
mod output;
mod patterns;
mod play;
mod progress;
mod review;
mod solve;
mod style;
mod testset;
mod turns;
mod validate;
mod words;

use std::process::ExitCode;

use clap::Parser;

use crate::cli::args::{Cli, Command};
use crate::cli::failure::Result;

/// The exit codes, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Success = 0,
    /// A program or a file was judged and found wanting.
    Negative = 1,
    BadInput = 2,
}

impl Exit {
    /// Keeps this code when the only trouble is that our reader has gone.
    fn despite_closed_pipe(self, outcome: Result<()>) -> Result<Self> {
        match outcome {
            Err(failure) if !failure.closed_pipe => Err(failure),
            _ => Ok(self),
        }
    }
}

/// Runs the command with the arguments of this process.
pub fn main() -> ExitCode {
    let outcome = check::serve_if_warden().unwrap_or_else(|| {
        let cli = Cli::parse();
        run(cli.command.unwrap_or(Command::Solve(cli.solve)))
    });
    let exit = outcome.unwrap_or_else(|failure| {
        failure.print();
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

fn run(command: Command) -> Result<Exit> {
    Exit::Success.despite_closed_pipe(match command {
        Command::Validate(validate) => return validate.run(),
        Command::Check(check) => return check.run(),
        Command::Batch(batch) => return batch.run(),
        Command::Analyze(analyze) => analyze.run(),
        Command::Explain(explain) => explain.run(),
        Command::Testset(testset) => testset.run(),
        Command::Play(play) => play.run(),
        Command::Solve(solve) => solve.run(),
        Command::Generate(generate) => generate.run(),
        Command::Completions { shell } => args::print_completions(shell),
        Command::Man { command } => args::print_manual(command.as_deref()),
    })
}
