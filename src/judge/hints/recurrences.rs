//! Whether the program gives the answers of a known wrong recurrence.
//!
//! It must agree on every stack tried, and enough of those must be *telling*, which is to say
//! that the mistake is wrong on them.

use super::{Found, Inquiry, LikelyMistake};
use crate::failure::Result;
use crate::judge::examine::trial::Trial;
use crate::judge::problem::mistakes::{self, AnswerKind, Claim, Mistake};
use crate::judge::problem::task::Task;

pub const ENOUGH_TELLING: usize = 5;

/// A word is right by chance far more often than a number.
const ENOUGH_TELLING_WORDS: usize = 14;

/// Small stacks that are always run, and how many more are searched for those that
/// are telling or that set two candidates apart.
const ALWAYS_RUN: usize = 24;
const SEARCHED: usize = 1_500;

/// One way of making a mistake, while the program has yet to depart from it.
struct PossibleMistake {
    mistake: &'static Mistake,
    way: usize,
    telling: usize,
}

struct Candidates<'a> {
    task: &'a Task,
    kind: AnswerKind,
    enough: usize,
    candidates: Vec<PossibleMistake>,
}

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let (task, failure) = (inquiry.task, inquiry.smallest);
    let prints_words = failure.last_word().and_then(|word| task.word_in(word)).is_some();
    let (kind, enough) = if prints_words {
        (AnswerKind::Words, ENOUGH_TELLING_WORDS)
    } else {
        (AnswerKind::Totals, ENOUGH_TELLING)
    };
    if failure.coins().len() > mistakes::MAX_COINS {
        return Ok(Found::Nothing);
    }
    let ways = |mistake: &'static Mistake| {
        mistake.ways().map(move |way| PossibleMistake { mistake, way, telling: 0 })
    };
    let mut remaining = Candidates {
        task,
        kind,
        enough,
        candidates: mistakes::under(task.rules()).flat_map(ways).collect(),
    };
    remaining.compare(failure);

    let mut tried = vec![failure.coins().to_vec()];
    for index in 0..SEARCHED {
        if remaining.candidates.is_empty() {
            break;
        }
        let sizes = if index < ALWAYS_RUN { 20 } else { 7 };
        let size = 5 + index % sizes;
        let coins = inquiry.small_stack(size)?;
        let is_worth_running =
            index < ALWAYS_RUN || remaining.learns_from(&coins, task.total(&coins)?);
        if is_worth_running && !tried.contains(&coins) {
            remaining.compare(&inquiry.examiner.try_stack(&coins)?);
            tried.push(coins);
        }
    }

    let mut found: Vec<LikelyMistake> = Vec::new();
    for PossibleMistake { mistake, .. } in
        remaining.candidates.iter().filter(|candidate| candidate.telling >= enough)
    {
        if found.iter().all(|hint| hint.name != mistake.name) {
            let message = mistake.cause().to_owned();
            found.push(LikelyMistake {
                name: mistake.name,
                message,
                change: mistake.change(),
                slips: mistake.slips(),
            });
        }
    }
    if let [LikelyMistake { message, .. }] = &mut found[..] {
        message.insert_str(0, "On every stack tried, its answers were those of this mistake. ");
    }
    Ok(Found::Mistakes(found))
}

impl Candidates<'_> {
    fn answers(&self, coins: &[i64]) -> Vec<String> {
        let claim = |candidate: &PossibleMistake| {
            candidate.mistake.claim(candidate.way, coins, self.task.rules())
        };
        self.candidates
            .iter()
            .map(|candidate| claim(candidate).printed(self.task, self.kind))
            .collect()
    }

    fn right(&self, coins: &[i64], total: i64) -> String {
        Claim::of(coins, total.into()).printed(self.task, self.kind)
    }

    /// Drops the candidates that would have answered otherwise.
    fn compare(&mut self, trial: &Trial) {
        let said = match self.kind {
            AnswerKind::Totals => trial.number().map(|number| number.to_string()),
            AnswerKind::Words => {
                trial.last_word().and_then(|word| self.task.word_in(word)).map(str::to_owned)
            }
        };
        let right = self.right(trial.coins(), trial.expected());
        let mut answers = self.answers(trial.coins()).into_iter();
        self.candidates.retain_mut(|candidate| {
            let answer = answers.next();
            candidate.telling += usize::from(answer.as_ref() != Some(&right));
            answer == said
        });
    }

    /// Whether a stack sets two candidates apart, or is telling for one that needs more evidence.
    fn learns_from(&self, coins: &[i64], total: i64) -> bool {
        let (answers, right) = (self.answers(coins), self.right(coins, total));
        let is_new = |(candidate, answer): (&PossibleMistake, &String)| {
            *answer != answers[0] || (candidate.telling < self.enough && *answer != right)
        };
        self.candidates.iter().zip(&answers).any(is_new)
    }
}
