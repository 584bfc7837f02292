//! Cases with answers that no catalogued mistake survives.

pub mod cases;
pub mod layout;

use std::path::Path;
use std::{fs, io};

use super::draft::Draft;

/// Writes everything aside first, so that neither a full disk nor Ctrl-C leaves part of a set.
pub fn create(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let nearest = folder.ancestors().find(|above| above.exists()).unwrap_or(&folder);
    let (draft, ()) = Draft::new(nearest, |draft| fs::create_dir(draft))?;
    for (name, contents) in files {
        draft.edit(|draft| {
            let path = draft.join(name);
            fs::create_dir_all(path.parent().unwrap_or(draft))?;
            fs::write(path, contents)
        })?;
    }
    draft.publish(|draft| {
        fs::create_dir_all(&folder)?;
        let entries = fs::read_dir(draft)?.collect::<io::Result<Vec<_>>>()?;
        entries
            .iter()
            .try_for_each(|entry| fs::rename(entry.path(), folder.join(entry.file_name())))
    })
}
