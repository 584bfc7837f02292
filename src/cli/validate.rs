//! `xoinc validate`: whether files are exactly as the judge would have them.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::cli::exit::Exit;
use crate::cli::terminal::style::{self, GOOD};
use crate::failure::Result;
use crate::game::Preset;
use crate::judge::{source::Source, strict};
use crate::stacks::problem::Problem;

#[derive(Args)]
pub struct Validate {
    /// Input files; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Whose limits apply: xoinc, stone-game-2, stone-game-3 or coins-in-a-line-2
    #[arg(long, value_name = "NAME", default_value = "xoinc")]
    rules: Preset,
}

impl Validate {
    pub fn run(self) -> Result<Exit> {
        let mut out = style::stdout();
        let mut exit = Exit::Success;
        for path in &self.files {
            let source = match Source::open(path) {
                Ok(source) => source,
                Err(failure) => {
                    crate::cli::terminal::report(&failure);
                    exit = Exit::BadInput;
                    continue;
                }
            };
            let mut valid = true;
            // The verdict stands even if nobody reads the list to its end.
            let mut written = Ok(());
            strict::check(&source, &Problem::of(self.rules).limits, |fault| {
                valid = false;
                if written.is_ok() {
                    let strict::Fault { line, column, cause } = fault;
                    written = writeln!(out, "{}:{line}:{column}: {cause}", source.name);
                }
            });
            match valid {
                true => written = writeln!(out, "{}: {GOOD}valid{GOOD:#}", source.name),
                false => exit = exit.max(Exit::Negative),
            }
            exit.despite_closed_pipe(written.and_then(|()| out.flush()).map_err(Into::into))?;
        }
        Ok(exit)
    }
}
