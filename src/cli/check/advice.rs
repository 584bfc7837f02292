//! What a report says about the cause, the most useful thing first.

use crate::cli::terminal::style::STRONG;
use crate::judge::check::search::Findings;
use crate::judge::check::trial::{Overrides, RunLimits, Verdict};
use crate::judge::hints::{Diagnosis, Hint};
use crate::judge::run::protocol::Io;
use crate::words::{count, megabytes};

/// Paragraphs, each perhaps with a command to type. `stack` names the failing stack to a command.
pub fn paragraphs(
    findings: &Findings,
    limits: RunLimits,
    overrides: &Overrides,
    stack: Option<String>,
) -> Vec<(String, Option<String>)> {
    let Diagnosis { hints, mistakes, remarks } = &findings.diagnosis;
    let mut texts = Vec::from_iter(mistakes_in_words(mistakes));
    texts.extend(
        hints
            .iter()
            .map(|Hint { name, message }| format!("{STRONG}Hint: {name}.{STRONG:#} {message}")),
    );
    // Extra output must go first, whatever else is wrong.
    if hints.iter().any(|hint| hint.name == "extra-output") && !mistakes.is_empty() {
        texts.rotate_left(1);
    }
    texts.extend(remarks.iter().cloned());
    let Some(failed) = &findings.failed else {
        return texts.into_iter().map(|text| (text, None)).collect();
    };

    let (verdict, is_explained) =
        (failed.trial.verdict, findings.diagnosis.names().next().is_some());
    match overrides.io.filter(|_| {
        matches!(verdict, Verdict::Wa | Verdict::Re) && failed.trial.run.output.is_empty()
    }) {
        Some(Io::File) => {
            texts.insert(0, "With --io file, it must read xoinc.in and write xoinc.out.".into())
        }
        Some(Io::Stdio) => {
            texts.insert(0, "With --io stdio, it must use standard input and output.".into())
        }
        None => {}
    }
    if verdict == Verdict::Mle {
        let right = count(findings.tests - findings.unanswered, "test");
        let answers = match findings.unanswered {
            0 => format!("Every answer was right, on {right}."),
            stopped => format!(
                "It was stopped before answering {}, and was right on {right}.",
                count(stopped, "test")
            ),
        };
        let may_be_allowed = !is_explained && findings.unanswered == 0;
        let raise = format!(
            " If your judge allows more than {}, raise --judge-memory.",
            megabytes(limits.memory)
        );
        texts.push(answers + if may_be_allowed { &raise } else { "" });
    } else if findings.peak_memory > limits.memory && verdict == Verdict::Wa {
        texts.push(format!(
            "Its memory also peaked at {}, over the limit.",
            megabytes(findings.peak_memory)
        ));
    }

    let mut paragraphs = Vec::from_iter(texts.into_iter().map(|text| (text, None)));
    // Matching answers are only a sign of a mistake, and the table can confirm it.
    if verdict == Verdict::Wa && hints.is_empty() {
        let opening = match is_explained {
            true => "To see where it first goes wrong",
            false => {
                "Its answers match none of the known mistakes, and no experiment showed a cause. \
                 Next"
            }
        };
        let text = format!(
            "{opening}, make it print its table for this stack, save that as table.txt, and \
             compare:"
        );
        paragraphs
            .push((text, stack.map(|stack| format!("xoinc explain {stack} --compare table.txt"))));
    }
    paragraphs
}

fn mistakes_in_words(mistakes: &[Hint]) -> Option<String> {
    let listed = |Hint { name, message }: &Hint| format!("\n- {STRONG}{name}.{STRONG:#} {message}");
    match mistakes {
        [] => None,
        [Hint { name, message }] => {
            Some(format!("{STRONG}Likely mistake: {name}.{STRONG:#} {message}"))
        }
        _ => Some(format!(
            "On every stack tried, its answers were those of either of these mistakes. Answers \
             alone cannot tell them apart, and another bug could give the same.{}",
            mistakes.iter().map(listed).collect::<String>()
        )),
    }
}
