//! The command line, and the completions and manual made from it.

use std::ffi::OsString;

use super::rearrange;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::failure::{Failure, Result};
use crate::files::output::Destination;

/// Solves the coin game Xoinc and its relatives exactly
///
/// Two players take coins from the top of a stack: first 1 or 2, then from 1 to twice the
/// opponent's last take. With no command, xoinc prints the first player's total.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = "\
Examples:
  xoinc --coins 1,3,1,7,2           Print 9, the first player's total
  xoinc stack.txt --line            Show who takes what
  xoinc                             Read xoinc.in and write xoinc.out, as the judge expects
  xoinc explain --coins 1,3,1,7,2   See why the answer is right
  xoinc check sol.cpp               Find out whether your program is right, and why not

Exit codes: 0 success, 1 a negative verdict, 2 bad usage or input.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub solve: crate::cli::solve::Solve,
}

// Deferred, so that a small solve does not wait for every command's flags to be built.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the first player's total (the default command)
    #[command(after_help = "\
Examples:
  xoinc solve stack.txt --line --json
  xoinc solve column.csv --no-count
  xoinc solve --coins 2,7,9,4,4 --rules stone-game-2")]
    Solve(crate::cli::solve::Solve),

    /// Solve many games: JSON Lines in, JSON Lines out
    #[command(after_help = "\
Each line has \"coins\", and may have \"rules\", \"first_limit\", \"next_limit\" and \"id\".

Example:
  echo '{\"id\":7,\"coins\":[1,3,1,7,2]}' | xoinc batch --line")]
    Batch(crate::cli::batch::Batch),

    /// Show what every take is worth, and review the takes so far
    #[command(alias = "analyse")]
    #[command(after_help = "Example:\n  xoinc analyze --coins 1,3,1,7,2 --after 2,1")]
    Analyze(crate::cli::analyze::Analyze),

    /// Teach the method on a stack, in the terminal or as a web page
    #[command(after_help = "\
Examples:
  xoinc explain --coins 1,3,1,7,2 --cell 3,2
  xoinc explain xoinc.in --index last-take --csv > table.csv
  xoinc explain xoinc.in --html why.html
  xoinc explain failing.in --compare table.txt")]
    Explain(crate::cli::explain::Explain),

    /// Play against the solver
    #[command(after_help = "Examples:\n  xoinc play\n  xoinc play --coins 1,3,1,7,2 --second")]
    Play(crate::cli::play::Play),

    /// Open the web page, on which you can check a program, solve, play and learn
    #[command(after_help = "Examples:\n  xoinc page\n  xoinc page -o xoinc.html")]
    Page(crate::cli::page::Page),

    /// Test your own program, and find out why it fails
    #[command(after_help = "\
The program reads a count and coins and prints the first player's total, on standard input and
output or through xoinc.in and xoinc.out. A LeetCode file works as it is. It runs with your rights.

Examples:
  xoinc check sol.cpp
  xoinc check Solution.java --save failing.in --repair
  xoinc check --rules stone-game-2 -- node sol.js")]
    Check(crate::cli::check::Check),

    /// Write a stack that is the same on every machine
    #[command(after_help = "Example:\n  xoinc generate --count 1000000 --shape spiky | xoinc")]
    Generate(crate::cli::generate::Generate),

    /// List every fault of input files against the judge's format and limits
    #[command(after_help = "Example:\n  xoinc validate tests/*.in")]
    Validate(crate::cli::validate::Validate),

    /// Write test cases, with answers, that defeat the known mistakes
    #[command(after_help = "\
Examples:
  xoinc testset cases --subtasks 200,2000,10000
  xoinc testset stones.zip --rules stone-game-3 --format luogu --handout sheet")]
    Testset(crate::cli::testset::Testset),

    /// Mark a class on a test set
    #[command(after_help = "\
On Linux each program is confined to its own files. Elsewhere it runs with your rights.

Examples:
  xoinc grade --dir cases submissions.zip
  xoinc grade --dir cases class/ --csv --reports feedback > marks.csv")]
    Grade(crate::cli::grade::Grade),

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(xoinc completions bash)")]
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },

    /// Print the manual page, or that of one command
    #[command(after_help = "Example:\n  xoinc man check | man -l -")]
    Man { command: Option<String> },
}

/// The command that the arguments of this process ask for. Help and bad usage end the process.
pub fn parse() -> Result<Command> {
    let mut words: Vec<_> = std::env::args_os().collect();
    let mut root = Cli::command();
    rearrange::command_first(&mut words, &root);
    rearrange::join_coins(&mut words);
    if words.get(1).is_some_and(|word| word == "check") {
        let check =
            <crate::cli::check::Check as clap::Args>::augment_args(clap::Command::new("check"));
        rearrange::source_file_last(&mut words[2..], &check).iter().for_each(super::terminal::note);
    }
    let parsed =
        root.try_get_matches_from_mut(&words).and_then(|found| Cli::from_arg_matches(&found));
    let has_controls = |word: &OsString| word.to_string_lossy().contains(char::is_control);
    match parsed {
        Ok(cli) => Ok(cli.command.unwrap_or(Command::Solve(cli.solve))),
        // Clap would quote the word as it is. A failure is escaped when it is printed.
        Err(error) if error.use_stderr() && words.iter().any(has_controls) => {
            let message = error.to_string();
            let cause = message.split("\n\n").next().unwrap_or_default();
            Err(Failure::new(cause.trim_start_matches("error: ")))
        }
        Err(error) => error.exit(),
    }
}

pub fn print_completions(shell: Shell) -> Result<()> {
    // The generator panics if a write fails, so it gets memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "xoinc", &mut script);
    Destination::Stdout.write(|out| Ok(out.write_all(&script)?))
}

pub fn print_manual(name: Option<&str>) -> Result<()> {
    let mut root = Cli::command();
    root.build();
    let command = match name {
        None => &root,
        Some(name) => root.find_subcommand(name).ok_or_else(|| {
            Failure::new(format!("there is no command `{name}`")).help("`xoinc --help` lists them")
        })?,
    };
    let page = clap_mangen::Man::new(command.clone());
    Destination::Stdout.write(|out| Ok(page.render(out)?))
}
