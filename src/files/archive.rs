//! Zip archives: writing one, and opening one as if it were a folder.

use std::collections::HashSet;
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

pub type NameEncoding = &'static encoding_rs::Encoding;

/// Archives inside an archive draw on the same allowance of bytes and entries.
pub struct Unpacker {
    bytes: u64,
    entries: usize,
    /// For an archive whose names are not UTF-8.
    name_encoding: Option<NameEncoding>,
    /// A link could point anywhere, so an empty file stands in for each of these.
    pub links: HashSet<PathBuf>,
}

pub fn has_zip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        && !path.is_dir()
}

impl Folder {
    pub fn open(path: &Path, unpacker: &mut Unpacker) -> Result<Self> {
        if !has_zip_name(path) {
            return Ok(Self { path: path.into(), name: path.into(), _scratch: None });
        }
        let scratch = Draft::scratch_folder()?;
        unpacker.unpack(path, scratch.path()).map_err(|failure| failure.about(shown(path)))?;
        Ok(Self { path: scratch.path().into(), name: path.into(), _scratch: Some(scratch) })
    }

    /// A test set, whose archive may have all its files in one folder.
    pub fn open_set(path: &Path) -> Result<Self> {
        // The names of cases mean nothing, and this encoding reads any bytes.
        let mut set = Self::open(path, &mut Unpacker::new(Some(encoding_rs::WINDOWS_1252)))?;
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

impl Unpacker {
    pub fn new(name_encoding: Option<NameEncoding>) -> Self {
        Self { bytes: MOST_BYTES, entries: MOST_ENTRIES, name_encoding, links: HashSet::new() }
    }

    /// Windows writes names in its own code page, and nothing in the archive says which that is.
    fn decode(&self, names: &[Vec<u8>]) -> Result<Vec<String>> {
        let decode_as = |encoding: NameEncoding| {
            let decode = |name| encoding.decode_without_bom_handling_and_without_replacement(name);
            names.iter().map(|name| decode(name).map(String::from)).collect::<Option<_>>()
        };
        decode_as(encoding_rs::UTF_8).or_else(|| decode_as(self.name_encoding?)).ok_or_else(|| {
            let tried =
                self.name_encoding.map(|it| format!(" or {}", it.name())).unwrap_or_default();
            Failure::new(format!("has names that are not in UTF-8{tried}"))
                .help("name their encoding, as in --name-encoding gbk (or big5, shift_jis, ibm866)")
        })
    }

    /// Checks the whole list of entries before it writes any. The cause is to follow the archive's
    /// name.
    pub fn unpack(&mut self, archive: &Path, folder: &Path) -> Result<()> {
        fn unreadable(error: impl std::fmt::Display) -> Failure {
            Failure::new(format!("cannot be unpacked: {error}"))
        }
        let too_large = |most: String| {
            Failure::new(format!("is too large: it holds more than {most}"))
                .help("unpack it yourself, and leave out what is not needed")
        };
        let file = File::open(archive).map_err(unreadable)?;
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
        let entries = self.entries.checked_sub(archive.len());
        let entries =
            entries.ok_or_else(|| too_large(format!("{} files", grouped(MOST_ENTRIES))))?;

        let (mut bytes, mut names) = (self.bytes, Vec::new());
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(unreadable)?;
            bytes =
                bytes.checked_sub(entry.size()).ok_or_else(|| too_large(megabytes(MOST_BYTES)))?;
            names.push(entry.name_raw().to_vec());
        }
        let names = self.decode(&names)?;
        let paths = names.iter().map(|name| Ok(folder.join(enclosed(name)?)));
        let paths = paths.collect::<Result<Vec<_>>>()?;
        (self.bytes, self.entries) = (bytes, entries);

        for (index, path) in paths.into_iter().enumerate() {
            let is_folder = names[index].ends_with(['/', '\\']);
            let above = if is_folder { &path } else { path.parent().unwrap_or(folder) };
            fs::create_dir_all(above).map_err(unreadable)?;
            if !is_folder {
                let entry = archive.by_index(index).map_err(unreadable)?;
                let size = entry.size();
                let mut file = File::create(&path).map_err(unreadable)?;
                if entry.is_symlink() {
                    self.links.insert(path);
                } else if io::copy(&mut entry.take(size + 1), &mut file).map_err(unreadable)? > size
                {
                    return Err(too_large("it says".to_owned()));
                }
            }
        }
        Ok(())
    }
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
