//! The language and the name of a program that may have been pasted with neither.

use std::path::Path;

use super::AboutProgram;
use crate::failure::{Failure, Result};
use crate::judge::source::Language;
use crate::judge::source::language::LANGUAGES;
use crate::words::clipped;

const LONGEST_NAME: usize = 60;

/// The one that was chosen, or that the file's name shows, or else all that the text suggests.
pub fn candidates(about: &AboutProgram, text: &str) -> Result<Vec<&'static Language>> {
    if let Some(chosen) = LANGUAGES.iter().find(|it| it.name == about.language.text()) {
        return Ok(vec![chosen]);
    }
    let (name, suggested) = (Path::new(about.name.text()), Language::suggested_by(text));
    let Some(named) = Language::of_file(name) else {
        return match name.extension().filter(|it| !it.eq_ignore_ascii_case("txt")) {
            None => Ok(suggested),
            Some(_) => {
                let name = clipped(about.name.text(), LONGEST_NAME);
                Err(Failure::new(format!("the file {name} is in no language that this page knows"))
                    .help("if it is in one of them after all, choose that in the menu"))
            }
        };
    };
    // Another program may have been pasted over the file's.
    let is_replaced = !suggested.is_empty() && suggested.iter().all(|it| it.name != named.name);
    Ok(if is_replaced { [vec![named], suggested].concat() } else { vec![named] })
}

/// The opened file's own name, if that is a plain one and fits the language. It is never a path.
pub fn file_name(about: &AboutProgram, language: &Language) -> String {
    let name = about.name.text();
    let is_plain = name.chars().all(|mark| mark.is_alphanumeric() || " ()+-._".contains(mark));
    let fits = Language::of_file(name.as_ref()).is_some_and(|named| named.name == language.name);
    if is_plain && fits && name.len() <= LONGEST_NAME {
        name.to_owned()
    } else {
        format!("solution.{}", language.extensions[0])
    }
}
