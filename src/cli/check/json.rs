//! The verdict as JSON.

use serde::Serialize;
use serde_json::Value;

use super::report::Report;
use crate::judge::check::examination::Outcome;
use crate::judge::check::trial::Verdict;
use crate::judge::hints::Hint;
use crate::judge::run::protocol::Io;

#[derive(Serialize)]
pub struct CheckJson<'a> {
    verdict: Verdict,
    coins: Option<&'a [i64]>,
    expected: Option<i64>,
    got: Value,
    likely_mistakes: Vec<&'static str>,
    tests: usize,
    io: Option<&'static str>,
    wrong_answer_files: Vec<String>,
    hints: &'a [Hint],
    /// The compiler's first error, or the cause of a crash.
    error: Option<String>,
    rules: &'static str,
    time_limit: f64,
    memory_limit: u64,
}

pub fn of<'a>(report: &Report<'a>) -> CheckJson<'a> {
    let (examination, findings) = (report.examination, report.examination.findings());
    let trial = examination.failed().map(|failed| &failed.trial);
    let output = trial.map(|trial| trial.run.output.as_str()).filter(|output| !output.is_empty());
    let got = output.map_or(Value::Null, |output| match output.parse::<i64>() {
        Ok(number) if number.to_string() == output => number.into(),
        _ => output.chars().take(200).collect::<String>().into(),
    });
    let mistakes = findings.iter().flat_map(|findings| &findings.diagnosis.mistakes);
    CheckJson {
        verdict: examination.verdict(),
        coins: trial.map(|trial| trial.coins()),
        expected: trial.map(|trial| trial.expected()),
        got,
        likely_mistakes: mistakes.map(|mistake| mistake.name).collect(),
        tests: findings.map_or(0, |findings| findings.tests),
        io: findings.and_then(|findings| findings.io).map(|io| match io {
            (Io::Stdio, Io::Stdio) => "stdio",
            (Io::File, Io::File) => "file",
            _ => "mixed",
        }),
        wrong_answer_files: report
            .wrong_files
            .iter()
            .map(|wrong| wrong.file.display().to_string())
            .collect(),
        hints: findings.map_or(&[], |findings| &findings.diagnosis.hints),
        error: match &examination.outcome {
            Outcome::NotBuilt(error) => Some(error.lines.join("\n")),
            Outcome::Examined { .. } => trial
                .filter(|trial| trial.verdict == Verdict::Re)
                .map(|trial| report.crash_in_words(trial)),
        },
        rules: report.task.choice.preset.name,
        time_limit: examination.limits.time.as_secs_f64(),
        memory_limit: examination.limits.memory,
    }
}
