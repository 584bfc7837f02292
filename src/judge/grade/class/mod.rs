//! A class as it was downloaded, turned into one entry for each student.
//!
//! [`download`] sorts the files by student, with the help of their [`names`], and [`choice`] finds
//! the solution among each student's files.

mod choice;
mod download;
mod names;

use std::path::{Path, PathBuf};

use globset::GlobMatcher;

use self::choice::{Chooser, StudentFile};
use self::download::{Bundle, Sorter};
use crate::failure::{Failure, Result};
use crate::files::archive::{self, Allowance, Folder};
use crate::files::draft::Draft;
use crate::files::name_of;
use crate::game::Preset;
use crate::judge::host::build::language_of;
use crate::judge::source::Language;

pub struct Class {
    pub students: Vec<Student>,
    downloads: Vec<Folder>,
    /// Holds the students' own archives, unpacked.
    scratch: Draft,
}

pub struct Student {
    pub name: String,
    /// The file that is marked, or else their folder, as the coach would call it.
    pub shown: PathBuf,
    /// The start of the names of their feedback files.
    pub feedback_name: String,
    pub is_late: bool,
    /// An error says why there is nothing to mark.
    pub solution: Result<Solution>,
}

pub struct Solution {
    pub path: PathBuf,
    pub language: Option<&'static Language>,
    /// What it may read.
    pub own_files: Vec<PathBuf>,
}

impl Class {
    /// Each path is a program, or a download as a folder or an archive.
    pub fn read(
        paths: &[PathBuf],
        preset: &'static Preset,
        pick: Option<&GlobMatcher>,
        is_ours: &dyn Fn(&Path) -> bool,
    ) -> Result<Self> {
        let mut class =
            Self { students: Vec::new(), downloads: Vec::new(), scratch: Draft::scratch_folder()? };
        for path in paths {
            let is_folder = path.metadata().map_err(Failure::cannot("read", path))?.is_dir();
            if !is_folder && !archive::has_zip_name(path) {
                class.students.push(Student::of_named_file(path, paths)?);
                continue;
            }
            let allowance = &mut Allowance::default();
            let download = Folder::open(path, allowance)?;
            let mut chooser = Chooser { preset, pick, other_problems: Default::default() };
            let scratch = &class.scratch;
            let bundles =
                Sorter { download: &download, chooser: &chooser, is_ours, scratch, allowance }
                    .bundles()?;
            bundles.iter().for_each(|bundle| chooser.learn_from(&bundle.files));
            class
                .students
                .extend(bundles.into_iter().map(|bundle| Student::of_bundle(bundle, &chooser)));
            class.downloads.push(download);
        }
        if class.students.is_empty() {
            return Err(Failure::new("there are no programs in that folder"));
        }
        Ok(class)
    }

    pub fn solutions(&self) -> impl Iterator<Item = &Path> {
        self.students.iter().filter_map(|student| Some(&*student.solution.as_ref().ok()?.path))
    }

    /// Every place that holds some student's work.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        let downloads = self.downloads.iter().flat_map(|folder| [&*folder.path, &*folder.name]);
        downloads.chain([self.scratch.path()]).chain(self.solutions())
    }
}

impl Student {
    fn of_named_file(path: &Path, all: &[PathBuf]) -> Result<Self> {
        let file_name = name_of(path);
        let folder = Path::new(".").join(path).with_file_name("");
        let folder_name = name_of(&folder.canonicalize().unwrap_or_default());
        let is_header =
            |file: &PathBuf| file.extension().is_some_and(|it| it == "h" || it == "hpp");
        let headers = crate::files::folder::entries(&folder)?.into_iter().filter(is_header);
        let own_files = headers.chain([path.into()]).collect();
        // Pupils who each have a folder often use one name for their files.
        let is_common = all.iter().filter(|other| name_of(other) == file_name).count() > 1;
        let (name, feedback_name) = if is_common {
            (folder_name.clone(), format!("{folder_name}-{file_name}"))
        } else {
            let upload = names::upload(&file_name, &|_| false).map(|upload| upload.student);
            (upload.unwrap_or(names::split_extensions(&file_name).0.into()), file_name)
        };
        let solution = Ok(Solution { path: path.into(), language: language_of(path), own_files });
        Ok(Self { name, shown: path.into(), feedback_name, is_late: false, solution })
    }

    fn of_bundle(bundle: Bundle, chooser: &Chooser) -> Self {
        let Bundle { student: name, own_files, .. } = bundle;
        let chosen = match &bundle.files[..] {
            [file] if bundle.is_plain_file && file.is_program() => Ok(file.clone()),
            files => chooser.choose(files).map_err(|failure| bundle.trouble.unwrap_or(failure)),
        };
        let (shown, feedback_name, is_late) = match &chosen {
            Ok(file) if bundle.is_plain_file => {
                (file.shown.clone(), name_of(&file.own_path), false)
            }
            Ok(file) => {
                (file.shown.clone(), format!("{name}-{}", name_of(&file.own_path)), file.is_late)
            }
            Err(_) => (bundle.shown, name.clone(), bundle.files.iter().any(|file| file.is_late)),
        };
        let as_solution =
            |file: StudentFile| Solution { language: file.language(), path: file.path, own_files };
        Self { name, shown, feedback_name, is_late, solution: chosen.map(as_solution) }
    }
}
