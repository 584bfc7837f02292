//! Zip archives: writing one, and opening one as if it were a folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::draft::Draft;
use crate::failure::{Failure, Result};
use crate::words::{clipped, grouped, megabytes, shown};

const MOST_BYTES: u64 = 512 << 20;
const MOST_ENTRIES: usize = 20_000;
const MOST_FOLDERS_DEEP: usize = 16;

/// A real folder, or an archive that has been unpacked into a scratch folder.
pub struct Folder {
    pub path: PathBuf,
    /// What the user calls it.
    pub name: PathBuf,
    _scratch: Option<Draft>,
}

/// How much may still be unpacked. Archives inside an archive draw on the same allowance.
pub struct Allowance {
    bytes: u64,
    entries: usize,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { bytes: MOST_BYTES, entries: MOST_ENTRIES }
    }
}

pub fn has_zip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        && !path.is_dir()
}

impl Folder {
    pub fn open(path: &Path, allowance: &mut Allowance) -> Result<Self> {
        if !has_zip_name(path) {
            return Ok(Self { path: path.into(), name: path.into(), _scratch: None });
        }
        let scratch = Draft::scratch_folder()?;
        unpack(path, scratch.path(), allowance).map_err(|failure| failure.about(shown(path)))?;
        Ok(Self { path: scratch.path().into(), name: path.into(), _scratch: Some(scratch) })
    }

    /// A test set, whose archive may have all its files in one folder.
    pub fn open_set(path: &Path) -> Result<Self> {
        let mut set = Self::open(path, &mut Allowance::default())?;
        if has_zip_name(path)
            && let [only] = &super::folder::entries(&set.path)?[..]
            && only.is_dir()
            && !only.ends_with("data")
        {
            (set.name, set.path) = (set.name_of(only), only.clone());
        }
        Ok(set)
    }

    /// What the user would call a path in this folder.
    pub fn name_of(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.path).map_or(path.into(), |inside| self.name.join(inside))
    }
}

/// Checks the whole list of entries before it writes any. The cause is to follow the archive's
/// name.
pub fn unpack(archive: &Path, folder: &Path, allowance: &mut Allowance) -> Result<()> {
    fn unreadable(error: impl std::fmt::Display) -> Failure {
        Failure::new(format!("cannot be unpacked: {error}"))
    }
    let too_large = |most: String| {
        Failure::new(format!("is too large: it holds more than {most}"))
            .help("unpack it yourself, and leave out what is not needed")
    };
    let file = File::open(archive).map_err(unreadable)?;
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
    let entries = allowance.entries.checked_sub(archive.len());
    let entries = entries.ok_or_else(|| too_large(format!("{} files", grouped(MOST_ENTRIES))))?;

    let (mut bytes, mut files) = (allowance.bytes, Vec::new());
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(unreadable)?;
        let path = enclosed(&entry.name().map_err(unreadable)?)?;
        bytes = bytes.checked_sub(entry.size()).ok_or_else(|| too_large(megabytes(MOST_BYTES)))?;
        // A link could point anywhere, so it is left out.
        if !entry.is_symlink() {
            files.push((index, folder.join(path), entry.is_dir()));
        }
    }
    *allowance = Allowance { bytes, entries };

    for (index, path, is_folder) in files {
        let above = if is_folder { &path } else { path.parent().unwrap_or(folder) };
        fs::create_dir_all(above).map_err(unreadable)?;
        if !is_folder {
            let entry = archive.by_index(index).map_err(unreadable)?;
            let size = entry.size();
            let mut file = File::create(&path).map_err(unreadable)?;
            if io::copy(&mut entry.take(size + 1), &mut file).map_err(unreadable)? > size {
                return Err(too_large("it says".to_owned()));
            }
        }
    }
    Ok(())
}

/// An entry's path, which must stay inside the archive's folder. Some tools write `\` for `/`.
fn enclosed(name: &str) -> Result<PathBuf> {
    let path = PathBuf::from(name.replace('\\', "/"));
    let is_plain = |part: Component| matches!(part, Component::Normal(_) | Component::CurDir);
    let name = clipped(name, 60);
    if !path.components().all(is_plain) {
        return Err(Failure::new(format!("has a path that leaves its folder: `{name}`")));
    }
    if path.components().count() > MOST_FOLDERS_DEEP {
        let cause = format!("is too deep: `{name}` is more than {MOST_FOLDERS_DEEP} folders down");
        return Err(Failure::new(cause));
    }
    Ok(path)
}

/// Writes each path with its contents into a new archive, whole or not at all.
pub fn write(path: &Path, files: &[(String, String)]) -> Result<()> {
    let write_aside_and_move_in = || -> io::Result<()> {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let (draft, file) = Draft::new(folder, |draft| File::create_new(draft))?;
        let mut archive = ZipWriter::new(file);
        for (name, contents) in files {
            archive.start_file(name, SimpleFileOptions::default())?;
            archive.write_all(contents.as_bytes())?;
        }
        archive.finish()?;
        draft.publish(|draft| {
            File::create_new(&path)?;
            fs::rename(draft, &path)
        })
    };
    write_aside_and_move_in().map_err(Failure::cannot("write", path))
}
