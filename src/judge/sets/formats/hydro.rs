//! Hydro: flat cases, and a `config.yaml` with the limits and the subtasks.

use super::Format;
use super::usaco::USACO;
use crate::judge::host::limits_for_runtime;
use crate::judge::sets::Set;
use crate::judge::sets::limits::JudgeLimits;

/// Hydro looks a language up by its whole key (`hydrojudge/src/cases.ts`).
const RUNTIME_LANGUAGES: [&str; 6] = ["java", "js", "py", "py.py2", "py.py3", "py.pypy3"];

/// Its usual bounds on a problem's files, and on the time limits of all its cases together.
const MOST_FILES: usize = 99;
const MOST_SECONDS: f64 = 60.0;

pub const HYDRO: Format = Format {
    name: "hydro",
    about: "Flat cases with a config.yaml",
    other_files: |set| vec![("config.yaml".to_owned(), settings(set)), set.record().file()],
    // For C++ it caps the address space too.
    limits: JudgeLimits { least_memory: 32 << 20, are_shared: false },
    advice,
    ..USACO
};

fn advice(set: &Set, _name: &str) -> Vec<String> {
    let mut advice = vec!["make the problem on Hydro, and upload this as its test data".to_owned()];
    let files = 2 * set.cases() + 2;
    if files > MOST_FILES {
        advice
            .push(format!("only an administrator can upload {files} files; or use fewer subtasks"));
    }
    let seconds = set.cases() as f64 * limits_for_runtime(set.limits()).time.as_secs_f64();
    if seconds > MOST_SECONDS {
        advice.push(format!(
            "Java and Python need the judge's total_time_limit to be {seconds} or more"
        ));
    }
    advice
}

fn settings(set: &Set) -> String {
    let (seconds, megabytes) = (set.task.problem.time.as_secs_f64(), set.task.problem.memory >> 20);
    let mut text = format!("type: default\ntime: {seconds}s\nmemory: {megabytes}m\n");
    let runtime = limits_for_runtime(set.limits());
    let memory_rate = (runtime.memory >> 20) as f64 / megabytes as f64;
    for (key, rate) in [("time", runtime.time.as_secs_f64() / seconds), ("memory", memory_rate)] {
        text += &format!("{key}_limit_rate:\n");
        text.extend(RUNTIME_LANGUAGES.map(|language| format!("  {language}: {rate}\n")));
    }
    text += "subtasks:\n";
    for (points, stems) in set.batches() {
        text += &format!("  - score: {points}\n    type: min\n    cases:\n");
        for stem in stems {
            text += &format!("      - input: {stem}.in\n        output: {stem}.out\n");
        }
    }
    text
}
