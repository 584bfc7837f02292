//! DOMjudge: a Kattis package, with the time limit and a statement that it can show.

use super::Format;
use super::kattis::KATTIS;
use crate::judge::sets::Set;
use crate::judge::sets::handout::statement;
use crate::judge::sets::limits::JudgeLimits;

pub const DOMJUDGE: Format = Format {
    name: "domjudge",
    about: "A Kattis package with DOMjudge's own settings, to be written as a .zip",
    other_files: files,
    // It keeps 128 MB for Java's machine, and with no heap left it turns Java off for everyone.
    limits: JudgeLimits { least_memory: 512 << 20, are_shared: true },
    advice: |set, _| {
        let advice = "a pass-fail contest of DOMjudge refuses a package with subtasks; put it in a \
            scoring contest, or write it again without --subtasks";
        Vec::from_iter((!set.subtasks.is_empty()).then(|| advice.to_owned()))
    },
    ..KATTIS
};

fn files(set: &Set) -> Vec<(String, String)> {
    let (title, seconds) = (set.task.problem.title, set.task.problem.time.as_secs_f64());
    let mut files = (KATTIS.other_files)(set);
    files.push((
        "domjudge-problem.ini".to_owned(),
        format!("name = \"{title}\"\ntimelimit = {seconds}\n"),
    ));
    files.push(("problem.html".to_owned(), statement::page(set)));
    files
}
