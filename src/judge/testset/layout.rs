//! The files that each kind of judge wants.

use clap::ValueEnum;

use super::cases::Case;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// A flat folder of 1.in, 1.out, ...; also for Luogu and online-judge-tools
    Usaco,
    /// A problem package in the legacy format
    Kattis,
}

const KATTIS_FILES: [(&str, &str); 4] = [
    ("problem.yaml", include_str!("kattis/problem.yaml")),
    ("problem_statement/problem.en.tex", include_str!("kattis/problem.en.tex")),
    ("input_validators/xoinc.ctd", include_str!("kattis/xoinc.ctd")),
    ("submissions/accepted/judge.rs", include_str!("../../../examples/judge.rs")),
];

impl Format {
    /// The path of a case without its extension. Case 0 is the sample.
    pub fn stem(self, index: usize) -> String {
        match self {
            Self::Usaco => (index + 1).to_string(),
            Self::Kattis if index == 0 => "data/sample/01".to_owned(),
            Self::Kattis => format!("data/secret/{:02}", index + 1),
        }
    }

    /// Each file's path and contents.
    pub fn files(self, cases: &[Case]) -> Vec<(String, String)> {
        let (answer, extras) = match self {
            Self::Usaco => ("out", &[][..]),
            Self::Kattis => ("ans", &KATTIS_FILES[..]),
        };
        let pairs = cases.iter().enumerate().flat_map(|(index, case)| {
            let stem = self.stem(index);
            [
                (format!("{stem}.in"), crate::stacks::input_text(&case.coins)),
                (format!("{stem}.{answer}"), format!("{}\n", case.answer)),
            ]
        });
        pairs.chain(extras.iter().map(|&(path, contents)| (path.into(), contents.into()))).collect()
    }
}
