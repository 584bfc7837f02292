//! Where a command's stack comes from.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::{Game, Rules};
use clap::{Args, ValueHint};

use crate::cli::failure::{Failure, Result};
use crate::cli::input::{Count, STDIN, Source};

pub const JUDGE_INPUT: &str = "xoinc.in";
pub const JUDGE_OUTPUT: &str = "xoinc.out";

#[derive(Args)]
pub struct StackOptions {
    /// A count and then the coins, top first, or a list in brackets; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,

    /// The coins themselves, top first: 1,3,1,7,2
    #[arg(long, value_name = "LIST", conflicts_with = "file", allow_hyphen_values = true)]
    pub coins: Option<String>,

    /// Every number in the file is a coin (one row or one column)
    #[arg(long)]
    pub no_count: bool,
}

impl StackOptions {
    pub fn is_named(&self) -> bool {
        self.file.is_some() || self.coins.is_some()
    }

    /// With no stack named or piped in, reads the judge's file. Returns whether it will.
    pub fn default_to_judge(&mut self, always: bool) -> Result<bool> {
        let as_judge = always || (!self.is_named() && stdin_is_idle());
        if as_judge && !self.is_named() {
            if !Path::new(JUDGE_INPUT).exists() {
                let help = "name a file, pipe a stack in, or try `xoinc --coins 1,3,1,7,2`; \
                            `xoinc --help` has more";
                return Err(Failure::new(format!("there is no {JUDGE_INPUT} here")).help(help));
            }
            self.file = Some(JUDGE_INPUT.into());
        }
        Ok(as_judge)
    }

    pub fn game(&self, rules: Rules) -> Result<Game> {
        let coins = match &self.coins {
            Some(list) => Source::flag("--coins", list).coins(Count::Absent)?,
            None => {
                let source = Source::open(self.file.as_deref().unwrap_or(Path::new(STDIN)))?;
                source.coins(if self.no_count { Count::Absent } else { Count::First })?
            }
        };
        Ok(Game::new(coins, rules)?)
    }
}

/// Whether standard input is a terminal or the null device. An empty pipe is neither.
fn stdin_is_idle() -> bool {
    io::stdin().is_terminal() || stdin_is_null().unwrap_or(false)
}

#[cfg(unix)]
fn stdin_is_null() -> io::Result<bool> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let stdin = std::fs::File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata()?;
    Ok(stdin.file_type().is_char_device() && stdin.rdev() == std::fs::metadata("/dev/null")?.rdev())
}

#[cfg(not(unix))]
fn stdin_is_null() -> io::Result<bool> {
    Err(io::ErrorKind::Unsupported.into())
}
