//! The files of a Kattis package, in the legacy format, other than its cases.
//!
//! Its programs are in C++, which every judge has switched on.

use super::Format;
use crate::judge::problem::task::Task;
use crate::judge::sets::constants::with_constants;
use crate::judge::sets::handout::{models, statement};
use crate::judge::sets::limits::JudgeLimits;
use crate::judge::sets::{Set, Subtask};

pub const KATTIS: Format = Format {
    name: "kattis",
    about: "A problem package in the legacy format",
    // Kattis caps the address space, of which even an empty program needs tens of megabytes.
    limits: JudgeLimits { least_memory: 128 << 20, are_shared: false },
    stem: |number, group| match group {
        _ if number == 1 => "data/sample/01".to_owned(),
        Some(group) => format!("data/secret/{group}/{number:02}"),
        None => format!("data/secret/{number:02}"),
    },
    answer_extension: "ans",
    other_files: files,
    advice: |_, name| {
        let is_short_name = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
        let advice = "Kattis wants the folder's name to be of a to z and 0 to 9 only; rename it";
        Vec::from_iter((!is_short_name).then(|| advice.to_owned()))
    },
};

fn files(set: &Set) -> Vec<(String, String)> {
    let Set { task, subtasks, .. } = set;
    let mut files = vec![
        set.record().file(),
        ("problem.yaml".to_owned(), settings(task, !subtasks.is_empty())),
        ("problem_statement/problem.en.tex".to_owned(), statement::latex(set)),
        ("input_validators/validator.cpp".to_owned(), validator(task)),
        ("submissions/accepted/solution.cpp".to_owned(), models::CPP.source(task)),
    ];
    if !subtasks.is_empty() {
        files.extend(scoring(set, subtasks));
    }
    files
}

fn settings(task: &Task, is_scored: bool) -> String {
    let (title, source, memory) =
        (task.problem.title, task.problem.source, task.problem.memory >> 20);
    let kind =
        if is_scored { "type: scoring\ngrading:\n  show_test_data_groups: true\n" } else { "" };
    format!(
        "name: {title}\nsource: After {source}, \"{title}\"\nlicense: unknown\n{kind}limits:\n  \
         memory: {memory}\n"
    )
}

/// The groups' settings, and for each group but the last a solution that gets no further.
fn scoring(set: &Set, subtasks: &[Subtask]) -> Vec<(String, String)> {
    let all: u32 = subtasks.iter().map(|subtask| subtask.points).sum();
    let summed =
        |flags: &str| format!("on_reject: continue\nrange: 0 {all}\ngrader_flags: {flags}\n");
    let unscored = "on_reject: continue\naccept_score: 0\nrange: 0 0\ngrader_flags: first_error\n";
    let mut files = vec![
        ("data/testdata.yaml".to_owned(), summed("ignore_sample")),
        ("data/secret/testdata.yaml".to_owned(), summed("first_error accept_if_any_accepted")),
        ("data/sample/testdata.yaml".to_owned(), unscored.to_owned()),
    ];
    for (part, &Subtask { most_coins, points }) in subtasks.iter().enumerate() {
        let scored = format!(
            "on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\n"
        );
        let path = format!("data/secret/{}/testdata.yaml", set.group_name(part));
        files.push((path, format!("{scored}input_validator_flags: \"{most_coins}\"\n")));
        if most_coins < set.task.most_coins() {
            let path = format!("submissions/partially_accepted/up_to_{most_coins}.cpp");
            files.push((path, models::cpp_up_to(&set.task, most_coins)));
        }
    }
    files
}

fn validator(task: &Task) -> String {
    let most_games = task.problem.most_games;
    let constants = [
        ("FEWEST_COINS", task.problem.limits.coins.start().to_string()),
        ("MOST_COINS", task.most_coins().to_string()),
        ("LEAST_VALUE", task.limits.values.start().to_string()),
        ("GREATEST_VALUE", task.limits.values.end().to_string()),
        ("HAS_SEVERAL_GAMES", most_games.is_some().to_string()),
        ("MOST_GAMES", most_games.unwrap_or(1).to_string()),
    ];
    with_constants(include_str!("validator.cpp"), &constants)
}
