//! Whether the program expects the coins to be laid out otherwise than the judge has them.

use super::{Found, Inquiry};
use crate::failure::Result;
use crate::judge::problem::cases::Case;
use crate::stacks::patterns::Pattern;
use crate::words::listed;

pub const INPUT_LAYOUT: &str = "input-layout";

/// It could be right on one stack by chance.
const STACKS: usize = 4;

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let examiner = inquiry.examiner;
    if examiner.examinee.is_method() || inquiry.task.problem.most_games.is_some() {
        return Ok(Found::Nothing);
    }
    let mut stacks = vec![inquiry.smallest.coins().to_vec()];
    stacks.extend((0..STACKS).map(|index| inquiry.deal(Pattern::Uniform, 6 + index)));
    for coins in stacks {
        let text = format!("{}\n{}\n", coins.len(), listed(&coins, coins.len()));
        let file = Some((Default::default(), Some(text.into_bytes())));
        let case = Case { file, ..Case::of(inquiry.task, &coins)? };
        if !examiner.try_case(&case)?.is_right() || examiner.try_stack(&coins)?.is_right() {
            return Ok(Found::Nothing);
        }
    }
    let message = "It is right when all the coins are on one line, but the judge puts each on a \
        line of its own. Read every number, whatever the lines, as in \
                   `sys.stdin.read().split()`.";
    Ok(Found::Hint(INPUT_LAYOUT, message.to_owned()))
}
