//! Sorts the files of a class's download into a bundle for each student.

use std::fs;
use std::path::{Path, PathBuf};

use super::choice::{Chooser, StudentFile};
use super::names::{self, Upload};
use crate::failure::{Failure, Result};
use crate::files::archive::{self, Allowance, Folder};
use crate::files::draft::Draft;
use crate::files::folder::entries;
use crate::files::name_of;
use crate::judge::regex;

/// A student's archive may hold an archive, but that one may not.
const MOST_NESTED_ARCHIVES: usize = 2;

/// Files beside the students' own that belong to none of them.
const NOBODYS: &str =
    r"(?i)^(readme|license|makefile)(\.\w+)?$|\.(csv|h|hpp|html|json|md|xlsx|class|o)$";

/// All that one student handed in.
#[derive(Default)]
pub struct Bundle {
    pub student: String,
    student_id: String,
    /// Their folder or their first file, as the coach would call it.
    pub shown: PathBuf,
    pub files: Vec<StudentFile>,
    /// What their program may read.
    pub own_files: Vec<PathBuf>,
    /// Why an archive of theirs could not be opened.
    pub trouble: Option<Failure>,
    /// Whether it is one file in a plain folder, which has the student's name.
    pub is_plain_file: bool,
}

pub struct Sorter<'a> {
    pub download: &'a Folder,
    pub chooser: &'a Chooser<'a>,
    /// Whether a path belongs to the set or the reports, which may lie among the programs.
    pub is_ours: &'a dyn Fn(&Path) -> bool,
    pub scratch: &'a Draft,
    pub allowance: &'a mut Allowance,
}

