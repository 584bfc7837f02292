//! An existing folder of tests, and whether its own answers are right.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Rules;

use super::cases::Case;
use super::source::Source;
use crate::failure::{Failure, Result};
use crate::stacks::read::Count;
use crate::words::clipped;

pub struct Survey {
    /// Fewest coins first.
    pub inputs: Vec<PathBuf>,
    pub wrong_answers: Vec<WrongAnswer>,
    pub files: Vec<PathBuf>,
}

pub struct WrongAnswer {
    pub file: PathBuf,
    pub says: String,
    pub right: i64,
}

/// Reads every test, so that a bad file is refused before the program runs.
pub fn survey(folder: &Path, rules: Rules) -> Result<Survey> {
    let mut files = Vec::new();
    list(folder, &mut files)?;
    files.sort();
    let has = |file: &Path, wanted: &str| {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    let (mut inputs, mut wrong_answers) = (Vec::new(), Vec::new());
    for input in files.iter().filter(|file| has(file, "in")) {
        let name_file = |failure: Failure| Failure {
            cause: format!("{}: {}", input.display(), failure.cause),
            ..failure
        };
        let coins = Source::open(input)?.read(Count::First).map_err(name_file)?.coins;
        inputs.push((coins.len(), input.clone()));
        let right = crate::judge::answer(&coins, rules).map_err(name_file)?;

        let answers = ["out", "ans", "OUT", "ANS"].map(|extension| input.with_extension(extension));
        for file in answers.into_iter().filter(|file| files.binary_search(file).is_ok()) {
            let source = Source::open(&file)?;
            let says = source.text();
            if says.trim() != right.to_string() {
                wrong_answers.push(WrongAnswer { says: clipped(says.trim(), 40), file, right });
            }
        }
    }
    if inputs.is_empty() {
        return Err(Failure::new(format!("there are no .in files in {}", folder.display()))
            .help("`xoinc testset FOLDER` writes some"));
    }
    inputs.sort();
    Ok(Survey {
        inputs: inputs.into_iter().map(|(_, input)| input).collect(),
        wrong_answers,
        files,
    })
}

/// Goes into subfolders, as a Kattis package needs, but not through links.
fn list(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    let cannot_read = Failure::cannot("read", folder);
    for entry in fs::read_dir(folder).map_err(&cannot_read)? {
        let entry = entry.map_err(&cannot_read)?;
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if entry.file_type().map_err(&cannot_read)?.is_dir() {
            list(&entry.path(), files)?;
        } else if entry.path().is_file() {
            files.push(entry.path());
        }
    }
    Ok(())
}

/// The file as it is, unless it has more than numbers, which no judge would send.
pub fn case(file: &Path) -> Result<Case> {
    let source = Source::open(file)?;
    let coins = source.read(Count::First)?.coins;
    let plain = source.bytes.iter().all(|byte| b"0123456789- \t\r\n".contains(byte));
    let input = if plain { source.bytes } else { crate::stacks::input_text(&coins).into() };
    Ok(Case { coins, input, file: Some(file.to_owned()) })
}
