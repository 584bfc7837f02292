//! DMOJ: flat cases, and an `init.yml` with a batch for each subtask.

use super::Format;
use super::usaco::USACO;
use crate::judge::sets::Set;

pub const DMOJ: Format = Format {
    name: "dmoj",
    about: "Flat cases with an init.yml",
    other_files: |set| vec![("init.yml".to_owned(), settings(set)), set.record().file()],
    advice: |set, _| {
        let (seconds, kilobytes) =
            (set.task.problem.time.as_secs_f64(), set.task.problem.memory >> 10);
        Some(format!(
            "DMOJ keeps the limits on the site: set the time limit to {seconds} s and the memory \
             limit to {kilobytes} KB ({} MB) there",
            kilobytes >> 10
        ))
    },
    ..USACO
};

fn settings(set: &Set) -> String {
    let mut text = "test_cases:\n".to_owned();
    for (points, stems) in set.batches() {
        text += &format!("- points: {points}\n  batched:\n");
        for stem in stems {
            text += &format!("  - {{in: {stem}.in, out: {stem}.out}}\n");
        }
    }
    text
}
