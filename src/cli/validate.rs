//! `xoinc validate`: whether files are exactly as the judge would have them.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::Exit;
use super::options::judging::TaskOptions;
use super::terminal::report;
use super::terminal::style::{self, GOOD};
use crate::failure::{Failure, Result};
use crate::files::input::{Input, STDIN};
use crate::judge::problem::task::Task;
use crate::judge::sets::record::Recorded;
use crate::judge::sets::{folder, strict};

#[derive(Args)]
pub struct Validate {
    /// Input files, or a test set's folder; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    task: TaskOptions,
}

impl Validate {
    pub fn run(self) -> Result<Exit> {
        let mut out = style::stdout();
        let mut exit = Exit::Success;
        for path in self.inputs()? {
            let (source, task) =
                match Input::open(&path).and_then(|source| Ok((source, self.task_of(&path)?))) {
                    Ok(opened) => opened,
                    Err(failure) => {
                        report(&failure);
                        exit = Exit::BadInput;
                        continue;
                    }
                };
            let mut valid = true;
            // The verdict stands even if nobody reads the list to its end.
            let mut written = Ok(());
            let list = |strict::Fault { line, column, cause }| {
                valid = false;
                if written.is_ok() {
                    written = writeln!(out, "{}:{line}:{column}: {cause}", source.name);
                }
            };
            match task.problem.most_games {
                Some(_) => strict::check_games(&source, &task, list),
                None => strict::check(&source, &task.limits, list),
            }
            if valid {
                written = writeln!(out, "{}: {GOOD}valid{GOOD:#}", source.name);
            } else {
                exit = exit.max(Exit::Negative);
            }
            exit.despite_closed_pipe(written.and_then(|()| out.flush()).map_err(Into::into))?;
        }
        Ok(exit)
    }

    fn inputs(&self) -> Result<Vec<PathBuf>> {
        let mut inputs = Vec::new();
        for path in &self.files {
            let found = if path.is_dir() {
                folder::inputs_among(&folder::files_in(path)?)
            } else {
                vec![path.clone()]
            };
            if found.is_empty() {
                return Err(Failure::new(format!("there are no .in files in {}", path.display())));
            }
            inputs.extend(found);
        }
        Ok(inputs)
    }

    /// The flags, over the limits that the file's set records for its group.
    fn task_of(&self, file: &Path) -> Result<Task> {
        let folder = Path::new(".")
            .join(file)
            .parent()
            .filter(|_| file != Path::new(STDIN))
            .map(Path::to_owned);
        let recorded = folder.as_deref().map(Recorded::find).transpose()?.flatten();
        let of_group = |set: Recorded| {
            let most_coins = set.groups_of(file).map(|group| group.max_coins).min();
            set.task.clone().within(most_coins, None)
        };
        Ok(self.task.task(recorded.map(of_group).as_ref(), None))
    }
}
