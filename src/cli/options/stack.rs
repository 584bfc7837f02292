//! Where a command's stack comes from.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::rules::RuleOptions;
use crate::Game;
use crate::cli::terminal::note;
use crate::failure::{Failure, Result};
use crate::files::input::{Input, STDIN};
use crate::game::presets::JUDGE_INPUT;
use crate::stacks::read::Count;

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

    /// The file that is read, if any, for keeping it from being written over.
    pub fn inputs(&self) -> Vec<&Path> {
        self.coins.is_none().then(|| self.path()).into_iter().collect()
    }

    fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new(STDIN))
    }

    pub fn file_name(&self) -> Option<String> {
        let name = self.path().file_name().filter(|name| *name != STDIN)?;
        Some(name.to_string_lossy().into_owned())
    }

    /// One game, unless the rules are those of a judge whose files hold several.
    pub fn games(&self, rules: RuleOptions) -> Result<Vec<Game>> {
        let choice = rules.choice();
        let (source, count) = match &self.coins {
            Some(list) => (Input::flag("--coins", list), Count::Absent),
            None if self.no_count => (Input::open(self.path())?, Count::Absent),
            None => (Input::open(self.path())?, Count::of(choice.preset)),
        };
        let reading = source.read(count)?;
        if let (Some(game), None) = (reading.other_game, rules.preset) {
            let cause = format!("the title in {} names another game, {}", source.name, game.title);
            let help =
                format!("pass --rules {} to play it, or --rules {}", game.name, choice.preset.name);
            return Err(Failure::new(cause).help(help));
        }
        reading.notes.iter().for_each(|remark| note(format!("in {}, {remark}", source.name)));
        let games = reading.into_stacks().into_iter().map(|coins| Game::new(coins, choice.rules()));
        Ok(games.collect::<Result<_, _>>()?)
    }

    pub fn game(&self, rules: RuleOptions) -> Result<Game> {
        let [game] = self.games(rules)?.try_into().map_err(|games: Vec<Game>| {
            Failure::new(format!(
                "the input holds {} games, and this command takes one",
                games.len()
            ))
            .help("give the count and the coins of one game")
        })?;
        Ok(game)
    }
}

/// Whether standard input is a terminal or the null device. An empty pipe is neither.
fn stdin_is_idle() -> bool {
    io::stdin().is_terminal() || crate::system::stdin_is_null().unwrap_or(false)
}
