//! The `xoinc` command: parse, dispatch, exit code.

mod analyze;
mod answer;
mod args;
mod batch;
mod check;
mod exit;
mod explain;
mod generate;
mod grade;
mod options;
mod page;
mod play;
mod rearrange;
mod solve;
mod terminal;
mod testset;
mod validate;

use std::process::ExitCode;

use self::args::Command;
use self::exit::Exit;
use crate::failure::Result;
use crate::judge::host::run::warden;

/// Runs the command with the arguments of this process.
pub fn main() -> ExitCode {
    let outcome = match warden::serve_if_warden() {
        Some(served) => Exit::Success.despite_closed_pipe(served),
        None => args::parse().and_then(run),
    };
    let exit = outcome.unwrap_or_else(|failure| {
        terminal::report(&failure);
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

fn run(command: Command) -> Result<Exit> {
    Exit::Success.despite_closed_pipe(match command {
        Command::Validate(validate) => return validate.run(),
        Command::Check(check) => return check.run(),
        Command::Grade(grade) => return grade.run(),
        Command::Batch(batch) => return batch.run(),
        Command::Explain(explain) => return explain.run(),
        Command::Analyze(analyze) => analyze.run(),
        Command::Testset(testset) => testset.run(),
        Command::Page(page) => page.run(),
        Command::Play(play) => play.run(),
        Command::Solve(solve) => solve.run(),
        Command::Generate(generate) => generate.run(),
        Command::Completions { shell } => args::print_completions(shell),
        Command::Man { command } => args::print_manual(command.as_deref()),
    })
}
