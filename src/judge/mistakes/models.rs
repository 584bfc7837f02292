//! Wrong recurrences, written as learners write them: `gone` coins from the top.

use std::collections::HashMap;
use std::hash::Hash;

pub struct Stack<'a>(pub &'a [i64]);

/// What a program does with a take of more coins than are left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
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

impl Stack<'_> {
    pub fn rest(&self, gone: usize) -> i128 {
        self.0[gone..].iter().sum::<i64>().into()
    }

    fn left(&self, gone: usize) -> usize {
        self.0.len() - gone
    }

    /// The best take up to `limit`, given the opponent's total after each. No take gives 0.
    fn best(&self, gone: usize, limit: usize, reply: impl FnMut(usize) -> i128) -> i128 {
        (1..=limit.min(self.left(gone))).map(reply).min().map_or(0, |reply| self.rest(gone) - reply)
    }

    /// A right search, under a `first` limit and a `next(limit, take)` that may be wrong.
    pub fn with_limits(&self, first: usize, next: fn(usize, usize) -> usize) -> i128 {
        memoised((0, first), |(gone, limit), total| {
            self.best(gone, limit, |k| total((gone + k, next(limit, k).min(self.0.len()))))
        })
    }

    /// A search that tries only the takes for which `tries(last take, take)`.
    pub fn with_takes(&self, fit: Fit, tries: fn(usize, usize) -> bool) -> i128 {
        memoised((0, 1), |(gone, last), total| {
            let left = self.left(gone);
            let fits = |k: usize| k <= left || (fit == Fit::TakeRest && left > 0);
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
        memoised((0, 1), |(gone, last), total| {
            let limit = self.left(gone).saturating_sub(1).min(2 * last);
            self.best(gone, limit, |k| total((gone + k, k)))
        })
    }

    pub fn take_all_too_early(&self) -> i128 {
        memoised((0, 1), |(gone, last), total| match self.left(gone) <= 2 * last + 1 {
            true => self.rest(gone),
            false => self.best(gone, 2 * last, |k| total((gone + k, k))),
        })
    }

    pub fn greedy(&self) -> i128 {
        memoised((0, 2), |(gone, limit), total| match self.left(gone).min(limit) {
            0 => 0,
            take => self.rest(gone) - total((gone + take, 2 * take)),
        })
    }

    pub fn cooperative_opponent(&self) -> i128 {
        memoised((0, 1), |(gone, last), total| {
            let worth = |k: usize| {
                let replies = 1..=self.left(gone + k).min(2 * k);
                let later = replies.map(|m| total((gone + k + m, m))).max().unwrap_or(0);
                self.rest(gone) - self.rest(gone + k) + later
            };
            (1..=self.left(gone).min(2 * last)).map(worth).max().unwrap_or(0)
        })
    }

    /// Takes of 1 reach every position first, so each is remembered with a limit of 2.
    pub fn memo_by_position(&self) -> i128 {
        self.with_limits(2, |_, _| 2)
    }

    pub fn margin_floored_at_0(&self) -> i128 {
        let margin = memoised((0, 1), |(gone, last), margin| {
            let takes = 1..=self.left(gone).min(2 * last);
            let leads =
                takes.map(|k| self.rest(gone) - self.rest(gone + k) - margin((gone + k, k)));
            leads.fold(0, i128::max)
        });
        (self.rest(0) + margin).div_euclid(2)
    }

    /// A table by limit whose rows stop at `filled(left, size)`. Other cells read as 0.
    pub fn unclamped(&self, filled: fn(usize, usize) -> usize) -> i128 {
        memoised((0, 2), |(gone, limit), total| {
            match limit <= filled(self.left(gone), self.0.len()) {
                true => self.best(gone, limit, |k| total((gone + k, 2 * k))),
                false => 0,
            }
        })
    }
}
