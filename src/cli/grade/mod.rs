//! `xoinc grade`: a class of students, marked on one set.

mod csv;
mod feedback;
mod sheet;

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use globset::{GlobBuilder, GlobMatcher};

use self::csv::Gradebook;
use self::sheet::Row;
use super::exit::Exit;
use super::options::judging::{RunOptions, TaskOptions};
use super::options::units;
use super::terminal::progress::Stages;
use super::terminal::{note, report, style};
use crate::failure::{Failure, Result};
use crate::files::archive::{Folder, NameEncoding};
use crate::files::draft::Draft;
use crate::files::name_of;
use crate::files::output::Destination;
use crate::judge::check::{Agenda, Reveal};
use crate::judge::grade::class::layouts::{DownloadLayout, LAYOUTS};
use crate::judge::grade::class::{Chooser, Class, ClassReader, PassedOver};
use crate::judge::grade::scheme::Scheme;
use crate::judge::grade::{Grader, Mark};
use crate::judge::problem::plan::TestPlan;
use crate::judge::problem::task::Task;
use crate::judge::sets::folder::{self, Survey, WrongAnswer};
use crate::judge::sets::record::Recorded;
use crate::system::why_unconfined;
use crate::words::shown;

#[derive(Args)]
pub struct Grade {
    /// The class as it was downloaded, in a folder or a .zip; or single programs
    #[arg(value_name = "FILE", required = true)]
    programs: Vec<PathBuf>,

    /// The test set, in any format that `testset` writes
    #[arg(long, value_name = "FOLDER")]
    dir: PathBuf,

    /// How the download names each student's work [default: the one that fits]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = layout_parser())]
    layout: Option<&'static DownloadLayout>,

    /// The encoding of names in a .zip that are not UTF-8, as in gbk, shift_jis or ibm866
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    name_encoding: Option<NameEncoding>,

    /// Where a student has several programs, mark the one that matches, as in '*.cpp'
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    pick: Option<GlobMatcher>,

    /// Print a line of JSON for each student
    #[arg(long, conflicts_with = "csv")]
    json: bool,

    /// Print the marks as a sheet
    #[arg(long)]
    csv: bool,

    /// Print the marks as a sheet that this system imports
    #[arg(long, value_name = "NAME", ignore_case = true, conflicts_with_all = ["csv", "json"])]
    gradebook: Option<Gradebook>,

    /// Save each student's full report and failing stack in this folder, to hand back
    #[arg(long, value_name = "FOLDER")]
    reports: Option<PathBuf>,

    /// How much each report tells [default: line]
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    reveal: Option<Reveal>,

    /// Look for each program's faulty line, even with no reports
    #[arg(long)]
    repairs: bool,

    /// How much CPU time may go on the cause of each failure [default: 60 if lines are sought, or 15]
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

fn encoding(name: &str) -> Result<NameEncoding, &'static str> {
    encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected a name such as gbk, big5, shift_jis, euc-kr, ibm866 or windows-1252")
}

fn layout_parser() -> impl TypedValueParser<Value = &'static DownloadLayout> {
    let names = LAYOUTS.iter().map(|layout| PossibleValue::new(layout.name).help(layout.about));
    PossibleValuesParser::new(names).map(|name| {
        *LAYOUTS.iter().find(|it| it.name.eq_ignore_ascii_case(&name)).expect("it was listed")
    })
}

impl Grade {
    pub fn run(self) -> Result<Exit> {
        let overrides = self.running.overrides()?;
        if let Some(why) = why_unconfined().filter(|_| !overrides.no_sandbox) {
            return Err(Failure::new(format!("the programs cannot be confined here: {why}")).help(
                "each would run with your rights; to allow that, give --no-sandbox, best in a \
                 virtual machine or an account that owns nothing",
            ));
        }
        let set = Folder::open_set(&self.dir)?;
        let recorded = Recorded::find(&set.path)?;
        let task = self.task.task(recorded.as_ref().map(|set| &set.task), None).solvable()?;
        let class = self.class(&task)?;
        let survey = folder::survey(&set, &task, &self.task.wanted())?;
        let is_root =
            |record: &Recorded| set.path.canonicalize().is_ok_and(|dir| dir == record.root);
        let is_whole = !self.task.narrows() && recorded.as_ref().is_some_and(is_root);
        let scheme = Scheme::of(&survey, recorded.as_ref(), is_whole)?;
        say_what_was_found(&class, &survey, &scheme);
        if class.students.is_empty() {
            return Err(Failure::new("there are no programs in that folder"));
        }

        let tests = scheme.plan(survey.planned_cases(&task));
        let wants_lines = self.repairs || self.reports.is_some();
        let depth = self.reveal.unwrap_or(if wants_lines { Reveal::Line } else { Reveal::Cause });
        let usual_time = Duration::from_secs(if depth >= Reveal::Line { 60 } else { 15 });
        let agenda = Agenda {
            tests: &tests,
            beyond: Some(&TestPlan::tiny(&task)?),
            diagnosis_time: self.diagnosis_time.unwrap_or(usual_time),
            // The coach is told the cause, whatever the students are.
            depth: depth.max(Reveal::Cause),
            proof: &[&TestPlan::for_proof(&task)?, &tests],
        };
        let root = recorded.as_ref().map(|it| &it.root);
        let places = [Some(&set.path), Some(&self.dir), root, self.reports.as_ref()];
        let stages = Stages::new();
        let grader = Grader {
            scheme: &scheme,
            task: &task,
            overrides: &overrides,
            agenda,
            secret: &Vec::from_iter(places.into_iter().flatten().map(PathBuf::as_path)),
            watcher: &|stage, done, remark| stages.show(stage, done, remark),
            note: &note,
        };
        self.mark(&grader, &class, &stages)
    }

