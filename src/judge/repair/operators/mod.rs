//! Every kind of edit that is tried. To add one, write its function and give it a row in
//! [`OPERATORS`].

mod declarations;
mod everywhere;
mod keys;
mod positions;
mod printing;
mod statements;
mod structure;
mod symbols;
mod totals;
mod traps;
mod values;

use super::spot::{Change, Spot};
use crate::judge::problem::mistakes::Slip;

pub struct Operator {
    /// What its edits mend.
    pub slip: Slip,
    /// How unusual the slip is that it undoes. Cheap edits are tried first, and shown first.
    pub cost: u8,
    /// None, or no changes, where it does not apply.
    pub changes: fn(Spot) -> Option<Vec<Change>>,
}

const fn row(slip: Slip, cost: u8, changes: fn(Spot) -> Option<Vec<Change>>) -> Operator {
    Operator { slip, cost, changes }
}

pub const OPERATORS: &[Operator] = {
    use Slip::{
        Direction, Expression, MemoKey, MinOrMax, SharedRows, Size, StartValue, Statement, Type,
    };
    &[
        row(SharedRows, 0, declarations::separate_rows),
        row(SharedRows, 0, traps::fill_with_new_rows),
        row(Expression, 1, traps::compare_by_value),
        row(Statement, 1, traps::drop_hiding_declaration),
        row(StartValue, 1, traps::fill_whole_table),
        row(Expression, 1, printing::judges_word),
        row(Statement, 1, printing::drop_label),
        row(Statement, 1, printing::remove_prints),
        row(Statement, 1, structure::longer_body),
        row(Statement, 1, statements::keep_result),
        row(Expression, 1, symbols::other_truth),
        row(Expression, 1, symbols::bracket_macro),
        row(Expression, 1, symbols::include_or_exclude_the_end),
        row(MinOrMax, 1, symbols::other_function),
        row(MinOrMax, 1, symbols::turn_macro),
        row(Expression, 1, totals::halve_once),
        row(StartValue, 1, values::other_start_value),
        row(Size, 1, declarations::larger_size),
        row(Type, 1, declarations::wider_type),
        row(Type, 1, everywhere::wider_types),
        row(Expression, 1, values::drop_plus_one),
        row(Expression, 1, values::next_number),
        row(Direction, 1, statements::reverse_loop),
        row(Direction, 1, statements::reverse_macro_loop),
        row(Expression, 1, symbols::take_address),
        row(MemoKey, 1, keys::longer_key),
        row(MemoKey, 1, keys::other_key),
        row(MemoKey, 1, keys::keep_parts_apart),
        row(Expression, 2, symbols::other_operator),
        row(Expression, 2, values::other_variable),
        row(Expression, 2, positions::plus_or_minus_one),
        row(Expression, 2, values::double),
        row(Expression, 2, positions::other_neighbour),
        row(Expression, 2, totals::keep_the_better),
        row(Expression, 2, symbols::swap_two_parts),
        row(Statement, 2, statements::other_indent),
        row(Statement, 2, structure::move_across_brace),
        row(Statement, 2, structure::swap_statements),
        row(Direction, 2, structure::swap_loops),
        row(Statement, 2, structure::drop_else),
        row(Statement, 2, structure::remove),
        row(Expression, 2, symbols::other_brackets),
        row(Direction, 2, statements::reverse_list),
        row(StartValue, 2, values::start_for_each_player),
        row(Expression, 2, values::longer_run),
        row(Expression, 2, values::keep_one_part),
        row(Expression, 2, positions::number_for_variable),
        row(Statement, 2, traps::own_counter),
        row(Expression, 2, totals::add_odd_take),
        row(Expression, 3, totals::total_from_lead),
        row(Expression, 3, positions::same_take),
        row(Expression, 3, totals::take_from_sum),
        row(Expression, 3, totals::add_next_coin),
        row(Expression, 3, totals::keep_the_left_cell),
        row(Expression, 3, positions::clamp_by_variable),
        row(Direction, 3, positions::mirror_index),
        row(Expression, 3, values::variable_for_number),
        row(Statement, 3, statements::insert_usual),
        row(Statement, 3, statements::repeat_earlier),
        row(Expression, 3, statements::guard_loop),
        row(Expression, 4, positions::clamp_by_coins_left),
        row(Expression, 4, values::add_variable),
        row(Expression, 4, totals::other_cell),
        row(Expression, 5, totals::add_cell),
    ]
};

#[cfg(test)]
mod tests;
