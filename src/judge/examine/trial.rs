//! One run of a program on one case, judged.

use super::verdict::Verdict;
use crate::judge::host::run::protocol::Run;
use crate::judge::problem::cases::Case;

#[derive(Clone)]
pub struct Trial {
    pub case: Case,
    /// Its memory is without that of an empty program.
    pub run: Run,
    pub verdict: Verdict,
    /// The first game of the case that was not answered rightly, or else the first.
    pub focus: usize,
}

impl Trial {
    pub fn coins(&self) -> &[i64] {
        &self.case.games[self.focus].coins
    }

    pub fn expected(&self) -> i64 {
        self.case.games[self.focus].total
    }

    /// Whether it gave a wrong answer or crashed, which is what a bug in its logic does.
    pub fn is_faulty(&self) -> bool {
        matches!(self.verdict, Verdict::Wa | Verdict::Re)
    }

    /// Whether it gave the right answer, whatever memory that took.
    pub fn is_right(&self) -> bool {
        self.run.finished() && matches!(self.verdict, Verdict::Ac | Verdict::Mle)
    }

    /// The last word or number that it printed, which is its answer if it also chats.
    pub fn last_word(&self) -> Option<&str> {
        self.words().last().filter(|_| self.run.finished())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        let is_between_words = |mark: char| !mark.is_ascii_alphanumeric() && !"+-.".contains(mark);
        let parts = self.run.output.split(is_between_words);
        parts.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty())
    }

    /// Its answer as a number, even as `9.0` or `4.99e+07`, which a judge would not accept.
    pub fn number(&self) -> Option<i128> {
        number(self.last_word()?)
    }
}

pub fn number(word: &str) -> Option<i128> {
    let float = || word.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    word.parse().ok().or_else(|| float().map(|number| number as i128))
}
