//! Recognises a file that is written for a site which calls one method of it.

use std::ops::Range;

use super::Language;
use super::code::{self, Scope};
use crate::game::Preset;
use crate::game::presets::PRESETS;
use crate::judge::host::build::languages::Syntax;
use crate::judge::regex;

/// How whole programs read their input, in any language.
const READS_INPUT: &str =
    r"(?i)\b(?:cin|f?scan[fl]?n?|stdin|ifstream|System\.in|readFileSync)\b|\b(?:input|open)\(";

#[derive(Clone)]
pub struct SiteMethod {
    pub preset: &'static Preset,
    /// Its class, after any namespaces and classes around that. A plain function has none.
    pub owners: Vec<String>,
    pub name: String,
    pub line: usize,
    /// Whether its first parameter is `self`.
    pub has_self: bool,
    /// How many solutions the file has, this one included.
    pub among: usize,
    /// The file's own `main`, and other versions of the class, which would not compile.
    pub left_out: Vec<Range<usize>>,
}

impl SiteMethod {
    /// As in `Solution.stoneGameII`.
    pub fn full_name(&self) -> String {
        self.owners.iter().map(|owner| format!("{owner}.")).collect::<String>() + &self.name
    }
}

/// The problem whose method has this name, and whether the name has nothing added to it.
fn site_of(name: &str) -> Option<(&'static Preset, bool)> {
    let squeezed = name.to_lowercase().replace('_', "");
    let methods = PRESETS.iter().filter_map(|preset| Some((preset, preset.problem.method?)));
    let fitting = methods.filter(|(_, method)| squeezed.starts_with(method));
    let (preset, method) = fitting.max_by_key(|(_, method)| method.len())?;
    Some((preset, squeezed == method))
}

/// The problem that a whole program names, by a site's method or by a site's template.
pub fn preset_named(text: &str, language: &Language) -> Option<&'static Preset> {
    let code = code::without_prose(text, language);
    let named = |word: &str| {
        let by_template = PRESETS.iter().find(|preset| preset.problem.template_name == Some(word));
        by_template.or(site_of(word).map(|(preset, _)| preset))
    };
    code.split(|mark: char| !mark.is_alphanumeric() && mark != '_').find_map(named)
}

/// The method that the site would call. Of several, it is the last with the site's own names.
pub fn find(text: &str, language: &Language) -> Option<SiteMethod> {
    let code = code::without_prose(text, language);
    let scopes = code::scopes(&code, language);
    let is_whole_program = regex(READS_INPUT).is_match(&code);
    let mut candidates = Vec::new();
    for found in regex(language.definition).captures_iter(&code) {
        let mut parts = found.iter().skip(1).flatten();
        let (name, parameters) = (parts.next()?, parts.next()?);
        let Some((preset, is_exact)) = site_of(name.as_str()) else { continue };
        let around = code::around(&scopes, name.start());
        let class = around.last().copied().filter(|scope| scope.is_class);
        let mut needed = parameters_without_default(parameters.as_str());
        let has_self = needed.first().is_some_and(|first| regex(r"\b(self|cls)\b").is_match(first));
        needed.drain(..usize::from(has_self));
        // The site passes the coins alone, so a method that needs more is a helper.
        if needed.len() != language.parameters || (class.is_none() && is_whole_program) {
            continue;
        }
        let method = SiteMethod {
            preset,
            owners: around.iter().map(|scope| scope.name.clone()).collect(),
            name: name.as_str().to_owned(),
            line: code::line_at(&code, name.start()),
            has_self,
            among: 0,
            left_out: Vec::new(),
        };
        let is_in_solution = class.is_some_and(|class| class.name == "Solution");
        let rank = (is_in_solution, class.is_some(), is_exact);
        candidates.push((rank, method, class));
    }

    let among = candidates.len();
    let (_, mut method, class) = candidates.into_iter().max_by_key(|(rank, ..)| *rank)?;
    method.among = among;
    method.left_out = class.map(|class| other_versions(&code, &scopes, class)).unwrap_or_default();
    if language.syntax == Syntax::Braces {
        method.left_out.extend(code::mains(&code));
    }
    Some(method)
}

/// The other classes of the same name and place. Rust may have many `impl` blocks for one type,
/// so there only those count that hold a solution.
fn other_versions(code: &str, scopes: &[Scope], class: &Scope) -> Vec<Range<usize>> {
    let path_of = |scope: &Scope| {
        Vec::from_iter(code::around(scopes, scope.span.start).iter().map(|owner| &owner.name))
    };
    let is_rust = code[class.span.clone()].starts_with("impl");
    let has_solution = |scope: &Scope| {
        code[scope.span.clone()].split_whitespace().any(|word| site_of(word).is_some())
    };
    let others = scopes.iter().filter(|scope| scope.span != class.span);
    let versions = others.filter(|scope| path_of(scope) == path_of(class));
    versions
        .filter(|scope| !is_rust || has_solution(scope))
        .map(|scope| scope.span.clone())
        .collect()
}

/// The first parameter always counts, since the site passes it even if it has a default.
fn parameters_without_default(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let ends_parameter = |mark: char| {
        depth += i32::from("([{<".contains(mark)) - i32::from(")]}>".contains(mark));
        mark == ',' && depth == 0
    };
    let parameters = list.split(ends_parameter).map(str::trim).filter(|one| !one.is_empty());
    let is_optional = |parameter: &str| parameter.contains('=') || parameter.starts_with('*');
    let needed = parameters.enumerate().filter(|(index, one)| *index == 0 || !is_optional(one));
    needed.map(|(_, parameter)| parameter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(name: &str, text: &str) -> Option<(String, usize, usize)> {
        let method = find(text, Language::of_file(name.as_ref()).unwrap())?;
        Some((method.full_name(), method.line, method.among))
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
    fn the_method_is_found_wherever_it_stands_and_however_it_is_declared() {
        for (name, text) in [
            ("a.cpp", "struct S { auto stoneGameII(vector<int>& p) -> int { } };"),
            ("a.cpp", "struct S { auto stoneGameIII(vector<int>& p) const -> std::string { } };"),
            ("a.cpp", "int stoneGameII(vector<int>& p, int i = 0, map<int, int> m = {}) { }"),
            ("a.c", "char *stoneGameIII(int* values, int count) { }"),
            ("a.java", "class S { int stoneGameII(int[] p) throws IOException, Error { } }"),
            ("a.py", "def stoneGameII(piles, i=0, seen=dict()):\n    pass\n"),
            (
                "a.py",
                "class S:\r\n    def stoneGameII(self, piles: List[int], m: int = 1) -> int:\r\n",
            ),
            ("a.js", "var stoneGameII = function (piles) { };"),
            ("a.js", "const stoneGameII = piles => { };"),
            ("a.js", "export function stoneGameII(piles, i = 0) { }"),
            ("a.go", "func stoneGameIII(values []int) (winner string) { }"),
            ("a.rs", "impl Solution { pub fn stone_game_ii(mut piles: Vec<i32>) -> i32 { } }"),
        ] {
            assert!(found(name, text).is_some(), "{text}");
        }
    }

    #[test]
    fn comments_helpers_and_whole_programs_are_no_solutions() {
        assert_eq!(found("a.cpp", "// class Solution { int stoneGameII(V p) {} };"), None);
        assert_eq!(found("a.cpp", "struct Solution { int stoneGameII(V p, int i) {} };"), None);
        assert_eq!(found("a.py", "def stoneGameII(piles):\n    pass\nn = int(input())\n"), None);
    }
}
