//! Every experiment. To add a hint, write its experiment in a file of this folder, and give it a row
//! here.

use super::{
    Diagnosis, Found, Inquiry, file_names, input, large, memory, output, overflow, python_2,
    recurrences, recursion, repeats, shared_rows, size, time, undefined,
};
use crate::failure::Result;
use crate::judge::examine::verdict::Verdict::{self, Mle, Ole, Re, Tle, Wa};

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
    row(&[Wa, Re, Tle, Mle, Ole], is_unexplained, file_names::other_kind),
    row(&[Wa, Re, Tle, Mle, Ole], is_unexplained, file_names::experiment),
    row(&[Re], is_unexplained, recursion::lowered_limit),
    row(&[Wa, Re], is_unexplained, repeats::experiment),
    row(&[Wa, Re], is_unexplained, input::experiment),
    row(&[Wa], is_unexplained, shared_rows::experiment),
    row(&[Wa], is_unexplained, output::constant),
    row(&[Wa], is_unexplained, output::extra),
    row(&[Wa], has_steady_answers, recurrences::experiment),
    row(&[Wa, Re], has_steady_answers, overflow::experiment),
    row(&[Tle], is_unexplained, time::experiment),
    row(&[Mle], is_unexplained, memory::experiment),
    row(&[Wa, Re, Tle], may_show_undefined_behaviour, undefined::experiment),
    row(&[Wa], is_unexplained, large::experiment),
    row(&[Wa, Re], has_only_undefined_behaviour, size::experiment),
];

fn is_unexplained(found: &Diagnosis) -> bool {
    found.has_only(&[])
}

fn has_steady_answers(found: &Diagnosis) -> bool {
    found.has_only(&[output::EXTRA_OUTPUT, output::FLOAT_RESULT])
}

fn may_show_undefined_behaviour(found: &Diagnosis) -> bool {
    let has_no_input = found.has(file_names::WRONG_FILE_NAME) || found.has(file_names::WRONG_IO);
    !has_no_input && !found.has(undefined::UNDEFINED_BEHAVIOUR)
}

fn has_only_undefined_behaviour(found: &Diagnosis) -> bool {
    found.has_only(&[undefined::UNDEFINED_BEHAVIOUR])
}
