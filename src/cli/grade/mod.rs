//! `xoinc grade`: a class of programs, marked on one set.

mod sheet;

use std::collections::HashSet;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::check::report::Report;
use super::exit::Exit;
use super::options::judging::{RunOptions, TaskOptions};
use super::terminal::{note, progress, report, style};
use crate::failure::{Failure, Result};
use crate::files::output::Destination;
use crate::files::overwrite::FileKind;
use crate::judge::check::limits::Overrides;
use crate::judge::grade::scheme::Scheme;
use crate::judge::grade::{Mark, mark_all};
use crate::judge::sets::folder;
use crate::judge::sets::record::Recorded;
use crate::judge::task::Task;
use crate::words::shown;

#[derive(Args)]
pub struct Grade {
    /// Input files, programs, or folders of them
    #[arg(value_name = "FILE", required = true)]
    programs: Vec<PathBuf>,

    /// The test set, flat or a Kattis package
    #[arg(long, value_name = "FOLDER")]
    dir: PathBuf,

    /// Print a line of JSON for each program
    #[arg(long, conflicts_with = "csv")]
    json: bool,

    /// Print the marks as a sheet
    #[arg(long)]
    csv: bool,

    /// Save each program's full report and failing stack in this folder, to hand back
    #[arg(long, value_name = "FOLDER")]
    reports: Option<PathBuf>,

    #[command(flatten)]
    running: RunOptions,

    #[command(flatten)]
    task: TaskOptions,
}

/// Where one program's report and stack go.
struct Handout {
    report: Destination,
    stack: Destination,
    stack_name: PathBuf,
}

impl Grade {
    pub fn run(self) -> Result<Exit> {
        let (programs, overrides) = (self.programs()?, self.running.overrides()?);
        let recorded = Recorded::find(&self.dir)?;
        let task = self.task.task(recorded.as_ref().map(|set| &set.task), None).solvable()?;
        let survey = folder::survey(&self.dir, &task, &self.task.wanted())?;
        let is_root = |set: &Recorded| self.dir.canonicalize().is_ok_and(|dir| dir == set.root);
        let scheme = Scheme::of(
            &survey,
            recorded.as_ref(),
            !self.task.narrows() && recorded.as_ref().is_some_and(is_root),
        )?;
        let inputs = Vec::from_iter(programs.iter().chain(&survey.files).map(PathBuf::as_path));
        let handouts = self
            .reports
            .as_deref()
            .map(|folder| handouts(folder, &programs, &inputs))
            .transpose()?;
        survey.notes.iter().chain(&scheme.notes).for_each(note);
        if std::io::stderr().is_terminal() {
            note("this is no sandbox: each program runs with your rights");
        }
        for wrong in &survey.wrong_answers {
            note(format!(
                "{} says `{}`, but the answer is {}, and the marks use that",
                shown(&wrong.file),
                wrong.says,
                wrong.right
            ));
        }

        let marks = progress::in_stages(|watcher| {
            mark_all(&programs, &scheme, &task, &overrides, watcher)
        })?;
        let rows = Vec::from_iter(
            marks.iter().map(|mark| sheet::Row::of(mark, &scheme, &task, &overrides)),
        );
        let printed = if self.json {
            Destination::Stdout.write(|out| sheet::write_json(out, &rows))
        } else if self.csv {
            Destination::Stdout.write(|out| sheet::write_csv(out, &rows, &scheme))
        } else {
            let mut out = style::stdout();
            sheet::write_table(&mut out, &rows, &scheme).and_then(|()| Ok(out.flush()?))
        };
        for (mark, handout) in marks.iter().zip(handouts.iter().flatten()) {
            hand_back(mark, handout, &task, &overrides)?;
        }
        let mut exit = Exit::Success;
        for Mark { path, result } in marks {
            if let Err(failure) = result {
                report(&failure.about(format!("{} was not marked:", path.display())));
                exit = Exit::BadInput;
            }
        }
        exit.despite_closed_pipe(printed)
    }

    /// The files as they were given, with each folder's files in the order of their names.
    fn programs(&self) -> Result<Vec<PathBuf>> {
        let mut programs = Vec::new();
        for path in &self.programs {
            if path.metadata().map_err(Failure::cannot("read", path))?.is_dir() {
                programs
                    .extend(folder::files_in(path)?.into_iter().filter(|file| !self.is_ours(file)))
            } else {
                programs.push(path.clone())
            }
        }
        if programs.is_empty() {
            Err(Failure::new("there are no programs in that folder"))
        } else {
            Ok(programs)
        }
    }

    /// Whether a file belongs to the set or the reports, which may lie among the programs.
    fn is_ours(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        let is_within =
            |folder: &PathBuf| folder.canonicalize().is_ok_and(|folder| file.starts_with(folder));
        let is_data = file.extension().is_some_and(|extension| {
            ["in", "out", "ans", "txt", "json", "yaml", "tex"].iter().any(|data| extension == *data)
        });
        is_data && (is_within(&self.dir) || self.reports.iter().any(is_within))
    }
}

/// Refuses now, before any marking, a file that cannot or must not be written.
fn handouts(folder: &Path, programs: &[PathBuf], inputs: &[&Path]) -> Result<Vec<Handout>> {
    std::fs::create_dir_all(folder).map_err(Failure::cannot("make", folder))?;
    let file_name =
        |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut taken = HashSet::new();
    let handout = |program: &PathBuf| {
        let mut name = file_name(program);
        // Pupils who each have a folder often use one name for their files.
        if programs.iter().filter(|other| file_name(other) == name).count() > 1 {
            name = format!("{}-{name}", program.parent().map(file_name).unwrap_or_default());
        }
        while !taken.insert(name.to_lowercase()) {
            name.push('+');
        }
        let (stack_name, report_path) =
            (PathBuf::from(format!("{name}.in")), folder.join(format!("{name}.txt")));
        let stack = Destination::new(Some(&folder.join(&stack_name)), FileKind::Stack, inputs)?;
        Ok(Handout {
            report: Destination::new(Some(&report_path), FileKind::Other, inputs)?,
            stack,
            stack_name,
        })
    };
    programs.iter().map(handout).collect()
}

fn hand_back(mark: &Mark, handout: &Handout, task: &Task, overrides: &Overrides) -> Result<()> {
    let Ok(marked) = &mark.result else { return Ok(()) };
    if let Some(failed) = marked.examination.failed() {
        handout.stack.write(|out| Ok(out.write_all(failed.input(task).as_bytes())?))?;
    } else {
        // A stack from an earlier marking would seem to be one that it still fails on.
        handout.stack.remove()?;
    }
    let mut text = format!("{}: {} of 100\n\n", shown(&mark.path), marked.score).into_bytes();
    let saved = Some(handout.stack_name.as_path());
    Report {
        examination: &marked.examination,
        task,
        overrides,
        wrong_files: &[],
        saved,
        shows_changes: false,
    }
    .write(&mut text)?;
    handout
        .report
        .write(|out| Ok(out.write_all(&anstream::adapter::strip_bytes(&text).into_vec())?))
}
