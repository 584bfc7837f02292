//! Edits of types, sizes and tables.

use crate::judge::regex;
use crate::judge::repair::spot::{Change, Spot};
use crate::judge::source::shared_rows::with_separate_rows;
use crate::judge::source::syntax::{Form, Grammar};

/// Smaller numbers are more likely steps than sizes.
const LEAST_SIZE: usize = 13;

/// Arrays are usually declared with this much room to spare.
const SPARE: usize = 5;

/// Python's `[[0] * n for _ in range(m)]` for `[[0] * n] * m`, whose rows are all one list.
pub fn separate_rows(spot: Spot) -> Option<Vec<Change>> {
    Some(spot.becomes([with_separate_rows(spot.piece)?]))
}

/// A fixed size that is too small for the judge's stacks. It may stand in a `#define`.
pub fn larger_size(spot: Spot) -> Option<Vec<Change>> {
    let is_number = spot.piece.form() == Form::Number || spot.piece.kind() == "preproc_arg";
    let digits = spot.text().split_whitespace().next().filter(|_| is_number)?;
    let size =
        digits.parse::<f64>().ok().map(|size| size as usize).filter(|&size| size >= LEAST_SIZE)?;
    let most = spot.all.task.most_coins();
    let mut sizes = Vec::from([most + SPARE, most / 2 + SPARE, 2 * most + SPARE, 4 * most + SPARE]);
    sizes.retain(|&other| other > size);
    sizes.truncate(3);
    // Or it stands for infinity, and a total can pass it.
    sizes.extend([1_000_000_000].into_iter().filter(|&infinity| infinity > size && size >= 999));
    let start = spot.piece.span().start;
    Some(sizes.into_iter().map(|other| (start..start + digits.len(), other.to_string())).collect())
}

/// A wider type, in one place or all along a line, as Java's `int[] a = new int[n]` needs.
pub fn wider_type(spot: Spot) -> Option<Vec<Change>> {
    let kinds = ["primitive_type", "sized_type_specifier", "integral_type", "floating_point_type"];
    let is_type = |kind: &str| kinds.contains(&kind);
    if !is_type(spot.piece.kind()) || is_type(spot.piece.parent()?.kind()) {
        return None;
    }
    let widest = if spot.all.grammar == Grammar::Java { "long" } else { "long long" };
    let wider: &[&str] = match spot.text() {
        "int" | "unsigned" | "unsigned int" | "double" | "size_t" => &[widest],
        narrow if regex("short|char|byte|float|int(8|16)").is_match(narrow) => &["int", widest],
        _ => return None,
    };
    let above = spot.piece.ancestors().find(|above| {
        let is_alias = ["alias_declaration", "type_definition"].contains(&above.kind());
        is_alias || above.form() == Form::Declaration || above.is_statement()
    });
    let is_counter =
        above?.parent()?.kind() == "for_statement" && above?.form() == Form::Declaration;
    if is_counter && spot.text() == "int" && !above?.text().contains(',') {
        return None;
    }
    let text = &spot.all.file.submitted;
    let start = spot.piece.span().start;
    let rest = &text[start..above?.span().end];
    let rest = rest.lines().next()?;
    let word = regex(&format!(r"\b{}\b", spot.text()));
    let along =
        |wider: &&str| (start..start + rest.len(), word.replace_all(rest, *wider).into_owned());
    Some(wider.iter().map(along).chain(spot.becomes(wider)).collect())
}
