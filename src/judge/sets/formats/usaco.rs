//! A flat folder of `1.in`, `1.out` and so on.

use super::Format;

pub const USACO: Format = Format {
    name: "usaco",
    about: "A flat folder of 1.in, 1.out, ...; also for online-judge-tools",
    fit: |_| Ok(()),
    stem: |number, _| number.to_string(),
    answer_extension: "out",
    other_files: |set| vec![set.record().file()],
    advice: |_, _| None,
};
