//! Hydro: flat cases, and a `config.yaml` with the limits and the subtasks.

use super::Format;
use super::usaco::USACO;
use crate::judge::sets::Set;

pub const HYDRO: Format = Format {
    name: "hydro",
    about: "Flat cases with a config.yaml",
    other_files: |set| vec![("config.yaml".to_owned(), settings(set)), set.record().file()],
    ..USACO
};

fn settings(set: &Set) -> String {
    let (seconds, megabytes) = (set.task.problem.time.as_secs_f64(), set.task.problem.memory >> 20);
    let mut text = format!("type: default\ntime: {seconds}s\nmemory: {megabytes}m\nsubtasks:\n");
    for (points, stems) in set.batches() {
        text += &format!("  - score: {points}\n    type: min\n    cases:\n");
        for stem in stems {
            text += &format!("      - input: {stem}.in\n        output: {stem}.out\n");
        }
    }
    text
}
