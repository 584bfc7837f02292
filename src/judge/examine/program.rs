//! All that an examination knows of a program. The host gives it real processes, and a test gives
//! it a closure.

use std::sync::Arc;
use std::time::Duration;

use super::run::{Run, Setting};
use crate::failure::Result;
use crate::game::Preset;
use crate::judge::source::{CompileError, Language, SourceFile};

pub trait Program: Send + Sync {
    /// One ordinary run, as a judge makes it. Only such a run can decide a verdict.
    fn run(&self, input: &[u8], setting: &Setting) -> Result<Run>;

    /// Runs pairs in order through a *driver*, which saves starting a process for each. A run has
    /// only its ending, its time and its output on one line.
    ///
    /// It may end early after a run that did not finish. With no driver, it gives no runs at all.
    fn run_pairs(&self, _pairs: &[Pair], _setting: &Setting) -> Result<Vec<Run>> {
        Ok(Vec::new())
    }

    /// Builds another version of the program. Nobody has read that, so it is confined.
    fn build(&self, source: &SourceFile, purpose: Purpose) -> Result<Compiled>;
}

/// An edit and an input.
pub struct Pair<'a> {
    /// Empty for the program as it was built. For Python it is the whole edited text. Otherwise it
    /// lists switches of the build, each with the copy to choose.
    pub edit: &'a str,
    pub input: &'a [u8],
    /// After how many steps the run is stopped, where they are counted.
    pub most_steps: Option<u64>,
}

pub struct Compiled {
    pub program: Result<Arc<dyn Program>, CompileError>,
    /// What the compiler said about a file that it accepted.
    pub warnings: String,
    pub cpu_time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// As a judge builds it.
    Judging,
    /// With checks that stop at a bad index. Only C and C++ have such a build.
    Checking(Filling),
    /// As quickly as can be, to try many edits.
    Screening,
}

/// What a checked build puts in variables that the program does not set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    Junk,
    Zeros,
}

/// What can be read of the program that is examined.
#[derive(Clone, Default)]
pub struct Examinee {
    /// None for a command.
    pub file: Option<SourceFile>,
    pub language: Option<&'static Language>,
    /// The script that a command ends with.
    pub script: Option<SourceFile>,
    /// The last file that a command names, which may be machine code.
    pub named_text: String,
    /// How it was built or is run, as the user would type it.
    pub command_line: Option<String>,
}

impl Examinee {
    pub fn of_file(file: SourceFile) -> Self {
        Self { language: Some(file.language), file: Some(file), ..Self::default() }
    }

    /// Whether a site such as LeetCode would call one method of it.
    pub fn is_method(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.method.is_some())
    }

    pub fn is_python(&self) -> bool {
        self.language.is_some_and(Language::is_python)
    }

    pub fn has_runtime(&self) -> bool {
        self.language.is_some_and(|language| language.has_runtime)
    }

    /// A whole program may give the total in place of the judge's word, but a site's method may
    /// not.
    pub fn needs_word(&self, preset: &Preset) -> bool {
        let method = self.file.as_ref().and_then(|file| file.method.as_ref());
        preset.problem.words.is_some() && method.is_some_and(|method| method.preset == preset)
    }
}
