//! The marks as sheets: our own, and those that gradebooks import.

use std::collections::HashSet;
use std::io::Write;
use std::time::SystemTime;

use clap::ValueEnum;

use super::sheet::{Row, headings};
use crate::cli::terminal::note;
use crate::failure::{Failure, Result};
use crate::judge::grade::class::layouts::{CANVAS, MOODLE};
use crate::judge::grade::class::{Class, Student};
use crate::judge::grade::scheme::Scheme;
use crate::judge::regex;
use crate::words::escaped;

/// Without this, Excel reads the file in the computer's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, ValueEnum)]
pub enum Gradebook {
    /// For Grades, Import
    Canvas,
    /// For Upload grading worksheet
    Moodle,
}

pub fn write_marks(out: &mut dyn Write, rows: &[Row], scheme: &Scheme) -> Result<()> {
    write!(out, "{BYTE_ORDER_MARK}")?;
    let (first, last) = (["file", "score"], ["cause", "student", "id", "same_as"]);
    let heading = [&first.map(String::from)[..], &headings(scheme), &last.map(String::from)];
    write_line(out, &heading.concat())?;
    for row in rows {
        let Student { name, id, same_as, shown, .. } = row.student;
        let mut cells = vec![shown.to_string_lossy().into_owned(), row.score()];
        cells.extend(row.verdicts(scheme).into_iter().map(|(text, _)| text));
        cells.extend([row.remarks(), name.clone(), id.clone().unwrap_or_default()]);
        cells.push(same_as.join(", "));
        write_line(out, &cells)?;
    }
    Ok(())
}

impl Gradebook {
    /// The number by which the gradebook knows a student.
    fn id_of(self, student: &Student) -> Option<&str> {
        let layout = match self {
            Self::Canvas => CANVAS.name,
            Self::Moodle => MOODLE.name,
        };
        let id = student.id.as_deref().filter(|_| student.layout == Some(layout));
        id.filter(|id| id.parse::<u64>().is_ok())
    }

    /// Refuses now, before any marking, a class whose marks could reach the wrong students.
    pub fn check(self, class: &Class) -> Result<()> {
        let ids = Vec::from_iter(class.students.iter().filter_map(|student| self.id_of(student)));
        if ids.is_empty() || HashSet::<_>::from_iter(&ids).len() < ids.len() {
            return Err(Failure::new("the download has no id for each student in that gradebook")
                .help("mark the download as it came from there, or use --csv"));
        }
        for student in class.students.iter().filter(|student| self.id_of(student).is_none()) {
            note(format!("{} has no id, and is left out of the sheet", student.shown.display()));
        }
        Ok(())
    }

    /// A student with no mark has no line, since an empty cell would wipe out an earlier grade.
    pub fn write(self, out: &mut dyn Write, rows: &[Row], title: &str) -> Result<()> {
        match self {
            // See `header?` and `process_pp` in Canvas's lib/gradebook_importer.rb.
            Self::Canvas => {
                write_line(out, &["Student", "ID", "Section", title])?;
                write_line(out, &["Points Possible", "", "", "100"])?;
            }
            // See `init` and `next` in Moodle's mod/assign/feedback/offline/importgradeslib.php.
            Self::Moodle => {
                write_line(out, &["Identifier", "Full name", "Grade", "Last modified (grade)"])?;
            }
        }
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        for row in rows.iter().filter(|row| row.score.is_some()) {
            let (name, score) = (row.student.name.as_str(), &row.score());
            let Some(id) = self.id_of(row.student) else { continue };
            match self {
                Self::Canvas => write_line(out, &[name, id, "", score])?,
                Self::Moodle => {
                    write_line(out, &[&format!("Participant {id}"), name, score, &now])?
                }
            }
        }
        Ok(())
    }
}

/// A spreadsheet works out a cell that starts like a formula, and may split cells at `;` too.
fn write_line(out: &mut dyn Write, cells: &[impl AsRef<str>]) -> Result<()> {
    let as_text = |cell: &str| {
        let text =
            regex(r#"(^|;)([\s"]*[=+\-@])"#).replace_all(&escaped(cell), "$1'$2").into_owned();
        if text.contains([',', ';', '"']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    };
    let cells = Vec::from_iter(cells.iter().map(|cell| as_text(cell.as_ref())));
    Ok(writeln!(out, "{}", cells.join(","))?)
}
