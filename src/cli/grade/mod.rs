//! `xoinc grade`: a class of students, marked on one set.

mod feedback;
mod sheet;

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use globset::{GlobBuilder, GlobMatcher};

use super::exit::Exit;
use super::options::judging::{RunOptions, TaskOptions};
use super::options::units;
use super::terminal::progress::Stages;
use super::terminal::{note, report, style};
use crate::failure::Result;
use crate::files::archive::Folder;
use crate::files::output::Destination;
use crate::judge::check::Agenda;
use crate::judge::grade::class::Class;
use crate::judge::grade::scheme::Scheme;
use crate::judge::grade::{Grader, Mark};
use crate::judge::host::Overrides;
use crate::judge::problem::plan::TestPlan;
use crate::judge::sets::folder;
use crate::judge::sets::record::Recorded;
use crate::system::{Confinement, confinement};
use crate::words::shown;

#[derive(Args)]
pub struct Grade {
    /// The class as it was downloaded, in a folder or a .zip; or single programs
    #[arg(value_name = "FILE", required = true)]
    programs: Vec<PathBuf>,

    /// The test set, in any format that `testset` writes
    #[arg(long, value_name = "FOLDER")]
    dir: PathBuf,

    /// Where a student has several programs, mark the one that matches, as in '*.cpp'
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    pick: Option<GlobMatcher>,

    /// Print a line of JSON for each student
    #[arg(long, conflicts_with = "csv")]
    json: bool,

    /// Print the marks as a sheet
    #[arg(long)]
    csv: bool,

    /// Save each student's full report and failing stack in this folder, to hand back
    #[arg(long, value_name = "FOLDER")]
    reports: Option<PathBuf>,

    /// Look for each program's faulty line, and put it in the report
    #[arg(long)]
    repairs: bool,

    /// How much CPU time may go on the cause of each failure [default: 15, or 60 with --repairs]
    #[arg(long, value_name = "SECONDS", value_parser = units::duration)]
    diagnosis_time: Option<Duration>,

    #[command(flatten)]
    running: RunOptions,

    #[command(flatten)]
    task: TaskOptions,
}

fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(GlobBuilder::new(text).case_insensitive(true).build()?.compile_matcher())
}

impl Grade {
    pub fn run(self) -> Result<Exit> {
        let overrides = self.running.overrides()?;
        let set = Folder::open_set(&self.dir)?;
        let recorded = Recorded::find(&set.path)?;
        let task = self.task.task(recorded.as_ref().map(|set| &set.task), None).solvable()?;
        let class = Class::read(&self.programs, task.choice.preset, self.pick.as_ref(), &|path| {
            self.is_ours(path)
        })?;
        let survey = folder::survey(&set, &task, &self.task.wanted())?;
        let is_root =
            |record: &Recorded| set.path.canonicalize().is_ok_and(|dir| dir == record.root);
        let is_whole = !self.task.narrows() && recorded.as_ref().is_some_and(is_root);
        let scheme = Scheme::of(&survey, recorded.as_ref(), is_whole)?;
        let inputs =
            Vec::from_iter(class.solutions().chain(survey.files.iter().map(PathBuf::as_path)));
        let feedback = match &self.reports {
            Some(folder) => feedback::prepare(folder, &class.students, &inputs)?,
            None => Vec::new(),
        };
        survey.notes.iter().chain(&scheme.notes).for_each(note);
        for wrong in &survey.wrong_answers {
            let (file, says, right) = (shown(&wrong.file), &wrong.says, &wrong.right);
            note(format!(
                "{file} says `{says}`, but the answer is {right}, and the marks use that"
            ));
        }
        let is_sandboxed = warn_unless_sandboxed(&overrides);

        let tests = scheme.plan(survey.planned_cases(&task));
        let usual_tests = TestPlan::generated(&task, None, 1)?;
        let proof = if self.repairs { &[&tests, &usual_tests][..] } else { &[] };
        let usual_time = Duration::from_secs(if self.repairs { 60 } else { 15 });
        let diagnosis_time = self.diagnosis_time.unwrap_or(usual_time);
        let agenda = Agenda { tests: &tests, diagnosis_time, proof };
        let grader = Grader { scheme: &scheme, task: &task, overrides: &overrides, agenda };
        let places = [
            Some(&set.path),
            Some(&self.dir),
            recorded.as_ref().map(|it| &it.root),
            self.reports.as_ref(),
        ];
        let secret = Vec::from_iter(places.into_iter().flatten().map(PathBuf::as_path));
        let stages = Stages::new();
        let marks = grader
            .mark_all(&class, &secret, &|stage, done, remark| stages.show(stage, done, remark))?;
        stages.clear();

        let rows =
            Vec::from_iter(marks.iter().map(|mark| sheet::Row::of(mark, &grader, is_sandboxed)));
        let printed = self.print(&rows, &scheme);
        for (mark, feedback) in marks.iter().zip(&feedback) {
            feedback.write(mark, &grader)?;
        }
        let mut exit = Exit::Success;
        for Mark { student, result } in marks {
            if let Err(failure) = result {
                report(&failure.about(format!("{} was not marked:", shown(&student.shown))));
                exit = Exit::BadInput;
            }
        }
        exit.despite_closed_pipe(printed)
    }

    fn print(&self, rows: &[sheet::Row], scheme: &Scheme) -> Result<()> {
        if self.json {
            return Destination::Stdout.write(|out| sheet::write_json(out, rows));
        }
        if self.csv {
            return Destination::Stdout.write(|out| sheet::write_csv(out, rows, scheme));
        }
        let mut out = style::stdout();
        sheet::write_table(&mut out, rows, scheme)?;
        Ok(out.flush()?)
    }

    /// Whether a path belongs to the set or the reports, which may lie among the programs.
    fn is_ours(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        let is_data = path.extension().is_some_and(|extension| {
            ["in", "out", "ans", "txt", "yaml", "yml"].iter().any(|data| extension == *data)
        });
        let ours =
            self.reports.iter().chain([&self.dir]).filter_map(|place| place.canonicalize().ok());
        ours.into_iter().any(|ours| path == ours || (is_data && path.starts_with(ours)))
    }
}

/// Returns whether the programs will be fully confined.
fn warn_unless_sandboxed(overrides: &Overrides) -> bool {
    match confinement() {
        _ if overrides.no_sandbox => {
            if std::io::stderr().is_terminal() {
                note("with --no-sandbox, each program runs with your rights");
            }
        }
        Confinement::Full => return true,
        Confinement::FilesOnly => {
            note("this system confines the programs' files, but cannot keep them off the network")
        }
        Confinement::None => {
            note("this system cannot confine programs, so each one runs with your rights")
        }
    }
    false
}
