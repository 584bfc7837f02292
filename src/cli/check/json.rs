//! The verdict as JSON.

use serde::Serialize;
use serde_json::Value;

use crate::judge::check::Examination;
use crate::judge::examine::run::Io;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::hints::Hint;
use crate::judge::problem::task::Task;
use crate::judge::repair::{LineEdit, Repair};
use crate::judge::sets::folder::WrongAnswer;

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
    hints: Vec<HintJson<'a>>,
    /// The compiler's first error, or the cause of a crash.
    error: Option<String>,
    rules: &'static str,
    time_limit: f64,
    memory_limit: u64,
    /// The stacks that the same process got before the failing one.
    earlier_coins: Vec<&'a [i64]>,
    repairs: Vec<RepairJson<'a>>,
    diagnosis_complete: bool,
}

#[derive(Serialize)]
struct RepairJson<'a> {
    #[serde(flatten)]
    first: &'a LineEdit,
    edits: &'a [LineEdit],
    verdict: Verdict,
}

#[derive(Serialize)]
struct HintJson<'a> {
    name: &'static str,
    message: &'a str,
}

pub fn of<'a>(
    examination: &'a Examination,
    task: &Task,
    wrong_files: &[WrongAnswer],
) -> CheckJson<'a> {
    let Examination { tested, diagnosis, limits, compile_error, examinee, .. } = examination;
    let trial = examination.smallest_failure();
    let crashed = trial.filter(|trial| trial.verdict == Verdict::Re);
    let first_error = compile_error.as_ref().map(|error| error.lines.join("\n"));
    let earlier = trial.map_or(&[][..], |trial| &trial.case.games[..trial.focus]);
    let hint = |Hint { name, message }: &'a Hint| HintJson { name, message };
    let repair = |Repair { edits, verdict, .. }: &'a Repair| RepairJson {
        first: &edits[0],
        edits,
        verdict: *verdict,
    };
    let wrong_files = wrong_files.iter().map(|wrong| wrong.file.display().to_string());
    CheckJson {
        verdict: examination.verdict(),
        coins: trial.map(Trial::coins),
        expected: trial.map(Trial::expected),
        got: trial.map_or(Value::Null, |trial| got(trial, examinee.is_method())),
        likely_mistakes: diagnosis.mistakes.iter().map(|mistake| mistake.name).collect(),
        tests: tested.tests,
        io: tested.io.map(|io| match io {
            (Io::Stdio, Io::Stdio) => "stdio",
            (Io::File, Io::File) => "file",
            _ => "mixed",
        }),
        wrong_answer_files: wrong_files.collect(),
        hints: diagnosis.hints.iter().map(hint).collect(),
        error: first_error.or(crashed.map(|trial| examination.crash(trial).in_brief())),
        rules: task.choice.preset.name,
        time_limit: limits.time.as_secs_f64(),
        memory_limit: limits.memory,
        earlier_coins: earlier.iter().map(|game| &game.coins[..]).collect(),
        repairs: examination.repairs.iter().map(repair).collect(),
        diagnosis_complete: !diagnosis.is_cut_short && !examination.has_skipped_search,
    }
}

/// A number if it is a plain one, or else the start of the output. A method has a line for each
/// call.
fn got(trial: &Trial, is_method: bool) -> Value {
    let output = trial.run.output.as_str();
    let output = if is_method { output.lines().nth(trial.focus).unwrap_or("") } else { output };
    match output.parse::<i64>() {
        Ok(number) if number.to_string() == output => number.into(),
        _ if output.is_empty() => Value::Null,
        _ => output.chars().take(200).collect::<String>().into(),
    }
}
