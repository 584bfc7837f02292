//! The catalogue of wrong solutions to Xoinc: what each prints, and how to fix it.

pub mod large;
mod models;

use self::models::{Fit, Stack};

/// The models are plain searches, quick up to this size.
pub const MAX_COINS: usize = 40;

/// A wrong recurrence.
pub struct Mistake {
    pub name: &'static str,
    pub fix: &'static str,
    /// What it prints. Some are written in two ways, which differ at the end of the stack.
    models: &'static [fn(&Stack) -> i128],
}

/// One way of making a mistake.
pub struct Model(fn(&Stack) -> i128);

impl Model {
    /// What it prints for `coins`.
    pub fn answer(&self, coins: &[i64]) -> i128 {
        self.0(&Stack(coins))
    }
}

impl Mistake {
    pub fn models(&self) -> impl Iterator<Item = Model> {
        self.models.iter().copied().map(Model)
    }

    pub fn is_defeated_by(&self, coins: &[i64], right: i64) -> bool {
        self.models().all(|model| model.answer(coins) != right.into())
    }
}

/// In the models, `j` is the opponent's last take.
pub const CATALOGUE: [Mistake; 22] = [
    Mistake {
        name: "upside-down",
        fix: "The first coin in the input is the top of the stack; your sums or your table run the other way.",
        models: &[|stack| {
            Stack(&stack.0.iter().rev().copied().collect::<Vec<_>>()).with_limits(2, |_, k| 2 * k)
        }],
    },
    Mistake {
        name: "stone-game-2-rule",
        fix: "The limit is twice the last take and can fall; max(limit, 2k) is the rule of Stone Game II.",
        models: &[|stack| stack.with_limits(2, |limit, k| limit.max(2 * k))],
    },
    Mistake {
        name: "missing-odd-takes",
        fix: "Going from last take j - 1 to j allows two new takes, 2j - 1 and 2j; you try only 2j.",
        models: &[
            |stack| stack.with_takes(Fit::Skip, |j, k| k <= 2 * j && k % 2 == 0),
            |stack| stack.with_takes(Fit::TakeRest, |j, k| k <= 2 * j && k % 2 == 0),
        ],
    },
    Mistake {
        name: "missing-even-takes",
        fix: "Going from last take j - 1 to j allows two new takes, 2j - 1 and 2j; you try only 2j - 1.",
        models: &[
            |stack| stack.with_takes(Fit::Skip, |j, k| k <= 2 * j && k % 2 == 1),
            |stack| stack.with_takes(Fit::TakeRest, |j, k| k <= 2 * j && k % 2 == 1),
        ],
    },
    Mistake {
        name: "no-prefix-max",
        fix: "The smaller takes are still allowed: start each cell from its neighbour dp[i][j - 1].",
        models: &[
            |stack| stack.with_takes(Fit::Skip, |j, k| k.div_ceil(2) == j),
            |stack| stack.with_takes(Fit::TakeRest, |j, k| k.div_ceil(2) == j),
        ],
    },
    Mistake {
        name: "limit-2k-minus-1",
        fix: "Exactly twice the last take is allowed: loop while k <= 2j, not k < 2j.",
        models: &[|stack| stack.with_limits(2, |_, k| 2 * k - 1)],
    },
    Mistake {
        name: "limit-2k-plus-1",
        fix: "Your loop goes one take too far: stop at twice the last take.",
        models: &[|stack| stack.with_limits(2, |_, k| 2 * k + 1)],
    },
    Mistake {
        name: "limit-not-doubled",
        fix: "After a take of k the opponent may take up to 2k, not k.",
        models: &[|stack| stack.with_limits(2, |_, k| k)],
    },
    Mistake {
        name: "limit-doubles-itself",
        fix: "The next limit is twice what was taken, not twice the present limit.",
        models: &[|stack| stack.with_limits(2, |limit, _| 2 * limit)],
    },
    Mistake {
        name: "fixed-limit-2",
        fix: "Only the first take is limited to 2; after a take of k the limit is 2k.",
        models: &[|stack| stack.with_limits(2, |_, _| 2)],
    },
    Mistake {
        name: "own-last-take",
        fix: "The limit comes from the opponent's last take, not from the mover's own.",
        models: &[|stack| stack.own_last_take()],
    },
    Mistake {
        name: "opening-only-1",
        fix: "The first player may take 2: if your table is indexed by limit, read the answer at limit 2.",
        models: &[|stack| stack.with_limits(1, |_, k| 2 * k)],
    },
    Mistake {
        name: "opening-up-to-4",
        fix: "The first player may take at most 2: if your table is indexed by last take, read the answer at 1.",
        models: &[|stack| stack.with_limits(4, |_, k| 2 * k)],
    },
    Mistake {
        name: "last-coin-untakeable",
        fix: "A take may empty the stack: allow k <= the coins left, not k < the coins left.",
        models: &[|stack| stack.last_coin_untakeable()],
    },
    Mistake {
        name: "take-all-too-early",
        fix: "The mover can take everything only when at most 2j coins are left; you allow one more.",
        models: &[|stack| stack.take_all_too_early()],
    },
    Mistake {
        name: "greedy",
        fix: "A large take raises the opponent's limit, so the most is not always the best: try every take.",
        models: &[|stack| stack.greedy()],
    },
    Mistake {
        name: "cooperative-opponent",
        fix: "The opponent plays for their own total: take the minimum over their replies, not the maximum.",
        models: &[|stack| stack.cooperative_opponent()],
    },
    Mistake {
        name: "memo-by-position",
        fix: "A position's value depends on the limit too: put the last take in the memo's key.",
        models: &[|stack| stack.memo_by_position()],
    },
    Mistake {
        name: "margin-floored-at-0",
        fix: "The mover's lead can be negative: start the maximum from minus infinity, not from 0.",
        models: &[|stack| stack.margin_floored_at_0()],
    },
    Mistake {
        name: "unclamped-triangle",
        fix: "You read unfilled cells whose limit is above the coins left: clamp the limit to the coins left.",
        models: &[|stack| stack.unclamped(|left, _| left)],
    },
    Mistake {
        name: "unclamped-square",
        fix: "A limit of 2k can pass N, where your table is unfilled: clamp the limit to the coins left.",
        models: &[|stack| stack.unclamped(|_, size| size)],
    },
    Mistake {
        name: "prints-margin",
        fix: "Print the first player's total, (sum + lead) / 2, not their lead.",
        models: &[|stack| 2 * stack.with_limits(2, |_, k| 2 * k) - stack.rest(0)],
    },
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
        for (mistake, (coins, wrong)) in CATALOGUE.iter().zip(known) {
            assert_eq!(mistake.models().next().unwrap().answer(coins), wrong, "{}", mistake.name);
        }
    }
}
