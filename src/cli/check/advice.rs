//! What a report says about the cause, the most useful thing first.

use std::io::{self, Write};

use super::report::Report;
use crate::cli::terminal::style::{STRONG, paragraph};
use crate::game::Preset;
use crate::game::presets::{JUDGE_INPUT, JUDGE_OUTPUT};
use crate::judge::check::findings::Failed;
use crate::judge::examine::verdict::Verdict;
use crate::judge::hints::{Hint, LikelyMistake};
use crate::judge::host::run::protocol::Io;
use crate::words::{count, listed, megabytes, shown};

/// A longer stack is not written out in a command.
const MOST_COINS_TYPED: usize = 40;

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let diagnosis = &report.examination.findings.diagnosis;
    let failed = report.examination.failed();
    let (first, others): (Vec<_>, Vec<_>) =
        diagnosis.hints.iter().partition(|hint| hint.kind.comes_first());

    let mut texts = Vec::from_iter(failed.and_then(|failed| about_io(report, failed)));
    texts.extend(first.into_iter().map(hint_in_words));
    texts.extend(mistakes_in_words(&diagnosis.mistakes));
    texts.extend(others.into_iter().map(hint_in_words));
    texts.extend(diagnosis.remarks.iter().cloned());
    texts.extend(about_memory(report));
    if diagnosis.is_cut_short {
        let text = "The search for a cause ran out of time, so it may have missed one. \
            --diagnosis-time SECONDS gives it longer.";
        texts.push(text.to_owned());
    }
    for text in texts {
        writeln!(out)?;
        paragraph(out, 0, &text)?;
    }
    // Matching answers are only a sign of a mistake, and the table can confirm it.
    match failed {
        Some(failed)
            if failed.trial.verdict == Verdict::Wa
                && diagnosis.hints.is_empty()
                && diagnosis.repairs.is_empty() =>
        {
            suggest_comparing(out, report, failed)
        }
        _ => Ok(()),
    }
}

fn hint_in_words(Hint { kind, message }: &Hint) -> String {
    format!("{STRONG}Hint: {}.{STRONG:#} {message}", kind.name())
}

fn mistakes_in_words(mistakes: &[LikelyMistake]) -> Option<String> {
    let listed =
        |LikelyMistake { name, message }: &_| format!("\n- {STRONG}{name}.{STRONG:#} {message}");
    match mistakes {
        [] => None,
        [LikelyMistake { name, message }] => {
            Some(format!("{STRONG}Likely mistake: {name}.{STRONG:#} {message}"))
        }
        _ => Some(format!(
            "On every stack tried, its answers were those of either of these mistakes. Answers \
             alone cannot tell them apart, and another bug could give the same.{}",
            mistakes.iter().map(listed).collect::<String>()
        )),
    }
}

fn about_io(report: &Report, failed: &Failed) -> Option<String> {
    if !failed.trial.is_faulty() || !failed.trial.run.output.is_empty() {
        return None;
    }
    Some(match report.overrides.io? {
        Io::File => format!("With --io file, it must read {JUDGE_INPUT} and write {JUDGE_OUTPUT}."),
        Io::Stdio => "With --io stdio, it must use standard input and output.".to_owned(),
    })
}

fn about_memory(report: &Report) -> Option<String> {
    let (findings, limit) = (&report.examination.findings, report.examination.limits.memory);
    let right = count(findings.tests - findings.unanswered, "test");
    match report.examination.verdict() {
        Verdict::Wa if findings.peak_memory > limit => Some(format!(
            "Its memory also peaked at {}, over the limit.",
            megabytes(findings.peak_memory)
        )),
        Verdict::Mle if findings.unanswered > 0 => Some(format!(
            "It was stopped before answering {}, and was right on {right}.",
            count(findings.unanswered, "test")
        )),
        Verdict::Mle if findings.diagnosis.has_only(&[]) => Some(format!(
            "Every answer was right, on {right}. If your judge allows more than {}, raise \
             --judge-memory.",
            megabytes(limit)
        )),
        Verdict::Mle => Some(format!("Every answer was right, on {right}.")),
        _ => None,
    }
}

fn suggest_comparing(out: &mut dyn Write, report: &Report, failed: &Failed) -> io::Result<()> {
    let diagnosis = &report.examination.findings.diagnosis;
    let opening = if diagnosis.has_only(&[]) && !diagnosis.is_cut_short {
        "Its answers match none of the known mistakes, and no experiment showed a cause. Next"
    } else {
        "To see where it first goes wrong"
    };
    let text = format!(
        "{opening}, make it print its table for this stack, save that as table.txt, and compare:"
    );
    writeln!(out)?;
    paragraph(out, 0, &text)?;
    writeln!(out, "  xoinc explain {} --compare table.txt", game_as_arguments(report, failed))
}

/// How to name the failing stack and its rules to another command.
fn game_as_arguments(report: &Report, failed: &Failed) -> String {
    let (coins, choice) = (failed.trial.coins(), report.task.choice);
    let mut words = if coins.len() <= MOST_COINS_TYPED {
        format!("--coins {}", listed(coins, MOST_COINS_TYPED).replace(' ', ","))
    } else {
        let quoted = |file| shlex::try_quote(&shown(file)).ok().map(String::from);
        report.saved.and_then(quoted).unwrap_or("FILE".to_owned())
    };
    if choice.preset != <&Preset>::default() {
        words += &format!(" --rules {}", choice.preset.name);
    }
    if let Some(limit) = choice.first_limit {
        words += &format!(" --first-limit {limit}");
    }
    if choice.next_limit.is_some() {
        words += &format!(" --next-limit {}", report.task.rules().formula());
    }
    words
}
