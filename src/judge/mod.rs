//! Tests other people's programs, and writes tests for them.
//!
//! Each part uses only those above it. The first seven touch no file, clock or process.
//!
//! | Part | Job |
//! |---|---|
//! | [`problem`] | What is asked, which stacks to try, and the known mistakes |
//! | [`source`] | A learner's text, its language and its syntax tree |
//! | [`examine`] | The trait for a program; verdicts; the one test loop; shrinking |
//! | [`hints`] | Looks for the cause by experiments |
//! | [`repair`] | Looks for small edits that mend the program |
//! | [`check`] | Test, shrink, explain |
//! | [`report`] | What a learner is told |
//! | `host` | That trait, with real compilers and processes |
//! | `sets` | Writes and reads test sets |
//! | `grade` | Marks a class on a set |
//!
//! ```text
//!  TestPlan ──► Case ──► Examiner ──► Program ──► Run ──► Trial ──► Examination ──► Report
//!               stacks   one build,   the trait   what    with its   all that is
//!               and      within a                 it did  Verdict    known so far
//!               answers  Budget
//! ```

pub mod check;
pub mod examine;
#[cfg(feature = "cli")]
pub mod grade;
pub mod hints;
#[cfg(feature = "cli")]
pub mod host;
pub mod problem;
pub mod repair;
pub mod report;
#[cfg(feature = "cli")]
pub mod sets;
pub mod source;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use regex::Regex;

/// Is told the name of the present stage of work, the share of it that is done, and a remark.
pub type Watcher<'a> = &'a (dyn Fn(&'static str, f64, String) + Sync);

/// One of our own patterns. Each is compiled once, since some are asked for in loops.
pub fn regex(pattern: &str) -> Arc<Regex> {
    static COMPILED: LazyLock<Mutex<HashMap<String, Arc<Regex>>>> = LazyLock::new(Mutex::default);
    let compile = || Arc::new(Regex::new(pattern).expect("the patterns are valid"));
    COMPILED
        .lock()
        .expect("no holder panics")
        .entry(pattern.to_owned())
        .or_insert_with(compile)
        .clone()
}
