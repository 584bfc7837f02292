//! The stacks on which edits are tried.

use crate::failure::Result;
use crate::judge::problem::cases::Case;
use crate::judge::problem::mistakes;
use crate::judge::problem::plan::TestPlan;
use crate::judge::problem::task::Task;
use crate::stacks::patterns::Random;

/// Even a program with no memo gets through these quickly. Where the judge's stacks have more
/// coins, the smallest only help to rank edits.
const DEALT_SIZES: [usize; 24] =
    [1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 9, 9, 10, 10, 11, 12, 12];

/// The stacks that every round uses.
pub struct Evidence<'p> {
    pub plans: &'p [&'p TestPlan<'p>],
    pub dealt: Vec<Case>,
    pub for_ranking: Vec<Case>,
    /// The cases on which a proof has failed.
    pub refuting: Vec<Case>,
}

impl<'p> Evidence<'p> {
    pub fn deal(task: &Task, plans: &'p [&'p TestPlan<'p>]) -> Result<Self> {
        let (mut dealt, mut for_ranking, mut random) = (Vec::new(), Vec::new(), Random::new(2));
        for (index, size) in DEALT_SIZES.into_iter().enumerate() {
            let coins = mistakes::small_stack(task, size, &mut random)?;
            dealt.push(Case::of(task, &coins)?);
            // A word says less than a number, so more of them are needed.
            if index % 2 == 0 || task.problem.words.is_some() {
                for_ranking.push(Case::of(task, &coins[..size.min(coins.len())])?);
            }
        }
        Ok(Self { plans, dealt, for_ranking, refuting: Vec::new() })
    }
}
