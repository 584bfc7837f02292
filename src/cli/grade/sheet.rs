//! The marks of a class: as a table, as JSON Lines and as a sheet.

use std::io::{self, Write};

use anstyle::Style;
use serde::Serialize;

use crate::cli::check::json::{self, CheckJson};
use crate::cli::terminal::style::{BAD, GOOD, PLAIN, STRONG};
use crate::failure::Result;
use crate::files::output::json_line;
use crate::judge::examine::verdict::Verdict;
use crate::judge::grade::scheme::Scheme;
use crate::judge::grade::{Grader, Mark};
use crate::words::{clipped, count, escaped};

const CAUSES_SHOWN: usize = 6;

#[derive(Serialize)]
pub struct Row<'a> {
    file: String,
    /// None if it could not be marked.
    score: Option<serde_json::Number>,
    groups: Vec<GroupMark<'a>>,
    /// In a few words.
    cause: Option<String>,
    /// The kind of cause, by which the class's causes are counted.
    #[serde(skip)]
    topic: Option<String>,
    #[serde(flatten)]
    check: Option<CheckJson<'a>>,
    student: &'a str,
    late: bool,
    sandboxed: bool,
}

#[derive(Serialize)]
struct GroupMark<'a> {
    name: &'a str,
    points: f64,
    verdict: Verdict,
}

impl<'a> Row<'a> {
    pub fn of(mark: &'a Mark, grader: &Grader<'a>, sandboxed: bool) -> Self {
        let Grader { scheme, task, .. } = *grader;
        let unmarked = Self {
            file: mark.student.shown.to_string_lossy().into_owned(),
            score: None,
            groups: Vec::new(),
            cause: None,
            topic: None,
            check: None,
            student: &mark.student.name,
            late: mark.student.is_late,
            sandboxed,
        };
        let marked = match &mark.result {
            Ok(marked) => marked,
            Err(failure) => {
                return Self { cause: Some(format!("not marked: {}", failure.cause)), ..unmarked };
            }
        };
        let examination = &marked.examination;
        let named = examination.diagnosis.in_brief();
        let unnamed = match examination.verdict() {
            Verdict::Ac => None,
            Verdict::Ce if examination.examinee.file.is_none() => Some("not a program"),
            Verdict::Ce => Some("does not compile"),
            Verdict::Wa => Some("wrong answer, cause unknown"),
            Verdict::Tle => Some("too slow, or never ends"),
            Verdict::Mle => Some("too much memory"),
            Verdict::Re => Some("crash"),
            Verdict::Ole => Some("endless output"),
        };
        let crash = examination.smallest_failure().filter(|failed| failed.verdict == Verdict::Re);
        let crash = crash.map(|failed| clipped(&examination.crash(failed).in_brief(), 60));
        let topic = named.clone().or(unnamed.map(str::to_owned));
        let groups = scheme.groups.iter().zip(&marked.verdicts);
        let groups = groups.map(|(group, &verdict)| GroupMark {
            name: &group.name,
            points: group.points,
            verdict,
        });
        let score = marked.score.to_string().parse().ok();
        Self {
            score,
            groups: groups.collect(),
            cause: named.or(crash).or(topic.clone()),
            topic,
            check: Some(json::of(examination, task, &[])),
            ..unmarked
        }
    }

    /// The cause, after a word for work that was late.
    fn remarks(&self) -> String {
        Vec::from_iter(self.late.then_some("late").into_iter().chain(self.cause.as_deref()))
            .join("; ")
    }

    fn score(&self) -> String {
        self.score.as_ref().map_or(String::new(), ToString::to_string)
    }

    /// Each group's verdict or, with no groups, how many cases passed and the first other verdict.
    fn verdicts(&self, scheme: &Scheme) -> Vec<(String, Style)> {
        let styled = |verdict: Verdict| {
            (verdict.to_string(), if verdict == Verdict::Ac { GOOD } else { BAD })
        };
        let verdicts = || self.groups.iter().map(|group| group.verdict);
        if self.score.is_none() {
            return vec![(String::new(), PLAIN); headings(scheme).len()];
        } else if scheme.is_grouped {
            return verdicts().map(styled).collect();
        }
        let passed = verdicts().filter(|&verdict| verdict == Verdict::Ac).count();
        let worst = verdicts().find(|&verdict| verdict != Verdict::Ac).unwrap_or(Verdict::Ac);
        vec![(format!("{passed} of {}", self.groups.len()), PLAIN), styled(worst)]
    }
}

