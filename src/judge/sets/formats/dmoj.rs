//! DMOJ: flat cases, and an `init.yml` with a batch for each subtask.

use super::Format;
use super::usaco::USACO;
use crate::judge::examine::run::RunLimits;
use crate::judge::host::limits_for_runtime;
use crate::judge::sets::Set;

pub const DMOJ: Format = Format {
    name: "dmoj",
    about: "Flat cases with an init.yml",
    other_files: |set| vec![("init.yml".to_owned(), settings(set)), set.record().file()],
    advice: |set, _| {
        let in_words = |RunLimits { time, memory }| {
            format!("{} s and {} KB", time.as_secs_f64(), memory >> 10)
        };
        let [usual, runtime] = [set.limits(), limits_for_runtime(set.limits())].map(in_words);
        vec![
            "DMOJ's upload page ignores init.yml: put these files in the problem's folder on the \
             judge, and tick \"manually managed\" on the site"
                .to_owned(),
            format!("on the site, set the limits to {usual}, and for Java and Python to {runtime}"),
        ]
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
