//! Chooses what to do with a line that does not start with a number.

use super::heading::Heading;
use super::parts::{List, Parts};

pub enum Role {
    /// It says nothing about the coins, and needs no note.
    Decoration,
    /// It is skipped with a note.
    Title,
    /// It is skipped like a title, but if no coins follow, it was all that there is.
    Declaration,
    /// It may stand for a coin.
    Doubtful,
    /// The count follows it.
    NamesCount,
    /// The coins follow it.
    NamesCoins,
    /// It could change the game.
    Setting,
    SecondStack,
    /// It cannot stand here.
    Misplaced,
}

/// `starts_statement` says that nothing but a named count stands before the heading on its line.
pub fn of(heading: &Heading, spelling: &str, starts_statement: bool, so_far: &Parts) -> Role {
    let has_count = so_far.frame.count.is_some();
    let has_coins = !so_far.numbers.coins.is_empty();
    let is_after_list = matches!(so_far.frame.list, List::Closed(_));
    let is_outside_coins = !has_coins || is_after_list;
    let is_outside_stack = (!has_count && !has_coins) || is_after_list;
    // There, no count would show that a coin was dropped.
    let is_under_column_heading =
        so_far.skipped.titles > 0 && !so_far.frame.wants_count && !is_after_list;
    match heading {
        Heading::Setting => Role::Setting,
        Heading::Count if !has_count && is_outside_stack => Role::NamesCount,
        _ if !starts_statement => Role::Misplaced,
        Heading::Ruler if is_outside_coins => Role::Decoration,
        Heading::Ruler => Role::Doubtful,
        Heading::Label { .. } if is_after_list => Role::SecondStack,
        Heading::Label { .. } if has_coins => Role::Misplaced,
        Heading::Label { names_coins: true } => Role::NamesCoins,
        Heading::Label { .. } if spelling.ends_with([':', '=', '：']) => Role::Decoration,
        Heading::Label { .. } => Role::Title,
        Heading::Keyed if is_outside_stack => Role::Doubtful,
        Heading::Declaration if is_outside_coins => Role::Declaration,
        Heading::Numbered if is_under_column_heading => Role::Misplaced,
        Heading::Title | Heading::Numbered if is_outside_stack => Role::Title,
        _ => Role::Misplaced,
    }
}
