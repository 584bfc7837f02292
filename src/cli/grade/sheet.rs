//! The marks of a class: as a table, as JSON Lines and as a sheet.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::check::json::{self, CheckJson};
use crate::cli::check::report::Report;
use crate::cli::terminal::style::{BAD, GOOD, STRONG};
use crate::failure::Result;
use crate::files::output::json_line;
use crate::judge::check::limits::Overrides;
use crate::judge::check::verdict::Verdict;
use crate::judge::grade::Mark;
use crate::judge::grade::scheme::Scheme;
use crate::judge::task::Task;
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
}

#[derive(Serialize)]
struct GroupMark<'a> {
    name: &'a str,
    points: f64,
    verdict: Verdict,
}

impl<'a> Row<'a> {
    pub fn of(
        mark: &'a Mark,
        scheme: &'a Scheme,
        task: &'a Task,
        overrides: &'a Overrides,
    ) -> Self {
        let file = mark.path.to_string_lossy().into_owned();
        let marked = match &mark.result {
            Ok(marked) => marked,
            Err(failure) => {
                let cause = Some(format!("not marked: {}", failure.cause));
                return Self {
                    file,
                    score: None,
                    groups: Vec::new(),
                    cause,
                    topic: None,
                    check: None,
                };
            }
        };
        let examination = &marked.examination;
        let report = Report {
            examination,
            task,
            overrides,
            wrong_files: &[],
            saved: None,
            shows_changes: false,
        };
        let named = examination.findings.diagnosis.in_brief();
        let unnamed = match examination.verdict() {
            Verdict::Ac => None,
            Verdict::Ce if examination.submission.file().is_none() => Some("not a program"),
            Verdict::Ce => Some("does not compile"),
            Verdict::Wa => Some("wrong answer, cause unknown"),
            Verdict::Tle => Some("too slow, or never ends"),
            Verdict::Mle => Some("too much memory"),
            Verdict::Re => Some("crash"),
            Verdict::Ole => Some("endless output"),
        };
        let crash = examination.failed().filter(|failed| failed.trial.verdict == Verdict::Re);
        let crash = crash.map(|failed| clipped(&report.crash_in_words(&failed.trial), 60));
        let topic = named.clone().or(unnamed.map(str::to_owned));
        let groups = scheme.groups.iter().zip(&marked.verdicts);
        let groups = groups.map(|(group, &verdict)| GroupMark {
            name: &group.name,
            points: group.points,
            verdict,
        });
        let score = marked.score.to_string().parse().ok();
        Self {
            file,
            score,
            groups: groups.collect(),
            cause: named.or(crash).or(topic.clone()),
            topic,
            check: Some(json::of(&report)),
        }
    }

    fn score(&self) -> String {
        self.score.as_ref().map_or(String::new(), ToString::to_string)
    }

    /// Each group's verdict or, with no groups, how many cases passed and the first other verdict.
    fn verdicts(&self, scheme: &Scheme) -> Vec<String> {
        let verdicts = || self.groups.iter().map(|group| group.verdict);
        if self.score.is_none() {
            return vec![String::new(); headings(scheme).len()];
        } else if scheme.is_grouped {
            return verdicts().map(|verdict| verdict.to_string()).collect();
        }
        let passed = verdicts().filter(|&verdict| verdict == Verdict::Ac).count();
        let worst = verdicts().find(|&verdict| verdict != Verdict::Ac).unwrap_or(Verdict::Ac);
        vec![format!("{passed} of {}", self.groups.len()), worst.to_string()]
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
    let heading = ("file".to_owned(), "score".to_owned(), headings(scheme), "cause".to_owned());
    let lines = rows.iter().map(|row| {
        (row.file.clone(), row.score(), row.verdicts(scheme), row.cause.clone().unwrap_or_default())
    });
    for (file, score, verdicts, cause) in [heading].into_iter().chain(lines) {
        let cells = [file, score].into_iter().chain(verdicts).chain([cause]);
        sheet.write_record(cells.map(|cell| as_text(escaped(&cell)))).map_err(io::Error::from)?;
    }
    Ok(out.write_all(&sheet.into_inner().map_err(|error| error.into_error())?)?)
}

pub fn write_table(out: &mut dyn Write, rows: &[Row], scheme: &Scheme) -> Result<()> {
    let width_of = |text: &str| textwrap::core::display_width(text);
    let name_width =
        rows.iter().map(|row| width_of(&escaped(&row.file))).fold("file".len(), usize::max);
    let padded = |name: &str| format!("{name}{}", " ".repeat(name_width - width_of(name)));
    let headings =
        Vec::from_iter(headings(scheme).iter().map(|heading| format!("{:<8}", escaped(heading))));
    writeln!(out, "{STRONG}{}  score  {}  cause{STRONG:#}", padded("file"), headings.join("  "))?;
    for row in rows {
        let mut line = format!("{}  {:>5}", padded(&escaped(&row.file)), row.score());
        for (verdict, heading) in row.verdicts(scheme).iter().zip(&headings) {
            let style = match verdict.as_str() {
                "AC" => GOOD,
                other if other.contains(' ') => crate::cli::terminal::style::PLAIN,
                _ => BAD,
            };
            line += &format!(
                "  {style}{verdict}{style:#}{}",
                " ".repeat(width_of(heading).saturating_sub(verdict.len()))
            );
        }
        writeln!(
            out,
            "{}",
            format!("{line}  {}", escaped(row.cause.as_deref().unwrap_or_default())).trim_end()
        )?;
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
