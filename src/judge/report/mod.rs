//! What a learner is told, as passages that a terminal or a page can draw.
//!
//! As an examination goes on, its passages only grow at the end. So a front may show each at once.

mod cause;
#[cfg(test)]
mod tests;
mod verdict;

pub use self::verdict::COINS_SHOWN;
use super::check::{Examination, Reveal};
use super::examine::verdict::Verdict;
use super::problem::task::Task;

pub enum Passage {
    /// The verdict, and the rest of its sentence.
    Headline(Verdict, String),
    /// A few strong words, which may be none, and the text after them.
    Paragraph(String, String),
    /// Where the program fails.
    Stacks(ShownFailure),
    /// Lines of code or of a tool's output, to be shown as they are.
    Quotation(Vec<String>),
    /// A change to the file: its place, and the lines that go and come.
    Difference { place: String, removed: Vec<String>, added: Vec<String> },
}

pub struct ShownFailure {
    /// How many stacks the same process got before those that are shown.
    pub earlier: usize,
    /// In the order in which the program got them.
    pub stacks: Vec<Vec<i64>>,
    pub expected: String,
    pub got: String,
}

pub struct Report<'a> {
    pub examination: &'a Examination,
    pub task: &'a Task,
    /// The name of the file in which the failing stack is kept.
    pub saved: Option<&'a str>,
    pub reveal: Reveal,
    pub front: Front,
}

/// Where a report is read, which decides what its reader can do next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Front {
    Terminal,
    /// A file that a coach hands out.
    Handout,
    /// The page that the command serves.
    Page,
    /// The page that runs Python itself, on small stacks and with no limits.
    PageAlone,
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
