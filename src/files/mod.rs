//! Reads files, and writes them whole or not at all.

pub mod archive;
pub mod draft;
pub mod folder;
pub mod input;
pub mod output;
pub mod overwrite;

use std::path::Path;

/// The last part of a path, as text.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
