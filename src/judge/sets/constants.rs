//! The programs that go with a set are whole programs for Xoinc, with the rules in constants.

use crate::judge::regex;

/// The program with other values for these constants, each of which is written as `NAME = value`.
pub fn with_constants(program: &str, constants: &[(&str, String)]) -> String {
    let mut text = program.to_owned();
    for (name, value) in constants {
        let definition = regex(&format!(r"\b{name} = \w+"));
        text = definition.replace(&text, format!("{name} = {value}")).into();
    }
    text
}
