//! The files in a student's folder or archive, and the list of those that are passed over.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::layouts;
use crate::failure::{Failure, Result};
use crate::files::archive::{self, Unpacker};
use crate::files::draft::Draft;
use crate::files::{folder, name_of};
use crate::judge::host::build::languages::others;
use crate::judge::host::build::{Submission, language_of, runs_as_it_is};
use crate::judge::source::{Language, SourceFile};
use crate::words::shown;

/// A student's archive may hold an archive, but that one may not.
const MOST_NESTED_ARCHIVES: usize = 2;

#[derive(Clone)]
pub struct StudentFile {
    pub path: PathBuf,
    /// What the coach would call it.
    pub shown: PathBuf,
    /// Its path among the student's own files, as they named it.
    pub own_path: PathBuf,
    /// That of the upload which holds it.
    pub number: u64,
    pub is_late: bool,
}

/// A file, or a whole folder, that is not marked.
#[derive(Clone, Serialize)]
pub struct PassedOver {
    pub file: String,
    pub reason: String,
}

/// All that one student handed in.
#[derive(Default)]
pub struct Bundle {
    pub files: Vec<StudentFile>,
    pub passed_over: Vec<PassedOver>,
    /// What their program may read.
    pub readable: Vec<PathBuf>,
    /// The latest upload that could not be opened, with its number.
    pub trouble: Option<(u64, Failure)>,
}

pub struct Collector<'a> {
    /// Why a path is the coach's own, if it is: the set and the reports may lie among the programs.
    pub coachs_own: &'a dyn Fn(&Path) -> Option<&'static str>,
    pub scratch: &'a Draft,
    pub unpacker: Unpacker,
}

impl PassedOver {
    pub fn new(file: &Path, reason: impl ToString) -> Self {
        Self { file: file.to_string_lossy().into_owned(), reason: reason.to_string() }
    }
}

impl StudentFile {
    pub fn language(&self) -> Option<&'static Language> {
        layouts::language(&name_of(&self.own_path)).or_else(|| language_of(&self.path))
    }

    pub fn can_be_marked(&self) -> bool {
        self.language().is_some() || runs_as_it_is(&self.path)
    }

    /// It may be in a language that we cannot build.
    pub fn is_program(&self) -> bool {
        self.can_be_marked() || others::language_of(&self.own_path).is_some()
    }

    pub fn is_archive(&self) -> bool {
        let extension = self.path.extension().unwrap_or_default();
        let kinds = ["zip", "7z", "gz", "rar", "tar", "tgz"];
        kinds.iter().any(|kind| extension.eq_ignore_ascii_case(kind)) && !self.path.is_dir()
    }

    pub fn is_header(&self) -> bool {
        let extension = self.own_path.extension().unwrap_or_default();
        ["h", "hh", "hpp"].iter().any(|header| extension.eq_ignore_ascii_case(header))
    }

    pub fn stem(&self) -> String {
        layouts::split_extensions(&name_of(&self.own_path)).0.to_lowercase()
    }

    pub fn source(&self) -> Option<SourceFile> {
        Submission::source(&self.path, self.language()?).ok()?.file().cloned()
    }

    /// Something in this folder.
    pub fn inner(&self, path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or_default();
        Self { shown: self.shown.join(name), own_path: self.own_path.join(name), path, ..*self }
    }
}

impl Collector<'_> {
    /// What a folder holds, but for what is passed over whoever it belongs to.
    pub fn open(
        &self,
        folder: &StudentFile,
        passed_over: &mut Vec<PassedOver>,
    ) -> Result<Vec<StudentFile>> {
        let mut kept = Vec::new();
        for file in folder::all_entries(&folder.path)?.into_iter().map(|path| folder.inner(path)) {
            let litter = folder::is_litter(&file.path).then_some("it is hidden, or the system's");
            let link = self.unpacker.links.contains(&file.path).then_some("it is a link");
            match (self.coachs_own)(&file.path).or(litter).or(link) {
                Some(reason) => passed_over.push(PassedOver::new(&file.shown, reason)),
                None => kept.push(file),
            }
        }
        Ok(kept)
    }

    /// Adds a file, or all that is in a folder or an archive.
    pub fn add(&mut self, bundle: &mut Bundle, mut file: StudentFile, depth: usize) -> Result<()> {
        let is_archive = file.is_archive();
        if is_archive {
            let folder = self.new_folder()?;
            let unpacked = if !archive::has_zip_name(&file.path) {
                Err(Failure::new("is not a zip archive").help("unpack it where it is"))
            } else if depth < MOST_NESTED_ARCHIVES {
                self.unpacker.unpack(&file.path, &folder)
            } else {
                Err(Failure::new("is too deep: it is in an archive that is in an archive"))
            };
            if let Err(failure) = unpacked {
                let reason = format!("it {}", failure.one_line());
                bundle.passed_over.push(PassedOver::new(&file.shown, reason));
                if bundle.trouble.as_ref().is_none_or(|(number, _)| *number < file.number) {
                    bundle.trouble = Some((file.number, failure.about(shown(&file.shown))));
                }
                return Ok(());
            }
            bundle.readable.push(folder.clone());
            (file.path, file.own_path) = (folder, PathBuf::new());
        } else if !file.path.is_dir() {
            bundle.files.push(file);
            return Ok(());
        }
        for inner in self.open(&file, &mut bundle.passed_over)? {
            // A student's link could point at a classmate's file, or at the coach's.
            if inner.path.is_symlink() {
                bundle.passed_over.push(PassedOver::new(&inner.shown, "it is a link"));
            } else {
                self.add(bundle, inner, depth + usize::from(is_archive))?;
            }
        }
        Ok(())
    }

    pub fn new_folder(&self) -> Result<PathBuf> {
        let made = tempfile::tempdir_in(self.scratch.path());
        Ok(made.map_err(Failure::cannot("write in", self.scratch.path()))?.keep())
    }
}
