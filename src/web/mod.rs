//! The web page's calls. The script sends the page's [`state`], and is sent HTML to show.

mod play;
mod stack;
mod state;
mod views;

use std::ops::ControlFlow;

use maud::{Markup, html};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use self::state::State;
use crate::failure::{Failure, Result};
use crate::lesson::page::{self, line};
use crate::lesson::subject::Subject;
use crate::{Line, Solver};

/// A browser's memory only grows, and a phone may refuse even this much.
const MEMORY_LIMIT: u64 = 1 << 30;

#[wasm_bindgen]
extern "C" {
    /// Defined in `worker.js`.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64);
}

/// The game that the page shows, kept between calls.
#[wasm_bindgen]
#[derive(Default)]
pub struct Desk {
    subject: Option<Subject>,
    line: Option<Line>,
}

#[derive(Default, Serialize)]
struct Reply {
    /// HTML for the elements with these ids.
    parts: Vec<(&'static str, String)>,
    /// Keys of the state that have changed, as when the solver has made its take.
    changes: Vec<(&'static str, String)>,
    /// The stack's text, if it is short enough to edit.
    text: Option<String>,
    turns: Vec<line::Shown>,
    failed: bool,
}

impl Reply {
    fn with(mut self, id: &'static str, markup: Markup) -> Self {
        self.parts.push((id, markup.into_string()));
        self
    }
}

#[wasm_bindgen]
impl Desk {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the state as JSON, with the bytes of a stack or a table. Returns a reply as JSON.
    pub fn answer(&mut self, question: &str, state: &str, bytes: &[u8]) -> String {
        let state: State = serde_json::from_str(state).unwrap_or_default();
        let (id, reply) = match question {
            "choices" => ("stack", Ok(stack::choices())),
            "stack" => ("stack", self.load(&state, bytes)),
            "score" => ("score", self.score()),
            "turns" => ("view", self.turns(&state)),
            "view" => ("view", self.view(&state, bytes)),
            _ => ("view", Err(Failure::new("the page asked an unknown question"))),
        };
        let failed =
            |failure| Reply { failed: true, ..Reply::default() }.with(id, trouble(&failure));
        serde_json::to_string(&reply.unwrap_or_else(failed)).expect("it is plain data")
    }
}

impl Desk {
    fn load(&mut self, state: &State, bytes: &[u8]) -> Result<Reply> {
        *self = Self::default();
        let (game, reply) = stack::load(state, bytes)?;
        self.subject = game.map(Subject::new);
        Ok(reply)
    }

    fn score(&mut self) -> Result<Reply> {
        self.line =
            self.subject.as_ref().map(|subject| solver().line(&subject.game)).transpose()?;
        let (subject, line) = self.solved()?;
        Ok(Reply::default().with("score", page::score(subject, line)))
    }

    fn view(&self, state: &State, table: &[u8]) -> Result<Reply> {
        let (subject, line) = self.solved()?;
        views::draw(subject, line, state, table)
    }

    fn turns(&self, state: &State) -> Result<Reply> {
        let ((subject, line), first) = (self.solved()?, state.turn.number(0)?);
        Ok(Reply { turns: line::turns_from(subject, &line.takes, first), ..Reply::default() })
    }

    fn solved(&self) -> Result<(&Subject, &Line)> {
        let both = self.subject.as_ref().zip(self.line.as_ref());
        both.ok_or_else(|| Failure::new("no stack has been solved"))
    }
}

fn solver() -> Solver {
    Solver::new().memory_limit(MEMORY_LIMIT).progress(|done| {
        report_progress(done);
        ControlFlow::Continue(())
    })
}

/// A button that changes some keys of the state. An empty value removes its key.
fn button(label: &str, changes: &[(&str, &str)]) -> Markup {
    html! { button type="button" data-set=(as_json(changes)) { (label) } }
}

fn as_json(changes: &[(&str, &str)]) -> String {
    serde_json::to_string(changes).expect("it is plain data")
}

fn trouble(Failure { cause, place, help, .. }: &Failure) -> Markup {
    html! {
        div.trouble data-announce {
            p.verdict.bad { (sentence(cause)) }
            @if let Some(place) = place {
                p { "On line " (place.line) ", at character " (place.column) ": " (place.label) }
                pre { (place.before) mark { (place.spot) } (place.after) }
            }
            @if let Some(help) = help { p { (sentence(help)) } }
        }
    }
}

/// Makes a sentence of one of the command's messages. They have no capital and no full stop, quote
/// with backticks, and may have a clause about flags or commands, which the page does not have.
fn sentence(message: &str) -> String {
    let is_about_command = |clause: &&str| {
        [" pass --", " as flags", "`xoinc "].iter().any(|words| clause.contains(words))
    };
    let clauses = Vec::from_iter(message.split("; ").filter(|clause| !is_about_command(clause)));
    let text = clauses.join("; ").replace('`', "\"");
    let mut letters = text.chars();
    let Some(first) = letters.next() else { return text };
    let stop = if text.ends_with('?') { "" } else { "." };
    format!("{}{}{stop}", first.to_uppercase(), letters.as_str())
}