impl Sorter<'_> {
    pub fn bundles(&mut self) -> Result<Vec<Bundle>> {
        let (mut folders, files) = self.top_level()?;
        let mut bundles = Vec::new();
        folders.retain(|folder| !(self.is_ours)(folder));
        let folder_names = Vec::from_iter(folders.iter().map(|folder| self.folder_name(folder)));
        let prefix = if folders.iter().any(|folder| is_repository(folder)) {
            names::shared_prefix(&Vec::from_iter(folder_names.iter().map(String::as_str)))
        } else {
            ""
        };
        for (folder, name) in folders.iter().zip(&folder_names) {
            let student = name[prefix.len()..].to_owned();
            let owner = names::moodle(name).unwrap_or(Upload { student, ..Upload::default() });
            let shown = self.download.name_of(folder);
            let bundle = bundle_of(&mut bundles, &owner, &shown);
            bundle.own_files.push(folder.clone());
            let whole = StudentFile {
                path: folder.clone(),
                shown,
                own_path: PathBuf::new(),
                is_late: false,
            };
            self.add(bundle, whole, 0)?;
        }

        let is_problem = |stem: &str| self.chooser.is_problem(stem);
        let (mut uploads, mut plain_files) = (Vec::new(), Vec::new());
        for file in files {
            match names::upload(&name_of(&file), &is_problem) {
                Some(upload) => uploads.push((upload, file)),
                None => plain_files.push(file),
            }
        }
        self.add_uploads(&mut bundles, &uploads)?;
        self.add_plain_files(&mut bundles, &plain_files)?;
        bundles.sort_by(|first, second| first.shown.cmp(&second.shown));
        tell_namesakes_apart(&mut bundles);
        Ok(bundles)
    }

    /// The folders and the files of the students, below any folders that only wrap them.
    fn top_level(&self) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        let mut folder = self.download.path.clone();
        loop {
            let inside = entries(&folder)?;
            if self.is_one_students(&folder, &inside) {
                return Ok((vec![folder], Vec::new()));
            }
            match &inside[..] {
                [only] if only.is_dir() && !only.is_symlink() => folder = only.clone(),
                _ => return Ok(inside.into_iter().partition(|path| path.is_dir())),
            }
        }
    }

    /// A student's folder has a solution under the problem's name, beside no other student's.
    fn is_one_students(&self, folder: &Path, inside: &[PathBuf]) -> bool {
        let stem = |path: &PathBuf| names::split_extensions(&name_of(path)).0.to_owned();
        let is_source = |path: &&PathBuf| names::language(&name_of(path)).is_some();
        let is_solution = |path: &PathBuf| self.chooser.is_problem(&stem(path));
        let holds_solution = |path: &PathBuf| {
            entries(path).is_ok_and(|files| files.iter().filter(is_source).any(is_solution))
        };
        let has_solution = inside
            .iter()
            .any(|path| is_solution(path) && (is_source(&path) || holds_solution(path)));
        let is_alone = inside.iter().filter(|path| path.is_dir() || is_source(path)).count() == 1;
        names::moodle(&name_of(folder)).is_some()
            || (has_solution && (is_alone || is_repository(folder)))
    }

    fn folder_name(&self, folder: &Path) -> String {
        let shown = self.download.name_of(folder);
        let name = name_of(&shown.canonicalize().unwrap_or(shown));
        name.strip_suffix(".zip").unwrap_or(&name).to_owned()
    }

    /// Copies each student's uploads into a folder under their own names, where they find each
    /// other.
    fn add_uploads(
        &mut self,
        bundles: &mut Vec<Bundle>,
        uploads: &[(Upload, PathBuf)],
    ) -> Result<()> {
        for (upload, file) in uploads {
            let is_later = |(other, _): &(Upload, PathBuf)| {
                (&other.student, &other.student_id) == (&upload.student, &upload.student_id)
                    && other.own_name.eq_ignore_ascii_case(&upload.own_name)
                    && other.number > upload.number
            };
            if uploads.iter().any(is_later) {
                continue;
            }
            let shown = self.download.name_of(file);
            let bundle = bundle_of(bundles, upload, &shown);
            if bundle.files.is_empty() {
                bundle.own_files.push(self.new_folder()?);
            }
            let own_path = PathBuf::from(name_of(upload.own_name.as_ref()));
            let path = bundle.own_files.last().expect("it has a folder").join(&own_path);
            fs::copy(file, &path).map_err(Failure::cannot("copy", file))?;
            self.add(bundle, StudentFile { path, shown, own_path, is_late: upload.is_late }, 0)?;
        }
        Ok(())
    }

    /// Each program is a student of its own. So is any other file whose owner has no program.
    fn add_plain_files(&mut self, bundles: &mut Vec<Bundle>, files: &[PathBuf]) -> Result<()> {
        let student_of = |file: &PathBuf| names::split_extensions(&name_of(file)).0.to_owned();
        let headers =
            files.iter().filter(|file| file.extension().is_some_and(|it| it == "h" || it == "hpp"));
        let as_own = |file: &PathBuf| StudentFile {
            path: file.clone(),
            shown: self.download.name_of(file),
            own_path: name_of(file).into(),
            is_late: false,
        };
        let is_work = |file: &StudentFile| file.is_program() || archive::has_zip_name(&file.path);
        let (work, others): (Vec<_>, Vec<_>) = files.iter().map(as_own).partition(is_work);
        let has_work =
            |student: String| work.iter().any(|file| student.starts_with(&student_of(&file.path)));
        let strays = others.into_iter().filter(|file| {
            !regex(NOBODYS).is_match(&name_of(&file.path)) && !has_work(student_of(&file.path))
        });
        for file in Vec::from_iter(strays).into_iter().chain(work.clone()) {
            if (self.is_ours)(&file.path) {
                continue;
            }
            let mut bundle = Bundle {
                student: student_of(&file.path),
                shown: file.shown.clone(),
                own_files: headers.clone().cloned().chain([file.path.clone()]).collect(),
                is_plain_file: !archive::has_zip_name(&file.path),
                ..Bundle::default()
            };
            self.add(&mut bundle, file, 0)?;
            bundles.push(bundle);
        }
        Ok(())
    }

    /// Adds a file, or all that is in a folder or an archive.
    fn add(
        &mut self,
        bundle: &mut Bundle,
        mut file: StudentFile,
        archives_deep: usize,
    ) -> Result<()> {
        let is_archive = archive::has_zip_name(&file.path);
        if is_archive {
            let folder = self.new_folder()?;
            let unpacked = if archives_deep < MOST_NESTED_ARCHIVES {
                archive::unpack(&file.path, &folder, self.allowance)
            } else {
                Err(Failure::new("is too deep: it is in an archive that is in an archive"))
            };
            if let Err(failure) = unpacked {
                bundle.trouble = Some(failure.about(crate::words::shown(&file.shown)));
                return Ok(());
            }
            bundle.own_files.push(folder.clone());
            (file.path, file.own_path) = (folder, PathBuf::new());
        } else if !file.path.is_dir() {
            bundle.files.push(file);
            return Ok(());
        }
        // A student's link could point at a classmate's file, or at the coach's.
        for path in entries(&file.path)?.into_iter().filter(|path| !path.is_symlink()) {
            let name = name_of(&path);
            let inner = StudentFile {
                path,
                shown: file.shown.join(&name),
                own_path: file.own_path.join(&name),
                ..file
            };
            self.add(bundle, inner, archives_deep + usize::from(is_archive))?;
        }
        Ok(())
    }

    fn new_folder(&self) -> Result<PathBuf> {
        let made = tempfile::tempdir_in(self.scratch.path());
        Ok(made.map_err(Failure::cannot("write in", self.scratch.path()))?.keep())
    }
}

fn is_repository(folder: &Path) -> bool {
    [".git", ".github", "README.md", "README", "readme.md"]
        .iter()
        .any(|name| folder.join(name).exists())
}

fn bundle_of<'a>(bundles: &'a mut Vec<Bundle>, owner: &Upload, shown: &Path) -> &'a mut Bundle {
    let is_theirs = |bundle: &Bundle| {
        (&bundle.student, &bundle.student_id) == (&owner.student, &owner.student_id)
    };
    let place = bundles.iter().position(is_theirs).unwrap_or(bundles.len());
    if place == bundles.len() {
        let (student, student_id) = (owner.student.clone(), owner.student_id.clone());
        bundles.push(Bundle { student, student_id, shown: shown.into(), ..Bundle::default() });
    }
    &mut bundles[place]
}

fn tell_namesakes_apart(bundles: &mut [Bundle]) {
    let names = Vec::from_iter(bundles.iter().map(|bundle| bundle.student.clone()));
    for bundle in bundles.iter_mut().filter(|bundle| !bundle.student_id.is_empty()) {
        if names.iter().filter(|name| **name == bundle.student).count() > 1 {
            bundle.student += &format!(" ({})", bundle.student_id);
        }
    }
}
