//! Finds the cause of a crash in how a program ended and in what it wrote to standard error.

use regex::Regex;

use super::protocol::{Ending, Run};
use crate::words::clipped;

const LINES_SHOWN: usize = 6;

/// Where the report of an exception, a panic or a sanitizer states its cause.
const CAUSES: [&str; 7] = [
    r"(?m)^(?:Exception in thread \S+|Caused by:) (?:\w+\.)*(.+)",
    r"(?m)^terminate called after .* of '(.+)'(?:\s+what\(\):( .+))?",
    r"(?m)panicked at .+\n(.+)",
    r"(?m)ERROR: (\w+Sanitizer: [\w-]+)",
    r"(?m)runtime error: (.+)",
    r"(?m)(Assertion .+ failed)",
    r"(?m)^(?:\w+\.)*(\w*(?:Error|Exception|Iteration)\b.*)",
];

pub struct Crash {
    /// What ended the program, as in "it ended with ...".
    pub cause: String,
    /// The innermost line of the user's file that the report names.
    pub line: Option<usize>,
    /// The lines of standard error that are worth showing.
    pub excerpt: Vec<String>,
}

pub fn describe(run: &Run, file_name: Option<&str>) -> Crash {
    let errors = run.errors.as_str();
    let is_python = errors.contains("Traceback (most recent call last)");
    let find = |pattern: &&str| {
        let regex = Regex::new(pattern).expect("the patterns are valid");
        if is_python { regex.captures_iter(errors).last() } else { regex.captures(errors) }
    };
    let stated = CAUSES.iter().find_map(find);
    let lines: Vec<&str> = errors.lines().filter(|line| !line.trim().is_empty()).collect();
    // Python puts the cause last. The others put it first, perhaps after some debugging output.
    let before_cause =
        stated.as_ref().filter(|_| !is_python).map(|found| &errors[..found.get_match().start()]);
    let first = before_cause.map_or(lines.len().saturating_sub(LINES_SHOWN), |before| {
        let whole_lines = before.rsplit_once('\n').map_or("", |(lines, _)| lines);
        whole_lines.lines().filter(|line| !line.trim().is_empty()).count()
    });
    let cause = match stated {
        Some(found) => clipped(
            &found.iter().skip(1).flatten().map(|part| part.as_str()).collect::<String>(),
            140,
        ),
        None => run.crash.map(in_words).unwrap_or_default(),
    };
    let mut places = file_name.map(|name| lines_named(errors, name)).unwrap_or_default();
    if is_python {
        places.reverse();
    }
    let excerpt =
        lines.iter().skip(first).take(LINES_SHOWN).map(|line| clipped(line, 160)).collect();
    Crash { cause, line: places.first().copied(), excerpt }
}

/// The line numbers that `text` gives for a file, in the styles of compilers and of Python.
pub fn lines_named(text: &str, file_name: &str) -> Vec<usize> {
    let pattern = format!(r#"(?:^|[\s/\\("]){}(?::|", line )(\d+)"#, regex::escape(file_name));
    let regex = Regex::new(&pattern).expect("the name is escaped");
    regex.captures_iter(text).filter_map(|found| found[1].parse().ok()).collect()
}

fn in_words(ending: Ending) -> String {
    let signal = match ending {
        Ending::Code(code) => return format!("exit code {code}, where a judge wants 0"),
        Ending::Signal(signal) => signal,
    };
    #[cfg(unix)]
    if let Ok(signal) = nix::sys::signal::Signal::try_from(signal) {
        use nix::sys::signal::Signal::{
            SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGKILL, SIGSEGV, SIGTRAP,
        };
        let meaning = match signal {
            SIGSEGV | SIGBUS => {
                "a segmentation fault, which means a bad index or pointer, or endless recursion"
            }
            SIGABRT => "an abort, which means a failed assertion or damaged memory",
            SIGFPE => "an arithmetic fault, which usually means a division by zero",
            SIGILL | SIGTRAP => "an illegal instruction, which often means a missing `return`",
            SIGKILL => "a kill from outside, perhaps for lack of memory",
            _ => "a signal",
        };
        return format!("{meaning} ({signal})");
    }
    format!("signal {signal}")
}
