//! Makes a command that was typed in one folder work in another.

use std::ffi::OsString;
use std::io;
use std::path::{self, Path};
use std::process::Command;

use crate::failure::{Failure, Result};
use crate::stacks::problem::{JUDGE_INPUT, JUDGE_OUTPUT};

/// Makes absolute each word that is spelled like a path and names something that exists.
pub fn resolve(words: &[OsString]) -> Result<Vec<OsString>> {
    let resolve = |(index, word): (usize, &OsString)| {
        let (path, text) = (Path::new(word), word.to_string_lossy());
        // A program without a separator is looked up on PATH, as in a shell.
        let like_path = text.contains(path::is_separator) || (index > 0 && text.contains('.'));
        let for_judge = [JUDGE_INPUT, JUDGE_OUTPUT].contains(&text.trim_start_matches("./"));
        match like_path && !for_judge && path.is_relative() && path.exists() {
            true => path::absolute(path).map(OsString::from).map_err(Failure::cannot("find", path)),
            false => Ok(word.clone()),
        }
    };
    words.iter().enumerate().map(resolve).collect()
}

/// A bare word may be a file, as in `sh run`, or not, as in `go run`. A copy serves both.
pub fn furnish(folder: &Path, command: &[OsString]) -> io::Result<()> {
    let words = command.iter().skip(1).map(Path::new);
    for file in
        words.filter(|word| word.is_relative() && word.extension().is_none() && word.is_file())
    {
        std::fs::copy(file, folder.join(file))?;
    }
    Ok(())
}

pub fn build(words: &[OsString]) -> io::Result<Command> {
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(arguments);
    // `java Main` looks for its class in the current folder, unless told where.
    if std::env::var_os("CLASSPATH").is_none() {
        command.env("CLASSPATH", std::env::current_dir()?);
    }
    Ok(command)
}
