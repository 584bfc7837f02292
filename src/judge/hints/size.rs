//! Whether the program is right up to some count of coins, and fails from there.

use super::{Found, Inquiry, Lab, Probed};
use crate::judge::check::trial::Verdict;
use crate::judge::run::protocol::RunRequest;
use crate::stacks::patterns::Pattern;
use crate::words::{count, grouped};

/// Most wrong recurrences need a dozen coins or so to show, so a small count tells nothing.
const LEAST_TELLING_SIZE: usize = 20;

const PATTERNS: [Pattern; 3] = [Pattern::Small, Pattern::Uniform, Pattern::Heavy];

pub fn probe(inquiry: &mut Inquiry) -> Probed {
    let lab = &mut inquiry.lab;
    let log = lab.examiner.log();
    let has_failed = |verdict: Verdict| matches!(verdict, Verdict::Wa | Verdict::Re);
    let failures = log.iter().filter(|(_, verdict)| has_failed(*verdict)).map(|(size, _)| *size);
    let mut failing = failures.fold(inquiry.smallest.coins().len(), usize::min);
    if failing < LEAST_TELLING_SIZE {
        return Ok(Found::Nothing);
    }
    let fails = |lab: &mut Lab, pattern, size| -> Probed<bool> {
        let coins = lab.deal(pattern, size);
        Ok(has_failed(lab.try_stack(&coins)?.verdict))
    };
    let any_fails = |lab: &mut Lab, size| -> Probed<bool> {
        Ok(fails(lab, Pattern::Small, size)? || fails(lab, Pattern::Uniform, size)?)
    };

    // Shrinking has usually found the count already.
    let mut passing = if any_fails(lab, failing - 1)? { 0 } else { failing - 1 };
    while passing + 1 < failing {
        let middle = passing.midpoint(failing);
        *(if any_fails(lab, middle)? { &mut failing } else { &mut passing }) = middle;
    }
    // Small coins must fail too, or the cause could be a large sum.
    let most = lab.task.most_coins();
    let mut outcomes = Vec::new();
    for size in [(failing + failing / 8).min(most), (2 * failing).min(most)] {
        for pattern in PATTERNS {
            outcomes.push((pattern, fails(lab, pattern, size)?));
        }
    }
    let failed = outcomes.iter().filter(|(_, failed)| *failed).count();
    if failing < LEAST_TELLING_SIZE
        || !outcomes.contains(&(Pattern::Small, true))
        || 3 * failed < 2 * outcomes.len()
    {
        return Ok(Found::Nothing);
    }
    let message = format!(
        "It was right on every stack tried with fewer than {}, and fails from there on. That \
         suggests an array or a bound that is too small. The judge gives up to {}.",
        count(failing, "coin"),
        grouped(most)
    );
    Ok(Found::Hint("fails-from-size", message))
}

/// Python is run with room for deep recursion, which a judge's Python has only on request.
pub fn recursion_limit(lab: &mut Lab) -> Probed {
    let is_script = |file: &&crate::judge::build::SourceFile| {
        file.language.is_python()
            && file.method.is_none()
            && !file.text.contains("setrecursionlimit")
    };
    if lab.examiner.submission.file().filter(is_script).is_none() {
        return Ok(Found::Nothing);
    }
    let mut request: RunRequest = lab.examiner.request();
    request.variables.push(("XOINC_USUAL_RECURSION".into(), "1".into()));
    let coins = lab.deal(Pattern::Uniform, usize::MAX);
    Ok(match lab.experiment(request, &coins)?.run.errors.contains("RecursionError") {
        true => Found::Remark(
            "It recurses deeper than Python's usual limit, which was raised for these tests. Most \
             judges do not raise it: call sys.setrecursionlimit(10**6) first."
                .to_owned(),
        ),
        false => Found::Nothing,
    })
}
