//! Edits that delete what a program prints besides its answer.

use super::everywhere::together;
use super::structure::deleted;
use crate::judge::regex;
use crate::judge::repair::spot::{Change, Spot};
use crate::judge::source::syntax::{Form, Piece};

/// Whether a statement does nothing but print, perhaps in loops.
fn only_prints(piece: Piece) -> bool {
    let printing =
        regex(r"^(?:std::)?(?:p?print|puts|putchar|cout|System\.out\.print|sys\.stdout\.write)");
    match piece.field("body").or(piece.field("consequence")) {
        Some(body) => piece.is_statement() && only_prints(body),
        None if piece.form() == Form::Block => {
            !piece.parts().is_empty() && piece.parts().into_iter().all(only_prints)
        }
        None => piece.kind() == "expression_statement" && printing.is_match(piece.text()),
    }
}

/// A print that is no part of a larger one. The program's last one is its answer.
fn is_whole_print(spot: Spot) -> bool {
    let above = spot.piece.ancestors().find(|above| above.form() != Form::Block);
    spot.piece.form() != Form::Block && only_prints(spot.piece) && !above.is_some_and(only_prints)
}

/// One debugging print deleted, or all of them but one.
pub fn remove_prints(spot: Spot) -> Option<Vec<Change>> {
    if !is_whole_print(spot) {
        return None;
    }
    let others = spot.all.pieces.iter().map(|&piece| Spot { piece, ..spot });
    let others = others.filter(|other| other.piece != spot.piece && is_whole_print(*other));
    let all_others = together(spot, others.filter_map(deleted).collect());
    Some(deleted(spot).into_iter().chain(all_others).collect())
}

/// The words of `print("Answer:", best)`, or the prompt of Python's `input`.
pub fn drop_label(spot: Spot) -> Option<Vec<Change>> {
    let (span, text) = (spot.piece.span(), &spot.all.file.submitted);
    let words = spot.text().replace("\\n", "");
    let above = spot.piece.parent().filter(|above| spot.piece.is_quoted() && !above.is_quoted())?;
    if above.parent()?.text().starts_with("input(") {
        return Some(spot.becomes([""]));
    }
    let statement = spot.piece.ancestors().find(|above| above.is_statement())?;
    if !only_prints(statement) || !words.contains(char::is_alphabetic) {
        return None;
    }
    if let Some(field) = regex(r"%\w*d|\{.*\}").find(spot.text()).map(|found| found.as_str()) {
        let plain = match spot.is_python() {
            true if spot.text().starts_with('f') => field.trim_matches(['{', '}']).to_owned(),
            true => format!("\"{field}\""),
            false => format!("\"{field}\\n\""),
        };
        return Some(spot.becomes([plain]));
    }
    let joint = regex(r"^\s*(?:,|\+|<<)\s*").find(&text[span.end..])?;
    Some(vec![(span.start..span.end + joint.end(), String::new())])
}

/// One of the judge's words, in place of another such as "Draw".
pub fn judges_word(spot: Spot) -> Option<Vec<Change>> {
    let words = spot.all.task.problem.words.filter(|_| spot.piece.parts().is_empty())?;
    let is_word = spot.piece.parent()?.is_quoted() && spot.text().chars().all(char::is_alphabetic);
    is_word.then(|| spot.becomes(words))
}
