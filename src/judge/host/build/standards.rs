//! Judges differ in the standard of a language that they use, so a file may compile under any.

use std::cmp::Reverse;

use super::{Build, CompileError, Compiler};
use crate::failure::Result;

pub(super) struct Standard {
    pub flag: &'static str,
    /// Whether it could help, given the error under the standard before it.
    pub is_worth_trying: fn(&CompileError) -> bool,
}

impl Standard {
    pub const fn always(flag: &'static str) -> Self {
        Self { flag, is_worth_trying: |_| true }
    }
}

impl Compiler<'_> {
    /// Tries standards until one compiles. The user's own flag for one replaces them all.
    pub(super) fn under_some_standard(
        &self,
        standards: &[Standard],
        build: impl Fn(Option<&'static str>) -> Result<Build>,
    ) -> Result<Build> {
        let flag_name = standards[0].flag.split('=').next().unwrap_or_default();
        let names_standard = |flag: &String| flag.split('=').next() == Some(flag_name);
        if self.standard.is_some() || self.flags.iter().any(names_standard) {
            return build(self.standard);
        }
        let mut errors = Vec::new();
        for standard in standards {
            if errors.last().is_none_or(standard.is_worth_trying) {
                match build(Some(standard.flag))? {
                    Build::Rejected(error) => errors.push(error),
                    ready => return Ok(ready),
                }
            }
        }
        // The file was written for the standard under which the compiler got furthest. An error
        // with no line may only say that an old compiler does not know the standard.
        let furthest = errors.into_iter().min_by_key(|error| Reverse(error.line));
        Ok(Build::Rejected(furthest.expect("the first standard is always tried")))
    }
}
