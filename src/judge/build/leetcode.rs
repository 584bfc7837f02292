//! Recognises a file that is written for a site which calls one method of it.

use std::ops::Range;

use super::Language;
use super::code::{self, Scope, regex};
use super::languages::Syntax;
use crate::game::Preset;

use crate::game::presets::PRESETS;

pub struct SiteMethod {
    pub preset: &'static Preset,
    /// Its class, after any namespaces and classes around that.
    pub owners: Vec<String>,
    pub name: String,
    pub line: usize,
    /// How many solutions the file has, this one included.
    pub among: usize,
    /// The file's own `main`, and other versions of the class, which would not compile.
    pub left_out: Vec<Range<usize>>,
}

/// The method that the site would call. Of several, it is the last with the site's own names.
pub fn find(text: &str, language: &Language) -> Option<SiteMethod> {
    language.has_driver.then_some(())?;
    let code = code::without_prose(text, language);
    let scopes = code::scopes(&code, language);
    // The site passes the coins alone, so a method with more parameters is a helper.
    let definition = regex(match language.syntax {
        Syntax::Braces => r"\b(\w+)\s*\([^(),;]+\)[\w\s]*\{",
        Syntax::Python => r"\bdef\s+(\w+)\s*\(\s*(?:self\s*,)?[^(),]+,?\s*\)",
    });
    let candidate = |found: regex::Captures| {
        let (name, place) = (found[1].to_owned(), found.get_match().start());
        let squeezed = name.to_lowercase().replace('_', "");
        let methods = PRESETS.iter().filter_map(|preset| Some((preset.problem.method?, preset)));
        let fitting = methods.filter(|(start, _)| squeezed.starts_with(start));
        let (start, preset) = fitting.max_by_key(|(start, _)| start.len())?;
        let around = code::around(&scopes, place);
        let class: &Scope = around.last().filter(|scope| scope.is_class)?;
        let rank = (class.name == "Solution", squeezed == start);
        let line = code::line_at(&code, place);
        let owners = around.iter().map(|scope| scope.name.clone()).collect();
        let method = SiteMethod { preset, owners, name, line, among: 0, left_out: Vec::new() };
        Some((rank, method, class.clone()))
    };
    let candidates: Vec<_> = definition.captures_iter(&code).filter_map(candidate).collect();
    let among = candidates.len();
    let (_, method, class) = candidates.into_iter().max_by_key(|(rank, ..)| *rank)?;
    let is_other_version = |scope: &&Scope| {
        let owners = code::around(&scopes, scope.span.start).into_iter().map(|owner| &owner.name);
        scope.span != class.span && owners.eq(&method.owners)
    };
    let versions = scopes.iter().filter(is_other_version).map(|scope| scope.span.clone());
    let mains = if language.syntax == Syntax::Braces { code::mains(&code) } else { Vec::new() };
    let left_out = versions.chain(mains).collect();
    Some(SiteMethod { among, left_out, ..method })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(name: &str, text: &str) -> Option<(String, usize, usize)> {
        let method = find(text, Language::of_file(name.as_ref()).unwrap())?;
        Some((format!("{}.{}", method.owners.join("."), method.name), method.line, method.among))
    }

    #[test]
    fn the_sites_own_names_win_and_then_the_last() {
        let class = |name: &str, method: &str| {
            format!("class {name} {{ int {method}(V& p) {{ return '}}'; }} }};\n")
        };
        let several = class("Solution0", "stoneGameII")
            + &class("Solution", "stoneGameII")
            + &class("Solution", "stoneGameII1");
        assert_eq!(found("a.cpp", &several), Some(("Solution.stoneGameII".into(), 2, 3)));
        let nested = format!(
            "namespace lc {{\n{}{}}}",
            class("A", "stoneGameIII"),
            class("B", "stoneGameIII")
        );
        assert_eq!(found("a.cpp", &nested), Some(("lc.B.stoneGameIII".into(), 3, 2)));
    }

    #[test]
    fn comments_and_plain_functions_are_no_solutions() {
        assert_eq!(found("a.cpp", "// class Solution { int stoneGameII(V p) {} };"), None);
        assert_eq!(found("a.py", "class A:\n    pass\ndef stoneGameII(piles):\n    pass\n"), None);
        let python = "class Solution:\r\n    def stoneGameII(self, piles: List[int]) -> int:\r\n";
        assert_eq!(found("a.py", python), Some(("Solution.stoneGameII".into(), 2, 1)));
    }
}
