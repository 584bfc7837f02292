//! `xoinc explain`: the method, worked on the user's own stack.

mod comparison;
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
use super::exit::Exit;
use super::options::rules::RuleOptions;
use super::options::solver::{Budget, SolverOptions};
use super::options::stack::StackOptions;
use super::terminal::{note, style};
use crate::Position;
use crate::failure::{Failure, Result};
use crate::files::input::{Input, STDIN};
use crate::files::output::{Destination, json_line};
use crate::game::turns;
use crate::lesson::compare::{self, Finding, GivenLayout, printed};
use crate::lesson::export;
use crate::lesson::index::Index;
use crate::lesson::page::document::Document;
use crate::lesson::page::{self, Opening};
use crate::lesson::study::Study;
use crate::lesson::subject::{Subject, cell_named, interesting};
use crate::words::{count, grouped};

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    stack: StackOptions,

    /// The cell to work through, by coins left and limit: 3,2
    #[arg(long, value_name = "LEFT,LIMIT", value_parser = cell_named)]
    cell: Option<Position>,

    /// What the table's columns are [default: limit]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    index: Option<Index>,

    /// Print the whole table as CSV, and nothing else
    #[arg(long, conflicts_with = "cell")]
    csv: bool,

    /// Write an interactive page to this file
    #[arg(long, value_name = "FILE", conflicts_with = "csv")]
    html: Option<PathBuf>,

    /// Find the first wrong cell in the table that your program printed; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["csv", "cell"], help_heading = COMPARING)]
    compare: Option<PathBuf>,

    /// Settle how that table is laid out, with any of these words: left, gone or next-coin;
    /// last-take or limit; straight or swapped; rows-from-0 or rows-from-1; columns-from-0 or
    /// columns-from-1; totals or leads
    #[arg(long, value_name = "WORD,...", requires = "compare", help_heading = COMPARING)]
    layout: Option<GivenLayout>,

    /// Print the wrong cell as JSON
    #[arg(long, requires = "compare", help_heading = COMPARING)]
    json: bool,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    solver: SolverOptions,
}

const COMPARING: &str = "Your own table";

impl ValueEnum for Index {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let form = format!("{}[left][{}]", self.table_name(), self.column_name());
        Some(PossibleValue::new(self.name()).help(form))
    }
}

impl Explain {
    pub fn run(mut self) -> Result<Exit> {
        let is_table_piped = self.compare.as_deref() == Some(Path::new(STDIN));
        self.stack.default_to_judge(is_table_piped)?;
        let inputs = Vec::from_iter(self.stack.inputs().into_iter().chain(self.compare.as_deref()));
        if inputs == [Path::new(STDIN); 2] {
            return Err(Failure::new(
                "the stack and the table cannot both come from standard input",
            ));
        }
        let destination = Destination::new(self.html.as_deref(), &inputs)?;
        let subject = Subject::new(self.stack.game(self.rules)?);
        self.cell.map(|cell| self.admit_cell(&subject, cell)).transpose()?;
        if self.html.is_some() {
            refuse_above(page::MAX_COINS, &subject, "--html")?;
        }

        let budget = self.solver.budget(&subject.game);
        let finding = self
            .compare
            .as_deref()
            .map(|file| self.compare(&budget, &subject, file))
            .transpose()?;
        let exit = match finding.as_ref().map(|finding| &finding.outcome) {
            Some(Err(_)) => Exit::Negative,
            Some(Ok(coverage)) if !coverage.is_whole => Exit::BadInput,
            _ => Exit::Success,
        };
        if let Some(path) = &self.html {
            let written = self.write_page(&budget, &subject, finding.as_ref(), &destination);
            exit.despite_closed_pipe(
                written.map(|()| note(format!("wrote {}; open it in a browser", path.display()))),
            )?;
        }
        exit.despite_closed_pipe(match &finding {
            _ if self.html.is_some() && matches!(destination, Destination::Stdout) => Ok(()),
            Some(finding) => self.report(finding),
            None if self.csv => self.export(&budget, &subject),
            None if self.html.is_some() => Ok(()),
            None => self.teach(&budget, &subject),
        })
    }

    fn index(&self) -> Index {
        self.index.unwrap_or(Index::Limit)
    }

    fn admit_cell(&self, subject: &Subject, cell: Position) -> Result<()> {
        let rules = subject.rules();
        match self.index().column(rules, subject.admit_cell(cell)?) {
            Some(_) => Ok(()),
            None => Err(Failure::new(format!("no last take gives a limit of {}", cell.limit))
                .help(format!(
                    "--cell names the limit, which is {} after a take of k",
                    rules.formula()
                ))),
        }
    }

    fn compare(&self, budget: &Budget, subject: &Subject, file: &Path) -> Result<Finding> {
        let mut tally = compare::TextSize::new(&subject.game, self.solver.memory_limit())?;
        let source = Input::open_watched(file, |piece| tally.add(piece))?;
        let table = printed::read(&source.text(), tally.room())
            .map_err(|failure| failure.within(&source.name))?;
        for line in table.skipped.iter().filter(|_| self.json) {
            note(format!("the line `{line}` is no part of the table"));
        }
        let settled = self.layout.clone().unwrap_or_default();
        let settled = self.index.into_iter().fold(settled, GivenLayout::or_by);
        comparison::settle(
            budget.ask(|solver| compare::compare(solver, subject, &table, &settled))?,
        )
    }

    fn report(&self, finding: &Finding) -> Result<()> {
        if self.json {
            return Destination::Stdout.write(|out| json_line(out, &comparison::json(finding)));
        }
        let mut out = style::stdout();
        comparison::write(&mut out, finding)?;
        Ok(out.flush()?)
    }

    fn export(&self, budget: &Budget, subject: &Subject) -> Result<()> {
        refuse_above(csv::MAX_COINS, subject, "--csv")?;
        budget.ask(|solver| {
            let rows = export::rows(solver, subject, self.index())?;
            let rows = rows.map(|row| row.map_err(|error| budget.refusal(error)));
            Ok(Destination::Stdout.write(|out| csv::write(out, subject.size(), rows)))
        })?
    }

    fn write_page(
        &self,
        budget: &Budget,
        subject: &Subject,
        finding: Option<&Finding>,
        destination: &Destination,
    ) -> Result<()> {
        let wrong =
            finding.and_then(|finding| finding.outcome.as_ref().err()).map(|wrong| wrong.position);
        let line = budget.ask(|solver| subject.line(solver))?;
        let study = budget.ask(|solver| Study::new(solver, subject, &line, self.cell.or(wrong)))?;
        let index = finding.map_or(self.index(), |finding| finding.index);
        let has_other_dp = finding.is_some_and(|it| !it.has_lessons_names(subject.rules()));
        let opening = Opening { index, is_cell_asked: self.cell.is_some(), wrong, has_other_dp };
        let name = self.stack.file_name();
        let page =
            Document { name, subject, line: &line, study: &study, opening, finding }.render();
        destination.write(|out| Ok(out.write_all(page.as_bytes())?))
    }

    fn teach(&self, budget: &Budget, subject: &Subject) -> Result<()> {
        let (index, rules, mut out) = (self.index(), subject.rules(), style::stdout());
        if subject.size() == 0 {
            writeln!(out, "There are no coins, so each player gets 0.")?;
            return Ok(out.flush()?);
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
