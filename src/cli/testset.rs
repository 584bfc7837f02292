//! `xoinc testset`: cases with answers that no catalogued mistake survives.

use std::io::Write;
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::options::judging::TaskOptions;
use super::terminal::{note, style};
use crate::failure::{Failure, Result};
use crate::files::{folder, name_of};
use crate::judge::sets::formats::{FORMATS, Format};
use crate::judge::sets::{Set, Subtask, equal_points, handout};
use crate::words::{count, grouped, shown};

/// With more, equal points would not be whole numbers worth having.
const MOST_SUBTASKS: usize = 20;

#[derive(Args)]
pub struct Testset {
    /// A folder that is new or empty, or a name that ends in .zip
    #[arg(required_unless_present = "handout")]
    folder: Option<PathBuf>,

    /// Write the statement, and a model solution in C++, Java and Python, into this folder
    #[arg(long, value_name = "FOLDER")]
    handout: Option<PathBuf>,

    /// How to lay the cases out
    #[arg(long, value_name = "NAME", default_value = FORMATS[0].name, ignore_case = true)]
    #[arg(value_parser = format_parser())]
    format: &'static Format,

    /// Another seed gives other cases, which a solver cannot know in advance
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Make a scored group for each greatest count, as in 200,2000,10000
    #[arg(long, value_name = "COUNTS", value_delimiter = ',', value_parser = trimmed::<NonZeroUsize>)]
    subtasks: Vec<NonZeroUsize>,

    /// The points of each group, as in 20,30,50 [default: equal shares of 100]
    #[arg(long, value_name = "POINTS", value_delimiter = ',', requires = "subtasks")]
    #[arg(value_parser = trimmed::<NonZeroU16>)]
    points: Vec<NonZeroU16>,

    #[command(flatten)]
    task: TaskOptions,
}

fn format_parser() -> impl TypedValueParser<Value = &'static Format> {
    let names = FORMATS.iter().map(|format| PossibleValue::new(format.name).help(format.about));
    PossibleValuesParser::new(names).map(|name| {
        *FORMATS
            .iter()
            .find(|format| format.name.eq_ignore_ascii_case(&name))
            .expect("it was listed")
    })
}

fn trimmed<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.trim().parse().map_err(|_| "expected whole numbers above 0, with commas only between them")
}

impl Testset {
    pub fn run(self) -> Result<()> {
        self.folder.iter().chain(&self.handout).try_for_each(|place| folder::check_empty(place))?;
        if self.folder == self.handout {
            return Err(Failure::new("the handout cannot go into the set's own folder")
                .help("name another folder for it"));
        }
        let set = self.set()?;
        if let Some(folder) = &self.folder {
            folder::fill(folder, &set.files())?;
        }
        if let Some(folder) = &self.handout {
            folder::fill(folder, &handout::files(&set))?;
            handout::models::advice(&set.task).iter().for_each(note);
            writeln!(
                style::stdout(),
                "Wrote the statement and three model solutions to {}.",
                shown(folder)
            )?;
        }
        self.folder.as_deref().map_or(Ok(()), |folder| self.describe(&set, folder))
    }

    fn describe(&self, set: &Set, folder: &Path) -> Result<()> {
        let defeats = set.defeats();
        let name = name_of(&folder.canonicalize().unwrap_or_default());
        (self.format.advice)(set, name.trim_end_matches(".zip")).iter().for_each(note);

        let mut out = style::stdout();
        writeln!(
            out,
            "Wrote {} cases to {}. Each known mistake that can show fails on one:",
            set.cases(),
            shown(folder)
        )?;
        let rows = defeats
            .into_iter()
            .map(|(name, files)| ([name.to_owned(), files[0].clone()], files[1..].join("  ")));
        style::columns(&mut out, ["mistake", "defeated by"], &Vec::from_iter(rows))?;
        for group in set.groups() {
            let (cases, most) = (count(group.cases.len(), "case"), grouped(group.max_coins));
            writeln!(
                out,
                "{}: {} points, for {cases} of up to {most} coins",
                group.name, group.points
            )?;
        }
        Ok(out.flush()?)
    }

    fn set(&self) -> Result<Set> {
        let subtasks = self.subtasks()?;
        let most_coins = subtasks.last().map(|last| last.most_coins);
        let task = self.task.task(None, None).within(most_coins, None);
        Set::new(task.solvable()?, subtasks, self.format, self.seed)
    }

    fn subtasks(&self) -> Result<Vec<Subtask>> {
        let (sizes, groups) = (&self.subtasks, self.subtasks.len());
        let refuse = |cause: String, help: &str| Err(Failure::new(cause).help(help));
        if !sizes.is_sorted_by(|smaller, larger| smaller < larger) {
            return refuse(
                "the counts of --subtasks must rise".into(),
                "write them as in 200,2000,10000, with no commas inside a count",
            );
        } else if groups > MOST_SUBTASKS {
            return refuse(
                format!("a set can have at most {MOST_SUBTASKS} subtasks"),
                "give fewer counts",
            );
        } else if ![0, groups].contains(&self.points.len()) {
            return refuse(
                format!("--points must have a number for each of the {}", count(groups, "subtask")),
                "or leave it out, for equal points",
            );
        } else if let (Some(most), Some(last)) = (self.task.max_coins, sizes.last())
            && most != *last
        {
            return refuse(
                format!("--max-coins is {most}, but the last subtask has {last}"),
                "make them agree, or leave out --max-coins",
            );
        }
        let points = |index: usize| {
            self.points.get(index).map_or(equal_points(index, groups), |points| points.get().into())
        };
        Ok(sizes
            .iter()
            .enumerate()
            .map(|(index, size)| Subtask { most_coins: size.get(), points: points(index) })
            .collect())
    }
}
