//! What the name of a downloaded file or folder says about its student.

use std::path::Path;

use crate::judge::regex;
use crate::judge::source::Language;

/// Whose a file is, and what they called it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Upload {
    pub student: String,
    /// Tells apart two students of one name.
    pub student_id: String,
    pub own_name: String,
    /// Of two files with the same own name, the one with the higher number came later.
    pub number: u64,
    pub is_late: bool,
}

/// Reads a name from Canvas, Moodle or Google Classroom.
pub fn upload(name: &str, is_problem: &dyn Fn(&str) -> bool) -> Option<Upload> {
    canvas(name).or_else(|| moodle(name)).or_else(|| google(name, is_problem))
}

/// `NAME[_LATE]_USERID_FILEID_original.ext`. A file that is sent again gets `-1` or `-2`.
fn canvas(name: &str) -> Option<Upload> {
    let pattern = regex(r"^(\D.*?)(_LATE|_late)?_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$");
    let found = pattern.captures(name)?;
    let own_name = found.get(5).or(found.get(6))?.as_str();
    Some(Upload {
        student: found[1].to_owned(),
        student_id: found[3].to_owned(),
        own_name: regex(r"-\d+((?:\.\w+)+)$").replace(own_name, "$1").into_owned(),
        number: found.get(4).and_then(|id| id.as_str().parse().ok()).unwrap_or(0),
        is_late: found.get(2).is_some(),
    })
}

/// `Full Name_ID_assignsubmission_file`, which is a folder or the start of a file's name.
pub fn moodle(name: &str) -> Option<Upload> {
    let found = regex(r"^(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)$").captures(name)?;
    let [student, student_id, own_name] = found.extract().1.map(str::to_owned);
    Some(Upload { student, student_id, own_name, ..Upload::default() })
}

/// `original - Full Name.ext` or `original.ext - Full Name`, either of which may end in `(1)`.
fn google(name: &str, is_problem: &dyn Fn(&str) -> bool) -> Option<Upload> {
    let (original, rest) = name.rsplit_once(" - ")?;
    let (student, extensions) = split_extensions(rest);
    let copy = regex(r" ?\(\d+\)$").find(student).map_or("", |found| found.as_str());
    let student = student.strip_suffix(copy)?;
    let (stem, own_extensions) = split_extensions(original);
    // Students who name their own files often put themselves first.
    let (student, stem) = if is_problem(student) { (stem, student) } else { (student, stem) };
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
pub fn shared_prefix<'a>(names: &[&'a str]) -> &'a str {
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

    #[test]
    fn each_kind_of_name_gives_its_student_and_its_file() {
        for (name, student, own_name) in [
            ("leeann_LATE_1042_99021_xoinc-2.cpp", "leeann", "xoinc.cpp"),
            ("leeann_1042_99021_my_sol_2_3.py", "leeann", "my_sol_2_3.py"),
            ("leeann_1042_text.html", "leeann", "text.html"),
            ("Ann Lee_77_assignsubmission_file_Main.java", "Ann Lee", "Main.java"),
            ("xoinc - Ann B. Lee.cpp", "Ann B. Lee", "xoinc.cpp"),
            ("xoinc.py - Ann Lee", "Ann Lee", "xoinc.py"),
            ("my - try.py - Ann Lee(1).txt", "Ann Lee", "my - try(1).py"),
            ("Ann Lee - xoinc.cpp.txt", "Ann Lee", "xoinc.cpp.txt"),
        ] {
            let found = upload(name, &|stem| stem == "xoinc").unwrap();
            assert_eq!((&*found.student, &*found.own_name), (student, own_name));
        }
        assert_eq!(upload("ann_lee.cpp", &|_| false), None);
        assert_eq!(shared_prefix(&["week-3-ann-lee", "week-3-bo"]), "week-3-");
    }
}
