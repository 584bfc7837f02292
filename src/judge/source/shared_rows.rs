//! Python's `[[0] * n] * m`, a table whose rows are all one list.

use super::syntax::{Form, Piece};

/// `[[0] * n for _ in range(m)]`, if the piece is such a table.
pub fn with_separate_rows(piece: Piece) -> Option<String> {
    let [list, times] = piece.parts()[..] else { return None };
    let [row] = list.parts()[..] else { return None };
    let is_repeated_list = list.kind() == "list" && piece.operator()?.kind() == "*";
    let times = if times.form() == Form::Parentheses { *times.parts().first()? } else { times };
    (is_repeated_list && row.text().starts_with(['[', '{']))
        .then(|| format!("[{} for _ in range({})]", row.text(), times.text()))
}
