//! Finds the compilers and interpreters that are installed.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::languages::Toolchain;
use super::words;
use crate::failure::{Failure, Result};
use crate::judge::source::Language;
use crate::judge::source::language::LANGUAGES;
use crate::system::Os;

/// Each installed compiler, as the words that start it. `CXX` may hold several: `ccache g++`.
pub(super) fn installed(language: &Language) -> Result<Vec<Vec<OsString>>> {
    let tool = &Toolchain::of(language).tool;
    let value = tool.variable.and_then(|variable| env::var(variable).ok());
    let Some((variable, value)) = tool.variable.zip(value.filter(|it| !it.trim().is_empty()))
    else {
        let found = tool.names.iter().filter_map(|name| which::which(name).ok());
        let found = Vec::from_iter(found.map(|path| words([path])));
        if found.is_empty() {
            return Err(missing(language, "which is not on the PATH"));
        }
        return Ok(found);
    };
    let split = if Path::new(&value).is_file() { None } else { shlex::split(&value) };
    let mut named = words(split.filter(|split| !split.is_empty()).unwrap_or(vec![value]));
    let path = which::which(&named[0]).map_err(|_| {
        Failure::new(format!("{variable} names `{}`, which was not found", named[0].display()))
            .help(format!("unset {variable}, or {}", Os::HERE.pick(tool.to_install)))
    })?;
    named[0] = path.into();
    Ok(vec![named])
}

/// The path of every compiler and interpreter that a build may use.
pub fn all_tools() -> Vec<PathBuf> {
    let commands = LANGUAGES.iter().flat_map(|language| installed(language).unwrap_or_default());
    commands.flatten().filter_map(|word| which::which(word).ok()).collect()
}

/// Says that a language's compiler is of no use, and how to get one on this system.
pub(super) fn missing(language: &Language, why: &str) -> Failure {
    let tool = &Toolchain::of(language).tool;
    Failure::new(format!("a {} file needs `{}`, {why}", language.name, tool.names[0]))
        .help(Os::HERE.pick(tool.to_install))
}
