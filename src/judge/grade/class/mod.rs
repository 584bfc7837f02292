//! A class as it was downloaded, turned into one entry for each student.
//!
//! [`download`] sorts the [`files`] by student under one of the [`layouts`], and [`choice`] finds
//! the solution among each student's. Every other file is listed as passed over.

mod choice;
mod download;
mod files;
pub mod layouts;

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

pub use self::choice::Chooser;
use self::download::{Sorted, Sorter, StudentWork};
pub use self::files::PassedOver;
use self::files::{Collector, StudentFile};
use self::layouts::{DownloadLayout, LEMON, TopEntry};
use crate::failure::{Failure, Result};
use crate::files::archive::{self, Folder, NameEncoding, Unpacker};
use crate::files::draft::Draft;
use crate::files::{folder, name_of};
use crate::judge::host::build::languages::others;
use crate::judge::source::Language;

pub struct Class {
    pub students: Vec<Student>,
    /// What belongs to no student.
    pub passed_over: Vec<PassedOver>,
    /// Each with its layout, unless it is one student's work.
    pub downloads: Vec<(Folder, Option<&'static DownloadLayout>)>,
    /// Holds copies of the students' files, and their own archives, unpacked.
    scratch: Draft,
}

pub struct Student {
    pub name: String,
    /// What the system of their layout knows them by.
    pub id: Option<String>,
    pub layout: Option<&'static str>,
    /// The file that is marked, or else their folder, as the coach would call it.
    pub shown: PathBuf,
    /// The start of the names of their feedback files.
    pub feedback_name: String,
    pub is_late: bool,
    /// An error says why there is nothing to mark.
    pub solution: Result<Solution>,
    pub passed_over: Vec<PassedOver>,
    /// Those whose program is the same but for comments and spacing.
    pub same_as: Vec<String>,
}

pub struct Solution {
    pub path: PathBuf,
    pub language: Option<&'static Language>,
    /// The other files of the work.
    pub companions: Vec<PathBuf>,
    /// What it may read.
    pub own_files: Vec<PathBuf>,
    /// Equal for two sources with the same words and marks.
    tokens_hash: Option<u64>,
}

/// What the coach has said about how to read a class.
pub struct ClassReader<'a> {
    pub chooser: Chooser<'a>,
    pub layout: Option<&'static DownloadLayout>,
    pub name_encoding: Option<NameEncoding>,
    /// Why a path is the coach's own, if it is.
    pub coachs_own: &'a dyn Fn(&Path) -> Option<&'static str>,
}

