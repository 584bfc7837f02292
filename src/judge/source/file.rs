//! A learner's source file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::method::{self, SiteMethod};
use super::{Language, code};
use crate::failure::{Failure, Result};
use crate::files::name_of;
use crate::game::Preset;
use crate::judge::regex;

/// Every file is compiled as a copy of this name, since some tools cannot open every name.
pub const COPY_STEM: &str = "xoinc_solution";

#[derive(Clone)]
pub struct SourceFile {
    /// As it was typed.
    pub path: PathBuf,
    pub text: String,
    /// The text, with spaces in place of whatever a judge would not be sent or would not compile.
    pub submitted: String,
    pub language: &'static Language,
    /// What a site such as LeetCode would call, if the file is written for one.
    pub method: Option<SiteMethod>,
    /// The problem that the file says it solves.
    pub preset: Option<&'static Preset>,
}

impl SourceFile {
    pub fn new(path: &Path, text: String, language: &'static Language) -> Self {
        let marked = code::blanked(&text, outside_markers(&text));
        let method = method::find(&marked, language);
        let (submitted, preset) = match &method {
            Some(method) => (code::blanked(&marked, method.left_out.clone()), Some(method.preset)),
            None => (text.clone(), method::preset_named(&text, language)),
        };
        Self { path: path.into(), text, submitted, language, method, preset }
    }

    /// An edited version. The file on disk is never written.
    pub fn with_text(&self, text: String) -> Self {
        Self::new(&self.path, text, self.language)
    }

    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    pub fn copy_name(&self) -> String {
        format!("{COPY_STEM}.{}", self.language.extensions[0])
    }

    /// A message about the copy, as one about the user's own file.
    pub fn under_own_name(&self, message: &str) -> String {
        message.replace(&self.copy_name(), &self.name())
    }

    pub fn folder(&self) -> Result<PathBuf> {
        let path = std::path::absolute(&self.path).map_err(Failure::cannot("find", &self.path))?;
        Ok(path.parent().unwrap_or(&path).to_owned())
    }

    /// What is submitted, with its comments and strings blanked too.
    pub fn code(&self) -> String {
        code::without_prose(&self.submitted, self.language)
    }

    /// A line of the file, counted from 1, without its indent.
    pub fn line(&self, number: usize) -> Option<&str> {
        Some(self.text.lines().nth(number.checked_sub(1)?)?.trim())
    }
}

/// What leetgo and LeetCode's VS Code extension keep from the site. They mark the rest.
fn outside_markers(text: &str) -> Vec<Range<usize>> {
    let marked = regex(r"(?s)@lc code=(?:begin|start)[^\n]*(.*?\n)[^\n]*@lc code=end");
    let Some(inside) = marked.captures(text).and_then(|found| found.get(1)) else {
        return Vec::new();
    };
    vec![0..inside.start(), inside.end()..text.len()]
}
