//! When each take is tried, under a next limit of `a k + b`.
//!
//! Row `i` tries the take `m` at the step `pace * i + delay(m)`, where the pace is `a - 1`.
//! With no offset, `delay(m) = m`. An offset bends that line here and there: two takes share
//! a step if `b` is positive, and a row rests between two takes if it is negative.
//!
//! ```text
//!          take   1  2  3  4  5  6  7  8  9 10 11 12
//!     2k          1  2  3  4  5  6  7  8  9 10 11 12
//!     2k + 1      1  1  2  3  3  4  5  6  7  8  8  9
//!     2k - 1      1  3  5  7  8 10 11 12 13 15 16 17
//!     k + 1       1  2  4  7 11 16 22 29 37 46 56 67      (with a pace of 1)
//! ```
//!
//! # Invariant
//!
//! `delay` never falls, and `delay(a m + b) <= delay(m) + pace * m < delay(a m + b + 1)`.
//! So when a row tries the take `m`, the row that it reads has tried `a m + b` takes exactly.

/// The next limit, as `after_one + factor * (take - 1)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Growth {
    pub factor: usize,
    pub after_one: usize,
}

/// The takes from `take` up to the next stage are tried at consecutive steps from `delay`.
///
/// The first stage has a delay of 1, and so have any takes below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stage {
    pub take: i64,
    pub delay: i64,
}

impl Growth {
    pub fn is_xoinc(self) -> bool {
        (self.factor, self.after_one) == (2, 2)
    }

    /// Whether the limit is `a k` with `a` at least 2, so that it multiplies along a chain.
    pub fn multiplies(self) -> bool {
        self.factor >= 2 && !self.has_offset()
    }

    pub fn has_offset(self) -> bool {
        self.factor != self.after_one
    }

    /// Whether the limit is `k + b`, under which delays grow as the square of the take.
    pub fn creeps(self) -> bool {
        self.factor == 1 && self.has_offset()
    }

    /// The same game on `coins`, since any larger number frees the whole stack just as well.
    pub(super) fn on(self, coins: usize) -> Self {
        let most = coins.max(2);
        Self { factor: self.factor.min(most), after_one: self.after_one.min(most) }
    }

    /// The steps between the births of neighbouring rows.
    pub(super) fn pace(self) -> i64 {
        if self.creeps() { 1 } else { self.factor as i64 - 1 }
    }

    /// The stages that are needed for positions with up to `coins` left and up to `limit`.
    pub(super) fn stages(self, coins: usize, limit: usize) -> Vec<Stage> {
        let (factor, after_one, pace) = (self.factor as i64, self.after_one as i64, self.pace());
        debug_assert!(factor >= 1 && after_one >= 1);
        let mut stages = vec![Stage { take: (after_one - pace).max(1), delay: 1 }];
        if !self.has_offset() {
            return stages;
        }
        // Each `opener` raises the next limit, and so fixes the delays of the takes that it adds.
        let mut previous_deadline = 1 + pace;
        for opener in 2.. {
            let last = after_one + factor * (opener - 1);
            let first = last - factor + 1;
            if first > coins as i64 {
                break;
            }
            if first == opener {
                bend(&mut stages, first, previous_deadline + 1);
            }
            let deadline = delay(&stages, opener) + pace * opener;
            // The takes go as late as they may. If steps run short, the first two share one.
            for take in (first..=last).take(2).filter(|&take| take > opener) {
                bend(&mut stages, take, (deadline - (last - take)).max(previous_deadline + 1));
            }
            previous_deadline = deadline;
            let is_unreachable = || deadline > pace * coins as i64 + delay(&stages, limit as i64);
            if self.creeps() && first > limit as i64 && is_unreachable() {
                break;
            }
        }
        stages
    }

    /// An upper bound on the length of [`Self::stages`].
    pub(super) fn most_stages(self, coins: usize) -> usize {
        match self.factor {
            _ if !self.has_offset() => 1,
            1 => coins + 1,
            // A bend recurs once for each factor by which the takes grow.
            factor => (coins + 2).min(64 * (2 + self.after_one.saturating_sub(factor).min(coins))),
        }
    }
}

/// Gives `take`, the largest so far, its delay.
fn bend(stages: &mut Vec<Stage>, take: i64, delay: i64) {
    let last = stages[stages.len() - 1];
    let straight_on = last.delay + (take - last.take);
    debug_assert!(take > last.take && delay >= straight_on - 1, "delays never fall");
    if delay != straight_on {
        stages.push(Stage { take, delay });
    }
}

#[inline(always)]
pub(super) fn delay(stages: &[Stage], take: i64) -> i64 {
    match stages[..stages.partition_point(|stage| stage.take <= take)].last() {
        Some(stage) => stage.delay + (take - stage.take),
        None => take.min(1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn delays(factor: usize, after_one: usize, takes: usize) -> Vec<i64> {
        let growth = Growth { factor, after_one };
        let stages = growth.stages(takes, takes);
        assert!(stages.len() <= growth.most_stages(takes));
        (0..=takes as i64).map(|take| delay(&stages, take)).collect()
    }

    #[test]
    fn the_drawing_is_right() {
        assert_eq!(delays(2, 3, 12)[1..], [1, 1, 2, 3, 3, 4, 5, 6, 7, 8, 8, 9]);
        assert_eq!(delays(2, 1, 12)[1..], [1, 3, 5, 7, 8, 10, 11, 12, 13, 15, 16, 17]);
        assert_eq!(delays(1, 2, 12)[1..], [1, 2, 4, 7, 11, 16, 22, 29, 37, 46, 56, 67]);
    }

    #[test]
    fn a_row_is_read_when_it_has_tried_the_next_limit_exactly() {
        for (factor, after_one) in (1..=7).flat_map(|factor| (1..=20).map(move |one| (factor, one)))
        {
            let delays = delays(factor, after_one, 2000);
            let pace = Growth { factor, after_one }.pace();
            assert!(delays.is_sorted());
            for take in 1..250 {
                let (limit, read_at) =
                    (after_one + factor * (take - 1), delays[take] + pace * take as i64);
                assert!(
                    delays[limit] <= read_at && read_at < delays[limit + 1],
                    "{factor} {after_one}"
                );
            }
        }
    }
}