impl ClassReader<'_> {
    /// Each path is a program, or a download as a folder or an archive.
    pub fn read(&self, paths: &[PathBuf]) -> Result<Class> {
        let Self { ref chooser, layout, name_encoding, coachs_own } = *self;
        let scratch = Draft::scratch_folder()?;
        let (mut students, mut passed_over, mut downloads) = (Vec::new(), Vec::new(), Vec::new());
        for path in paths {
            let is_folder = path.metadata().map_err(Failure::cannot("read", path))?.is_dir();
            if !is_folder && !archive::has_zip_name(path) {
                students.push(self.of_named_file(path, paths)?);
                continue;
            }
            let mut unpacker = Unpacker::new(name_encoding);
            let download = Folder::open(path, &mut unpacker)?;
            let collector = Collector { coachs_own, scratch: &scratch, unpacker };
            let Sorted { layout, works, passed_over: nobodys } =
                Sorter { chooser, collector, layout }.sort(&download)?;
            let files = Vec::from_iter(works.iter().map(|work| &work.bundle.files[..]));
            let layout_name = layout.map(|layout| layout.name);
            let others = chooser.other_problems(&files, layout_name == Some(LEMON.name));
            students.extend(works.into_iter().map(|work| self.of_work(work, layout_name, &others)));
            passed_over.extend(nobodys);
            downloads.push((download, layout));
        }
        tell_namesakes_apart(&mut students);
        find_twins(&mut students);
        Ok(Class { students, passed_over, downloads, scratch })
    }

    fn of_named_file(&self, path: &Path, all: &[PathBuf]) -> Result<Student> {
        let as_file = |path: &Path| {
            let (shown, own_path) = (path.into(), name_of(path).into());
            StudentFile { path: path.into(), shown, own_path, number: 0, is_late: false }
        };
        let (file, folder) = (as_file(path), Path::new(".").join(path).with_file_name(""));
        let mut own_files = folder::entries(&folder)?;
        own_files.retain(|other| as_file(other).is_header());
        own_files.push(path.into());

        let entry = TopEntry {
            name: name_of(path),
            is_folder: false,
            is_repository: false,
            shared_prefix: "",
            is_in_source_folder: false,
            is_problem: &|stem| self.chooser.is_problem(stem),
        };
        let entry = std::slice::from_ref(&entry);
        let layout = self.layout.unwrap_or_else(|| DownloadLayout::choose(entry));
        let owner = layout.owner_of(&entry[0]).or(layouts::FILES.owner_of(&entry[0]));
        let (mut owner, mut feedback_name) = (owner.unwrap_or_default(), name_of(path));
        // Pupils who each have a folder often use one name for their files.
        if all.iter().filter(|other| other.file_name() == path.file_name()).count() > 1 {
            owner.student = name_of(&folder.canonicalize().unwrap_or_default());
            feedback_name = format!("{}-{feedback_name}", owner.student);
        }
        let solution = match file.can_be_marked() {
            true => Ok(Solution::of(&file, Vec::new(), own_files)),
            false => others::refuse(path).and(Err(Failure::new("it is not a program"))),
        };
        Ok(Student {
            name: owner.student,
            id: owner.id,
            layout: Some(layout.name),
            shown: path.into(),
            feedback_name,
            is_late: owner.is_late,
            solution,
            passed_over: Vec::new(),
            same_as: Vec::new(),
        })
    }

    fn of_work(
        &self,
        StudentWork { owner, shown, is_plain_file, bundle }: StudentWork,
        layout: Option<&'static str>,
        other_problems: &HashSet<String>,
    ) -> Student {
        let no_others = &HashSet::new();
        let other_problems = if is_plain_file { no_others } else { other_problems };
        let chosen = match (self.chooser.choose(&bundle.files, other_problems), bundle.trouble) {
            // An earlier program must not stand in for a later one that could not be opened.
            (Ok(file), Some((number, trouble))) if number > file.number => Err(trouble),
            (Err(_), Some((_, trouble))) => Err(trouble),
            (chosen, _) => chosen,
        };
        let marked = chosen.as_ref().ok();
        let companions = marked.map(|file| choice::companions(file, &bundle.files));
        let companions = Vec::from_iter(companions.iter().flatten().map(|it| it.path.clone()));

        let mut passed_over = bundle.passed_over;
        for file in bundle.files.iter().filter(|it| marked.is_none_or(|own| own.path != it.path)) {
            let reason = match marked {
                _ if companions.contains(&file.path) => "it is only built into the solution",
                _ if !file.is_program() => "it is not a program",
                Some(marked) if marked.number > file.number => "a later upload is the solution",
                Some(_) => "another file is the solution",
                None => "the student could not be marked",
            };
            passed_over.push(PassedOver::new(&file.shown, reason));
        }
        let feedback_name = match marked.map(|file| name_of(&file.own_path)) {
            Some(own_name) if is_plain_file => own_name,
            Some(own_name) => format!("{}-{own_name}", owner.student),
            None => owner.student.clone(),
        };
        Student {
            name: owner.student,
            id: owner.id,
            layout,
            shown: marked.map_or(shown, |file| file.shown.clone()),
            feedback_name,
            is_late: marked.map_or(owner.is_late, |file| file.is_late),
            solution: chosen.map(|file| Solution::of(&file, companions, bundle.readable)),
            passed_over,
            same_as: Vec::new(),
        }
    }
}

impl Class {
    pub fn solutions(&self) -> impl Iterator<Item = &Solution> {
        self.students.iter().filter_map(|student| student.solution.as_ref().ok())
    }

    /// Every place that holds some student's work.
    pub fn places(&self) -> impl Iterator<Item = &Path> {
        let downloads = self.downloads.iter().flat_map(|(it, _)| [&*it.path, &*it.name]);
        downloads.chain([self.scratch.path()]).chain(self.solutions().map(|it| &*it.path))
    }
}

impl Solution {
    fn of(file: &StudentFile, companions: Vec<PathBuf>, own_files: Vec<PathBuf>) -> Self {
        let tokens_hash = file.source().map(|source| source.bare_tokens()).and_then(|tokens| {
            let mut hasher = DefaultHasher::new();
            let parts = companions.iter().map(|path| std::fs::read(path).ok());
            (&tokens, Vec::from_iter(parts)).hash(&mut hasher);
            (!tokens.is_empty()).then(|| hasher.finish())
        });
        let (path, language) = (file.path.clone(), file.language());
        Self { path, language, companions, own_files, tokens_hash }
    }
}

fn tell_namesakes_apart(students: &mut [Student]) {
    let mut counts = HashMap::<String, usize>::new();
    students.iter().for_each(|student| *counts.entry(student.name.clone()).or_default() += 1);
    for student in students.iter_mut().filter(|student| counts[&student.name] > 1) {
        student.name.extend(student.id.as_ref().map(|id| format!(" ({id})")));
    }
}

fn find_twins(students: &mut [Student]) {
    let hash_of = |student: &Student| student.solution.as_ref().ok()?.tokens_hash;
    let mut alike = HashMap::<u64, Vec<(usize, String)>>::new();
    for (place, student) in students.iter().enumerate() {
        if let Some(hash) = hash_of(student) {
            alike.entry(hash).or_default().push((place, student.name.clone()));
        }
    }
    for twins in alike.values() {
        for (place, _) in twins {
            let others = twins.iter().filter(|(other, _)| other != place);
            students[*place].same_as = others.map(|(_, name)| name.clone()).collect();
        }
    }
}
