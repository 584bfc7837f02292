//! The lesson as one self-contained file.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use maud::{DOCTYPE, PreEscaped, html};

use super::{Opening, comparison, line, method, score};
use crate::Line;
use crate::lesson::compare::Finding;
use crate::lesson::study::Study;
use crate::lesson::subject::Subject;
use crate::words::count;

/// The page may use its own style and script, and load nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub struct Document<'a> {
    /// The stack's file, if it came from one.
    pub name: Option<String>,
    pub subject: &'a Subject,
    pub line: &'a Line,
    pub study: &'a Study,
    pub opening: Opening,
    pub finding: Option<&'a Finding>,
}

impl Document<'_> {
    pub fn render(self) -> String {
        let Self { name, subject, line, study, opening, finding } = self;
        let title = name.unwrap_or_else(|| format!("A stack of {}", count(subject.size(), "coin")));
        let main = html! {
            @if let Some(finding) = finding {
                section { h2 { "Your table" } (comparison::finding(finding)) }
            }
            (line::sections(subject, &line.takes, line::all_turns(subject, &line.takes)))
            (method(subject, study, opening))
        };
        // With this, the script can tell that a file has been written again.
        let edition = BuildHasherDefault::<DefaultHasher>::new().hash_one(&main.0);
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { (title) " · xoinc explain" }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body data-edition=(edition) {
                    header {
                        p.brand { "xoinc explain" }
                        h1 { (title) }
                        p { (subject.rules().told()) }
                        (score(subject, line))
                    }
                    main { (main) }
                    script type="module" {
                        (PreEscaped(include_str!("page.js"))) "showLesson(document.body);"
                    }
                }
            }
        };
        page.into_string()
    }
}
