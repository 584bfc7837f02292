//! Recognises a file that is written for a site which calls one method of it.

use std::ops::Range;

use super::outline::{Function, Outline, Scope};
use super::syntax::Piece;
use super::{Language, code};
use crate::game::Preset;
use crate::game::presets::PRESETS;
use crate::judge::regex;

/// The words with which whole programs read their input, in any language.
const READS_INPUT: &str = r"(?x) \b (?: input | open ) \( | \b (?: System\.in | cin | stdin | Stdin |
    f?scanf | Fscan | Scan | Scanf | Scanln | getchar | ifstream | readFileSync | readln ) \b";

#[derive(Clone)]
pub struct SiteMethod {
    pub preset: &'static Preset,
    /// Its class, after any namespaces and classes around that. A plain function has none.
    pub owners: Vec<String>,
    pub name: String,
    pub line: usize,
    /// Whether its first parameter is `self`.
    pub has_self: bool,
    /// Those that the site fills in, without `self`.
    pub parameters: Vec<Parameter>,
    /// How many solutions the file has, this one included.
    pub among: usize,
    /// The file's own `main`, and other versions of the class, which would not compile.
    pub left_out: Vec<Range<usize>>,
}

#[derive(Clone)]
pub struct Parameter {
    pub text: String,
    /// In C and C++ this has no `*` or `&`. It is empty where no type is written.
    pub type_name: String,
}

impl SiteMethod {
    /// The text of a Python function that takes the coins, and calls this.
    pub fn as_python_function(&self) -> String {
        let (class, name) = (self.owners.join("."), &self.name);
        match (class.is_empty(), self.has_self) {
            (false, _) => format!("lambda coins: {class}().{name}(coins)"),
            (true, false) => format!("lambda coins: {name}(coins)"),
            (true, true) => format!("lambda coins: {name}(None, coins)"),
        }
    }

    /// Whether the site has a whole program around it, of which the user may change the types.
    pub fn is_from_template(&self) -> bool {
        self.preset.problem.method.is_none()
    }

    /// As in `Solution.stoneGameII`.
    pub fn full_name(&self) -> String {
        self.owners.iter().map(|owner| format!("{owner}.")).collect::<String>() + &self.name
    }
}

/// The problem whose method has this name, and whether the name has nothing added to it.
fn site_of(name: &str) -> Option<(&'static Preset, bool)> {
    if let Some(preset) = PRESETS.iter().find(|it| it.problem.template_name == Some(name)) {
        return Some((preset, true));
    }
    let squeezed = name.to_lowercase().replace('_', "");
    let methods = PRESETS.iter().filter_map(|preset| Some((preset, preset.problem.method?)));
    let fitting = methods.filter(|(_, method)| squeezed.starts_with(method));
    let (preset, method) = fitting.max_by_key(|(_, method)| method.len())?;
    Some((preset, squeezed == method))
}

/// The problem that a whole program names, by a site's method or by a site's template.
pub(super) fn preset_named(code: &str) -> Option<&'static Preset> {
    code::words(code).find_map(site_of).map(|(preset, _)| preset)
}

/// The method that the site would call. Of several, it is the last with the site's own names.
pub(super) fn find(text: &str, language: &Language) -> Option<SiteMethod> {
    let parsed = language.parse(text);
    let root = parsed.root();
    let code = code::blanked(text, code::prose(root));
    preset_named(&code)?;
    let is_whole_program = regex(READS_INPUT).is_match(&code);
    let mut outline = Outline::of(root);
    let is_named_for_site = |function: &Function| site_of(function.name()).is_some();
    if root.has_error() && !outline.functions.iter().any(is_named_for_site) {
        outline.functions.extend(hidden_by_typo(root));
    }

    let candidate = |function| {
        let method = as_method(&outline, function, language)?;
        let class = outline.scopes.iter().find(|scope| {
            scope.is_class && method.owners.last().is_some_and(|owner| owner == scope.name)
        });
        // LeetCode ignores the program around a class, but HackerRank runs it.
        if is_whole_program && (class.is_none() || method.is_from_template()) {
            return None;
        }
        let is_in_solution = class.is_some_and(|class| class.name == "Solution");
        let (_, is_exact) = site_of(&method.name)?;
        Some(((is_in_solution, class.is_some(), is_exact), method, function.path.span().start))
    };
    let candidates = Vec::from_iter(outline.functions.iter().filter_map(candidate));
    let among = candidates.len();
    let (_, method, place) = candidates.into_iter().max_by_key(|(rank, ..)| *rank)?;

    let mut left_out = other_versions(&outline, place);
    if language.drops_main {
        left_out.extend(outline.mains().map(|main| main.span.clone()));
    }
    // A missing brace can make one of these swallow the method.
    left_out.retain(|span| !span.contains(&place));
    Some(SiteMethod { among, left_out, ..method })
}

