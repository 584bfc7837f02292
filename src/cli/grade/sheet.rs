//! The marks of a class: as a table, and as JSON Lines.

use std::io::Write;

use anstyle::Style;
use serde::Serialize;

use crate::cli::check::json::{self, CheckJson};
use crate::cli::terminal::style::{BAD, GOOD, PLAIN, STRONG};
use crate::failure::Result;
use crate::files::output::json_line;
use crate::judge::check::Examination;
use crate::judge::examine::verdict::Verdict;
use crate::judge::grade::class::{PassedOver, Student};
use crate::judge::grade::scheme::Scheme;
use crate::judge::grade::{Grader, Mark};
use crate::words::{clipped, count, escaped, listed};

const CAUSES_SHOWN: usize = 6;
const COINS_SHOWN: usize = 12;

/// What is kept of a mark until the whole class is done.
pub struct Row<'a> {
    pub student: &'a Student,
    /// None if it could not be marked.
    pub score: Option<f64>,
    groups: Vec<Verdict>,
    /// In a few words.
    cause: Option<String>,
    /// The kind of cause, by which the class's causes are counted.
    topic: Option<String>,
}

#[derive(Serialize)]
struct RowJson<'a> {
    file: String,
    score: Option<serde_json::Number>,
    groups: Vec<GroupMark<'a>>,
    cause: Option<&'a str>,
    #[serde(flatten)]
    check: Option<CheckJson<'a>>,
    student: &'a str,
    id: Option<&'a str>,
    late: bool,
    sandboxed: bool,
    layout: Option<&'a str>,
    passed_over: &'a [PassedOver],
    same_as: &'a [String],
    wrong_beyond_set: Option<&'a [i64]>,
}

#[derive(Serialize)]
struct GroupMark<'a> {
    name: &'a str,
    points: f64,
    verdict: Verdict,
}

/// The cause and its topic.
fn cause_of(examination: &Examination) -> (Option<String>, Option<String>) {
    if let Some(trial) = &examination.wrong_beyond_tests {
        let topic = "wrong beyond the set";
        let cause = format!("{topic}, on {}", listed(trial.coins(), COINS_SHOWN));
        return (Some(cause), Some(topic.to_owned()));
    }
    let named = examination.diagnosis.in_brief();
    let unnamed = match examination.verdict() {
        Verdict::Ac => None,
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
    (named.or(crash).or(topic.clone()), topic)
}

impl<'a> Row<'a> {
    pub fn of(&Mark { student, ref result }: &Mark<'a>) -> Self {
        let (cause, topic) = match result {
            Ok(marked) => cause_of(&marked.examination),
            Err(failure) => (Some(format!("not marked: {}", failure.cause)), None),
        };
        let marked = result.as_ref().ok();
        let groups = marked.map(|marked| marked.verdicts.clone()).unwrap_or_default();
        Self { student, score: marked.map(|marked| marked.score), groups, cause, topic }
    }

    pub fn write_json(&self, out: &mut dyn Write, mark: &Mark, grader: &Grader) -> Result<()> {
        let (student, groups) = (self.student, grader.scheme.groups.iter().zip(&self.groups));
        let examination = mark.result.as_ref().ok().map(|marked| &marked.examination);
        let beyond = examination.and_then(|examination| examination.wrong_beyond_tests.as_ref());
        let groups = groups.map(|(group, &verdict)| GroupMark {
            name: &group.name,
            points: group.points,
            verdict,
        });
        let json = RowJson {
            file: student.shown.to_string_lossy().into_owned(),
            score: self.score().parse().ok(),
            groups: groups.collect(),
            cause: self.cause.as_deref(),
            check: examination.map(|examination| json::of(examination, grader.task, &[])),
            student: &student.name,
            id: student.id.as_deref(),
            late: student.is_late,
            sandboxed: !grader.overrides.no_sandbox,
            layout: student.layout,
            passed_over: &student.passed_over,
            same_as: &student.same_as,
            wrong_beyond_set: beyond.map(|trial| trial.coins()),
        };
        json_line(out, &json)
    }

    /// The cause, after a word for work that was late.
    pub fn remarks(&self) -> String {
        Vec::from_iter(
            self.student.is_late.then_some("late").into_iter().chain(self.cause.as_deref()),
        )
        .join("; ")
    }

    pub fn score(&self) -> String {
        self.score.as_ref().map_or(String::new(), ToString::to_string)
    }

    /// Each group's verdict or, with no groups, how many cases passed and the first other verdict.
    pub fn verdicts(&self, scheme: &Scheme) -> Vec<(String, Style)> {
        let styled = |verdict: Verdict| {
            (verdict.to_string(), if verdict == Verdict::Ac { GOOD } else { BAD })
        };
        let verdicts = || self.groups.iter().copied();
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

pub fn headings(scheme: &Scheme) -> Vec<String> {
    if scheme.is_grouped {
        scheme.groups.iter().map(|group| group.name.clone()).collect()
    } else {
        vec!["passed".to_owned(), "verdict".to_owned()]
    }
}

pub fn write_table(out: &mut dyn Write, rows: &[Row], scheme: &Scheme) -> Result<()> {
    let width_of = |text: &str| textwrap::core::display_width(text);
    let widest = |heading: &str, text: fn(&Student) -> String| {
        rows.iter()
            .map(|row| width_of(&escaped(&text(row.student))))
            .fold(heading.len(), usize::max)
    };
    let file_of = |student: &Student| student.shown.to_string_lossy().into_owned();
    let widths = [widest("student", |student| student.name.clone()), widest("file", file_of)];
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
        let names = padded(&row.student.name, &file_of(row.student));
        let mut line = format!("{names}  {:>5}", row.score());
        for ((verdict, style), heading) in row.verdicts(scheme).iter().zip(&headings) {
            let padding = " ".repeat(width_of(heading).saturating_sub(verdict.len()));
            line += &format!("  {style}{verdict}{style:#}{padding}");
        }
        writeln!(out, "{}", format!("{line}  {}", escaped(&row.remarks())).trim_end())?;
    }

    let mut twins = Vec::new();
    for Row { student, .. } in rows.iter().filter(|row| !row.student.same_as.is_empty()) {
        let mut names = Vec::from_iter(student.same_as.iter().chain([&student.name]).cloned());
        names.sort();
        twins.push(names.join(", "));
    }
    twins.sort();
    twins.dedup();
    if !twins.is_empty() {
        writeln!(out, "\n{STRONG}The same but for comments and spacing{STRONG:#}")?;
    }
    twins.iter().try_for_each(|names| writeln!(out, "  {}", escaped(names)))?;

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
