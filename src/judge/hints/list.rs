//! Every hint, and the experiment that looks for it. To add one, write its experiment in a file of
//! this folder, and give it a variant and a row here.

use super::{
    Diagnosis, Found, Inquiry, file_names, input, large, memory, output, overflow, python_2,
    recurrences, repeats, shared_rows, size, time, undefined,
};
use crate::failure::Result;
use crate::judge::examine::verdict::Verdict::{self, Mle, Re, Tle, Wa};

/// In the order in which a report shows them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintKind {
    Python2,
    NoOutput,
    ExtraOutput,
    FloatResult,
    StaleState,
    UndefinedBehaviour,
    WrongFileName,
    SeveralGames,
    Nondeterministic,
    InputLayout,
    ConstantOutput,
    Overflow,
    CubicTime,
    ExponentialTime,
    TableTooLarge,
    FailsFromSize,
}

impl HintKind {
    /// Programs read these names, so they never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Python2 => "python-2",
            Self::NoOutput | Self::ConstantOutput => "constant-output",
            Self::ExtraOutput => "extra-output",
            Self::FloatResult => "float-result",
            Self::StaleState => "stale-state",
            Self::UndefinedBehaviour => "undefined-behaviour",
            Self::WrongFileName => "wrong-file-name",
            Self::SeveralGames => "several-games",
            Self::Nondeterministic => "nondeterministic",
            Self::InputLayout => "input-layout",
            Self::Overflow => "overflow",
            Self::CubicTime => "cubic-time",
            Self::ExponentialTime => "exponential-time",
            Self::TableTooLarge => "table-too-large",
            Self::FailsFromSize => "fails-from-size",
        }
    }

    /// Whether it must be mended before a mistake in the method is worth looking at.
    pub fn comes_first(self) -> bool {
        self < Self::UndefinedBehaviour
    }
}

pub(super) struct Experiment {
    pub verdicts: &'static [Verdict],
    /// Whether what earlier experiments found leaves room for this one.
    pub is_open: fn(&Diagnosis) -> bool,
    pub run: fn(&Inquiry) -> Result<Found>,
}

const fn row(
    verdicts: &'static [Verdict],
    is_open: fn(&Diagnosis) -> bool,
    run: fn(&Inquiry) -> Result<Found>,
) -> Experiment {
    Experiment { verdicts, is_open, run }
}

/// In the order in which they are made.
pub(super) const EXPERIMENTS: &[Experiment] = &[
    row(&[Re], is_unexplained, python_2::experiment),
    row(&[Wa, Re], is_unexplained, repeats::together),
    row(&[Wa, Re, Tle], is_unexplained, file_names::experiment),
    row(&[Wa, Re], is_unexplained, repeats::at_once),
    row(&[Wa, Re], is_unexplained, input::experiment),
    row(&[Wa], is_unexplained, shared_rows::experiment),
    row(&[Wa], is_unexplained, output::constant),
    row(&[Wa], is_unexplained, output::extra),
    row(&[Wa], has_steady_answers, recurrences::experiment),
    row(&[Wa, Re], has_steady_answers, overflow::experiment),
    row(&[Tle], is_unexplained, time::experiment),
    row(&[Mle], is_unexplained, memory::experiment),
    row(&[Wa, Re, Tle], has_read_its_input, undefined::experiment),
    row(&[Wa], is_unexplained, large::experiment),
    row(&[Wa, Re], has_only_undefined_behaviour, size::experiment),
    row(&[Wa], is_unexplained, repeats::later),
];

fn is_unexplained(found: &Diagnosis) -> bool {
    found.has_only(&[])
}

fn has_steady_answers(found: &Diagnosis) -> bool {
    found.has_only(&[HintKind::ExtraOutput, HintKind::FloatResult])
}

fn has_read_its_input(found: &Diagnosis) -> bool {
    !found.has(HintKind::WrongFileName)
}

fn has_only_undefined_behaviour(found: &Diagnosis) -> bool {
    found.has_only(&[HintKind::UndefinedBehaviour])
}
