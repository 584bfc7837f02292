//! The ways in which a program may lay out its table.

use std::str::FromStr;

use crate::Rules;
use crate::lesson::index::Index;
use crate::lesson::working::Holding;

/// How a table says where in the stack a position is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Left,
    Gone,
    /// The number of the next coin, where the top one is number 1.
    NextCoin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub depth: Depth,
    pub index: Index,
    /// Whether the depth runs along the rows, and not down the columns.
    pub is_swapped: bool,
    /// The program's own index for its first row and its first column, 0 or 1.
    pub first: [usize; 2],
    pub holding: Holding,
    /// How many rows on top, and columns at the side, only number the others: 0 or 1.
    pub margins: [usize; 2],
}

/// The words that name a layout, a group for each choice. The commoner word comes first.
const WORDS: [&[&str]; 6] = [
    &["left", "gone", "next-coin"],
    &["last-take", "limit"],
    &["straight", "swapped"],
    &["rows-from-0", "rows-from-1"],
    &["columns-from-0", "columns-from-1"],
    &["totals", "leads"],
];

/// The choices that the user has settled, each as the place of its word in its group.
#[derive(Clone, Copy, Default)]
pub struct Settled([Option<usize>; WORDS.len()]);

impl FromStr for Settled {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut settled = Self::default();
        let text = text.to_lowercase().replace('_', "-");
        for word in text.split([',', ' ']).filter(|word| !word.is_empty()) {
            let in_group = |(group, words): (usize, &&[&str])| {
                Some((group, words.iter().position(|known| *known == word)?))
            };
            let Some((group, choice)) = WORDS.iter().enumerate().find_map(in_group) else {
                let groups = WORDS.map(|words| words.join(" or "));
                return Err(format!("the words of a layout are {}", groups.join("; ")));
            };
            if settled.0[group].replace(choice).is_some_and(|earlier| earlier != choice) {
                return Err(format!("choose one of {}", WORDS[group].join(", ")));
            }
        }
        Ok(settled)
    }
}

impl Settled {
    #[cfg(feature = "cli")]
    pub fn or_by(mut self, index: Index) -> Self {
        self.0[1].get_or_insert(usize::from(index == Index::Limit));
        self
    }

    /// Whether the user has said what both the rows and the columns are.
    pub fn names_both_axes(self) -> bool {
        self.0[0].is_some() && self.0[1].is_some()
    }

    pub fn names_a_first_index(self) -> bool {
        self.0[3].is_some() || self.0[4].is_some()
    }

    /// Every layout that is left open, the commonest first.
    pub fn layouts(self, margins: [usize; 2]) -> impl Iterator<Item = Layout> {
        let all: usize = WORDS.iter().map(|words| words.len()).product();
        let choices = (0..all).map(|mut number| {
            WORDS.map(|words| {
                let choice = number % words.len();
                number /= words.len();
                choice
            })
        });
        let is_open = move |choices: &[usize; 6]| {
            self.0
                .iter()
                .zip(choices)
                .all(|(settled, choice)| settled.is_none_or(|it| it == *choice))
        };
        choices.filter(is_open).map(move |[depth, index, swapped, row, column, holding]| Layout {
            depth: [Depth::Left, Depth::Gone, Depth::NextCoin][depth],
            index: [Index::LastTake, Index::Limit][index],
            is_swapped: swapped == 1,
            first: [row, column],
            holding: [Holding::Totals, Holding::Leads][holding],
            margins,
        })
    }
}

impl Layout {
    /// The words that would settle it.
    pub fn name(self) -> String {
        let choices = [
            self.depth as usize,
            usize::from(self.index == Index::Limit),
            usize::from(self.is_swapped),
            self.first[0],
            self.first[1],
            self.holding as usize,
        ];
        Vec::from_iter(WORDS.iter().zip(choices).map(|(words, choice)| words[choice])).join(",")
    }

    /// Puts a pair for the depth and the limit in the order of row and column, or back again.
    pub fn turned<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.is_swapped { [second, first] } else { [first, second] }
    }

    /// The program's index for so many coins left, or the other way round.
    pub fn mirrored(self, size: usize, number: usize) -> Option<usize> {
        match self.depth {
            Depth::Left => Some(number),
            Depth::Gone => size.checked_sub(number),
            Depth::NextCoin => (size + 1).checked_sub(number),
        }
    }

    /// `is_flat` says that the table has only the one index, for the depth.
    pub fn in_words(self, is_flat: bool, rules: Rules) -> String {
        let depth = match self.depth {
            Depth::Left => "number of coins left",
            Depth::Gone => "number of coins gone",
            Depth::NextCoin => "next coin (the top one is coin 1)",
        };
        let limit = self.index.meaning(rules);
        let holding = match self.holding {
            Holding::Totals => "the mover's total",
            Holding::Leads => "the mover's lead over the opponent",
        };
        let ([rows, columns], [first_row, first_column]) =
            (self.turned([depth, limit]), self.first);
        let shape = if is_flat {
            format!("a cell for each {depth}, from {}", self.turned(self.first)[0])
        } else {
            format!(
                "a row for each {rows}, from {first_row}, and a column for each {columns}, from \
                 {first_column}"
            )
        };
        let margins = match self.margins {
            [0, 0] => "",
            [_, 0] => " Its first row is taken as a heading.",
            [0, _] => " Its first column is taken as the numbers of the rows.",
            _ => " Its first row and its first column are taken as headings.",
        };
        format!("Your table has {shape}. A cell holds {holding}.{margins}")
    }
}
