//! The two ways to name the table's columns.

use crate::{Position, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Index {
    /// `best[left][limit]`
    Limit,
    /// The textbook's `dp[left][last take]`
    LastTake,
}

impl Index {
    pub const ALL: [Self; 2] = [Self::Limit, Self::LastTake];

    /// Its name as a flag's value.
    pub fn name(self) -> &'static str {
        match self {
            Self::Limit => "limit",
            Self::LastTake => "last-take",
        }
    }

    /// What its columns stand for under these rules.
    pub fn meaning(self, rules: Rules) -> &'static str {
        match self {
            Self::LastTake if rules.never_falls() => "largest take so far",
            _ => self.column_name(),
        }
    }

    /// The limit that a column stands for. Columns count from 1.
    pub fn limit(self, rules: Rules, column: usize) -> usize {
        match self {
            Self::Limit => column,
            Self::LastTake => rules.next_limit(1, column),
        }
    }

    /// The column for a position: the first with its limit, or else with the same takes.
    pub fn column(self, rules: Rules, position: Position) -> Option<usize> {
        if self == Self::Limit {
            return Some(position.limit);
        }
        let first = self.limit(rules, 1);
        let stride = (self.limit(rules, 2) - first).max(1);
        let reaching = |limit: usize| 1 + limit.saturating_sub(first).div_ceil(stride);
        let (exact, equal) = (reaching(position.limit), reaching(position.max_take()));
        if self.limit(rules, exact) == position.limit {
            return Some(exact);
        }
        (self.limit(rules, equal).min(position.left) == position.max_take()).then_some(equal)
    }

    pub fn table_name(self) -> &'static str {
        match self {
            Self::Limit => "best",
            Self::LastTake => "dp",
        }
    }

    pub fn column_name(self) -> &'static str {
        match self {
            Self::Limit => "limit",
            Self::LastTake => "last take",
        }
    }

    /// `best[3][2]` or `dp[3][1]`.
    pub fn cell_name(self, left: usize, column: usize) -> String {
        format!("{}[{left}][{column}]", self.table_name())
    }

    /// The name of a position's cell. One that no last take leads to is named by its limit.
    pub fn name_of(self, rules: Rules, position: Position) -> String {
        match self.column(rules, position) {
            Some(column) => self.cell_name(position.left, column),
            None => Self::Limit.cell_name(position.left, position.limit),
        }
    }
}
