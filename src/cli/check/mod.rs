//! `xoinc check`: from a wrong answer to a small stack that shows it, and its cause.

mod report;

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use crate::Game;
use clap::Args;

use self::report::Report;
use super::exit::Exit;
use super::options::{rules::RuleOptions, units};
use super::terminal::output::{Destination, json_line};
use super::terminal::overwrite::Kind;
use super::terminal::{note, style};
use crate::failure::{Failure, Result, too_many_coins};
use crate::judge::program::Program;
use crate::judge::protocol::{Io, Quota};
use crate::judge::trial::{Examiner, Verdict};
use crate::judge::{cases, command, folder, search};
use crate::stacks::problem::{Limits, Problem};

#[derive(Args)]
pub struct Check {
    /// The program and its arguments, run with no shell
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,

    /// Allow only this kind of input and output [default: either]
    #[arg(long, ignore_case = true)]
    io: Option<Io>,

    /// CPU time for each run: 2 (seconds), 500ms
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = units::duration)]
    time_limit: Duration,

    /// Peak resident memory for each run: 256 (MB), 1GB
    #[arg(long, value_name = "SIZE", default_value = "20MB", value_parser = units::megabytes)]
    judge_memory: u64,

    /// The largest stack to try [default: the judge's]
    #[arg(long, value_name = "N")]
    max_coins: Option<NonZeroUsize>,

    /// The least and greatest coin to try [default: the judge's]
    #[arg(long, value_name = "MIN..MAX", value_parser = values, allow_hyphen_values = true)]
    values: Option<RangeInclusive<i64>>,

    /// How many stacks to try
    #[arg(long, value_name = "N", default_value = "600", conflicts_with = "dir")]
    tests: NonZeroUsize,

    /// Another seed gives other stacks
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Run the .in files in this folder instead, and check their .out or .ans files
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,

    /// Keep the failing stack in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RuleOptions,
}

fn values(text: &str) -> Result<RangeInclusive<i64>, String> {
    let ends =
        text.split_once("..").map(|(least, greatest)| (least, greatest.trim_start_matches('=')));
    match ends.map(|(least, greatest)| (least.trim().parse(), greatest.trim().parse())) {
        Some((Ok(least), Ok(greatest))) if least <= greatest => Ok(least..=greatest),
        _ => Err("expected the least value and the greatest, such as 1..100 or -5..5".into()),
    }
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        let limits = self.limits()?;
        let command = command::resolve(&self.command)?;
        let files =
            self.dir.as_deref().map(|dir| folder::survey(dir, self.rules.rules())).transpose()?;
        let tests = files.iter().flat_map(|files| &files.files).map(PathBuf::as_path);
        let inputs: Vec<_> = command.iter().map(std::path::Path::new).chain(tests).collect();
        let save = self
            .save
            .as_deref()
            .map(|path| Destination::new(Some(path), Kind::Stack, &inputs))
            .transpose()?;
        if cfg!(not(unix)) {
            note("on this system, processes that the program starts are not measured or stopped");
        }

        let quota = Quota { time: self.time_limit, memory: self.judge_memory };
        let program = Program::start(&command)?;
        let mut examiner = Examiner::new(program, self.rules.rules(), quota, self.io);
        let findings = match &files {
            Some(files) => search::run(
                &mut examiner,
                files.inputs.iter().map(|path| folder::case(path)),
                &limits,
            ),
            None => search::run(
                &mut examiner,
                cases::generate(&limits, self.tests.get(), self.seed).map(Ok),
                &limits,
            ),
        }?;
        drop(examiner);

        if let (Some(save), Some(failed)) = (save, &findings.failed) {
            save.write(|out| {
                Ok(crate::stacks::write_input(out, failed.trial.coins.iter().copied())?)
            })?;
        }
        let wrong_files = files.map(|files| files.wrong_answers).unwrap_or_default();
        let report = Report { options: &self, findings, wrong_files };
        let exit = if report.verdict() == Verdict::Ac { Exit::Success } else { Exit::Negative };
        exit.despite_closed_pipe(match self.json {
            true => Destination::Stdout.write(|out| json_line(out, &report.json())),
            false => {
                let mut out = style::stdout();
                report.write(&mut out).and_then(|()| Ok(out.flush()?))
            }
        })
    }

    /// The judge's limits with the flags applied, if the largest stack can be solved.
    fn limits(&self) -> Result<Limits> {
        let judge = Problem::of(self.rules.choice().preset).limits;
        let most = self.max_coins.map_or(*judge.coins.end(), usize::from);
        let values = self.values.clone().unwrap_or(judge.values);
        if most > Game::MAX_COINS {
            return Err(too_many_coins());
        }
        let heaviest =
            std::cmp::max_by_key(*values.start(), *values.end(), |value| value.unsigned_abs());
        let largest = Game::new(vec![heaviest; most], self.rules.rules())
            .map_err(|error| Failure::from(error).help("lower --values or --max-coins"))?;
        crate::Solver::new()
            .admit_all(&[(&largest, crate::solver::Request::Line)])
            .map_err(|error| Failure::from(error).help("lower --max-coins"))?;
        Ok(Limits { coins: most.min(*judge.coins.start())..=most, values })
    }
}
