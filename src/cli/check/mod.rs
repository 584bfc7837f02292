//! `xoinc check`: from a learner's file to a verdict, a small stack that shows it, and its cause.

mod advice;
pub mod json;
pub mod repairs;
pub mod report;

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use self::repairs::Changes;
use self::report::Report;
use super::exit::Exit;
use super::options::judging::{RunOptions, TaskOptions};
use super::options::units;
use super::terminal::{note, progress, style};
use crate::failure::{Failure, Result};
use crate::files::archive::Folder;
use crate::files::output::{Destination, json_line};
use crate::files::overwrite::FileKind;
use crate::judge::check::examination::Examination;
use crate::judge::check::findings::DiagnosisPlan;
use crate::judge::check::search::{self, Tests};
use crate::judge::examine::verdict::Verdict;
use crate::judge::host::build::Submission;
use crate::judge::host::run::RunnerPool;
use crate::judge::sets::folder;
use crate::judge::sets::record::Recorded;

#[derive(Args)]
pub struct Check {
    /// A C, C++, Go, Java, JavaScript, Python or Rust file; or, after --, a command and its
    /// arguments
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    program: Vec<OsString>,

    /// How many stacks to try [default: 600, or 160 for a program that is slow to start]
    #[arg(long, value_name = "N", conflicts_with = "dir")]
    tests: Option<NonZeroUsize>,

    /// Another seed gives other stacks
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Run the .in files in this folder or .zip instead, and check their .out or .ans files
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,

    /// Keep the failing stack in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Show the change that mends the program, and not only its line
    #[arg(long)]
    repair: bool,

    /// Do not look for such a change
    #[arg(long, conflicts_with = "repair")]
    no_repair: bool,

    /// How long to look for the cause of a failure, and for a repair
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = units::duration)]
    diagnosis_time: Duration,

    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    running: RunOptions,

    #[command(flatten)]
    task: TaskOptions,
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        let (submission, overrides) = (Submission::of(&self.program)?, self.running.overrides()?);
        if submission.file().is_some() && self.program.len() > 1 {
            return Err(Failure::new(
                "a source file is checked on its own, and takes no arguments",
            )
            .help("check one file at a time, or mark several with `xoinc grade`"));
        }
        let set = self.dir.as_deref().map(Folder::open_set).transpose()?;
        let recorded = set.as_ref().map(|set| Recorded::find(&set.path)).transpose()?.flatten();
        let task = self
            .task
            .task(recorded.as_ref().map(|set| &set.task), submission.preset())
            .solvable()?;
        let survey =
            set.as_ref().map(|set| folder::survey(set, &task, &self.task.wanted())).transpose()?;
        let survey_files = survey.iter().flat_map(|survey| &survey.files).map(PathBuf::as_path);
        let inputs: Vec<_> = self.program.iter().map(Path::new).chain(survey_files).collect();
        let save = self
            .save
            .as_deref()
            .map(|path| Destination::new(Some(path), FileKind::Stack, &inputs))
            .transpose()?;
        survey.iter().flat_map(|survey| &survey.notes).for_each(note);

        let tests = match &survey {
            Some(survey) => Tests::Files(&survey.tests),
            None => Tests::Generated { count: self.tests.map(usize::from), seed: self.seed },
        };
        let proof_tests = if self.no_repair { Vec::new() } else { tests.for_proof() };
        let plan = DiagnosisPlan { time: self.diagnosis_time, proof_tests: &proof_tests };
        let examination = progress::in_stages(|watcher| {
            Examination::build_and_examine(
                &RunnerPool::open()?,
                &task,
                submission,
                &overrides,
                |examiner| {
                    let (mut findings, failure) = search::run(examiner, tests, watcher)?;
                    findings.explain(examiner, failure, plan, watcher)?;
                    Ok(findings)
                },
            )
        })?;

        if let (Some(save), Some(failed)) = (save, examination.failed()) {
            save.write(|out| Ok(out.write_all(failed.input(&task).as_bytes())?))?;
        }
        let wrong_files = survey.as_ref().map_or(&[][..], |survey| &survey.wrong_answers);
        let report = Report {
            examination: &examination,
            task: &task,
            overrides: &overrides,
            wrong_files,
            saved: self.save.as_deref(),
            changes: if self.repair { Changes::Shown } else { Changes::Offered },
        };
        let exit =
            if examination.verdict() == Verdict::Ac { Exit::Success } else { Exit::Negative };
        if self.json {
            return exit.despite_closed_pipe(
                Destination::Stdout.write(|out| json_line(out, &json::of(&report))),
            );
        }
        let mut out = style::stdout();
        exit.despite_closed_pipe(
            report.write(&mut out).and_then(|()| out.flush()).map_err(Into::into),
        )
    }
}
