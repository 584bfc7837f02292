//! The report and the failing stack that each student gets back.
//!
//! A log in the folder lists what was written there. Only a file that is listed, and still as it was
//! written, is ever replaced or removed.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cli::terminal::passages;
use crate::failure::{Failure, Result};
use crate::files::name_of;
use crate::files::output::{Destination, json_line};
use crate::judge::check::Reveal;
use crate::judge::grade::class::Class;
use crate::judge::grade::{Mark, REPORTS_LOG};
use crate::judge::problem::task::Task;
use crate::judge::report::{Front, Report};
use crate::words::{escaped, shown};

/// Most file systems allow 255.
const MOST_NAME_BYTES: usize = 200;

pub struct Feedback {
    folder: PathBuf,
    /// The start of the names of both files.
    name: String,
    /// Our files from an earlier marking, which these take the place of.
    earlier: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Written {
    name: String,
    checksum: u64,
    student: String,
    program: String,
}

fn log_in(folder: &Path) -> Vec<Written> {
    let text = fs::read_to_string(folder.join(REPORTS_LOG)).unwrap_or_default();
    let entries = text.lines().filter_map(|line| serde_json::from_str::<Written>(line).ok());
    entries.filter(|entry| name_of(entry.name.as_ref()) == entry.name).collect()
}

/// The names of the reports in a folder.
pub fn names_in(folder: &Path) -> HashSet<String> {
    log_in(folder).into_iter().map(|entry| entry.name).collect()
}

/// FNV-1a, which unlike Rust's own hash is the same in every release.
fn checksum(bytes: &[u8]) -> u64 {
    let step = |sum: u64, byte: &u8| (sum ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}

/// Refuses now, before any marking, a file that must not be replaced.
pub fn prepare(folder: &Path, class: &Class) -> Result<Vec<Feedback>> {
    let (mut log, students) = (log_in(folder), &class.students);
    log.retain(|entry| folder.join(&entry.name).exists());
    let mut taken = HashSet::new();
    let mut names = Vec::from_iter(students.iter().map(|it| safe_name(&it.feedback_name)));
    for name in &mut names {
        while !taken.insert(name.to_lowercase()) {
            name.push('+');
        }
    }
    let is_wanted = |file: &str| {
        file.rsplit_once('.').is_some_and(|(name, _)| taken.contains(&name.to_lowercase()))
    };
    let is_of_this_class = |entry: &&Written| {
        let program = Path::new(&entry.program);
        class.downloads.iter().any(|(download, _)| program.starts_with(&download.name))
            || students
                .iter()
                .any(|student| student.name == entry.student || student.shown == program)
    };
    // These go when the first student's report is written.
    let stale = log.iter().filter(is_of_this_class).map(|entry| entry.name.clone());
    let mut stale = Vec::from_iter(stale.filter(|file| !is_wanted(file)));
    let feedback = |name: String| {
        let mut earlier = Vec::new();
        for file in std::mem::take(&mut stale)
            .into_iter()
            .chain([format!("{name}.txt"), format!("{name}.in")])
        {
            let path = folder.join(&file);
            if path.symlink_metadata().is_err() {
                continue;
            }
            let found = fs::read(&path).ok().map(|bytes| checksum(&bytes));
            if !log.iter().any(|entry| entry.name == file && Some(entry.checksum) == found) {
                let cause = format!("{} has been edited, or is not a report of ours", shown(&path));
                return Err(
                    Failure::new(cause).help("move it away, or give --reports a new folder")
                );
            }
            earlier.push(path);
        }
        Ok(Feedback { folder: folder.into(), name, earlier })
    };
    let all = names.into_iter().map(feedback).collect::<Result<_>>()?;
    fs::create_dir_all(folder).map_err(Failure::cannot("make", folder))?;
    Destination::File(folder.join(REPORTS_LOG))
        .write(|out| log.iter().try_for_each(|entry| json_line(out, entry)))?;
    Ok(all)
}

/// A name that every system can store, and that no terminal acts on.
fn safe_name(name: &str) -> String {
    let is_unsafe = |mark: char| {
        r#"/\:*?"<>|"#.contains(mark) || escaped(&mark.to_string()) != mark.to_string()
    };
    let name = name.replace(is_unsafe, "_");
    name[..name.floor_char_boundary(MOST_NAME_BYTES)].to_owned()
}

impl Feedback {
    pub fn write(
        &self,
        Mark { student, result }: &Mark,
        task: &Task,
        reveal: Reveal,
    ) -> Result<()> {
        let (file, stack_name) = (shown(&student.shown), format!("{}.in", self.name));
        let (mut text, mut files) = (Vec::new(), Vec::new());
        match result {
            Ok(marked) => {
                let late = if student.is_late { " (late)" } else { "" };
                write!(text, "{file}: {} of 100{late}\n\n", marked.score)?;
                let examination = &marked.examination;
                let report = Report {
                    examination,
                    task,
                    saved: Some(&stack_name),
                    reveal,
                    front: Front::Handout,
                };
                passages::write(&mut text, &report.passages())?;
                if let Some(failed) =
                    examination.smallest_failure().filter(|_| reveal >= Reveal::Stack)
                {
                    files.push((stack_name, failed.case.in_judges_layout(task).into_bytes()));
                }
            }
            Err(failure) => writeln!(text, "{file} was not marked: {}", escaped(&failure.cause))?,
        }
        files
            .push((format!("{}.txt", self.name), anstream::adapter::strip_bytes(&text).into_vec()));

        // The log may list a file twice.
        for path in self.earlier.iter().filter(|path| path.exists()) {
            fs::remove_file(path).map_err(Failure::cannot("remove", path))?;
        }
        for (name, contents) in files {
            let path = self.folder.join(&name);
            let program = student.shown.to_string_lossy().into_owned();
            let (checksum, student) = (checksum(&contents), student.name.clone());
            // The line is written whole, since other students are marked at the same time.
            let mut line = Vec::new();
            json_line(&mut line, &Written { name, checksum, student, program })?;
            let log = File::options().append(true).open(self.folder.join(REPORTS_LOG));
            log.and_then(|mut log| log.write_all(&line))
                .map_err(Failure::cannot("write", &path))?;
            Destination::File(path).write(|out| Ok(out.write_all(&contents)?))?;
        }
        Ok(())
    }
}
