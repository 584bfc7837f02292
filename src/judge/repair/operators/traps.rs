//! Edits for what a language lets a learner write, though it means something else.

use crate::judge::regex;
use crate::judge::repair::spot::{Change, Spot};
use crate::judge::source::syntax::{Form, Grammar};

/// Java's `a.equals(b)` for `a == b`, which compares two objects by their addresses.
pub fn compare_by_value(spot: Spot) -> Option<Vec<Change>> {
    let [left, symbol, right] = spot.operands().filter(|_| spot.all.grammar == Grammar::Java)?;
    let not = [("==", ""), ("!=", "!")].into_iter().find(|(own, _)| *own == symbol.kind())?.1;
    let name = regex(r"^\w+").find(left.text())?.as_str();
    let declaration = regex(&format!(r"\b(?:Integer|Long|String)[\[\]> ]+(?:\w+, *)*{name}\b"));
    let is_object = declaration.is_match(&spot.all.file.submitted);
    is_object.then(|| spot.becomes([format!("{not}{}.equals({})", left.text(), right.text())]))
}

/// No second declaration of a name, where it hides the variable that the rest of the file uses.
pub fn drop_hiding_declaration(spot: Spot) -> Option<Vec<Change>> {
    let declared_type =
        spot.piece.field("type").filter(|_| spot.piece.form() == Form::Declaration)?;
    let rest =
        spot.all.file.submitted[declared_type.span().end..spot.piece.span().end].trim_start();
    let name = regex(r"^\w+").find(rest)?.as_str();
    let mut namesakes = spot.all.variables.iter().filter(|variable| variable.name == name);
    let is_local = spot.piece.parent()?.form() == Form::Block;
    let hides = namesakes.any(|other| other.scope.contains(&spot.piece.span().start));
    let has_value = rest[name.len()..].trim_start().starts_with('=');
    (is_local && hides).then(|| spot.becomes([if has_value { rest } else { "" }]))
}

/// The size of the whole table for `memset`, which counts bytes.
pub fn fill_whole_table(spot: Spot) -> Option<Vec<Change>> {
    let (_, arguments) = spot.call().filter(|(name, _)| name.text() == "memset")?;
    let [table, _, size] = arguments[..] else { return None };
    Some(vec![(size.span(), format!("sizeof({})", table.text()))])
}

/// A new row each time, where Java's `Arrays.fill` puts the same one everywhere.
pub fn fill_with_new_rows(spot: Spot) -> Option<Vec<Change>> {
    let [table, row] = spot.call().filter(|(name, _)| name.text() == "fill")?.1[..] else {
        return None;
    };
    let (table, row) = (table.text(), Some(row.text()).filter(|row| row.starts_with("new "))?);
    let each = format!("for (int row = 0; row < {table}.length; row++) {table}[row] = {row};");
    Some(vec![(spot.piece.parent()?.span(), each)])
}

/// A counter of the loop's own, where a recursive call would change a shared one.
pub fn own_counter(spot: Spot) -> Option<Vec<Change>> {
    let above = spot.piece.parent().filter(|above| above.kind() == "for_statement")?;
    let is_start = above.field("initializer").or(above.field("init")) == Some(spot.piece);
    let is_shared = is_start && spot.piece.form() == Form::Assignment;
    is_shared.then(|| spot.becomes([format!("int {}", spot.text())]))
}
