//! Finds the first wrong cell in a table that a learner's program printed.
//!
//! [`printed`] reads the numbers, [`frame`] finds the table among them, and [`fit`] ranks each
//! [`layout`] by how well it explains them. Under the best layout, [`check`] holds the cells that a
//! game can [`reach`] to their right values. If a layout that is nearly as good gives another
//! result, or too few cells are right, or the cells have another [`meaning`], the learner is asked.

mod check;
mod clue;
mod fit;
mod frame;
mod keyed;
mod layout;
mod meaning;
pub mod printed;
mod reach;
mod recurrence;
mod size;
#[cfg(test)]
mod tests;
mod view;
mod wrong;

pub use self::check::Coverage;
pub use self::layout::GivenLayout;
pub use self::size::TextSize;
pub use self::wrong::{Excerpt, WrongCell};

use self::check::Checked;
use self::fit::Fit;
use self::printed::Printed;
use self::view::TableView;
use super::subject::Subject;
use crate::words::count;
use crate::{Error, Game, Solver};

const MOST_CANDIDATES: usize = 3;

pub enum Comparison {
    Settled(Box<Finding>),
    /// No layout fits, or several fit and disagree.
    Unsettled {
        cause: String,
        candidates: Vec<Candidate>,
    },
}

/// A layout that may be the table's.
pub struct Candidate {
    /// The words that ask for it.
    pub name: String,
    pub in_words: String,
}

pub struct Finding {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub index: super::index::Index,
    pub layout: Candidate,
    pub questions: Vec<Question>,
    /// The wrong cell with the fewest coins left, or else how much of the table was compared.
    pub outcome: Result<Coverage, WrongCell>,
}

#[cfg(feature = "cli")]
impl Finding {
    /// Whether a name such as `dp[3][2]` means the same cell in this table as in the lesson's.
    pub fn has_lessons_names(&self, rules: crate::Rules) -> bool {
        let has_word = |wanted| self.layout.name.split(',').any(|word| word == wanted);
        let is_named_alike =
            |wrong: &WrongCell| wrong.name == self.index.name_of(rules, wrong.position);
        ["left", "last-take", "straight"].into_iter().all(has_word)
            && self.outcome.as_ref().err().is_none_or(is_named_alike)
    }
}

