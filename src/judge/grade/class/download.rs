//! Sorts the files of one download by student, under one layout for them all.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use super::choice::Chooser;
use super::files::{Bundle, Collector, PassedOver, StudentFile};
use super::layouts::{self, DownloadLayout, FILES, FOLDERS, TopEntry, Upload};
use crate::failure::{Failure, Result};
use crate::files::archive::Folder;
use crate::files::name_of;
use crate::judge::regex;

/// Files beside the students' own that belong to none of them.
const NOBODYS: &str =
    r"(?i)^(readme|license|makefile)(\.\w+)?$|\.(cdf|class|csv|h|hpp|html|json|md|o|xlsx)$";

pub struct Sorted {
    /// None if the download is one student's work.
    pub layout: Option<&'static DownloadLayout>,
    pub works: Vec<StudentWork>,
    /// What belongs to no student.
    pub passed_over: Vec<PassedOver>,
}

pub struct StudentWork {
    pub owner: Upload,
    /// Their folder or their first file, as the coach would call it.
    pub shown: PathBuf,
    /// Whether it is one file that has only the student's name.
    pub is_plain_file: bool,
    pub bundle: Bundle,
}

pub struct Sorter<'a> {
    pub chooser: &'a Chooser<'a>,
    pub collector: Collector<'a>,
    /// The one that the coach has asked for.
    pub layout: Option<&'static DownloadLayout>,
}

