//! `xoinc explain`: the method, worked on the user's own stack.

mod csv;
mod grid;
mod index;
mod page;
mod subject;
mod terminal;
mod worked;

use std::io::Write;
use std::path::PathBuf;

use crate::Position;
use clap::Args;

use self::index::Index;
use self::subject::Subject;
use crate::cli::failure::{Failure, Result, note};
use crate::cli::options::rules::RuleOptions;
use crate::cli::options::solver::SolverOptions;
use crate::cli::options::stack::StackOptions;
use crate::cli::output::Destination;
use crate::cli::style;
use crate::cli::words::count;

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    stack: StackOptions,

    /// The cell to work through, by coins left and limit: 3,2
    #[arg(long, value_name = "LEFT,LIMIT", value_parser = cell)]
    cell: Option<Position>,

    /// What the table's columns are
    #[arg(long, value_name = "NAME", default_value = "limit", ignore_case = true)]
    index: Index,

    /// Print the whole table as CSV, and nothing else
    #[arg(long, conflicts_with = "cell")]
    csv: bool,

    /// Write an interactive page to this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["csv", "index"])]
    html: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    solver: SolverOptions,
}

fn cell(text: &str) -> Result<Position, String> {
    let numbers = text.trim_matches(['(', ')', ' ']).split_once(',');
    match numbers.map(|(left, limit)| (left.trim().parse(), limit.trim().parse())) {
        Some((Ok(left @ 1..), Ok(limit @ 1..))) => Ok(Position { left, limit }),
        _ => Err("expected the coins left and the limit, both from 1, such as 3,2".into()),
    }
}

impl Explain {
    pub fn run(mut self) -> Result<()> {
        self.stack.default_to_judge(false)?;
        let destination = Destination::new(self.html.as_deref(), self.stack.file.as_deref())?;
        let subject = Subject::new(self.stack.game(self.rules.rules())?, self.solver);
        if let Some(Position { left, .. }) = self.cell.filter(|cell| cell.left > subject.size()) {
            let cause = format!("no cell has {} left", count(left, "coin"));
            return Err(Failure::new(cause).help(format!("the stack has {}", subject.size())));
        }

        if self.csv {
            destination.write(|out| csv::write(out, &subject, self.index))
        } else if let Some(path) = &self.html {
            let name = self.stack.file.as_deref().and_then(|file| file.file_name());
            let name = name
                .filter(|name| *name != crate::cli::input::STDIN)
                .map(|name| name.to_string_lossy());
            let page = page::render(&subject, name.as_deref(), self.cell)?;
            destination.write(|out| Ok(out.write_all(page.as_bytes())?))?;
            note(format!("wrote {}; open it in a browser", path.display()));
            Ok(())
        } else {
            let mut out = style::stdout();
            terminal::write(&mut out, &subject, self.index, self.cell)?;
            Ok(out.flush()?)
        }
    }
}
