//! The report and the failing stack that each student gets back.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::cli::terminal::passages;
use crate::failure::{Failure, Result};
use crate::files::output::Destination;
use crate::files::overwrite::FileKind;
use crate::judge::grade::class::Student;
use crate::judge::grade::{Grader, Mark};
use crate::judge::report::{Changes, Report};
use crate::words::{escaped, shown};

pub struct Feedback {
    report: Destination,
    stack: Destination,
    stack_name: PathBuf,
}

/// Refuses now, before any marking, a file that cannot or must not be written.
pub fn prepare(folder: &Path, students: &[Student], inputs: &[&Path]) -> Result<Vec<Feedback>> {
    std::fs::create_dir_all(folder).map_err(Failure::cannot("make", folder))?;
    let mut taken = HashSet::new();
    let feedback = |student: &Student| {
        let mut name = student.feedback_name.clone();
        while !taken.insert(name.to_lowercase()) {
            name.push('+');
        }
        let stack_name = PathBuf::from(format!("{name}.in"));
        let in_folder =
            |name: &Path, kind| Destination::new(Some(&folder.join(name)), kind, inputs);
        Ok(Feedback {
            report: in_folder(format!("{name}.txt").as_ref(), FileKind::Other)?,
            stack: in_folder(&stack_name, FileKind::Stack)?,
            stack_name,
        })
    };
    students.iter().map(feedback).collect()
}

impl Feedback {
    pub fn write(&self, mark: &Mark, Grader { task, .. }: &Grader) -> Result<()> {
        let failed =
            mark.result.as_ref().ok().and_then(|marked| marked.examination.smallest_failure());
        match failed {
            Some(failed) => self
                .stack
                .write(|out| Ok(out.write_all(failed.case.in_judges_layout(task).as_bytes())?))?,
            // A stack from an earlier marking would seem to be one that it still fails on.
            None => self.stack.remove()?,
        }
        let file = shown(&mark.student.shown);
        let late = if mark.student.is_late { " (late)" } else { "" };
        let mut text = Vec::new();
        match &mark.result {
            Ok(marked) => {
                text.extend(format!("{file}: {} of 100{late}\n\n", marked.score).bytes());
                let (examination, saved) = (&marked.examination, shown(&self.stack_name));
                let report =
                    Report { examination, task, saved: Some(&saved), changes: Changes::Withheld };
                passages::write(&mut text, &report.passages())?;
            }
            Err(failure) => {
                text.extend(format!("{file} was not marked: {}\n", escaped(&failure.cause)).bytes())
            }
        }
        self.report
            .write(|out| Ok(out.write_all(&anstream::adapter::strip_bytes(&text).into_vec())?))
    }
}
