//! Wrong recurrences, written as learners write them: `gone` coins from the top.

use std::collections::HashMap;
use std::hash::Hash;

use crate::Rules;

pub struct ModelGame<'a> {
    pub coins: &'a [i64],
    pub rules: Rules,
}

/// Whether a search takes all that is left, without trying less, when the limit allows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Habit {
    Plain,
    TakesTheRest,
}

/// What a program does with a take of more coins than are left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overshoot {
    Skip,
    TakeRest,
}

/// The value of the state `start`, by a `recurrence` that is given a way to call itself.
fn memoised<S: Copy + Eq + Hash>(
    start: S,
    recurrence: impl Fn(S, &mut dyn FnMut(S) -> i128) -> i128,
) -> i128 {
    type Recurrence<'a, S> = &'a dyn Fn(S, &mut dyn FnMut(S) -> i128) -> i128;
    fn value<S: Copy + Eq + Hash>(
        state: S,
        recurrence: Recurrence<S>,
        memo: &mut HashMap<S, i128>,
    ) -> i128 {
        if let Some(&known) = memo.get(&state) {
            return known;
        }
        let found = recurrence(state, &mut |next| value(next, recurrence, memo));
        memo.insert(state, found);
        found
    }
    value(start, &recurrence, &mut HashMap::new())
}

impl ModelGame<'_> {
    pub fn rest(&self, gone: usize) -> i128 {
        self.coins[gone..].iter().sum::<i64>().into()
    }

    fn left(&self, gone: usize) -> usize {
        self.coins.len() - gone
    }

    /// The best take up to `limit`, given the opponent's total after each. No take gives 0.
    fn best(&self, gone: usize, limit: usize, reply: impl FnMut(usize) -> i128) -> i128 {
        (1..=limit.min(self.left(gone))).map(reply).min().map_or(0, |reply| self.rest(gone) - reply)
    }

    /// The right next limit. Any above the size of the stack is as good as another.
    pub fn next(&self, limit: usize, take: usize) -> usize {
        self.rules.next_limit(limit, take).min(2 * self.coins.len() + 2)
    }

    fn start(&self) -> (usize, usize) {
        (0, self.rules.first_limit().min(2 * self.coins.len() + 2))
    }

    pub fn right(&self) -> i128 {
        self.opening(self.rules.first_limit())
    }

    pub fn lead(&self) -> i128 {
        2 * self.right() - self.rest(0)
    }

    pub fn opening(&self, first: usize) -> i128 {
        self.with_limits(first, |limit, k| self.next(limit, k))
    }

    /// A search that hands on the right limits, but whose loop stops at `reach(limit)`.
    pub fn reaching(&self, reach: fn(usize) -> usize, habit: Habit) -> i128 {
        memoised(self.start(), |(gone, limit), total| match habit {
            Habit::TakesTheRest if self.left(gone) <= limit => self.rest(gone),
            _ => self.best(gone, reach(limit), |k| total((gone + k, self.next(limit, k)))),
        })
    }

    /// A right search, under a `first` limit and a `next(limit, take)` that may be wrong.
    pub fn with_limits(&self, first: usize, next: impl Fn(usize, usize) -> usize) -> i128 {
        memoised((0, first), |(gone, limit), total| {
            self.best(gone, limit, |k| total((gone + k, next(limit, k).min(self.coins.len()))))
        })
    }

    /// A search that tries only the takes for which `tries(last take, take)`.
    pub fn with_takes(&self, overshoot: Overshoot, tries: fn(usize, usize) -> bool) -> i128 {
        memoised((0, 1), |(gone, last), total| {
            let left = self.left(gone);
            let fits = |k: usize| k <= left || (overshoot == Overshoot::TakeRest && left > 0);
            let takes = (1..=2 * last).filter(|&k| tries(last, k) && fits(k)).map(|k| k.min(left));
            takes.map(|k| self.rest(gone) - total((gone + k, k))).max().unwrap_or(0)
        })
    }

    pub fn own_last_take(&self) -> i128 {
        memoised((0, 1, 1), |(gone, own, theirs), total| {
            self.best(gone, 2 * own, |k| total((gone + k, theirs, k)))
        })
    }

    pub fn last_coin_untakeable(&self) -> i128 {
        memoised(self.start(), |(gone, limit), total| {
            let most = self.left(gone).saturating_sub(1).min(limit);
            self.best(gone, most, |k| total((gone + k, self.next(limit, k))))
        })
    }

    pub fn take_all_too_early(&self) -> i128 {
        memoised(self.start(), |(gone, limit), total| {
            if self.left(gone) <= limit + 1 {
                return self.rest(gone);
            }
            self.best(gone, limit, |k| total((gone + k, self.next(limit, k))))
        })
    }

    pub fn greedy(&self) -> i128 {
        memoised(self.start(), |(gone, limit), total| match self.left(gone).min(limit) {
            0 => 0,
            take => self.rest(gone) - total((gone + take, self.next(limit, take))),
        })
    }

    pub fn cooperative_opponent(&self) -> i128 {
        memoised(self.start(), |(gone, limit), total| {
            let worth = |k: usize| {
                let theirs = self.next(limit, k);
                let replies = 1..=self.left(gone + k).min(theirs);
                let later = replies.map(|m| total((gone + k + m, self.next(theirs, m)))).max();
                self.rest(gone) - self.rest(gone + k) + later.unwrap_or(0)
            };
            (1..=self.left(gone).min(limit)).map(worth).max().unwrap_or(0)
        })
    }

    /// Takes of 1 reach every position first, so each is remembered with the limit after that.
    pub fn memo_by_position(&self) -> i128 {
        self.with_limits(self.rules.first_limit(), |limit, _| self.next(limit, 1))
    }

    /// The same, where a mover who may take the rest does so before looking at the memo.
    pub fn memo_by_position_after_shortcut(&self) -> i128 {
        memoised(self.start(), |(gone, limit), total| {
            if self.left(gone) <= limit {
                self.rest(gone)
            } else if limit != 2 {
                total((gone, 2))
            } else {
                self.best(gone, limit, |k| total((gone + k, self.next(limit, k))))
            }
        })
    }

    /// A search over the mover's lead, whose maximum starts from `floor`.
    pub fn lead_floored_at(&self, floor: i128) -> i128 {
        memoised(self.start(), |(gone, limit), lead| {
            let takes = 1..=self.left(gone).min(limit);
            let leads = takes.map(|k| {
                self.rest(gone) - self.rest(gone + k) - lead((gone + k, self.next(limit, k)))
            });
            leads.max().map_or(0, |best| best.max(floor))
        })
    }

    pub fn total_floored_at(&self, floor: i128) -> i128 {
        memoised(self.start(), |(gone, limit), total| {
            self.best(gone, limit, |k| total((gone + k, self.next(limit, k)))).max(floor)
        })
    }

    /// A table by limit whose rows stop at `filled(left, size)`. Other cells read as 0.
    pub fn unclamped(&self, filled: fn(usize, usize) -> usize) -> i128 {
        memoised((0, 2), |(gone, limit), total| {
            if limit > filled(self.left(gone), self.coins.len()) {
                return 0;
            }
            self.best(gone, limit, |k| total((gone + k, 2 * k)))
        })
    }
}
