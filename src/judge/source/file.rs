//! A learner's source file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::method::{self, SiteMethod};
use super::outline::Outline;
use super::syntax::{Parsed, Piece};
use super::{Language, code};
use crate::game::Preset;

/// Every file is compiled as a copy of this name, since some tools cannot open every name.
pub const COPY_STEM: &str = "xoinc_solution";

/// How leetgo, and the plugins of VS Code and JetBrains, mark the part that they send to the site.
const MARKERS: [(&str, &str); 3] = [
    ("@lc code=begin", "@lc code=end"),
    ("@lc code=start", "@lc code=end"),
    ("leetcode submit region begin", "leetcode submit region end"),
];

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
        // Compilers take a carriage return alone for the end of a line, but the parsers do not.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        let marked = code::blanked(&text, outside_markers(&text).into_iter().flatten());
        let method = method::find(&marked, language);
        let (submitted, preset) = match &method {
            Some(method) => (code::blanked(&marked, method.left_out.clone()), Some(method.preset)),
            None => (text.clone(), method::preset_named(&without_prose(&text, language))),
        };
        Self { path: path.into(), text, submitted, language, method, preset }
    }

    /// An edited version. The file on disk is never written.
    pub fn with_text(&self, text: String) -> Self {
        Self::new(&self.path, text, self.language)
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into_owned()
    }

    /// As in `sol.cpp:14`, which editors make into a link. A full path may be a scratch copy's.
    pub fn place(&self, line: usize) -> String {
        let typed = self.path.strip_prefix(".").unwrap_or(&self.path);
        let name = if typed.has_root() { self.name() } else { typed.display().to_string() };
        format!("{}:{line}", crate::words::escaped(&name))
    }

    pub fn copy_name(&self) -> String {
        format!("{COPY_STEM}.{}", self.language.extensions[0])
    }

    /// A message about the copy, as one about the user's own file.
    pub fn under_own_name(&self, message: &str) -> String {
        message.replace(&self.copy_name(), &self.name())
    }

    /// The tree of what is submitted.
    pub fn parse(&self) -> Parsed<'_> {
        self.language.parse(&self.submitted)
    }

    pub fn has_main(&self) -> bool {
        Outline::of(self.parse().root()).mains().next().is_some()
    }

    /// What is submitted, with its comments and strings blanked too.
    pub fn code(&self) -> String {
        without_prose(&self.submitted, self.language)
    }

    /// Its words and marks, with no comments and no spacing.
    pub fn bare_tokens(&self) -> String {
        // The grammar leaves the rest of a `#define` line unread, with any comment in it.
        let bare = |token: &Piece| match token.kind() {
            "preproc_arg" => token.text().split("//").take(1).collect(),
            _ => token.text().to_owned(),
        };
        let tokens: String = self.parse().root().tokens().iter().map(bare).collect();
        tokens.split_whitespace().collect()
    }

    /// A line of the file, counted from 1, without its indent.
    pub fn line(&self, number: usize) -> Option<&str> {
        Some(self.text.lines().nth(number.checked_sub(1)?)?.trim())
    }
}

fn without_prose(text: &str, language: &Language) -> String {
    code::blanked(text, code::prose(language.parse(text).root()))
}

/// The text before and after the marked lines, if there are such lines.
fn outside_markers(text: &str) -> Option<[Range<usize>; 2]> {
    MARKERS.iter().find_map(|(opening, closing)| {
        let opened = text.find(opening)?;
        let start = opened + text[opened..].find('\n')?;
        let closed = start + text[start..].find(closing)?;
        Some([0..start, text[..closed].rfind('\n')?..text.len()])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_are_no_code_in_any_language() {
        for (name, text) in [
            ("a.c", "#define N 9 // ，\nchar *kept = \"，\", c = '，'; /* ， */"),
            ("a.go", "var kept = `，` + \"，\" // ，"),
            ("a.java", "class A { String kept = \"，\"; char c = '，'; /* ， */ }"),
            ("a.js", "let kept = `，` + '，' + /，/; // ，"),
            ("a.py", "kept = '''，''' # ，"),
            ("a.rs", "/// ，\nfn kept<'a>(a: &'a str) { r#\"，\"#; '，'; }"),
        ] {
            let language = Language::of_file(name.as_ref()).unwrap();
            let code = SourceFile::new(name.as_ref(), text.into(), language).code();
            assert!(code.is_ascii() && code.contains("kept") && code.len() == text.len(), "{code}");
        }
    }
}
