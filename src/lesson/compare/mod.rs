//! Finds the first wrong cell in a table that a learner's program printed.
//!
//! [`printed`] reads the numbers, and [`fit`] ranks each [`layout`] by how many of them it
//! explains. Under the best, the cells that a game can [`reach`] are held to their right values.

mod fit;
mod layout;
pub mod printed;
mod reach;
mod view;
mod wrong;

pub use self::layout::Settled;
pub use self::wrong::{Excerpt, WrongCell};

use self::fit::Fit;
use self::printed::Printed;
use self::reach::Reached;
use self::view::{Cell, View};
use super::subject::Subject;
use crate::failure::{Failure, Result};
use crate::words::{count, grouped};
use crate::{Error, Game, Solver};

/// The most positions that are looked at, which is a table for 5,000 coins.
const MOST_CELLS: usize = 25_000_000;

const MOST_CHOICES: usize = 3;

pub enum Comparison {
    Settled(Box<Finding>),
    /// No layout fits, or several fit and disagree.
    Unsettled {
        cause: String,
        /// For each that fits: its name, and what it would mean.
        choices: Vec<(String, String)>,
    },
}

pub struct Finding {
    /// The words that name the layout.
    #[cfg(feature = "cli")]
    pub layout: String,
    pub layout_in_words: String,
    #[cfg(feature = "cli")]
    pub index: super::index::Index,
    /// The wrong cell with the fewest coins left, or else what can be said of a right table.
    pub outcome: Result<String, WrongCell>,
}

/// Refuses a game whose table is too large to have been printed.
pub fn admit(game: &Game) -> Result<()> {
    let size = game.coins().len();
    let columns = game.rules().constant().map_or(size, |limit| limit.min(size));
    match size.saturating_mul(columns) {
        0 => Err(Failure::new("a stack with no coins has no table")),
        1..=MOST_CELLS => Ok(()),
        _ => Err(Failure::new(format!(
            "the table for {} is too large to compare",
            count(size, "coin")
        ))
        .help(format!(
            "it may have {} cells; `xoinc check` finds a small stack",
            grouped(MOST_CELLS)
        ))),
    }
}

pub fn compare(
    solver: &Solver,
    subject: &Subject,
    printed: &Printed,
    settled: Settled,
) -> Result<Comparison, Error> {
    let fits = fit::ranked(solver, subject, printed, settled)?;
    let best = fits[0];
    if !best.is_plausible() && !settled.names_both_axes() {
        let cause = why_nothing_fits(solver, subject, printed, &best)?;
        return Ok(Comparison::Unsettled { cause, choices: Vec::new() });
    }

    let reached = reach::reached(&subject.game);
    let totals = solver.each_total(&subject.game, false, reached.iter().map(|at| at.position))?;
    let totals: Vec<i64> = totals.collect::<Result<_, _>>()?;
    let check = |view: &View| check(view, reached.iter().copied().zip(totals.iter().copied()));
    // Where the user has named the axes, only a layout that fits just as well is a rival.
    let is_rival = |other: &&Fit| {
        if settled.names_both_axes() {
            best.is_plausible() && best.ties_with(other)
        } else {
            best.is_rivalled_by(other)
        }
    };
    let checked = check(&best.view);
    let disagrees = |other: &&Fit| match (checked.err(), check(&other.view).err()) {
        (Some(ours), Some(theirs)) => !best.view.means_the_same(ours, &other.view, theirs),
        (ours, theirs) => ours.is_some() != theirs.is_some(),
    };
    let is_flawless = |fit: &Fit| fit.disagreeing.cells == 0;
    let rivals = fits[1..].iter().filter(is_rival);
    let rivals = rivals.filter(|rival| is_flawless(rival) || !is_flawless(&best)).filter(disagrees);
    let contenders = Vec::from_iter([&best].into_iter().chain(rivals).take(MOST_CHOICES));
    if contenders.len() > 1 {
        let cause =
            "more than one layout fits the table, and they disagree on its first wrong cell".into();
        let choices = contenders.iter().map(|fit| (fit.view.layout.name(), in_words(&fit.view)));
        return Ok(Comparison::Unsettled { cause, choices: choices.collect() });
    }

    let view = best.view;
    let outcome = match checked {
        Ok(right_cells) => {
            let start = reached.len() - 1;
            Ok(right_in_words(&view, right_cells, reached[start], totals[start]))
        }
        Err(cell) => Err(WrongCell::find_out(solver, &view, cell)?),
    };
    let caution = if best.is_loose() && !settled.names_both_axes() {
        " Several cells do not fit this layout, so make sure that it is yours."
    } else {
        ""
    };
    Ok(Comparison::Settled(Box::new(Finding {
        #[cfg(feature = "cli")]
        layout: view.layout.name(),
        layout_in_words: in_words(&view) + caution,
        #[cfg(feature = "cli")]
        index: view.layout.index,
        outcome,
    })))
}

