//! `xoinc check`: from a learner's file to a verdict, a small stack that shows it, and its cause.

pub mod json;

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::exit::Exit;
use super::options::judging::{RunOptions, TaskOptions};
use super::options::units;
use super::terminal::progress::Stages;
use super::terminal::{note, passages, style};
use crate::failure::{Failure, Result};
use crate::files::archive::Folder;
use crate::files::output::{Destination, json_line};
use crate::judge::check::{Agenda, Examination, Reveal, USUAL_DIAGNOSIS_TIME};
use crate::judge::examine::verdict::Verdict;
use crate::judge::host::build::{Submission, warm_cache};
use crate::judge::host::run::RunnerPool;
use crate::judge::host::{self, Host, Overrides};
use crate::judge::problem::plan::TestPlan;
use crate::judge::problem::task::Task;
use crate::judge::report::{Front, Passage, Report};
use crate::judge::sets::folder::{self, Survey, WrongAnswer};
use crate::judge::sets::record::Recorded;
use crate::words::shown;

#[derive(Args)]
pub struct Check {
    /// A C, C++, Go, Java, JavaScript, Python or Rust file; or, after --, a command and its
    /// arguments
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    program: Vec<OsString>,

    /// How many stacks to try [default: from about 170 to 1,800, more if each is cheap to run]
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

    /// How much to be told; each has all that those before it have [default: line]
    #[arg(long, value_name = "WHAT", ignore_case = true, conflicts_with_all = ["repair", "no_repair"])]
    reveal: Option<Reveal>,

    /// The same as --reveal change
    #[arg(long)]
    repair: bool,

    /// The same as --reveal cause
    #[arg(long, conflicts_with = "repair")]
    no_repair: bool,

    /// How much CPU time may go on the cause of a failure, and on a repair [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = units::duration)]
    diagnosis_time: Option<Duration>,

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
        let exit = self.report()?;
        warm_cache(|| {
            if std::io::stderr().is_terminal() {
                note("preparing the compiler, so that the next check is quicker");
            }
        });
        Ok(exit)
    }

    fn report(self) -> Result<Exit> {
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
        let save =
            self.save.as_deref().map(|path| Destination::new(Some(path), &inputs)).transpose()?;
        survey.iter().flat_map(|survey| &survey.notes).for_each(note);

        let saved = self.save.as_deref().map(shown);
        let reveal = self.reveal();
        let (mut passages_shown, mut printed, mut save) = (0, Ok(()), save);
        let mut saving = Ok(());
        let examination =
            self.examine(&submission, &task, &overrides, survey.as_ref(), &mut |examination| {
                if let Some(failure) = examination.smallest_failure()
                    && let Some(save) = save.take()
                {
                    saving = save.write(|out| {
                        Ok(out.write_all(failure.case.in_judges_layout(&task).as_bytes())?)
                    });
                }
                let saved = saved.as_deref().filter(|_| saving.is_ok());
                if !self.json && printed.is_ok() {
                    let passages =
                        Report { examination, task: &task, saved, reveal, front: Front::Terminal }
                            .passages();
                    printed = print(&passages[passages_shown..]);
                    passages_shown = passages.len();
                }
            })?;
        saving?;

        let wrong_files = survey.as_ref().map_or(&[][..], |survey| &survey.wrong_answers);
        let printed = if self.json {
            let json = json::of(&examination, &task, wrong_files);
            Destination::Stdout.write(|out| json_line(out, &json))
        } else {
            printed.and_then(|()| print(&Vec::from_iter(wrong_files.iter().map(wrong_file))))
        };
        let is_right = examination.verdict() == Verdict::Ac;
        (if is_right { Exit::Success } else { Exit::Negative }).despite_closed_pipe(printed)
    }

    fn reveal(&self) -> Reveal {
        match self.reveal {
            Some(reveal) => reveal,
            None if self.repair => Reveal::Change,
            None if self.no_repair => Reveal::Cause,
            None => Reveal::Line,
        }
    }

    fn examine(
        &self,
        submission: &Submission,
        task: &Task,
        overrides: &Overrides,
        survey: Option<&Survey>,
        listener: &mut dyn FnMut(&Examination),
    ) -> Result<Examination> {
        let tests = match survey {
            Some(survey) => TestPlan::of(survey.planned_cases(task)),
            None => TestPlan::generated(task, self.tests.map(usize::from), self.seed)?,
        };
        // A repair must pass a set's own cases too.
        let for_proof = TestPlan::for_proof(task)?;
        let proof = Vec::from_iter([&for_proof].into_iter().chain(survey.map(|_| &tests)));
        let least_depth = if self.save.is_some() { Reveal::Stack } else { Reveal::Verdict };
        let agenda = Agenda {
            tests: &tests,
            beyond: None,
            diagnosis_time: self.diagnosis_time.unwrap_or(USUAL_DIAGNOSIS_TIME),
            depth: self.reveal().max(least_depth),
            proof: &proof,
        };

        let stages = Stages::new();
        let watcher = &|stage, done, remark| stages.show(stage, done, remark);
        let host =
            Host { pool: RunnerPool::open()?, task, overrides, width: host::width(), watcher };
        host.examine(submission, agenda, &mut |examination| {
            stages.clear();
            listener(examination);
        })
    }
}

fn print(new: &[Passage]) -> Result<()> {
    let mut out = style::stdout();
    passages::write(&mut out, new)?;
    Ok(out.flush()?)
}

fn wrong_file(WrongAnswer { file, says, right }: &WrongAnswer) -> Passage {
    let text = format!("{} says `{says}`, but the answer is {right}.", shown(file));
    Passage::Paragraph("Wrong answer file:".to_owned(), text)
}
