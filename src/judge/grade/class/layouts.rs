//! How each system names the work in a class's download. To add one, give it a row in [`LAYOUTS`].

use std::collections::HashMap;
use std::path::Path;

use crate::judge::regex;
use crate::judge::source::Language;

pub struct DownloadLayout {
    /// As it is given to `--layout`.
    pub name: &'static str,
    pub about: &'static str,
    /// Whose a file or a folder at the top of the download is, if it has this layout's form.
    pub owner: fn(&TopEntry) -> Option<Upload>,
    /// Whether the layout may be chosen unasked, given all the entries that hold work.
    pub is_likely: fn(&[TopEntry]) -> bool,
}

/// A file or a folder at the top of a download.
pub struct TopEntry<'a> {
    pub name: String,
    pub is_folder: bool,
    pub is_repository: bool,
    /// What the names of all the folders start with, up to a hyphen.
    pub shared_prefix: &'a str,
    pub is_in_source_folder: bool,
    /// Whether a name, without its extension, is the problem's.
    pub is_problem: &'a dyn Fn(&str) -> bool,
}

/// Whose an entry is, and what they called it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Upload {
    pub student: String,
    /// What the system knows them by.
    pub id: Option<String>,
    pub own_name: String,
    /// A later upload has a higher number. It is 0 where the system does not count.
    pub number: u64,
    pub is_late: bool,
}

/// The first that is likely, and that names most of the work, is chosen.
pub static LAYOUTS: &[&DownloadLayout] =
    &[&MOODLE, &AUTOLAB, &GOOGLE, &CANVAS, &LEMON, &GITHUB, &FOLDERS, &FILES];

pub const MOODLE: DownloadLayout = DownloadLayout {
    name: "moodle",
    about: "Ann Lee_77_assignsubmission_file, as a folder or before a file's name",
    owner: |entry| moodle(&entry.name),
    is_likely: |_| true,
};

const AUTOLAB: DownloadLayout = DownloadLayout {
    name: "autolab",
    about: "ann@example.edu_2_handin.cpp",
    owner: |entry| {
        let found = regex(r"^([^@]+@[^_]+)_(\d+)_(.+)$").captures(&entry.name)?;
        let [student, version, own_name] = found.extract().1.map(str::to_owned);
        let (id, number) = (Some(student.clone()), version.parse().ok()?);
        Some(Upload { student, id, own_name, number, is_late: false })
    },
    is_likely: |_| true,
};

const GOOGLE: DownloadLayout = DownloadLayout {
    name: "google",
    about: "xoinc - Ann Lee.cpp or xoinc.py - Ann Lee, from Google Classroom",
    owner: google,
    is_likely: |_| true,
};

pub const CANVAS: DownloadLayout = DownloadLayout {
    name: "canvas",
    about: "leeann_LATE_1042_99021_xoinc.cpp",
    owner: |entry| canvas(&entry.name),
    // A date or a homework's number can look like Canvas's, but there each file has its own.
    is_likely: |entries| {
        let mut own_names = HashMap::new();
        entries.iter().filter_map(|entry| canvas(&entry.name)).all(|upload| {
            let names = (upload.student, upload.own_name);
            *own_names.entry((upload.id, upload.number)).or_insert(names.clone()) == names
        })
    },
};

pub const LEMON: DownloadLayout = DownloadLayout {
    name: "lemon",
    about: "A contest, with a folder for each student in source/",
    owner: |entry| FOLDERS.owner_of(entry).filter(|_| entry.is_folder),
    is_likely: |entries| entries.iter().any(|entry| entry.is_in_source_folder),
};

const GITHUB: DownloadLayout = DownloadLayout {
    name: "github",
    about: "Repositories such as week-3-ann, from GitHub Classroom",
    owner: |entry| {
        let student = entry.name.strip_prefix(entry.shared_prefix).filter(|_| entry.is_folder)?;
        Some(Upload { student: student.to_owned(), ..Upload::default() })
    },
    is_likely: |entries| entries.iter().any(|it| it.is_repository && !it.shared_prefix.is_empty()),
};

pub const FOLDERS: DownloadLayout = DownloadLayout {
    name: "folders",
    about: "A folder for each student, though some may have only a file",
    owner: |entry| match entry.is_folder {
        true => Some(Upload { student: entry.name.clone(), ..Upload::default() }),
        // Beside the students' folders, a file with the problem's name is the coach's.
        false => FILES.owner_of(entry).filter(|upload| !(entry.is_problem)(&upload.student)),
    },
    is_likely: |entries| entries.iter().any(|entry| entry.is_folder),
};

pub const FILES: DownloadLayout = DownloadLayout {
    name: "files",
    about: "A file or an archive for each student",
    owner: |entry| {
        let (student, own_name) = (split_extensions(&entry.name).0.into(), entry.name.clone());
        (!entry.is_folder).then_some(Upload { student, own_name, ..Upload::default() })
    },
    is_likely: |_| true,
};

impl DownloadLayout {
    /// `work` is the entries that hold programs.
    pub fn choose(work: &[TopEntry]) -> &'static Self {
        let fits = |layout: &&Self| {
            let named = work.iter().filter_map(layout.owner).count();
            (layout.is_likely)(work) && named > 0 && 2 * named >= work.len()
        };
        LAYOUTS.iter().copied().find(fits).unwrap_or(&FOLDERS)
    }

    pub fn owner_of(&self, entry: &TopEntry) -> Option<Upload> {
        (self.owner)(entry)
    }
}