fn in_words(view: &View) -> String {
    let layout = view.layout.in_words(view.is_flat(), view.subject.rules());
    match &view.printed.skipped[..] {
        [] => layout,
        [line] => format!("{layout} The line `{line}` is no part of it."),
        [line, rest @ ..] => {
            format!(
                "{layout} The line `{line}` and {} are no part of it.",
                count(rest.len(), "other")
            )
        }
    }
}

/// The number of right cells, or the first wrong one. Each position comes with its total.
fn check(view: &View, positions: impl Iterator<Item = (Reached, i64)>) -> Result<usize, Cell> {
    let last_row = view.printed.rows.len() - 1;
    let mut right_cells = std::collections::HashSet::new();
    for (reached, total) in positions {
        let Some(exact) = view.cell_for(reached) else { continue };
        let right = Some(view.layout.holding.cell(view.subject, exact.left, total));
        // A right 0 or -1 looks unfilled, but needs no other cell to stand in for it.
        let is_right_but_looks_unfilled =
            view.entry(exact) == right && view.filled(exact).is_none();
        let Some(cell) = view.stand_in(exact).filter(|_| !is_right_but_looks_unfilled) else {
            continue;
        };
        // A lone number at the end is the program's answer.
        let is_last = view.spot(cell) == Some([last_row, 0]);
        let is_answer = cell.left == 0 && is_last && view.printed.rows[last_row].entries.len() == 1;
        if view.entry(cell) == right {
            right_cells.insert((cell.left, cell.column));
        } else if !is_answer {
            return Err(cell);
        }
    }
    Ok(right_cells.len())
}

fn right_in_words(view: &View, checked: usize, start: Reached, total: i64) -> String {
    let right = view.layout.holding.cell(view.subject, start.position.left, total);
    let exact = view.cell_for(start);
    let answer = match exact.map(|cell| view.stand_in(cell).unwrap_or(cell)) {
        Some(cell) if view.entry(cell) == Some(right) => format!(
            "The game starts at {}, and the first player gets {total}. If your program prints \
             something else, look at how it gets its answer from the table.",
            view.name(cell)
        ),
        Some(cell) => format!(
            "But the game starts at {}, which is not filled here. It should hold {right}.",
            view.name(cell)
        ),
        None => format!("The first player gets {total}."),
    };
    let cells = count(checked, "filled cell");
    format!("No cell is wrong, among the {cells} that a game can reach. {answer}")
}

fn why_nothing_fits(
    solver: &Solver,
    subject: &Subject,
    printed: &Printed,
    best: &Fit,
) -> Result<String, Error> {
    let coins = subject.game.coins().iter().rev().copied().collect();
    let upside_down = Subject::new(Game::new(coins, subject.rules())?);
    let rows = Vec::from_iter(printed.rows.iter().filter(|row| row.entries.len() > 1));
    let reason = if best.agreeing.cells + best.disagreeing.cells == 0 {
        ": none of its cells is filled"
    } else if fit::ranked(solver, &upside_down, printed, Settled::default())?[0].disagreeing.cells
        == 0
    {
        ", but it is right for the stack upside down: the first coin of the input is the top one"
    } else if rows.len() > 2 && rows.iter().all(|row| row.entries == rows[0].entries) {
        ": all its rows are the same, as when Python's `[[0] * n] * n` shares one row among them"
    } else {
        "; check that it was printed for this stack and these rules"
    };
    Ok(format!("no layout fits the table{reason}"))
}
