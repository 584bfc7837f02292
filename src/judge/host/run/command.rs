//! Makes a command that was typed in one folder work in another.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::process::Command;
use std::{env, io};

use crate::failure::{Failure, Result};
use crate::game::presets::{JUDGE_INPUT, JUDGE_OUTPUT};

const CLASS_PATH_FLAGS: [&str; 3] = ["-cp", "-classpath", "--class-path"];

/// Makes absolute each word that is spelled like a path and names something that exists.
pub fn resolve(words: &[OsString]) -> Result<Vec<OsString>> {
    let resolve = |(index, word): (usize, &OsString)| {
        let (path, text) = (Path::new(word), word.to_string_lossy());
        if index > 0 && CLASS_PATH_FLAGS.iter().any(|flag| words[index - 1] == *flag) {
            return Ok(absolute_list(word));
        }
        // A program without a separator is looked up on PATH, as in a shell.
        let like_path = text.contains(path::is_separator) || (index > 0 && text.contains('.'));
        let for_judge = [JUDGE_INPUT, JUDGE_OUTPUT].contains(&text.trim_start_matches("./"));
        if like_path && !for_judge && path.is_relative() && path.exists() {
            return path::absolute(path).map(OsString::from).map_err(Failure::cannot("find", path));
        }
        Ok(word.clone())
    };
    words.iter().enumerate().map(resolve).collect()
}

/// `java Main` and `python3 -m sol` look in the current folder, unless told where else.
pub fn search_paths() -> Vec<(String, OsString)> {
    let here_first = |name: &str| {
        let listed = env::var_os(name).unwrap_or_default();
        let paths = [".".into()].into_iter().chain(env::split_paths(&listed));
        (name.to_owned(), absolute_list(&env::join_paths(paths).unwrap_or_default()))
    };
    let no_cache = ("PYTHONDONTWRITEBYTECODE".to_owned(), "1".into());
    vec![here_first("CLASSPATH"), here_first("PYTHONPATH"), no_cache]
}

fn absolute_list(list: &OsStr) -> OsString {
    let paths = env::split_paths(list).filter_map(|path| path::absolute(path).ok());
    env::join_paths(paths).unwrap_or_else(|_| list.to_owned())
}

/// A bare word may be a file, as in `sh run`, or not, as in `go run`. A copy serves both.
pub fn copy_named_files(folder: &Path, command: &[OsString]) -> io::Result<()> {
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
    Ok(command)
}
