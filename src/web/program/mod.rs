//! The tab that checks a program: from pasted text to the one examination, and its report.

mod language;
#[cfg(feature = "web")]
pub mod pyodide;
mod report;

use std::path::Path;

use maud::html;
use serde::Deserialize;

use super::state::Typed;
use super::{Message, Outbox, Reply, stack};
use crate::failure::{Failure, Result};
use crate::game::RuleChoice;
use crate::judge::Watcher;
use crate::judge::check::{Agenda, Examination, Listener, Reveal, USUAL_DIAGNOSIS_TIME};
use crate::judge::problem::plan::TestPlan;
use crate::judge::problem::task::Task;
use crate::judge::report::Front;
use crate::judge::source::language::LANGUAGES;
use crate::judge::source::{Language, SourceFile};
use crate::stacks::read;

/// A longer text would make the editor slow. `program.js` has the same figure.
const MOST_SOURCE_BYTES: usize = 300_000;

/// What builds and runs programs for a page.
pub trait ProgramChecker {
    fn front(&self) -> Front;

    /// The largest stack that it tries, if that is not the judge's.
    fn most_coins(&self) -> Option<usize>;

    /// Keeps those that it can run, or says why there are none.
    fn admit(&self, languages: Vec<&'static Language>) -> Result<Vec<&'static Language>>;

    /// A folder in which a program finds no files of the user's.
    fn empty_folder(&self) -> &Path;

    fn examine(
        &self,
        file: SourceFile,
        task: &Task,
        agenda: Agenda,
        watcher: Watcher,
        listener: Listener,
    ) -> Result<Examination>;
}

/// What the visitor has said about the program. Each may be empty.
#[derive(Default, Deserialize)]
#[serde(default)]
struct AboutProgram {
    /// That of the file which was opened.
    name: Typed,
    language: Typed,
    problem: Typed,
}

/// The options of the tab's two menus.
pub fn menus() -> Reply {
    let languages = html! {
        option value="" { "Automatic" }
        @for language in LANGUAGES { option { (language.name) } }
    };
    let problems = html! { option value="" { "Automatic" } (stack::problems()) };
    Reply::default().with("language", languages).with("problem", problems)
}

/// Takes what is known of the program as JSON, and its text.
pub fn check(checker: &dyn ProgramChecker, about: &str, source: &[u8], outbox: &Outbox) -> Reply {
    let about = serde_json::from_str(about).unwrap_or_default();
    examine(checker, &about, source, outbox).unwrap_or_else(|failure| refusal(&failure))
}

/// It stands beside whatever the report already says.
pub fn refusal(failure: &Failure) -> Reply {
    Reply::refusal("check-trouble", failure)
}

fn examine(
    checker: &dyn ProgramChecker,
    about: &AboutProgram,
    source: &[u8],
    outbox: &Outbox,
) -> Result<Reply> {
    if source.len() > MOST_SOURCE_BYTES {
        let cause = format!("this page takes programs of up to {} kB", MOST_SOURCE_BYTES / 1_000);
        return Err(Failure::new(cause).help("use the xoinc command"));
    }
    let text = read::decode(source);
    if text.trim().is_empty() {
        return Err(Failure::new("there is no program yet").help("paste one, or open its file"));
    }
    let languages = checker.admit(language::candidates(about, &text)?)?;

    // C and C++ look alike, so each is tried until one compiles.
    let mut rejections = Vec::new();
    for language in languages {
        let path = checker.empty_folder().join(language::file_name(about, language));
        let file = SourceFile::new(&path, text.to_string(), language);
        let preset = about.problem.parsed(str::parse)?.or(file.preset).unwrap_or_default();
        let task = Task::usual(RuleChoice { preset, ..RuleChoice::default() });
        let task = task.within(checker.most_coins(), None);
        let examination = examine_file(checker, file, &task, outbox)?;
        let reply = report::draw(&examination, &task, checker.front());
        match examination.compile_error {
            Some(error) => rejections.push((error.line, reply)),
            None => return Ok(reply),
        }
    }
    // It was written in the language whose compiler got furthest.
    let furthest = rejections.into_iter().max_by_key(|(line, _)| *line);
    furthest.map(|(_, reply)| reply).ok_or_else(|| {
        Failure::new("it is not clear which language this is")
            .help("choose it in the menu, or if it is not there, use \"xoinc check -- COMMAND\"")
    })
}

fn examine_file(
    checker: &dyn ProgramChecker,
    file: SourceFile,
    task: &Task,
    outbox: &Outbox,
) -> Result<Examination> {
    let agenda = Agenda {
        tests: &TestPlan::generated(task, None, 1)?,
        beyond: None,
        diagnosis_time: USUAL_DIAGNOSIS_TIME,
        depth: Reveal::Change,
        proof: &[&TestPlan::for_proof(task)?],
    };
    let watcher = &|stage, done, _| _ = outbox(Message::Progress { done, stage });
    checker.examine(file, task, agenda, watcher, &mut |so_far| {
        if !so_far.is_finished {
            let _ = outbox(Message::Partial(report::draw(so_far, task, checker.front())));
        }
    })
}