/// One choice of the layout that the learner may change.
pub struct Question {
    pub text: &'static str,
    /// Each label, with the name of the layout that it asks for.
    pub answers: Vec<(&'static str, String)>,
}

pub fn compare(
    solver: &Solver,
    subject: &Subject,
    printed: &Printed,
    settled: &GivenLayout,
) -> Result<Comparison, Error> {
    let fits = fit::ranked(solver, subject, printed, settled)?;
    let best = fits[0];
    if !best.is_plausible() && !settled.names_both_axes() {
        let cause =
            why_nothing_fits(solver, subject, printed, &best, other_meaning(&fits, settled))?;
        return Ok(Comparison::Unsettled { cause, candidates: Vec::new() });
    }

    let reached = reach::reached(&subject.game);
    let totals = solver.each_total(&subject.game, false, reached.iter().map(|at| at.position))?;
    let reached = reached.iter().zip(totals).map(|(&at, total)| Ok((at, total?)));
    let reached: Vec<_> = reached.collect::<Result<_, Error>>()?;
    let checked = check::check(&best.view, &reached);
    let is_wrong = matches!(checked, Checked::Wrong { .. });
    if let Some(cause) = other_meaning(&fits, settled).filter(|_| is_wrong) {
        return Ok(Comparison::Unsettled { cause, candidates: Vec::new() });
    }

    // Once the user has named the axes, only a layout that fits just as well is a rival.
    let is_rival = |other: &&Fit| {
        if settled.names_both_axes() {
            best.is_plausible() && other.cost <= best.cost
        } else {
            // A rarer layout is still a rival if one slip gives all its numbers.
            let is_faulted = best.has_slip || best.strays > 0;
            let explains_all = other.strays == 0 && other.explained >= best.explained;
            !best.is_clearly_better_than(other) || (is_wrong && is_faulted && explains_all)
        }
    };
    let is_whole = |checked: &Checked| matches!(checked, Checked::NoneWrong(it) if it.is_whole);
    let mut whole_rival = None;
    let mut results = vec![result(&best.view, &checked)];
    let mut candidates = vec![candidate(&best, printed)];
    for rival in fits[1..].iter().filter(is_rival) {
        let of_rival = check::check(&rival.view, &reached);
        let result = result(&rival.view, &of_rival);
        if is_whole(&of_rival) && whole_rival.is_none() {
            whole_rival = Some((*rival, of_rival));
        }
        if !results.contains(&result) && results.len() < MOST_CANDIDATES {
            results.push(result);
            candidates.push(candidate(rival, printed));
        }
    }
    if candidates.len() > 1 {
        let cause =
            "more than one layout fits the table, and they disagree on its first wrong cell";
        return Ok(Comparison::Unsettled { cause: cause.into(), candidates });
    }
    if matches!(checked, Checked::Wrong { .. })
        && !best.is_confirmed()
        && !settled.names_both_axes()
    {
        let cause = "too few cells are right to be sure of the layout".into();
        return Ok(Comparison::Unsettled { cause, candidates });
    }

    // Of layouts under which no cell is wrong, the true one has every cell.
    let (best, checked) = whole_rival.filter(|_| !is_whole(&checked)).unwrap_or((best, checked));
    Ok(Comparison::Settled(Box::new(Finding {
        index: best.view.layout.index,
        layout: candidate(&best, printed),
        questions: questions(&best),
        outcome: match checked {
            Checked::NoneWrong(coverage) => Ok(coverage),
            Checked::Wrong { cell, .. } => Err(WrongCell::find_out(solver, &best.view, cell)?),
        },
    })))
}

/// Says so if the cells fit another meaning wholly, or better than they fit ours.
fn other_meaning(fits: &[Fit], settled: &GivenLayout) -> Option<String> {
    let others = fits.iter().filter_map(|fit| fit.other_meaning);
    let (meaning, wrong) = others.min_by_key(|(_, wrong)| *wrong)?;
    let is_likelier = fits[0].strays > wrong && !settled.names_both_axes();
    (wrong == 0 || is_likelier).then(|| {
        format!(
            "the table's cells may hold {}, but only the mover's best total or lead can be \
             compared",
            meaning.in_words
        )
    })
}

/// What two layouts must agree on: the coins left, the wrong number and the right one.
fn result(view: &TableView, checked: &Checked) -> Option<(usize, Option<i64>, i64)> {
    match *checked {
        Checked::Wrong { cell, right } => Some((cell.left, view.entry(cell), right)),
        Checked::NoneWrong(_) => None,
    }
}

fn candidate(Fit { asked, view, .. }: &Fit, printed: &Printed) -> Candidate {
    let skipped = match &printed.skipped[..] {
        [] => String::new(),
        [line] => format!(" The line \"{line}\" is no part of it."),
        [line, rest @ ..] => {
            format!(" The line \"{line}\" and {} are no part of it.", count(rest.len(), "other"))
        }
    };
    let layout = view.layout.in_words(view.is_flat(), view.subject.rules());
    Candidate { name: asked.name(), in_words: layout + &view.frame.in_words() + &skipped }
}

/// A choice that the text itself settles is not asked.
fn questions(Fit { asked, view, .. }: &Fit) -> Vec<Question> {
    let changes_anything =
        |word| view.frame.corrected(asked.with(word), view.subject.rules()) != view.layout;
    let open = layout::CHOICES.iter().filter(|choice| choice.words.iter().any(changes_anything));
    let question = |choice: &layout::LayoutChoice| Question {
        text: choice.question,
        answers: choice.words.iter().map(|word| (word.label, asked.with(word).name())).collect(),
    };
    open.map(question).collect()
}

fn why_nothing_fits(
    solver: &Solver,
    subject: &Subject,
    printed: &Printed,
    best: &Fit,
    other_meaning: Option<String>,
) -> Result<String, Error> {
    let coins = subject.game.coins().iter().rev().copied().collect();
    let upside_down = Subject::new(Game::new(coins, subject.rules())?);
    let turned = fit::ranked(solver, &upside_down, printed, &GivenLayout::default())?[0];
    let rows = Vec::from_iter(printed.rows.iter().filter(|row| row.entries.len() > 1));
    let reason = if best.explained + best.strays == 0 {
        ": none of its cells is filled"
    } else if turned.is_plausible() && turned.wrong == 0 {
        ", but it is right for the stack upside down: the first coin of the input is the top one"
    } else if let Some(cause) = other_meaning {
        return Ok(cause);
    } else if rows.len() > 2 && rows.iter().all(|row| row.entries == rows[0].entries) {
        ": all its rows are the same, as when Python's [[0] * n] * n shares one row among them"
    } else {
        "; check that it was printed for this stack and these rules"
    };
    Ok(format!("no layout fits the table{reason}"))
}