/// The first place where a site's name stands, taken for a function that the parser did not see.
fn hidden_by_typo(root: Piece) -> Option<Function> {
    let path = root.tokens().into_iter().find(|token| site_of(token.text()).is_some())?;
    Some(Function { path, parameters: None, span: path.span() })
}

/// None unless it has a site's name. The site passes the coins alone, so one that needs more is a
/// helper.
fn as_method(outline: &Outline, function: &Function, language: &Language) -> Option<SiteMethod> {
    let (preset, _) = site_of(function.name())?;
    let mut parameters = function.parameters.clone().unwrap_or_default();
    let is_self = |first: &Piece| code::words(first.text()).any(|it| it == "self" || it == "cls");
    let has_self = parameters.first().is_some_and(is_self);
    parameters.drain(..usize::from(has_self));
    let extra = parameters.split_off(language.site_parameters.min(parameters.len()));
    let is_optional =
        |it: &Piece| it.text().contains('=') || it.text().starts_with(['*', '/', '.']);
    let fits = parameters.len() == language.site_parameters && extra.iter().all(is_optional);
    if function.parameters.is_some() && !fits {
        return None;
    }
    let described = |parameter: Piece| Parameter {
        text: parameter.text().to_owned(),
        type_name: parameter.field("type").map_or("", Piece::text).to_owned(),
    };
    Some(SiteMethod {
        preset,
        owners: outline.owners(function).into_iter().map(String::from).collect(),
        name: function.name().to_owned(),
        line: function.path.line(),
        has_self,
        parameters: parameters.into_iter().map(described).collect(),
        among: 1,
        left_out: Vec::new(),
    })
}

/// The classes with the same name and owners as the one around `place`. A part of a class counts
/// only if it holds a solution.
fn other_versions(outline: &Outline, place: usize) -> Vec<Range<usize>> {
    let path_at = |place| Vec::from_iter(outline.around(place).iter().map(|scope| scope.name));
    let has_solution = |scope: &Scope| {
        let mut inside = outline.functions.iter().filter(|it| scope.span.contains(&it.span.start));
        inside.any(|function| site_of(function.name()).is_some())
    };
    let is_version = |scope: &&Scope| {
        let has_same_path = scope.is_class && path_at(scope.span.start) == path_at(place);
        has_same_path && (!scope.is_partial || has_solution(scope))
    };
    outline.scopes.iter().filter(is_version).map(|scope| scope.span.clone()).collect()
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
    fn a_method_belongs_to_its_class_wherever_that_stands() {
        let outside =
            "class Solution { int stoneGameII(V& p); };\nint Solution::stoneGameII(V& p) {}";
        assert_eq!(found("a.cpp", outside), Some(("Solution.stoneGameII".into(), 2, 1)));
        let inner = "interface A { class Solution { int stoneGameII(int[] p) {} } }";
        assert_eq!(found("a.java", inner), Some(("A.Solution.stoneGameII".into(), 1, 1)));
    }

    #[test]
    fn no_missing_mark_hides_the_method() {
        let braces = "{ int a = f(p[0], \"b\"); for (;;) { a++; } return a; }";
        for (name, text) in [
            (
                "a.cpp",
                format!("class Solution {{ public: int stoneGameII(vector<int>& p) {braces} }};"),
            ),
            ("a.c", format!("int stoneGameII(int* p, int n) {braces}")),
            ("a.java", format!("class Solution {{ int stoneGameII(int[] p) {braces} }}")),
            ("a.js", "var stoneGameII = function (p) { for (;;) { f(p[0]); } };".into()),
            ("a.go", "func stoneGameII(p []int) int { for { f(p[0]) } }".into()),
            ("a.rs", "impl Solution { fn stone_game_ii(p: Vec<i32>) -> i32 { f(p[0]) } }".into()),
            ("a.py", "class Solution:\n  def stoneGameII(self, p):\n    return f(p[0])\n".into()),
        ] {
            for (place, _) in text.match_indices(|mark| "(){}[]<>;:\"".contains(mark)) {
                let typo = code::blanked(&text, Some(place..place + 1));
                assert!(found(name, &typo).is_some(), "{typo}");
            }
        }
    }

    #[test]
    fn comments_helpers_and_whole_programs_are_no_solutions() {
        assert_eq!(found("a.cpp", "// class Solution { int stoneGameII(V p) {} };"), None);
        assert_eq!(found("a.cpp", "struct Solution { int stoneGameII(V p, int i) {} };"), None);
        assert_eq!(found("a.py", "def stoneGameII(piles):\n    pass\nn = int(input())\n"), None);
        let template = "class Result { static int bricksGame(List<Integer> arr) {} }";
        assert!(found("a.java", template).is_some());
        assert_eq!(
            found("a.java", &format!("{template} class A {{ Object in = System.in; }}")),
            None
        );
    }
}