/// `NAME[_LATE]_USERID_FILEID_original.ext`, or with `[LATE_]anon_ID` for anonymous marking.
/// A file that is sent again gets `-1` or `-2`.
fn canvas(name: &str) -> Option<Upload> {
    let starts = [
        r"(?<late>LATE_)?(?<student>anon_(?<id>[[:alnum:]]{5}))",
        r"(?<student>.+?)(?<late>_LATE|_late)?_(?<id>[1-9]\d*)",
    ];
    let end = r"_(?:(?<number>[1-9]\d*)_(?<file>.+)|(?<entry>(?:text|link)\.html))";
    let found = starts.iter().find_map(|start| regex(&format!("^{start}{end}$")).captures(name))?;
    let own_name = found.name("file").or(found.name("entry"))?.as_str();
    let is_anonymous = found["student"].ends_with(&format!("anon_{}", &found["id"]));
    Some(Upload {
        student: found["student"].to_owned(),
        id: Some(found[if is_anonymous { "student" } else { "id" }].to_owned()),
        own_name: regex(r"-\d+((?:\.\w+)+)$").replace(own_name, "$1").into_owned(),
        number: found.name("number").and_then(|it| it.as_str().parse().ok()).unwrap_or(0),
        is_late: found.name("late").is_some(),
    })
}

/// The default group has no number.
pub fn moodle(name: &str) -> Option<Upload> {
    let found = regex(r"^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$").captures(name)?;
    let id = found.get(2).map(|id| id.as_str().to_owned());
    Some(Upload { student: found[1].into(), id, own_name: found[3].into(), ..Upload::default() })
}

/// Either form may end in `(1)`.
fn google(entry: &TopEntry) -> Option<Upload> {
    let (original, rest) = entry.name.rsplit_once(" - ").filter(|_| !entry.is_folder)?;
    let (student, extensions) = split_extensions(rest);
    let copy = regex(r" ?\(\d+\)$").find(student).map_or("", |found| found.as_str());
    // Windows puts that word after the name of a copy.
    let student = student.strip_suffix(copy).filter(|&student| student != "Copy")?;
    let (stem, own_extensions) = split_extensions(original);
    // Students who name their own files often put themselves first.
    let (student, stem) =
        if (entry.is_problem)(student) { (stem, student) } else { (student, stem) };
    let extensions = if own_extensions.is_empty() { extensions } else { own_extensions };
    let own_name = format!("{stem}{copy}{extensions}");
    Some(Upload { student: student.to_owned(), own_name, ..Upload::default() })
}

/// `Ann B. Lee` and `.cpp.txt`.
pub fn split_extensions(name: &str) -> (&str, &str) {
    let pattern = regex(r"(?i)(\.(c|cc|cpp|cxx|go|java|js|py|rs))?\.([a-z][a-z0-9+]{0,4})$");
    name.split_at(pattern.find(name).map_or(name.len(), |found| found.start()))
}

/// The language of `xoinc.cpp`, and of `xoinc.cpp.txt` too.
pub fn language(name: &str) -> Option<&'static Language> {
    let path = Path::new(name);
    let is_text = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    Language::of_file(if is_text { path.file_stem()?.as_ref() } else { path })
}

/// The `ASSIGNMENT-` with which GitHub Classroom starts the name of each repository.
pub fn shared_prefix(names: &[String]) -> &str {
    let [first, _, ..] = names else { return "" };
    let prefixes = first.rmatch_indices('-').map(|(place, _)| &first[..=place]);
    let mut shared = prefixes.filter(|prefix| {
        names.iter().all(|name| name.len() > prefix.len() && name.starts_with(prefix))
    });
    shared.next().unwrap_or("")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(name: &str) -> TopEntry<'static> {
        TopEntry {
            name: name.to_owned(),
            is_folder: false,
            is_repository: false,
            shared_prefix: "",
            is_in_source_folder: false,
            is_problem: &|stem| stem == "xoinc",
        }
    }

    #[test]
    fn each_kind_of_name_gives_its_layout_its_student_and_its_file() {
        for (name, expected) in [
            ("leeann_LATE_1042_99021_xoinc-2.cpp", "canvas|leeann|1042|xoinc.cpp"),
            ("leeann_1042_99021_my_sol_2_3.py", "canvas|leeann|1042|my_sol_2_3.py"),
            ("20260017li_LATE_1042_99021_x.py", "canvas|20260017li|1042|x.py"),
            ("LATE_anon_aB3xZ_99021_x.py", "canvas|anon_aB3xZ|anon_aB3xZ|x.py"),
            ("leeann_1042_text.html", "canvas|leeann|1042|text.html"),
            ("Ann_77_assignsubmission_file_x_2026_12_29.py", "moodle|Ann|77|x_2026_12_29.py"),
            ("Default group_assignsubmission_file_a.c", "moodle|Default group||a.c"),
            ("a_1@example.edu_10_handin.c", "autolab|a_1@example.edu|a_1@example.edu|handin.c"),
            ("hw_3_2_xoinc - Ann B. Lee.py", "google|Ann B. Lee||hw_3_2_xoinc.py"),
            ("my - try.py - Ann Lee(1).txt", "google|Ann Lee||my - try(1).py"),
            ("Ann Lee - xoinc.cpp.txt", "google|Ann Lee||xoinc.cpp.txt"),
            ("ann_lee.cpp", "files|ann_lee||ann_lee.cpp"),
        ] {
            let layout = DownloadLayout::choose(&[file(name)]);
            let Upload { student, id, own_name, .. } = layout.owner_of(&file(name)).unwrap();
            let id = id.unwrap_or_default();
            assert_eq!([layout.name, &student, &id, &own_name].join("|"), expected);
        }
        let dated = ["hw_12_29_ann.py", "hw_12_29_bo.py"].map(file);
        assert_eq!(DownloadLayout::choose(&dated).name, "files");
    }
}
