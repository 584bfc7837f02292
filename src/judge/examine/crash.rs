//! Finds the cause of a crash in how a program ended and in what it wrote to standard error.

use super::run::{Ending, Run};
use crate::judge::regex;
use crate::judge::source::lines_named;
use crate::words::clipped;

const LINES_SHOWN: usize = 6;

/// Where the report of an exception, a panic or a sanitizer states its cause.
const CAUSES: [&str; 8] = [
    r#"(?m)^(?:Exception in thread ".*?"|Caused by:) (?:\w+\.)*(.+)"#,
    r"(?m)^terminate called after .* of '(.+)'(?:\s+what\(\):( .+))?",
    r"(?m)terminating (?:with|due to) uncaught exception of type (.+)",
    r"(?m)panicked at .+\n(.+)",
    r"(?m)ERROR: (\w+Sanitizer: [\w-]+)",
    r"(?m)(?:runtime error|^fatal error): (.+)",
    r"(?m)(Assertion .*failed.*)",
    r"(?m)^(?:\w+\.)*(\w*(?:Error|Exception|Iteration)\b.*)",
];

const BAD_ADDRESS: &str =
    "a segmentation fault, which means a bad index or pointer, or endless recursion";
const ABORT: &str = "an abort, which means a failed assertion or damaged memory";
const ARITHMETIC: &str = "an arithmetic fault, which usually means a division by zero";
const BAD_INSTRUCTION: &str = "an illegal instruction, which often means a missing `return`";

/// The exit codes that Windows gives to a crash, from its list of NTSTATUS values.
const WINDOWS_CRASHES: [(u32, &str); 9] = [
    (0x8000_0003, BAD_INSTRUCTION),
    (0xC000_0005, "an access violation, which means a bad index or pointer"),
    (0xC000_001D, BAD_INSTRUCTION),
    (0xC000_0094, ARITHMETIC),
    (0xC000_0095, ARITHMETIC),
    (0xC000_00FD, "a stack overflow, which means endless recursion or a huge local array"),
    (0xC000_0135, "a missing library: a DLL that it needs is not on the PATH"),
    (0xC000_0374, "damaged memory, which usually means a write outside an array"),
    (0xC000_0409, ABORT),
];

pub struct Crash {
    /// What ended the program, as in "it ended with ...".
    pub cause: String,
    /// The innermost line of the user's file that the report names.
    pub line: Option<usize>,
    /// The lines of standard error that are worth showing.
    pub excerpt: Vec<String>,
}

impl Crash {
    pub fn in_brief(&self) -> String {
        self.line.map_or(self.cause.clone(), |line| format!("{}, at line {line}", self.cause))
    }
}

pub fn describe(run: &Run, file_name: Option<&str>) -> Crash {
    let errors = run.errors.as_str();
    // Python puts the cause last. The others put it first, perhaps after some debugging output.
    let is_python = errors.contains("Traceback (most recent call last)");
    let stated = CAUSES.iter().find_map(|pattern| {
        let pattern = regex(pattern);
        if is_python { pattern.captures_iter(errors).last() } else { pattern.captures(errors) }
    });
    let cause = match &stated {
        Some(found) => {
            let parts = found.iter().skip(1).flatten().map(|part| part.as_str());
            clipped(&String::from_iter(parts), 140)
        }
        None => run.crash.as_ref().map(in_words).unwrap_or_default(),
    };

    let places = file_name.map(|name| lines_named(errors, name)).unwrap_or_default();
    let line = if is_python { places.last() } else { places.first() };

    let filled_lines =
        |text| Vec::from_iter(str::lines(text).filter(|line| !line.trim().is_empty()));
    let lines = filled_lines(errors);
    let first_shown = match stated {
        Some(found) if !is_python => {
            let line_start = errors[..found.get_match().start()].rfind('\n').unwrap_or(0);
            filled_lines(&errors[..line_start]).len()
        }
        _ => lines.len().saturating_sub(LINES_SHOWN),
    };
    let shown = lines.iter().skip(first_shown).take(LINES_SHOWN);
    Crash { cause, line: line.copied(), excerpt: shown.map(|line| clipped(line, 160)).collect() }
}

fn in_words(ending: &Ending) -> String {
    match ending {
        Ending::Code(code) => {
            let known = WINDOWS_CRASHES.iter().find(|(status, _)| *status == *code as u32);
            match known {
                Some((_, meaning)) => (*meaning).to_owned(),
                None if *code < -0xFFFF => format!("a crash that Windows calls {code:#X}"),
                None => format!("exit code {code}, where a judge wants 0"),
            }
        }
        Ending::Exception => "an exception".to_owned(),
        Ending::Signal(name) => {
            let meaning = match name.as_str() {
                "SIGSEGV" | "SIGBUS" => BAD_ADDRESS,
                "SIGABRT" => ABORT,
                "SIGFPE" => ARITHMETIC,
                "SIGILL" | "SIGTRAP" => BAD_INSTRUCTION,
                "SIGKILL" => "a kill from outside, perhaps for lack of memory",
                _ => "a signal",
            };
            format!("{meaning} ({name})")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crash(ending: Ending, errors: &str, file_name: &str) -> Crash {
        let run = Run { crash: Some(ending), errors: errors.into(), ..Run::default() };
        describe(&run, Some(file_name))
    }

    #[test]
    fn each_language_has_its_cause_and_its_innermost_line_picked_out() {
        let reports = [
            (
                "a.py",
                "KeyError: printed while debugging\nTraceback (most recent call last):\n  File \
                 \"/x/a.py\", line 9, in <module>\n  File \"/x/a.py\", line 4, in f\nIndexError: \
                 no",
                "IndexError: no",
                4,
            ),
            (
                "A.java",
                "n is 5\nException in thread \"main\" java.lang.ArithmeticException: / by zero\n\
                 \tat A.f(A.java:7)\n\tat A.main(A.java:20)",
                "ArithmeticException: / by zero",
                7,
            ),
            ("a.cpp", "a.cpp:10:3: runtime error: division by zero", "division by zero", 10),
            ("a.rs", "thread 'main' panicked at a.rs:3:5:\nindex too high", "index too high", 3),
            ("a.go", "panic: runtime error: index -1\n\nmain.f()\n\t./a.go:6 +0x1", "index -1", 6),
            ("a.js", "RangeError: too deep\n    at f (a.js:2:9)", "RangeError: too deep", 2),
        ];
        for (file_name, errors, cause, line) in reports {
            let crash = crash(Ending::Code(1), errors, file_name);
            assert_eq!((crash.cause.as_str(), crash.line), (cause, Some(line)));
            assert!(crash.excerpt.concat().contains(cause) && crash.excerpt[0] != "n is 5");
        }
    }

    #[test]
    fn a_silent_crash_is_named_in_words_on_every_system() {
        for (ending, words) in [
            (Ending::Signal("SIGSEGV".into()), "a segmentation fault"),
            (Ending::Code(-1_073_741_819), "an access violation"),
            (Ending::Code(-1_073_741_571), "a stack overflow"),
            (Ending::Code(-1_073_741_801), "a crash that Windows calls 0xC0000017"),
            (Ending::Code(-1), "exit code -1,"),
        ] {
            let crash = crash(ending, "data.cpp:3", "a.cpp");
            assert!(crash.cause.starts_with(words) && crash.line.is_none(), "{}", crash.cause);
        }
    }
}
