//! Whether a known mistake can be what a proved repair mends.
//!
//! Different bugs can give the same answers. A loop that runs the wrong way reads empty cells, and
//! so looks greedy. The repair is proved and the mistake is not, so then only the repair is shown.

use super::operators::EditKind;

pub fn agrees(repair: EditKind, mistake: &str) -> bool {
    let is_about_start = mistake.contains("floored");
    let is_about_unfilled_cells = mistake.starts_with("unclamped") || mistake == "unfilled-columns";
    match repair {
        EditKind::SharedRows => mistake == "shared-rows",
        EditKind::MemoKey => mistake == "memo-by-position",
        EditKind::Direction => mistake == "upside-down",
        EditKind::MinOrMax => mistake == "cooperative-opponent",
        EditKind::Type => mistake == "lost-precision",
        EditKind::Size => mistake == "capped-take" || is_about_unfilled_cells,
        EditKind::StartValue => is_about_start || is_about_unfilled_cells,
        EditKind::Statement => !["shared-rows", "memo-by-position"].contains(&mistake),
        EditKind::Expression => {
            !["shared-rows", "memo-by-position"].contains(&mistake) && !is_about_start
        }
    }
}
