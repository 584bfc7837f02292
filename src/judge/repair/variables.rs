//! The variables of a program, and what each can stand in for.

use std::ops::Range;

use crate::judge::regex;
use crate::judge::source::syntax::{Form, Grammar, Piece};

pub struct Variable<'a> {
    pub name: &'a str,
    /// How many indices it is used with. A plain number has none.
    pub depth: usize,
    /// Where in the text it can be used.
    pub scope: Range<usize>,
}

/// Numbers and tables of numbers. Functions, streams and other objects are left out.
pub fn find<'a>(pieces: &[Piece<'a>], grammar: Grammar) -> Vec<Variable<'a>> {
    let is_number_type = regex(
        r"^(?:(?:un)?signed|int|long|short|char|ll|LL|double|float|auto|var|size_t|u?int\d+_t|Integer|Long|\s)+$",
    );
    let mut variables = Vec::new();
    for &name in pieces {
        let Some(scope) = scope_declared_by(name, grammar) else { continue };
        let uses =
            Vec::from_iter(pieces.iter().copied().filter(|other| other.text() == name.text()));
        let depth = uses.iter().map(|&used| indices_on(used)).max().unwrap_or(0);
        let declared_type = name.ancestors().take(3).find_map(|above| above.field("type"));
        let is_number = grammar == Grammar::Python
            || declared_type.is_some_and(|it| is_number_type.is_match(it.text()));
        if depth > 0 || (is_number && !uses.into_iter().any(is_used_as_object)) {
            variables.push(Variable { name: name.text(), depth, scope });
        }
    }
    variables
}

/// How many indices follow a piece, as two follow the `dp` of `dp[i][j]`.
pub fn indices_on(piece: Piece) -> usize {
    let starts_with_it = |above: &Piece| above.span().start == piece.span().start;
    piece
        .ancestors()
        .take_while(|above| above.form() == Form::Subscript && starts_with_it(above))
        .count()
}

fn is_used_as_object(name: Piece) -> bool {
    name.parent().is_some_and(|above| {
        let comes_first = above.span().start == name.span().start;
        let is_measured = above.parent().is_some_and(|call| call.text().starts_with("len("));
        is_measured || (comes_first && matches!(above.form(), Form::Call | Form::Member))
    })
}

/// If a piece is a name where it is declared, the part of the text that can use it.
pub fn scope_declared_by(name: Piece, grammar: Grammar) -> Option<Range<usize>> {
    let above = name.parent()?;
    if grammar == Grammar::Python {
        return python_scope(name, above);
    }
    let is_name = name.form() == Form::Name || name.kind() == "field_identifier";
    let is_function = above.kind() == "function_declarator" || above.form() == Form::Function;
    let is_declared = match above.kind() {
        "reference_declarator" => true,
        "declaration" | "field_declaration" => above.field("default_value") != Some(name),
        "variable_declarator" | "formal_parameter" | "enhanced_for_statement" => {
            above.field("name") == Some(name)
        }
        _ => above.field("declarator") == Some(name),
    };
    if !is_name || is_function || !is_declared {
        return None;
    }
    let is_member_list =
        |piece: Piece| ["field_declaration_list", "class_body"].contains(&piece.kind());
    let holder = name.ancestors().find(|&above| {
        let is_loop = above.is_statement() && above.kind().contains("for_");
        let is_whole = above.parent().is_none() || is_member_list(above);
        is_loop || is_whole || matches!(above.form(), Form::Block | Form::Function)
    })?;
    Some(if is_member_list(holder) { holder.span() } else { above.span().end..holder.span().end })
}

fn python_scope(name: Piece, above: Piece) -> Option<Range<usize>> {
    let is_own_field = name.form() == Form::Member && name.text().starts_with("self.");
    let is_in_pattern = above.kind().contains("pattern");
    let is_parameter = above.kind().contains("parameter") && above.field("value") != Some(name);
    let is_target = ["assignment", "for_statement", "for_in_clause"].contains(&above.kind())
        && above.field("left") == Some(name);
    if !(name.form() == Form::Name || is_own_field) || !(is_in_pattern || is_parameter || is_target)
    {
        return None;
    }
    if name.text() == "self" || name.text() == "_" {
        return None;
    }
    let holder = name.ancestors().find(|&above| {
        let is_comprehension =
            above.kind().ends_with("comprehension") || above.kind() == "generator_expression";
        let is_local = is_comprehension || above.form() == Form::Function;
        above.parent().is_none() || (is_local && !is_own_field)
    })?;
    // A function may run after the names around it have been set, wherever it stands.
    let has_functions = holder.descendants().iter().skip(1).any(|it| it.form() == Form::Function);
    let is_anywhere = has_functions
        || !above
            .ancestors()
            .chain([above])
            .take_while(|it| *it != holder)
            .any(Piece::is_statement);
    Some(if is_anywhere { holder.span() } else { name.span().end..holder.span().end })
}
