//! A flat folder of `1.in`, `1.out` and so on.

use super::Format;
use crate::judge::sets::limits::JudgeLimits;

pub const USACO: Format = Format {
    name: "usaco",
    about: "A flat folder of 1.in, 1.out, ...; also for online-judge-tools",
    limits: JudgeLimits { least_memory: 0, are_shared: false },
    stem: |number, _| number.to_string(),
    answer_extension: "out",
    other_files: |set| vec![set.record().file()],
    advice: |_, _| Vec::new(),
};
