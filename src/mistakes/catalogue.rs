//! The known wrong solutions: under which rules they are made, what they print, and their fixes.
//!
//! A name may have several rows, for ways of making the mistake that give different answers.

use super::Slip::{self, Direction, Expression, MemoKey, MinOrMax, Size, StartValue, Statement};
use super::models::{Habit, ModelGame, Overshoot};
use super::{Mistake, Yields};
use crate::Rules;

const fn mistake(
    name: &'static str,
    applies: fn(Rules) -> bool,
    fix: [&'static str; 2],
    models: &'static [fn(&ModelGame) -> i128],
) -> Mistake {
    Mistake { fix: Some(fix), slips: &[Expression, Statement], ..again(name, applies, models) }
}

/// Other ways of making a mistake that has an earlier row, which gives its fix and its slips.
const fn again(
    name: &'static str,
    applies: fn(Rules) -> bool,
    models: &'static [fn(&ModelGame) -> i128],
) -> Mistake {
    Mistake { name, fix: None, slips: &[], applies, yields: Yields::Total, models }
}

impl Mistake {
    const fn made_by(self, slips: &'static [Slip]) -> Self {
        Self { slips, ..self }
    }

    const fn of_lead(self) -> Self {
        Self { yields: Yields::Lead, ..self }
    }

    const fn of_winner(self) -> Self {
        Self { yields: Yields::Winner, ..self }
    }
}

fn any(_: Rules) -> bool {
    true
}

fn xoinc(rules: Rules) -> bool {
    rules == Rules::XOINC
}

fn stone_game_2(rules: Rules) -> bool {
    rules == Rules::STONE_GAME_2
}

fn doubling(rules: Rules) -> bool {
    xoinc(rules) || stone_game_2(rules)
}

fn constant(rules: Rules) -> bool {
    rules.constant().is_some()
}

fn changing(rules: Rules) -> bool {
    !constant(rules)
}

const UNFILLED_CELLS: &[Slip] = &[Expression, Statement, Size, StartValue];
const FLOOR: &[Slip] = &[Statement, StartValue];

/// To add a mistake, add a row. In the models, `j` is the opponent's last take.
pub static MISTAKES: &[Mistake] = &[
    mistake(
        "upside-down",
        any,
        [
            "The first coin in the input is the top of the stack; your sums or your table run \
             the other way.",
            "Reverse the coins as you read them, or count from the other end.",
        ],
        &[|stack| {
            ModelGame { coins: &Vec::from_iter(stack.coins.iter().rev().copied()), ..*stack }
                .right()
        }],
    )
    .made_by(&[Expression, Statement, Direction]),
    mistake(
        "stone-game-2-rule",
        xoinc,
        [
            "The limit is twice the last take, and can fall. A limit that never falls is the \
             rule of Stone Game II.",
            "Hand on k, not max(j, k).",
        ],
        &[|stack| stack.with_limits(2, |limit, k| limit.max(2 * k))],
    ),
    mistake(
        "missing-odd-takes",
        xoinc,
        [
            "Each larger last take allows two new takes, and you try only the even one.",
            "Try 2j - 1 as well as 2j.",
        ],
        &[
            |stack| stack.with_takes(Overshoot::Skip, |j, k| k <= 2 * j && k % 2 == 0),
            |stack| stack.with_takes(Overshoot::TakeRest, |j, k| k <= 2 * j && k % 2 == 0),
        ],
    ),
    mistake(
        "missing-even-takes",
        xoinc,
        [
            "Each larger last take allows two new takes, and you try only the odd one.",
            "Try 2j as well as 2j - 1.",
        ],
        &[
            |stack| stack.with_takes(Overshoot::Skip, |j, k| k <= 2 * j && k % 2 == 1),
            |stack| stack.with_takes(Overshoot::TakeRest, |j, k| k <= 2 * j && k % 2 == 1),
        ],
    ),
    mistake(
        "no-prefix-max",
        xoinc,
        [
            "You try only the largest takes, but the smaller ones are still allowed.",
            "Start each cell from its neighbour dp[i][j - 1].",
        ],
        &[
            |stack| stack.with_takes(Overshoot::Skip, |j, k| k.div_ceil(2) == j),
            |stack| stack.with_takes(Overshoot::TakeRest, |j, k| k.div_ceil(2) == j),
        ],
    ),
    mistake(
        "limit-2k-minus-1",
        xoinc,
        [
            "Exactly twice the last take is allowed, and you stop short of it.",
            "Loop while k <= 2j, not k < 2j.",
        ],
        &[|stack| stack.with_limits(2, |_, k| 2 * k - 1)],
    ),
    mistake(
        "limit-2k-plus-1",
        xoinc,
        ["You allow one take too many.", "Stop at twice the last take."],
        &[|stack| stack.with_limits(2, |_, k| 2 * k + 1)],
    ),
    mistake(
        "limit-not-doubled",
        xoinc,
        [
            "You allow only as many as the last take, and the rule allows twice that.",
            "Loop up to 2j, not j.",
        ],
        &[|stack| stack.with_limits(2, |_, k| k)],
    ),
    mistake(
        "limit-doubles-itself",
        doubling,
        [
            "The next limit comes from what was taken, not from the present limit.",
            "Hand on twice the take.",
        ],
        &[|stack| stack.with_limits(2, |limit, _| 2 * limit)],
    ),
    mistake(
        "fixed-limit-2",
        doubling,
        [
            "The limit stays at 2, whatever is taken.",
            "Hand on the take that was just made, as in dp[i - k][k], and not the old limit or \
             column.",
        ],
        &[|stack| stack.with_limits(2, |_, _| 2)],
    ),
    mistake(
        "own-last-take",
        xoinc,
        [
            "The limit comes from the opponent's last take, not from the mover's own.",
            "Keep only the take that was just made.",
        ],
        &[|stack| stack.own_last_take()],
    ),
    mistake(
        "opening-only-1",
        any,
        [
            "The first player may take more than 1.",
            "If your table is indexed by limit, read the answer at the first limit.",
        ],
        &[|stack| stack.opening(1)],
    ),
    mistake(
        "opening-up-to-4",
        doubling,
        [
            "The first player may take at most 2, and you allow 4.",
            "If your table is indexed by last take (or M), read the answer at 1.",
        ],
        &[|stack| stack.opening(4)],
    ),
    mistake(
        "last-coin-untakeable",
        any,
        ["A take may empty the stack.", "Allow k <= the coins left, not k < the coins left."],
        &[|stack| stack.last_coin_untakeable()],
    ),
    mistake(
        "take-all-too-early",
        doubling,
        [
            "You let the mover take everything when that is one coin over the limit.",
            "Do so only when at most 2j coins are left.",
        ],
        &[|stack| stack.take_all_too_early()],
    ),
    mistake(
        "greedy",
        any,
        ["Taking the most is not always the best.", "Try every take."],
        &[|stack| stack.greedy()],
    ),
    mistake(
        "cooperative-opponent",
        any,
        [
            "The opponent plays for their own total, and yours helps the first player.",
            "Take the minimum over their replies, not the maximum.",
        ],
        &[|stack| stack.cooperative_opponent()],
    )
    .made_by(&[Expression, Statement, MinOrMax]),
    mistake(
        "memo-by-position",
        changing,
        [
            "A position's value depends on the limit too.",
            "If you have a memo, the limit belongs in its key.",
        ],
        &[|stack| stack.memo_by_position()],
    )
    .made_by(&[MemoKey]),
    mistake(
        "margin-floored-at-0",
        any,
        [
            "The mover's lead can be negative, and yours never is.",
            "Start the maximum from minus infinity, not from 0.",
        ],
        &[|stack| stack.lead_floored_at(0)],
    )
    .made_by(FLOOR)
    .of_lead(),
    mistake(
        "unclamped-triangle",
        xoinc,
        [
            "You read unfilled cells whose limit is above the coins left.",
            "Clamp the limit to the coins left.",
        ],
        &[|stack| stack.unclamped(|left, _| left)],
    )
    .made_by(UNFILLED_CELLS),
    mistake(
        "unclamped-square",
        xoinc,
        [
            "A limit of 2k can pass N, where your table is unfilled.",
            "Clamp the limit to the coins left.",
        ],
        &[|stack| stack.unclamped(|_, size| size)],
    )
    .made_by(UNFILLED_CELLS),
    mistake(
        "prints-margin",
        any,
        ["That is the first player's lead, not their total.", "Print (sum + lead) / 2."],
        &[|stack| 2 * stack.right() - stack.rest(0)],
    ),
    mistake(
        "unfilled-columns",
        xoinc,
        [
            "You read columns that were never filled, since a take k can be large when few \
             coins are left.",
            "Fill every column of each row, or clamp k to the last column that you fill.",
        ],
        &[
            |stack| stack.unclamped(|left, _| 2 * left),
            |stack| stack.unclamped(|left, _| 2 * left.div_ceil(2)),
        ],
    )
    .made_by(UNFILLED_CELLS),
    mistake(
        "xoinc-rule",
        stone_game_2,
        [
            "That is the Xoinc rule, in which the limit can fall. In Stone Game II it never \
             does.",
            "Hand on max(M, x), not x.",
        ],
        &[|stack| stack.with_limits(2, |_, k| 2 * k)],
    ),
    mistake(
        "limit-doubled-twice",
        doubling,
        [
            "The limit is doubled twice.",
            "Hand on the take itself if your loop runs to twice the column.",
        ],
        &[|stack| stack.with_limits(2, |limit, k| stack.next(limit, 2 * k))],
    ),
    again(
        "limit-2k-minus-1",
        doubling,
        &[
            |stack| stack.reaching(|limit| limit - 1, Habit::Plain),
            |stack| stack.reaching(|limit| limit - 1, Habit::TakesTheRest),
        ],
    ),
    again(
        "limit-2k-plus-1",
        doubling,
        &[
            |stack| stack.reaching(|limit| limit + 1, Habit::Plain),
            |stack| stack.reaching(|limit| limit + 1, Habit::TakesTheRest),
        ],
    ),
    again(
        "limit-not-doubled",
        doubling,
        &[
            |stack| stack.reaching(|limit| limit / 2, Habit::Plain),
            |stack| stack.reaching(|limit| limit / 2, Habit::TakesTheRest),
        ],
    ),
    again("memo-by-position", doubling, &[|stack| stack.memo_by_position_after_shortcut()]),
    mistake(
        "one-take-short",
        constant,
        [
            "The limit itself is allowed, and you stop short of it.",
            "Let the loop go one take further.",
        ],
        &[|stack| stack.reaching(|limit| limit - 1, Habit::Plain)],
    ),
    mistake(
        "one-take-too-many",
        constant,
        ["You allow one take past the limit.", "End the loop one take earlier."],
        &[|stack| stack.reaching(|limit| limit + 1, Habit::Plain)],
    ),
    mistake(
        "takes-the-rest",
        constant,
        [
            "Coins can be negative, so taking all that is left is not always the best.",
            "Try every take there too.",
        ],
        &[|stack| stack.reaching(|limit| limit, Habit::TakesTheRest)],
    ),
    mistake(
        "total-floored-at-0",
        any,
        [
            "With negative coins a total can be below 0, and yours never is.",
            "Start the maximum from minus infinity, not from 0 or an unset cell.",
        ],
        &[|stack| stack.total_floored_at(0)],
    )
    .made_by(FLOOR),
    mistake(
        "floored-at-minus-1",
        any,
        [
            "A value can be below -1, and yours never is.",
            "Start the maximum from minus infinity, and mark an unknown cell in another way.",
        ],
        &[|stack| stack.total_floored_at(-1)],
    )
    .made_by(FLOOR),
    again("floored-at-minus-1", any, &[|stack| stack.lead_floored_at(-1)]).of_lead(),
    mistake(
        "tie-as-win",
        any,
        ["A tie is not a win for the first player.", "Compare with >, not >=."],
        &[|stack| Some(stack.lead()).filter(|&lead| lead != 0).unwrap_or(1)],
    )
    .of_winner(),
    mistake(
        "tie-as-loss",
        any,
        [
            "Equal totals are a tie, which has an answer of its own.",
            "Test for them before you name a winner.",
        ],
        &[|stack| Some(stack.lead()).filter(|&lead| lead != 0).unwrap_or(-1)],
    )
    .of_winner(),
    mistake(
        "prints-opponent",
        any,
        ["That is the second player's result.", "Give the first player's."],
        &[|stack| stack.rest(0) - stack.right()],
    ),
    mistake(
        "last-coin-unread",
        any,
        [
            "The last coin of the input is left out.",
            "Check the ends of the loops that read and add up the coins.",
        ],
        &[|stack| {
            ModelGame { coins: &stack.coins[..stack.coins.len().saturating_sub(1)], ..*stack }
                .right()
        }],
    ),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_model_gives_the_known_wrong_answer() {
        let (flat, two, three) = (&[1; 5][..], &[1, 1, 1, 1, 2][..], &[1, 1, 1, 1, 1, 1, 1, 3][..]);
        let known: [(&[i64], i128); 22] = [
            (two, 4),
            (three, 6),
            (flat, 2),
            (two, 4),
            (flat, 2),
            (two, 4),
            (flat, 2),
            (two, 4),
            (flat, 2),
            (two, 4),
            (two, 4),
            (&[1, 3, 1, 1, 1], 3),
            (flat, 4),
            (two, 4),
            (two, 4),
            (flat, 2),
            (flat, 4),
            (two, 4),
            (&[1, 1, 1, 2, 1], 3),
            (flat, 5),
            (&three[1..], 4),
            (flat, 1),
        ];
        for (mistake, (coins, wrong)) in MISTAKES.iter().zip(known) {
            let claim = mistake.claim(0, coins, Rules::XOINC);
            assert_eq!(claim.total, wrong, "{}", mistake.name);
        }
    }
}
