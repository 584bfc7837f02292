//! `xoinc explain`: the method, worked on the user's own stack.

mod csv;
mod grid;
mod terminal;
mod worked;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use self::grid::Grid;
use self::worked::Worked;
use super::options::rules::RuleOptions;
use super::options::solver::{Budget, SolverOptions};
use super::options::stack::StackOptions;
use super::terminal::output::Destination;
use super::terminal::overwrite::Kind;
use super::terminal::{note, style};
use crate::Position;
use crate::failure::{Failure, Result};
use crate::game::turns;
use crate::lesson::index::Index;
use crate::lesson::study::Study;
use crate::lesson::subject::{Subject, interesting};
use crate::lesson::{export, page};
use crate::words::{count, grouped};

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    stack: StackOptions,

    /// The cell to work through, by coins left and limit: 3,2
    #[arg(long, value_name = "LEFT,LIMIT", value_parser = cell)]
    cell: Option<Position>,

    /// What the table's columns are
    #[arg(long, value_name = "NAME", default_value = "limit", ignore_case = true)]
    index: Index,

    /// Print the whole table as CSV, and nothing else
    #[arg(long, conflicts_with = "cell")]
    csv: bool,

    /// Write an interactive page to this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["csv", "index"])]
    html: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    solver: SolverOptions,
}

fn cell(text: &str) -> Result<Position, String> {
    let numbers = text.trim_matches(['(', ')', ' ']).split_once(',');
    match numbers.map(|(left, limit)| (left.trim().parse(), limit.trim().parse())) {
        Some((Ok(left @ 1..), Ok(limit @ 1..))) => Ok(Position { left, limit }),
        _ => Err("expected the coins left and the limit, both from 1, such as 3,2".into()),
    }
}

impl ValueEnum for Index {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Limit, Self::LastTake]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let name = if *self == Self::Limit { "limit" } else { "last-take" };
        Some(PossibleValue::new(name).help(format!(
            "{}[left][{}]",
            self.table_name(),
            self.column_name()
        )))
    }
}

impl Explain {
    pub fn run(mut self) -> Result<()> {
        self.stack.default_to_judge(false)?;
        let destination = Destination::new(self.html.as_deref(), Kind::Page, &self.stack.inputs())?;
        let subject = Subject::new(self.stack.game(self.rules.choice())?);
        if let Some(Position { left, .. }) = self.cell.filter(|cell| cell.left > subject.size()) {
            let cause = format!("no cell has {} left", count(left, "coin"));
            return Err(Failure::new(cause).help(format!("the stack has {}", subject.size())));
        }

        let budget = self.solver.budget(&subject.game);
        match &self.html {
            _ if self.csv => self.export(&budget, &subject),
            Some(path) => self.write_page(&budget, &subject, &destination, path),
            None => self.teach(&budget, &subject),
        }
    }

    fn export(&self, budget: &Budget, subject: &Subject) -> Result<()> {
        refuse_above(csv::MAX_COINS, subject, "--csv")?;
        budget.ask(|solver| {
            let rows = export::rows(solver, subject, self.index)?;
            let rows = rows.map(|row| row.map_err(|error| budget.refusal(error)));
            Ok(Destination::Stdout.write(|out| csv::write(out, subject.size(), rows)))
        })?
    }

    fn write_page(
        &self,
        budget: &Budget,
        subject: &Subject,
        destination: &Destination,
        path: &Path,
    ) -> Result<()> {
        refuse_above(page::MAX_COINS, subject, "--html")?;
        let study = budget.ask(|solver| Study::new(solver, subject))?;
        let page = page::render(subject, &study, self.stack.file_name().as_deref(), self.cell);
        destination.write(|out| Ok(out.write_all(page.as_bytes())?))?;
        note(format!("wrote {}; open it in a browser", path.display()));
        Ok(())
    }

    fn teach(&self, budget: &Budget, subject: &Subject) -> Result<()> {
        let (index, rules, mut out) = (self.index, subject.rules(), style::stdout());
        if subject.size() == 0 {
            writeln!(out, "There are no coins, so each player gets 0.")?;
            return Ok(out.flush()?);
        }
        if let Some(cell) = self.cell.filter(|&cell| index.column(rules, cell).is_none()) {
            let help =
                format!("--cell names the limit, which is {} after a take of k", rules.formula());
            return Err(
                Failure::new(format!("no last take gives a limit of {}", cell.limit)).help(help)
            );
        }

        let line = budget.ask(|solver| subject.line(solver))?;
        let visited = turns(&subject.game, &line.takes).map(|turn| turn.before);
        let on_line = interesting(visited.filter(|&at| index.column(rules, at).is_some()));
        let first_cell = Position { left: subject.size(), limit: index.limit(rules, 1) };
        let cell = self.cell.or(on_line).unwrap_or(first_cell);
        let column = index.column(rules, cell).expect("the cell has a column");
        let worked = Worked { subject, index, cell, column };
        let grid = Grid::around(subject, index, cell.left, column);
        let cells = budget
            .ask(|solver| subject.cells(solver, grid.positions().chain(worked.positions())))?;
        terminal::write(&mut out, &worked, &grid, &line, &cells)?;
        Ok(out.flush()?)
    }
}

fn refuse_above(most: usize, subject: &Subject, flag: &str) -> Result<()> {
    if subject.size() <= most {
        return Ok(());
    }
    let help =
        format!("it takes at most {} coins; without {flag} there is no such limit", grouped(most));
    Err(Failure::new(format!("{} are too many for {flag}", count(subject.size(), "coin")))
        .help(help))
}