impl Sorter<'_> {
    pub fn sort(&mut self, download: &Folder) -> Result<Sorted> {
        let mut passed_over = Vec::new();
        let (top, entries) = self.top_level(download, &mut passed_over)?;
        let top_name = name_of(&top.shown.canonicalize().unwrap_or(top.shown.clone()));
        let top_name = top_name.trim_end_matches(".zip");
        let programs = Vec::from_iter(entries.iter().map(|entry| self.programs_in(entry)));

        let as_moodle = layouts::moodle(top_name);
        let may_be_students =
            |entry: &&StudentFile| entry.path.is_dir() && !self.chooser.is_helper(entry);
        let may_be_class =
            self.layout.is_some() || entries.iter().filter(may_be_students).count() > 1;
        if as_moodle.is_some() || (!may_be_class && self.is_one_students(&programs)) {
            let mut bundle = Bundle { readable: vec![top.path], ..Bundle::default() };
            for entry in entries {
                self.collector.add(&mut bundle, entry, 0)?;
            }
            let layout = as_moodle.is_some().then_some(&layouts::MOODLE);
            let owner =
                as_moodle.unwrap_or(Upload { student: top_name.into(), ..Upload::default() });
            let works = vec![StudentWork { owner, shown: top.shown, is_plain_file: false, bundle }];
            return Ok(Sorted { layout, works, passed_over });
        }

        let folders = entries.iter().filter(|entry| entry.path.is_dir());
        let folder_names = Vec::from_iter(folders.map(|folder| name_of(&folder.path)));
        let (chooser, shared_prefix) = (self.chooser, layouts::shared_prefix(&folder_names));
        let is_problem = &|stem: &str| chooser.is_problem(stem);
        let describe = |entry: &StudentFile| TopEntry {
            name: name_of(&entry.path),
            is_folder: entry.path.is_dir(),
            is_repository: [".git", ".github", "README.md", "README", "readme.md"]
                .iter()
                .any(|name| entry.path.join(name).exists()),
            shared_prefix,
            is_in_source_folder: top_name == "source",
            is_problem,
        };
        let holds_work = |index: &usize| {
            let entry = &entries[*index];
            // Google Classroom may put the student after the extension.
            let has_extension_inside = regex(r"\.\w+ - ").is_match(&name_of(&entry.path));
            !programs[*index].is_empty() || has_extension_inside
        };
        let work = (0..entries.len()).filter(holds_work).map(|index| describe(&entries[index]));
        let work = Vec::from_iter(work);
        let layout = self.layout.unwrap_or_else(|| DownloadLayout::choose(&work));

        let mut by_student = BTreeMap::<_, Vec<_>>::new();
        for (index, entry) in entries.iter().enumerate() {
            let described = describe(entry);
            // Work that came by another way, such as by email, still gets its row.
            let is_stray_work = self.layout.is_none() && holds_work(&index);
            let as_stray = || FOLDERS.owner_of(&described).filter(|_| is_stray_work);
            let Some(upload) = layout.owner_of(&described).or_else(as_stray) else {
                let reason = format!("it is no student's under the {} layout", layout.name);
                passed_over.push(PassedOver::new(&entry.shown, reason));
                continue;
            };
            let is_plain = FILES.owner_of(&described).as_ref() == Some(&upload);
            if is_plain && !holds_work(&index) && !may_be_all_they_sent(&upload, &work) {
                passed_over.push(PassedOver::new(&entry.shown, "it is not a program"));
            } else if self.holds_only_reports(entry)? {
                passed_over.push(PassedOver::new(&entry.shown, "it holds the reports"));
            } else {
                // Each plain file has a row, since `ann.py` and `ann.cpp` may be two students.
                let key = (upload.student.clone(), upload.id.clone(), is_plain.then_some(index));
                by_student.entry(key).or_default().push((upload, entry.clone()));
            }
        }
        let headers = Vec::from_iter(entries.into_iter().filter(StudentFile::is_header));
        let works = by_student.into_iter().map(|((.., plain), uploads)| {
            self.gather(uploads, if plain.is_some() { Some(&headers) } else { None })
        });
        let mut works = works.collect::<Result<Vec<_>>>()?;
        works.sort_by(|first, second| first.shown.cmp(&second.shown));
        Ok(Sorted { layout: Some(layout), works, passed_over })
    }

    /// The folder that holds the students' entries, below any that only wrap it, and those entries.
    fn top_level(
        &self,
        download: &Folder,
        passed_over: &mut Vec<PassedOver>,
    ) -> Result<(StudentFile, Vec<StudentFile>)> {
        let (path, shown) = (download.path.clone(), download.name.clone());
        let mut top = StudentFile { path, shown, own_path: "".into(), number: 0, is_late: false };
        loop {
            let entries = self.collector.open(&top, passed_over)?;
            let is_folder = |entry: &&StudentFile| entry.path.is_dir() && !entry.path.is_symlink();
            let folders = Vec::from_iter(entries.iter().filter(is_folder));
            let named = |name: &str| folders.iter().find(|it| it.path.ends_with(name)).copied();
            let is_nobodys = |entry: &StudentFile| regex(NOBODYS).is_match(&name_of(&entry.path));
            let only = match folders[..] {
                [only] if entries.iter().all(|it| it.path == only.path || is_nobodys(it)) => {
                    Some(only)
                }
                _ => named("source").filter(|_| named("data").is_some()),
            };
            let is_students = layouts::moodle(&name_of(&top.path)).is_some();
            // A student's solution may be in a folder with the problem's name.
            let is_wrapper = |inner: &&StudentFile| {
                let programs = self.programs_in(inner);
                !self.chooser.is_problem(&name_of(&inner.path))
                    || !self.is_one_students(&[programs])
            };
            let Some(inner) = only.filter(|_| !is_students).filter(is_wrapper).cloned() else {
                return Ok((top, entries));
            };
            let outside = entries.iter().filter(|entry| entry.path != inner.path);
            let reason = format!("it is outside {}", crate::words::shown(&inner.shown));
            passed_over.extend(outside.map(|entry| PassedOver::new(&entry.shown, &reason)));
            top = StudentFile { own_path: "".into(), ..inner };
        }
    }

    /// The programs and the archives in or below an entry.
    fn programs_in(&self, entry: &StudentFile) -> Vec<StudentFile> {
        if !entry.path.is_dir() {
            let is_work = entry.is_program() || entry.is_archive();
            return Vec::from_iter(is_work.then(|| entry.clone()));
        }
        // A folder that cannot be read is reported when it is collected.
        let inside = self.collector.open(entry, &mut Vec::new()).unwrap_or_default();
        let inside = inside.iter().filter(|inner| !inner.path.is_symlink());
        inside.flat_map(|inner| self.programs_in(inner)).collect()
    }

    /// Whether there is one solution, with no student's name, and all else only helps it.
    fn is_one_students(&self, programs: &[Vec<StudentFile>]) -> bool {
        let all = Vec::from_iter(programs.iter().flatten());
        let is_unnamed = |file: &&StudentFile| {
            let first = file.own_path.iter().next().unwrap_or_default().to_string_lossy();
            first == "src" || self.chooser.is_usual_name(layouts::split_extensions(&first).0)
        };
        if !all.iter().any(is_unnamed) {
            return false;
        }
        let solutions = self.chooser.possible_solutions(&all);
        matches!(solutions[..], [only] if is_unnamed(&only))
    }

    fn holds_only_reports(&self, entry: &StudentFile) -> Result<bool> {
        let is_reports = entry.path.join(crate::judge::grade::REPORTS_LOG).is_file();
        Ok(is_reports && self.programs_in(entry).is_empty())
    }

    /// Loose files are copied into a folder under their own names, where they find each other and
    /// no classmate's. `headers` are those that the plain files of a class share.
    fn gather(
        &mut self,
        mut uploads: Vec<(Upload, StudentFile)>,
        headers: Option<&[StudentFile]>,
    ) -> Result<StudentWork> {
        let (owner, first) = uploads[0].clone();
        let (mut bundle, own_folder) = (Bundle::default(), self.collector.new_folder()?);
        bundle.readable.push(own_folder.clone());
        for header in headers.unwrap_or_default() {
            let copy = own_folder.join(&header.own_path);
            fs::copy(&header.path, copy).map_err(Failure::cannot("copy", &header.shown))?;
        }
        uploads.sort_by_key(|(upload, _)| Reverse(upload.number));
        for (Upload { own_name, number, is_late, .. }, entry) in uploads {
            let own_path = PathBuf::from(name_of(own_name.as_ref()));
            let mut file = StudentFile { own_path, number, is_late, ..entry };
            let copy = own_folder.join(&file.own_path);
            if file.path.is_dir() {
                bundle.readable.push(file.path.clone());
            } else if copy.exists() {
                let reason = "a later upload has the same name";
                bundle.passed_over.push(PassedOver::new(&file.shown, reason));
                continue;
            } else if let Err(error) = fs::copy(&file.path, &copy) {
                bundle.passed_over.push(PassedOver::new(&file.shown, &error));
                bundle.trouble.get_or_insert((number, Failure::cannot("copy", &file.shown)(error)));
                continue;
            } else {
                file.path = copy;
            }
            self.collector.add(&mut bundle, file, 0)?;
        }
        let is_plain_file = headers.is_some() && !first.is_archive();
        Ok(StudentWork { owner, shown: first.shown, is_plain_file, bundle })
    }
}

/// Whether a file that is no program, such as `cy.pdf`, may be from a student who has no other.
fn may_be_all_they_sent(upload: &Upload, work: &[TopEntry]) -> bool {
    let is_theirs = |entry: &TopEntry| {
        let rest = upload.student.strip_prefix(layouts::split_extensions(&entry.name).0);
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    !regex(NOBODYS).is_match(&upload.own_name) && !work.iter().any(is_theirs)
}
