//! Which edits help most, of those that do not mend a program alone.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::edits::Edit;
use super::evidence::Evidence;
use super::screen::Screen;
use crate::failure::Result;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::parallel::side_by_side;
use crate::judge::examine::trial::Trial;
use crate::judge::problem::cases::Case;

/// The number of each edit, with a case that the judge allows and that it still fails.
/// Of those that give the same outputs, only the plainest counts.
pub fn most_helpful_first<'e>(
    examiner: &Examiner,
    edits: &[Edit],
    screens: &[Screen],
    Evidence { for_ranking: cases, .. }: &'e Evidence,
) -> Result<Vec<(usize, Option<&'e Case>)>> {
    let ran = side_by_side(examiner.width, screens, |screen| screen.try_each(edits, cases));
    let mut ran =
        Vec::from_iter(ran.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten());
    ran.sort_by_key(|(number, _)| *number);
    let mut outputs_seen = HashSet::new();
    ran.retain(|(_, trials)| {
        outputs_seen.insert(Vec::from_iter(trials.iter().map(|it| it.run.output.clone())))
    });
    ran.sort_by_cached_key(|(_, trials)| Reverse(merit(trials, cases)));

    let with_failure = |(number, trials): (usize, Vec<Trial>)| {
        let is_allowed = |case: &&Case| examiner.task.limits.allow(&case.games[0].coins);
        let failed = cases.iter().zip(trials).filter(|(_, trial)| !trial.is_right());
        (number, failed.map(|(case, _)| case).find(is_allowed))
    };
    Ok(ran.into_iter().map(with_failure).collect())
}

/// How much is right if other output is ignored, how much is right as it is, and how much ends well.
/// Each stack counts for its coins, since any nonsense can be right on the smallest.
fn merit(trials: &[Trial], cases: &[Case]) -> [usize; 3] {
    let coins_where = |holds: fn(&Trial, &Case) -> bool| {
        let held = trials.iter().zip(cases).filter(|(trial, case)| holds(trial, case));
        held.map(|(_, case)| case.size()).sum()
    };
    [
        coins_where(|trial, case| {
            trial.is_right() || trial.number() == Some(case.games[0].total.into())
        }),
        coins_where(|trial, _| trial.is_right()),
        coins_where(|trial, _| trial.run.finished()),
    ]
}
