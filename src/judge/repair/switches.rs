//! Writes many edits of a C, C++ or Java file into one program, each behind a switch.
//!
//! ```text
//! { if (!at(3)) { best = max(best, a); }
//!   else if (edit == 17) { best = min(best, a); }
//!   else { best = max(best, b); } }
//! ```

use std::ops::Range;

use super::edits::{Edit, Site};
use crate::judge::host::build::SourceFile;
use crate::judge::regex;
use crate::judge::source::syntax::Grammar;

const C_HEADER: &str = include_str!("switches.h");

pub struct Switched {
    pub text: String,
    /// For each edit that is in it: its number, the number of its site, and the lines of its copy.
    pub copies: Vec<(usize, usize, Range<usize>)>,
}

struct Writer<'a> {
    source: &'a str,
    edits: &'a [Edit],
    /// Outer ones come before those inside them. Each has the numbers of its edits.
    sites: Vec<(&'a Site, Vec<usize>)>,
    /// What stands before `at`, `edit` and `step`.
    prefix: &'static str,
    out: Switched,
    line: usize,
}

pub fn write(file: &SourceFile, edits: &[Edit], chosen: &[usize]) -> Switched {
    let mut sites: Vec<(&Site, Vec<usize>)> = Vec::new();
    for &number in chosen {
        let site = edits[number].site.as_ref().expect("only edits with sites are switched");
        match sites.iter_mut().find(|(listed, _)| listed.span == site.span) {
            Some((_, numbers)) => numbers.push(number),
            None => sites.push((site, vec![number])),
        }
    }
    sites.sort_by_key(|(site, _)| {
        (site.span.start, !site.span.is_empty(), std::cmp::Reverse(site.span.end))
    });

    let is_java = file.language.grammar == Some(Grammar::Java);
    let mut writer = Writer {
        source: &file.submitted,
        edits,
        sites,
        prefix: if is_java { "XoincScreen." } else { "xoinc_" },
        out: Switched { text: String::new(), copies: Vec::new() },
        line: 1,
    };
    if !is_java {
        writer.push(C_HEADER);
    }
    writer.write_span(0..file.submitted.len(), &mut 0, true);
    writer.out.text = writer.out.text.replace("System.exit", "XoincScreen.exit");
    writer.out
}

impl Writer<'_> {
    fn push(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.out.text += text;
    }

    /// Writes a span of the source with its sites switched. `next` is the first unwritten site.
    fn write_span(&mut self, span: Range<usize>, next: &mut usize, is_whole: bool) {
        let mut done = span.start;
        // An empty site at the end of a statement comes after it, and is no part of it.
        let is_inside = |site: &Site| site.span.start < span.end || is_whole;
        while let Some((site, _)) = self.sites.get(*next).filter(|(site, _)| is_inside(site)) {
            let site = site.span.clone();
            self.push(&self.source[done..site.start]);
            self.write_site(next);
            done = site.end;
        }
        self.push(&self.source[done..span.end]);
    }

    fn write_site(&mut self, next: &mut usize) {
        let (place, prefix) = (*next, self.prefix);
        let (site, numbers) = self.sites[place].clone();
        *next += 1;
        let [open, close, end] =
            if site.is_expression { ["(", ")", ")"] } else { ["{ ", " }", " }"] };
        let branch = |condition: Option<String>| match (site.is_expression, condition) {
            (true, Some(condition)) => format!("{condition} ? {}{open}", site.cast),
            (true, None) => format!("{}{open}", site.cast),
            (false, Some(condition)) => format!("if ({condition}) {open}"),
            (false, None) => open.to_owned(),
        };
        let otherwise = if site.is_expression { "\n: " } else { "\nelse " };

        self.push(&format!("{open}{}", branch(Some(format!("!{prefix}at({place})")))));
        self.write_span(site.span.clone(), next, false);
        self.push(close);
        for &number in &numbers {
            let is_last = Some(&number) == numbers.last();
            self.push(otherwise);
            let first_line = self.line;
            self.push(&branch((!is_last).then(|| format!("{prefix}edit == {number}"))));
            self.push(&self.copy_for(number, site));
            self.push(close);
            self.out.copies.push((number, place, first_line..self.line + 1));
        }
        self.push(&format!("\n{end}"));
    }

    /// The site with one edit made. Its loops count their steps, since they may never end.
    fn copy_for(&self, number: usize, site: &Site) -> String {
        let Edit { span, text, .. } = &self.edits[number];
        let copy = [
            &self.source[site.span.start..span.start],
            text,
            &self.source[span.end..site.span.end],
        ]
        .concat();
        // Java must still see that `while (true)` never ends.
        let loop_start = regex(r"\b(for\s*\([^;{}:]*;\s*|while\s*\(\s*)([^;\st]|t[^r])");
        loop_start.replace_all(&copy, format!("${{1}}{}step() && $2", self.prefix)).into_owned()
    }
}
