//! Reads the report of a checked build of C or C++.

use super::run::{Ending, Run};
use crate::judge::regex;
use crate::judge::source::lines_named;

const OVERFLOW: &str =
    r"runtime error: signed integer overflow: (.+?) cannot be represented in type '(.+?)'";

/// What the sanitizers say, and what it means. Of two that start at one place, the first counts.
const FAULTS: [(&str, &str); 10] = [
    (OVERFLOW, "works out $1, which does not fit in `$2`"),
    (
        r"runtime error: index (-?\d+) out of bounds for type '[^']*?\[(\d+)\]",
        "uses the index $1 in an array of size $2",
    ),
    (r"AddressSanitizer: [\w-]+-buffer-(?:over|under)flow", "goes outside an array"),
    (r"AddressSanitizer: container-overflow", "goes outside a vector"),
    (r"Assertion '.*(?:size\(\)|empty\(\)|_Nm).*' failed", "goes outside a vector or an array"),
    (r"AddressSanitizer: (?:heap|stack)-use-after-", "uses memory that is already gone"),
    (r"AddressSanitizer: SEGV", "uses a bad index or pointer"),
    (
        r"runtime error: execution reached the end of a value-returning",
        "starts a function that ends without a `return`",
    ),
    (r"runtime error: division by zero", "divides by zero"),
    (r"runtime error: (.+)", "does something that has no fixed meaning ($1)"),
];

/// The exit code of an illegal instruction on Windows.
const WINDOWS_TRAP: i32 = 0xC000_001D_u32 as i32;

pub struct UndefinedStep {
    /// As in "line 7 goes outside an array".
    pub what: String,
    pub line: Option<usize>,
}

/// The first undefined step that a checked build met. An overflow counts only on request, since
/// it is often harmless.
pub fn first_fault(run: &Run, file_name: &str, counts_overflow: bool) -> Option<UndefinedStep> {
    let errors = if counts_overflow {
        (&run.errors).into()
    } else {
        regex(OVERFLOW).replace_all(&run.errors, "")
    };
    let reported = FAULTS
        .iter()
        .filter_map(|(pattern, meaning)| Some((regex(pattern).captures(&errors)?, meaning)));
    let Some((found, meaning)) = reported.min_by_key(|(found, _)| found.get_match().start()) else {
        // A compiler with no library for its checks can only stop the program.
        let traps = [Ending::Code(WINDOWS_TRAP), Ending::Signal("SIGILL".into())];
        let what = "uses a bad index, overflows a number, or lacks a `return`".to_owned();
        return traps.contains(run.crash.as_ref()?).then_some(UndefinedStep { what, line: None });
    };
    let mut what = String::new();
    found.expand(meaning, &mut what);
    let line_start = errors[..found.get_match().start()].rfind('\n').map_or(0, |end| end + 1);
    Some(UndefinedStep {
        what,
        line: lines_named(&errors[line_start..], file_name).first().copied(),
    })
}
