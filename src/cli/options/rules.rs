//! The flags that choose the rules.

use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};

use crate::Rules;
use crate::game::syntax::{self, Formula};
use crate::game::{Preset, RuleChoice};

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// The game to play, which is xoinc unless you name another
    #[arg(long = "rules", value_name = "NAME", value_parser = PresetParser)]
    pub preset: Option<&'static Preset>,

    /// The most coins that the first take may have, in place of the game's own limit
    #[arg(long, value_name = "N", value_parser = syntax::first_limit, allow_negative_numbers = true)]
    first_limit: Option<usize>,

    /// The limit after a take of k, in place of the game's own: 4, k, 3k, k+1, 2k-1
    #[arg(long, value_name = "RULE", allow_hyphen_values = true)]
    next_limit: Option<Formula>,
}

impl RuleOptions {
    pub fn choice(self) -> RuleChoice {
        self.over(RuleChoice::default())
    }

    /// The flags that were given, and `default` for the others. A named game replaces it whole.
    pub fn over(self, default: RuleChoice) -> RuleChoice {
        let base = match self.preset {
            Some(preset) => RuleChoice { preset, ..RuleChoice::default() },
            None => default,
        };
        RuleChoice {
            preset: base.preset,
            first_limit: self.first_limit.or(base.first_limit),
            next_limit: self.next_limit.or(base.next_limit),
        }
    }

    pub fn rules(self) -> Rules {
        self.choice().rules()
    }
}

/// Accepts every spelling of a name, and offers the usual ones in help and completions.
#[derive(Clone)]
struct PresetParser;

impl TypedValueParser for PresetParser {
    type Value = &'static Preset;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> clap::error::Result<&'static Preset> {
        <&Preset>::from_str.parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(crate::game::presets::PRESETS.iter().map(|preset| preset.name.into())))
    }
}
