//! Lists a folder, and fills a new or empty one whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::{archive, name_of};
use crate::failure::{Failure, Result};

/// Whoever makes this file may move their files in. It is removed when they have.
const CLAIM: &str = ".tmp-claim";

/// What a folder holds, in order, without hidden files and those that a system leaves about.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(all_entries(folder)?.into_iter().filter(|path| !is_litter(path)).collect())
}

pub fn all_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = listed.map_err(Failure::cannot("read", folder))?;
    entries.sort();
    Ok(entries)
}

pub fn is_litter(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    name.starts_with('.') || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name)
}

/// Refuses a folder that has files in it, or an archive that exists.
pub fn check_empty(folder: &Path) -> Result<()> {
    if archive::has_zip_name(folder) && folder.exists() {
        return Err(
            Failure::new(format!("{} already exists", folder.display())).help("name a new file")
        );
    }
    if folder.exists() && fs::read_dir(folder).map_err(Failure::cannot("use", folder))?.count() > 0
    {
        return Err(taken(folder));
    }
    Ok(())
}

fn taken(folder: &Path) -> Failure {
    Failure::new(format!("{} already has files in it", folder.display()))
        .help("name a new or empty folder")
}

/// Writes each path with its contents. Neither a full disk nor Ctrl-C leaves only some of them.
///
/// A name that ends in `.zip` gives an archive.
pub fn fill(folder: &Path, files: &[(String, String)]) -> Result<()> {
    if archive::has_zip_name(folder) {
        return archive::write(folder, files);
    }
    write_aside_and_move_in(folder, files).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => taken(folder),
        _ => Failure::cannot("write", folder)(error),
    })
}

fn write_aside_and_move_in(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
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
        File::create_new(folder.join(CLAIM))?;
        let moved = move_in(draft, &folder);
        fs::remove_file(folder.join(CLAIM)).and(moved)
    })
}

/// Another run may have filled the folder since it was checked. Its draft alone does no harm.
fn move_in(draft: &Path, folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        if !entry?.file_name().as_encoded_bytes().starts_with(b".tmp") {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
    }
    let entries = fs::read_dir(draft)?.collect::<io::Result<Vec<_>>>()?;
    entries.iter().try_for_each(|entry| fs::rename(entry.path(), folder.join(entry.file_name())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_runs_that_both_found_the_folder_empty_the_second_is_refused() {
        let above = tempfile::tempdir().unwrap();
        let folder = above.path().join("set");
        let file = |name: &str| [(name.to_owned(), String::new())];
        fill(&folder, &file("first")).unwrap();
        assert!(fill(&folder, &file("second")).unwrap_err().cause.contains("already has files"));
        let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(Vec::from_iter(names), ["first"]);
    }
}