fn headings(scheme: &Scheme) -> Vec<String> {
    if scheme.is_grouped {
        scheme.groups.iter().map(|group| group.name.clone()).collect()
    } else {
        vec!["passed".to_owned(), "verdict".to_owned()]
    }
}

pub fn write_json(out: &mut dyn Write, rows: &[Row]) -> Result<()> {
    rows.iter().try_for_each(|row| json_line(out, row))
}

pub fn write_csv(out: &mut dyn Write, rows: &[Row], scheme: &Scheme) -> Result<()> {
    // A spreadsheet would work out a cell that starts with one of these.
    let as_text = |cell: String| {
        if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
    };
    let mut sheet = csv::Writer::from_writer(Vec::new());
    let heading = [
        vec!["file".into(), "score".into()],
        headings(scheme),
        vec!["cause".into(), "student".into()],
    ];
    let lines = rows.iter().map(|row| {
        [
            vec![row.file.clone(), row.score()],
            row.verdicts(scheme).into_iter().map(|(text, _)| text).collect(),
            vec![row.remarks(), row.student.into()],
        ]
    });
    for parts in [heading].into_iter().chain(lines) {
        sheet
            .write_record(parts.iter().flatten().map(|cell| as_text(escaped(cell))))
            .map_err(io::Error::from)?;
    }
    Ok(out.write_all(&sheet.into_inner().map_err(|error| error.into_error())?)?)
}

pub fn write_table(out: &mut dyn Write, rows: &[Row], scheme: &Scheme) -> Result<()> {
    let width_of = |text: &str| textwrap::core::display_width(text);
    let widest = |heading: &str, text: for<'r> fn(&'r Row) -> &'r str| {
        rows.iter().map(|row| width_of(&escaped(text(row)))).fold(heading.len(), usize::max)
    };
    let widths = [widest("student", |row| row.student), widest("file", |row| &row.file)];
    let padded = |student: &str, file: &str| {
        let pad = |(text, width): (String, usize)| {
            format!("{text}{}", " ".repeat(width - width_of(&text)))
        };
        Vec::from_iter([student, file].map(escaped).into_iter().zip(widths).map(pad)).join("  ")
    };
    let headings =
        Vec::from_iter(headings(scheme).iter().map(|heading| format!("{:<8}", escaped(heading))));
    writeln!(
        out,
        "{STRONG}{}  score  {}  cause{STRONG:#}",
        padded("student", "file"),
        headings.join("  ")
    )?;
    for row in rows {
        let mut line = format!("{}  {:>5}", padded(row.student, &row.file), row.score());
        for ((verdict, style), heading) in row.verdicts(scheme).iter().zip(&headings) {
            let padding = " ".repeat(width_of(heading).saturating_sub(verdict.len()));
            line += &format!("  {style}{verdict}{style:#}{padding}");
        }
        writeln!(out, "{}", format!("{line}  {}", escaped(&row.remarks())).trim_end())?;
    }

    let mut topics: Vec<(&str, usize)> = Vec::new();
    for topic in rows.iter().filter_map(|row| row.topic.as_deref()) {
        match topics.iter_mut().find(|(listed, _)| *listed == topic) {
            Some((_, programs)) => *programs += 1,
            None => topics.push((topic, 1)),
        }
    }
    topics.sort_by_key(|&(_, programs)| std::cmp::Reverse(programs));
    if !topics.is_empty() {
        writeln!(out, "\n{STRONG}The commonest causes{STRONG:#}")?;
    }
    for (topic, programs) in topics.into_iter().take(CAUSES_SHOWN) {
        writeln!(out, "  {topic}: {}", count(programs, "program"))?;
    }
    Ok(())
}
