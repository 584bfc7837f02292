//! Tests other people's programs, and writes tests for them.
//!
//! # One run
//!
//! ```text
//!  Submission ──Compiler──► Executable       Task ──CasePlan──► Case
//!  a file or a command         │          rules and limits     │  stacks, with their answers
//!                              ▼                               ▼
//!  Overrides ──► RunLimits ──► Examiner ◄──────────────────────┘
//!  the user's flags            │
//!                              │ RunRequest, and the input
//!                              ▼
//!                         RunnerPool ──► Runner ══ pipe ══► the warden, a second process
//!                                                           Workspace: the program's files
//!                              ┌──────────── Run ◄───────── Watch: its time and memory
//!                              ▼
//!                            Trial: the case, the run, and its Verdict
//!                              │
//!                              ▼   many trials, the smallest that fails, and its Diagnosis
//!                          Findings ──► Examination, from which a report is written
//! ```
//!
//! | Folder | Job |
//! |---|---|
//! | [`build`] | Turns a learner's file into a program |
//! | [`run`] | Runs a program within limits |
//! | [`check`] | Chooses stacks, gives verdicts, and shrinks a failure |
//! | [`hints`] | Looks for the cause by experiments |
//! | [`repair`] | Looks for one small edit that mends the program |
//! | [`mistakes`] | Models the known wrong solutions |
//! | [`sets`] | Writes and reads test sets |
//! | [`grade`] | Marks a class on a set |

pub mod check;
pub mod examine;
pub mod grade;
pub mod hints;
pub mod host;
pub mod problem;
pub mod repair;
pub mod sets;
pub mod source;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use regex::Regex;

/// Is told the name of the present stage of work, the share of it that is done, and a remark.
pub type Watcher<'a> = &'a (dyn Fn(&'static str, f64, String) + Sync);

/// One of our own patterns. Each is compiled once, since some are asked for in loops.
fn regex(pattern: &str) -> Arc<Regex> {
    static COMPILED: LazyLock<Mutex<HashMap<String, Arc<Regex>>>> = LazyLock::new(Mutex::default);
    let compile = || Arc::new(Regex::new(pattern).expect("the patterns are valid"));
    COMPILED
        .lock()
        .expect("no holder panics")
        .entry(pattern.to_owned())
        .or_insert_with(compile)
        .clone()
}