    fn class(&self, task: &Task) -> Result<Class> {
        let set = self.dir.canonicalize().unwrap_or_default();
        let reports_by_folder = RefCell::new(HashMap::new());
        let coachs_own = &|path: &Path| {
            let path = path.canonicalize().ok()?;
            let is_data = path.extension().is_some_and(|extension| {
                ["in", "out", "ans", "yaml", "yml"].iter().any(|data| extension == *data)
            });
            let (mut known, folder) = (reports_by_folder.borrow_mut(), path.parent()?);
            let reports =
                known.entry(folder.to_owned()).or_insert_with(|| feedback::names_in(folder));
            if reports.contains(&name_of(&path)) {
                return Some("it is a report");
            }
            (path == set || (is_data && path.starts_with(&set))).then_some("it is the test set's")
        };
        let chooser = Chooser { preset: task.choice.preset, pick: self.pick.as_ref() };
        let (layout, name_encoding) = (self.layout, self.name_encoding);
        let class =
            ClassReader { chooser, layout, name_encoding, coachs_own }.read(&self.programs)?;
        self.gradebook.map_or(Ok(()), |gradebook| gradebook.check(&class))?;
        Ok(class)
    }

    fn mark(&self, grader: &Grader, class: &Class, stages: &Stages) -> Result<Exit> {
        let feedback = self.reports.as_ref().map(|it| feedback::prepare(it, class));
        let feedback = feedback.transpose()?.unwrap_or_default();
        // A line of JSON may hold a large stack, so it waits in a file.
        let lines = Draft::scratch_folder()?;
        let line_of = |place: usize| lines.path().join(place.to_string());
        let keep = |mark: Mark<'_>| {
            let place = class.students.element_offset(mark.student).expect("it is of this class");
            let mark = Mark { student: &class.students[place], result: mark.result };
            let (row, mut failures) = (Row::of(&mark), Vec::new());
            if self.json {
                let line = Destination::File(line_of(place));
                failures.extend(line.write(|out| row.write_json(out, &mark, grader)).err());
            }
            if let Some(feedback) = feedback.get(place) {
                failures.extend(
                    feedback.write(&mark, grader.task, self.reveal.unwrap_or(Reveal::Line)).err(),
                );
            }
            let subject = format!("{} was not marked:", shown(&mark.student.shown));
            failures.extend(mark.result.err().map(|failure| failure.about(subject)));
            (row, failures)
        };
        let (rows, failures): (Vec<_>, Vec<_>) = grader.mark_all(class, keep)?.into_iter().unzip();
        stages.clear();

        let printed = if let Some(gradebook) = self.gradebook {
            Destination::Stdout.write(|out| gradebook.write(out, &rows, grader.task.problem.title))
        } else if self.json {
            let line = |place| std::fs::read(line_of(place)).unwrap_or_default();
            Destination::Stdout
                .write(|out| Ok((0..rows.len()).try_for_each(|place| out.write_all(&line(place)))?))
        } else if self.csv {
            Destination::Stdout.write(|out| csv::write_marks(out, &rows, grader.scheme))
        } else {
            let mut out = style::stdout();
            sheet::write_table(&mut out, &rows, grader.scheme).and_then(|()| Ok(out.flush()?))
        };
        let failures = Vec::from_iter(failures.into_iter().flatten());
        failures.iter().for_each(report);
        (if failures.is_empty() { Exit::Success } else { Exit::BadInput })
            .despite_closed_pipe(printed)
    }
}

fn say_what_was_found(class: &Class, survey: &Survey, scheme: &Scheme) {
    for (download, layout) in &class.downloads {
        let name = shown(&download.name);
        note(match layout {
            Some(layout) => format!("{name} is read in the {} layout", layout.name),
            None => format!("{name} is read as one student's work"),
        });
    }
    let students = class.students.iter().flat_map(|student| &student.passed_over);
    for PassedOver { file, reason } in class.passed_over.iter().chain(students) {
        note(format!("passed over {file}: {reason}"));
    }
    survey.notes.iter().chain(&scheme.notes).for_each(note);
    for WrongAnswer { file, says, right } in &survey.wrong_answers {
        let file = shown(file);
        note(format!("{file} says `{says}`, but the answer is {right}, and the marks use that"));
    }
}
