//! The ways in which a program may lay out its table, and the words that name them.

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
}

/// One thing that a layout decides. The page asks for it, and `--layout` takes its words.
pub struct LayoutChoice {
    pub question: &'static str,
    pub words: &'static [Word],
}

pub struct Word {
    name: &'static str,
    pub label: &'static str,
    /// How seldom programs choose it, in the units of [`super::fit`].
    rarity: f64,
    apply: fn(&mut Layout),
}

pub const CHOICES: [LayoutChoice; 6] = [
    LayoutChoice {
        question: "One index is",
        words: &[
            word("left", "Coins left", 0.0, |layout| layout.depth = Depth::Left),
            word("gone", "Coins gone", 0.0, |layout| layout.depth = Depth::Gone),
            word("next-coin", "The next coin", 0.5, |layout| layout.depth = Depth::NextCoin),
        ],
    },
    LayoutChoice {
        question: "The other index is",
        words: &[
            word("last-take", "The last take", 0.0, |layout| layout.index = Index::LastTake),
            word("limit", "The limit", 1.0, |layout| layout.index = Index::Limit),
        ],
    },
    LayoutChoice {
        question: "The coins pick",
        words: &[
            word("straight", "The row", 0.0, |layout| layout.is_swapped = false),
            word("swapped", "The column", 1.0, |layout| layout.is_swapped = true),
        ],
    },
    LayoutChoice {
        question: "The rows start",
        words: &[
            word("rows-from-0", "From 0", 0.0, |layout| layout.first[0] = 0),
            word("rows-from-1", "From 1", 0.0, |layout| layout.first[0] = 1),
        ],
    },
    LayoutChoice {
        question: "The columns start",
        words: &[
            word("columns-from-0", "From 0", 0.0, |layout| layout.first[1] = 0),
            word("columns-from-1", "From 1", 0.0, |layout| layout.first[1] = 1),
        ],
    },
    LayoutChoice {
        question: "A cell holds",
        words: &[
            word("totals", "The mover's total", 0.0, |layout| layout.holding = Holding::Totals),
            word("leads", "The mover's lead", 0.5, |layout| layout.holding = Holding::Leads),
        ],
    },
];

const fn word(
    name: &'static str,
    label: &'static str,
    rarity: f64,
    apply: fn(&mut Layout),
) -> Word {
    Word { name, label, rarity, apply }
}

/// The choices that the user has settled, at most one word for each.
#[derive(Clone, Default)]
pub struct GivenLayout(Vec<&'static Word>);

impl FromStr for GivenLayout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut settled = Self::default();
        let text = text.to_lowercase().replace('_', "-");
        for name in text.split([',', ' ']).filter(|name| !name.is_empty()) {
            let Some((choice, word)) = CHOICES.iter().find_map(|choice| choice.named(name)) else {
                let groups = CHOICES.map(|choice| choice.names().join(" or "));
                return Err(format!("the words of a layout are {}", groups.join("; ")));
            };
            if settled.word_for(choice).is_some_and(|earlier| earlier.name != name) {
                return Err(format!("choose one of {}", choice.names().join(", ")));
            }
            settled.0.push(word);
        }
        Ok(settled)
    }
}

impl LayoutChoice {
    fn names(&self) -> Vec<&'static str> {
        self.words.iter().map(|word| word.name).collect()
    }

    fn named(&self, name: &str) -> Option<(&Self, &'static Word)> {
        Some((self, self.words.iter().find(|word| word.name == name)?))
    }
}

impl GivenLayout {
    fn word_for(&self, choice: &LayoutChoice) -> Option<&'static Word> {
        self.0.iter().copied().find(|word| choice.named(word.name).is_some())
    }

    /// Settles the second index too, unless the user has.
    #[cfg(feature = "cli")]
    pub fn or_by(mut self, index: Index) -> Self {
        self.0.extend(CHOICES.iter().find_map(|choice| Some(choice.named(index.name())?.1)));
        self
    }

    /// Whether the user has said what both the rows and the columns are.
    pub fn names_both_axes(&self) -> bool {
        let [depth, index, ..] = &CHOICES;
        self.word_for(depth).is_some() && self.word_for(index).is_some()
    }

    /// Every layout that is left open.
    pub fn layouts(&self) -> Vec<Layout> {
        let mut layouts = vec![Layout::TEXTBOOK];
        for choice in &CHOICES {
            let words = self.word_for(choice).map_or(choice.words, std::slice::from_ref);
            let with_word = |word| layouts.iter().map(move |layout| layout.with(word));
            layouts = words.iter().flat_map(with_word).collect();
        }
        layouts
    }
}

impl Layout {
    const TEXTBOOK: Self = Self {
        depth: Depth::Left,
        index: Index::LastTake,
        is_swapped: false,
        first: [0, 0],
        holding: Holding::Totals,
    };

    pub fn with(mut self, word: &Word) -> Self {
        (word.apply)(&mut self);
        self
    }

    fn words(self) -> impl Iterator<Item = &'static Word> {
        CHOICES.iter().flat_map(|choice| choice.words).filter(move |word| self.with(word) == self)
    }

    /// The words that would settle it.
    pub fn name(self) -> String {
        Vec::from_iter(self.words().map(|word| word.name)).join(",")
    }

    pub fn rarity(self) -> f64 {
        self.words().map(|word| word.rarity).sum()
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
        let holding = match self.holding {
            Holding::Totals => "the mover's total",
            Holding::Leads => "the mover's lead over the opponent",
        };
        let [rows, columns] = self.turned([depth, self.index.meaning(rules)]);
        let [first_row, first_column] = self.first;
        let shape = if is_flat {
            format!("a cell for each {depth}, from {}", self.turned(self.first)[0])
        } else {
            format!(
                "a row for each {rows}, from {first_row}, and a column for each {columns}, from \
                 {first_column}"
            )
        };
        format!("Your table has {shape}. A cell holds {holding}.")
    }
}
