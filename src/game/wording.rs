//! Rules in words.

use super::{NextLimit, Rules};
use crate::words::takes_up_to;

impl Rules {
    /// Whether the next limit depends on the present one, as in Stone Game II.
    pub(crate) fn never_falls(self) -> bool {
        self.next == NextLimit::Ratchet
    }

    /// The next limit, if it is the same after every take.
    pub(crate) fn constant(self) -> Option<usize> {
        self.constant_on(usize::MAX)
    }

    /// The next limit as a formula in the take `k` and the present `limit`.
    pub(crate) fn formula(self) -> String {
        let NextLimit::Linear { factor, after_one } = self.next else {
            return "max(limit, 2k)".to_owned();
        };
        let multiple = if factor == 1 { "k".to_owned() } else { format!("{factor}k") };
        match after_one as i128 - factor as i128 {
            _ if factor == 0 => after_one.to_string(),
            0 => multiple,
            offset => format!("{multiple}{offset:+}"),
        }
    }

    /// The `a` of a next limit that is exactly `a k`.
    pub(crate) fn multiple(self) -> Option<usize> {
        match self.next {
            NextLimit::Linear { factor, after_one } if factor == after_one => Some(factor),
            _ => None,
        }
    }

    /// The whole game in three sentences, for someone who has never met it.
    pub(crate) fn told(self) -> String {
        let first = format!("The first player may take {}", takes_up_to(self.first_limit()));
        let limits = match (self.constant(), self.multiple()) {
            (Some(limit), _) if limit == self.first_limit() => {
                format!("On every turn a player may take {}", takes_up_to(limit))
            }
            (Some(limit), _) => format!("{first}, and every later take is {}", takes_up_to(limit)),
            (_, Some(2)) => format!(
                "{first}, and after that a player may take up to twice as many as the other just \
                 took"
            ),
            _ if self.never_falls() => format!(
                "{first}, and that limit rises to twice the largest take so far, but never falls"
            ),
            _ => format!(
                "{first}, and after a take of k coins the other may take up to {}",
                self.formula()
            ),
        };
        format!(
            "Two players take turns to take coins from the top of a stack. {limits}. Each wants \
             the coins that they collect to add up to as much as possible."
        )
    }
}
