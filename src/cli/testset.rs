//! `xoinc testset`: cases with answers that no catalogued mistake survives.

use std::io::Write;
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::options::judging::TaskOptions;
use super::options::units;
use super::terminal::{note, style};
use crate::failure::{Failure, Result};
use crate::files::{folder, name_of};
use crate::judge::sets::formats::{FORMATS, Format};
use crate::judge::sets::limits::WantedLimits;
use crate::judge::sets::{Set, Subtask, equal_points, handout};
use crate::words::{count, grouped, megabytes, shown};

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

    /// Whoever knows the seed can make the same cases [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// CPU time for C++: 2 (seconds), 500ms [default: the judge's, or what the models need]
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    time_limit: Option<Duration>,

    /// Memory for C++: 256 (MB), 1GB [default: the judge's, or what the models need]
    #[arg(long, value_name = "SIZE", value_parser = units::megabytes)]
    judge_memory: Option<u64>,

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

/// It has 53 bits, since JSON readers round larger numbers.
fn random_seed() -> Result<u64> {
    let bits = getrandom::u64().map_err(|error| Failure::new(error).help("give --seed"))?;
    Ok(bits >> (u64::BITS - f64::MANTISSA_DIGITS))
}

impl Testset {
    pub fn run(self) -> Result<()> {
        self.folder.iter().chain(&self.handout).try_for_each(|place| folder::check_empty(place))?;
        if self.folder == self.handout {
            return Err(Failure::new("the handout cannot go into the set's own folder")
                .help("name another folder for it"));
        }
        let seed = self.seed.map_or_else(random_seed, Ok)?;
        let set = self.set(seed)?;
        let models = handout::models::ALL.iter();
        for model in models.filter(|model| !self.format.limits.are_met_by(model, &set.task)) {
            let name = model.file_name;
            note(format!(
                "{name} would miss the limits on the largest cases, so no handout has it"
            ));
        }
        if let Some(folder) = &self.folder {
            folder::fill(folder, &set.files())?;
        }
        if let Some(folder) = &self.handout {
            folder::fill(folder, &handout::files(&set))?;
            writeln!(
                style::stdout(),
                "Wrote the statement and the model solutions to {}.",
                shown(folder)
            )?;
        }
        self.folder.as_deref().map_or(Ok(()), |folder| self.describe(&set, seed, folder))
    }

    fn describe(&self, set: &Set, seed: u64, folder: &Path) -> Result<()> {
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
        let (seconds, memory) = (set.limits().time.as_secs_f64(), megabytes(set.limits().memory));
        writeln!(out, "The limits are {seconds} s and {memory}.")?;
        writeln!(out, "The seed is {seed}. Keep it and the set from your pupils.")?;
        Ok(out.flush()?)
    }

    fn set(&self, seed: u64) -> Result<Set> {
        let subtasks = self.subtasks()?;
        let most_coins = subtasks.last().map(|last| last.most_coins);
        let task = self.task.task(None, None).within(most_coins, None);
        let wanted = WantedLimits { time: self.time_limit, memory: self.judge_memory };
        Set::new(task.solvable()?, subtasks, self.format, seed, wanted)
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
