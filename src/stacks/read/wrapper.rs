//! Notices code around a list that would change its coins, as in `sorted([3, 1])` and `-[3, 1]`.

use super::vocabulary::keeps_list;

/// What stands before a bracket is short, unless it is no code at all.
const LONGEST: usize = 1_000;

/// `before` is the part of the line before the list's bracket.
pub fn changes_list(before: &str) -> bool {
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST))..];
    let mut open_calls = Vec::new();
    for (place, mark) in before.match_indices(['(', ')']) {
        if mark == "(" {
            open_calls.push(place);
        } else {
            open_calls.pop();
        }
    }
    let is_changing_call = |&place: &usize| {
        let starts_with_list = before[place + 1..].trim().is_empty();
        let callee = if starts_with_list { before[..place].trim_end() } else { &before[..place] };
        !is_harmless_call(callee)
    };
    open_calls.iter().any(is_changing_call) || follows_operator(before)
}

fn is_in_name(mark: char) -> bool {
    mark.is_alphanumeric() || "_.".contains(mark)
}

/// `callee` is all that stands before a parenthesis.
fn is_harmless_call(callee: &str) -> bool {
    // The name of `new ArrayList<>(` stands before its type.
    let generic = callee.strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
    let callee = generic.map_or(callee, |(name, _)| name);
    let before_name = callee.trim_end_matches(is_in_name);
    let name = &callee[before_name.len()..];
    let declares_variable = before_name.ends_with("> ") && !before_name.ends_with(">>> ");
    name.is_empty() || declares_variable || keeps_list(name)
}

fn follows_operator(before: &str) -> bool {
    if before.contains("+=") {
        return true;
    }
    // The calls and the name that lead up to the list, as in `np.array(`.
    let outside = before.trim_end_matches(|mark| is_in_name(mark) || "(!".contains(mark));
    let is_spaced = outside.ends_with(' ');
    let Some(operand) = outside.trim_end().strip_suffix(['-', '+', '*', '/', '%', '~']) else {
        return false;
    };
    let is_bullet = is_spaced && operand.trim().is_empty();
    let is_dash = is_spaced && outside.trim_end().ends_with(" -") && !operand.contains('=');
    let is_bold = operand.ends_with('*');
    !(is_bullet || is_dash || is_bold)
}
