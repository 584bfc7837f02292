//! The web page's calls. The script sends the page's [`state`], and is sent HTML to show.
//!
//! The same questions are answered by the command over HTTP, and by `wasm` inside a single file.

#[cfg(feature = "cli")]
pub mod assembly;
mod play;
#[cfg(feature = "examine")]
pub mod program;
mod stack;
mod state;
mod views;
#[cfg(feature = "web")]
mod wasm;

use std::ops::ControlFlow;
use std::sync::Arc;

use maud::{Markup, html};
use serde::Serialize;

pub use self::stack::MOST_BYTES;
use self::state::State;
use crate::failure::{Failure, Result};
use crate::game::{Preset, RuleChoice};
use crate::lesson::page::{self, line};
use crate::lesson::subject::Subject;
use crate::stacks::read;
use crate::{Line, Solver};

/// A browser's memory only grows, and a phone may refuse even this much.
const MEMORY_LIMIT: u64 = 1 << 30;

/// What the script is told about a question. The reply comes last.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Message {
    Progress {
        done: f64,
        stage: &'static str,
    },
    /// What is known so far.
    #[cfg(feature = "examine")]
    Partial(Reply),
    Reply(Reply),
}

/// Sends a message to the script, and says whether that still wants an answer.
pub type Outbox = Arc<dyn Fn(Message) -> ControlFlow<()> + Send + Sync>;

/// The game that the page shows, kept between calls.
#[derive(Default)]
pub struct Desk {
    subject: Option<Subject>,
    line: Option<Line>,
}

#[derive(Default, Serialize)]
pub struct Reply {
    /// HTML for the elements with these ids.
    parts: Vec<(&'static str, String)>,
    /// Keys of the state that have changed, as when the solver has made its take.
    changes: Vec<(&'static str, String)>,
    /// The text of a stack or of a program, if it is short enough to edit.
    text: Option<String>,
    /// The lines of that text that are at fault, counted from 1.
    lines: Vec<usize>,
    turns: Vec<line::Shown>,
    /// HTML for a report that shows the change too.
    revealed: Option<String>,
    failed: bool,
}

impl Reply {
    fn with(mut self, id: &'static str, markup: Markup) -> Self {
        self.parts.push((id, markup.into_string()));
        self
    }

    fn refusal(id: &'static str, failure: &Failure) -> Self {
        Self { failed: true, ..Self::default() }.with(id, trouble(failure))
    }
}

impl Message {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }
}

impl Desk {
    /// Takes the state as JSON, with the bytes of a stack, a table or a program's file.
    pub fn answer(&mut self, question: &str, state: &str, bytes: &[u8], outbox: &Outbox) -> Reply {
        let state: State = serde_json::from_str(state).unwrap_or_default();
        let outbox = outbox.clone();
        let solver = &Solver::new()
            .memory_limit(MEMORY_LIMIT)
            .progress(move |done| outbox(Message::Progress { done, stage: "" }));
        let (id, reply) = match question {
            "choices" => ("stack", Ok(stack::choices())),
            #[cfg(feature = "examine")]
            "menus" => ("report", Ok(program::menus())),
            "text" => {
                ("report", Ok(Reply { text: Some(read::decode(bytes).into()), ..Reply::default() }))
            }
            "stack" => ("stack", self.load(&state, bytes)),
            "score" => ("score", self.score(solver, &state)),
            "turns" => ("view", self.turns(&state)),
            "view" => ("view", self.view(solver, &state, bytes)),
            _ => ("view", Err(Failure::new("the page asked an unknown question"))),
        };
        reply.unwrap_or_else(|failure| Reply::refusal(id, &failure))
    }

    fn load(&mut self, state: &State, bytes: &[u8]) -> Result<Reply> {
        *self = Self::default();
        let (game, reply) = stack::load(state, bytes)?;
        self.subject = game.map(Subject::new);
        Ok(reply)
    }

    fn score(&mut self, solver: &Solver, state: &State) -> Result<Reply> {
        self.line = self.subject.as_ref().map(|subject| solver.line(&subject.game)).transpose()?;
        let (subject, line) = self.solved()?;
        let score = html! { (page::score(subject, line)) (judges_word(state.rules()?, line)) };
        Ok(Reply::default().with("score", score))
    }

    fn view(&self, solver: &Solver, state: &State, table: &[u8]) -> Result<Reply> {
        let (subject, line) = self.solved()?;
        views::draw(solver, subject, line, state, table)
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

/// Such as Alice, where a judge asks who wins.
fn judges_word(choice: RuleChoice, line: &Line) -> Markup {
    let Preset { title, rules, problem, .. } = choice.preset;
    let lead = i128::from(line.score.mover) - i128::from(line.score.opponent);
    html! {
        @if let Some(word) = problem.word(lead).filter(|_| choice.rules() == *rules) {
            p.verdict data-announce { "The answer that " (title) " asks for is " (word) "." }
        }
    }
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
