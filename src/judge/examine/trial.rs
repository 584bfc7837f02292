//! One run of a program on one case, judged.

use super::run::{Ending, Run, RunLimits};
use super::verdict::Verdict;
use crate::judge::problem::cases::Case;
use crate::judge::problem::task::Task;

/// How Java, Python and Rust report that a thread has died. The exit code can still be 0.
const DEAD_THREAD: [&str; 2] = ["Exception in thread ", " panicked at "];

#[derive(Clone)]
pub struct Trial {
    pub case: Case,
    pub run: Run,
    pub verdict: Verdict,
    /// The places of the games whose answers are wrong or missing.
    pub wrong_games: Vec<usize>,
    /// The game to show: the first of those, or else the first of all.
    pub focus: usize,
}

impl Trial {
    /// With `needs_word`, only the judge's word is right, and not the total.
    pub fn of(task: &Task, case: &Case, mut run: Run, limits: RunLimits, needs_word: bool) -> Self {
        let printed = Vec::from_iter(run.output.split_whitespace());
        let is_answered = |place: usize| {
            let (Some(word), game) = (printed.get(place), &case.games[place]) else { return false };
            let is_allowed = !needs_word || task.word_in(word).is_some();
            is_allowed && task.accepts(word, &game.coins, game.total)
        };
        let wrong_games =
            Vec::from_iter((0..case.games.len()).filter(|&place| !is_answered(place)));
        let is_right = printed.len() == case.games.len() && wrong_games.is_empty();
        if !is_right && DEAD_THREAD.iter().any(|words| run.errors.contains(words)) {
            run.crash.get_or_insert(Ending::Exception);
        }
        let verdict = Verdict::of(&run, limits, is_right);
        let focus = wrong_games.first().copied().unwrap_or(0);
        Self { case: case.clone(), run, verdict, wrong_games, focus }
    }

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

    /// Whether another run of the same case ended alike, and printed the same.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.verdict == other.verdict && (!self.run.finished() || self.words().eq(other.words()))
    }

    /// The last word or number that it printed, which is its answer if it also chats.
    pub fn last_word(&self) -> Option<&str> {
        self.words().last().filter(|_| self.run.finished())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        let is_between_words =
            |symbol: char| !symbol.is_ascii_alphanumeric() && !"+-.".contains(symbol);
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
