//! Luogu: flat cases, a `config.yml`, and no other file.

use super::Format;
use super::usaco::USACO;
use crate::judge::sets::Set;
use crate::judge::sets::limits::JudgeLimits;
use crate::judge::sets::record::HOST_FILE;

pub const LUOGU: Format = Format {
    name: "luogu",
    about: "Flat cases with a config.yml, to be written as a .zip",
    other_files: |set| vec![(HOST_FILE.to_owned(), settings(set))],
    // It gives Java no extra memory, and even a small Java program takes 40 MB.
    limits: JudgeLimits { least_memory: 128 << 20, are_shared: true },
    advice: |set, _| {
        let advice = "each case carries its subtask's points, so on Luogu let every subtask score \
            the minimum of its cases, and not their sum";
        Vec::from_iter((!set.subtasks.is_empty()).then(|| advice.to_owned()))
    },
    ..USACO
};

fn settings(set: &Set) -> String {
    let (milliseconds, kilobytes) =
        (set.task.problem.time.as_millis(), set.task.problem.memory >> 10);
    let mut text = set.record().comment();
    for ((points, stems), number) in set.batches().into_iter().zip(1..) {
        let subtask = if set.subtasks.is_empty() { 0 } else { number };
        for stem in stems {
            text += &format!(
                "{stem}.in:\n  timeLimit: {milliseconds}\n  memoryLimit: {kilobytes}\n  \
                 score: {points}\n  subtaskId: {subtask}\n"
            );
        }
    }
    text
}
