//! The flags that `check`, `grade`, `testset` and `validate` share.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::rules::RuleOptions;
use super::units;
use crate::failure::{Failure, Result};
use crate::game::presets::Limits;
use crate::game::{Preset, RuleChoice};
use crate::judge::check::Reveal;
use crate::judge::examine::run::Io;
use crate::judge::host::Overrides;
use crate::judge::problem::task::Task;

#[derive(Args)]
pub struct TaskOptions {
    /// The most coins in a stack [default: the judge's]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pub max_coins: Option<NonZeroUsize>,

    /// The least and greatest coin [default: the judge's]
    #[arg(long, value_name = "MIN..MAX", value_parser = values, allow_hyphen_values = true)]
    #[arg(help_heading = "Rules")]
    values: Option<RangeInclusive<i64>>,

    #[command(flatten)]
    pub rules: RuleOptions,
}

fn values(text: &str) -> Result<RangeInclusive<i64>, String> {
    let ends =
        text.split_once("..").map(|(least, greatest)| (least, greatest.trim_start_matches('=')));
    match ends.map(|(least, greatest)| (least.trim().parse(), greatest.trim().parse())) {
        Some((Ok(least), Ok(greatest))) if least <= greatest => Ok(least..=greatest),
        _ => Err("expected the least value and the greatest, such as 1..100 or -5..5".into()),
    }
}

impl TaskOptions {
    pub fn narrows(&self) -> bool {
        self.max_coins.is_some() || self.values.is_some()
    }

    /// The flags, over what a set records, over the problem that a file names, over Xoinc.
    pub fn task(&self, recorded: Option<&Task>, named: Option<&'static Preset>) -> Task {
        let named = RuleChoice { preset: named.unwrap_or_default(), ..RuleChoice::default() };
        let choice = self.rules.over(recorded.map_or(named, |task| task.choice));
        let base = match recorded {
            Some(task) if task.choice.preset == choice.preset => Task { choice, ..task.clone() },
            _ => Task::usual(choice),
        };
        base.within(self.max_coins.map(usize::from), self.values.clone())
    }

    /// The stacks of a folder that are to be run: all, but for what these flags rule out.
    pub fn wanted(&self) -> Limits {
        let most = self.max_coins.map_or(usize::MAX, usize::from);
        Limits { coins: 0..=most, values: self.values.clone().unwrap_or(i64::MIN..=i64::MAX) }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// CPU time for each run: 2 (seconds), 500ms [default: the judge's, for the language]
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    time_limit: Option<Duration>,

    /// Peak resident memory for each run: 256 (MB), 1GB [default: the judge's, for the language]
    #[arg(long, value_name = "SIZE", value_parser = units::megabytes)]
    judge_memory: Option<u64>,

    /// Allow only this kind of input and output [default: either]
    #[arg(long, ignore_case = true)]
    io: Option<IoName>,

    /// More flags for the compiler, as in '-std=c++20 -DDEBUG'
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    compiler_flags: Vec<String>,

    /// Do not confine students' programs, or the edited ones that a repair tries
    #[arg(long)]
    no_sandbox: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum IoName {
    /// Standard input and output
    Stdio,
    /// xoinc.in and xoinc.out
    File,
}

impl ValueEnum for Reveal {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Verdict, Self::Stack, Self::Cause, Self::Line, Self::Change]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let names = ["verdict", "stack", "cause", "line", "change"];
        Some(PossibleValue::new(names[*self as usize]))
    }
}

impl RunOptions {
    pub fn overrides(&self) -> Result<Overrides> {
        let flags = shlex::split(&self.compiler_flags.join(" "));
        let compiler_flags = flags
            .ok_or_else(|| Failure::new("--compiler-flags has a quote that is never closed"))?;
        let io = self.io.map(|name| match name {
            IoName::Stdio => Io::Stdio,
            IoName::File => Io::File,
        });
        Ok(Overrides {
            time: self.time_limit,
            memory: self.judge_memory,
            io,
            compiler_flags,
            no_sandbox: self.no_sandbox,
            companions: Vec::new(),
        })
    }
}
