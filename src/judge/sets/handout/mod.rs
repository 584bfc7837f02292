//! What a coach hands out: the statement, and a model solution in three languages.

pub mod models;
pub mod statement;

use super::Set;

/// Each file's name and contents. A model that would miss the limits is left out.
pub fn files(set: &Set) -> Vec<(String, String)> {
    let statements =
        [("statement.md", statement::markdown(set)), ("statement.html", statement::page(set))];
    let models = models::ALL.iter().filter(|model| set.format.limits.are_met_by(model, &set.task));
    let models = models.map(|model| (model.file_name, model.source(&set.task)));
    statements.into_iter().chain(models).map(|(name, text)| (name.to_owned(), text)).collect()
}
