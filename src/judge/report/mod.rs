//! What a learner is told, as passages that a terminal or a page can draw.
//!
//! As an examination goes on, its passages only grow at the end. So a front may show each at once.

mod cause;
#[cfg(test)]
mod tests;
mod verdict;

use super::check::{Examination, Reveal};
use super::examine::verdict::Verdict;
use super::problem::task::Task;

pub enum Passage {
    /// The verdict, and the rest of its sentence.
    Headline(Verdict, String),
    /// A few strong words, which may be none, and the text after them.
    Paragraph(String, String),
    /// Labels with their values.
    Figures(Vec<(&'static str, String)>),
    /// Lines of code or of a tool's output, to be shown as they are.
    Quotation(Vec<String>),
    /// A change to the file: its place, and the lines that go and come.
    Difference { place: String, removed: Vec<String>, added: Vec<String> },
}

pub struct Report<'a> {
    pub examination: &'a Examination,
    pub task: &'a Task,
    /// The name of the file in which the failing stack is kept.
    pub saved: Option<&'a str>,
    pub reveal: Reveal,
    /// Whether the reader runs the command, and so can ask for more.
    pub can_ask: bool,
}

impl Report<'_> {
    pub fn passages(&self) -> Vec<Passage> {
        let mut passages = self.verdict();
        if self.reveal >= Reveal::Stack {
            passages.extend(self.smallest_failure());
        }
        if self.reveal >= Reveal::Cause {
            passages.extend(self.hints());
        }
        if self.examination.is_finished {
            if self.reveal >= Reveal::Cause {
                passages.extend(self.conclusions());
            }
            passages.extend(self.where_the_stack_is());
            passages.extend(self.how_it_was_judged());
        }
        passages
    }
}

fn plain(text: impl Into<String>) -> Passage {
    Passage::Paragraph(String::new(), text.into())
}
