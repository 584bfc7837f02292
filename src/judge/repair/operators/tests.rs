//! That the edit which a teacher would write is among those that are tried.

use crate::game::RuleChoice;
use crate::judge::problem::task::Task;
use crate::judge::repair::edits;
use crate::judge::source::{Language, SourceFile};

/// A file's name and text, its faulty part, and what must replace that.
const SLIPS: [[&str; 4]; 12] = [
    ["a.c", "int n; int main() { int n = 5; return n; }", "int n = 5", "n = 5"],
    ["a.c", "int t[9]; int main() { memset(t, -1, 9); }", "-1, 9", "-1, sizeof(t)"],
    ["a.c", "int k; void run() { for (k = 1; k < 3; k++) run(); }", "(k = 1", "(int k = 1"],
    ["a.c", "int t[4]; int run(int i) { return t[i % 3]; }", "% 3", "% 4"],
    [
        "a.cpp",
        "using namespace std; int run(int j) { return max(0, run(2 * j)); }",
        "run(2 * j)",
        "max(run(2 * j - 1), run(2 * j))",
    ],
    [
        "A.java",
        "class A { boolean run(Integer a, Integer b) { return a != b; } }",
        "a != b",
        "!a.equals(b)",
    ],
    [
        "A.java",
        "class A { void run(int[][] t) { Arrays.fill(t, new int[9]); } }",
        "Arrays.fill(t, new int[9])",
        "for (int row = 0; row < t.length; row++) t[row] = new int[9]",
    ],
    [
        "A.java",
        "class A { int run(int i, int m) { int key = i + m; return seen.get(key) + run(i, m); } }",
        "i + m",
        "i * 1000 + m",
    ],
    [
        "A.java",
        "class A { void main() {\nin.nextToken();\nwhile (true) {\nread(in.nval);\n} } }",
        "read(",
        "in.nextToken();\nread(",
    ],
    ["a.py", "a = b = c = 0\na, b, c = 1, b, a\n", "1, b, a", "1, a, b"],
    ["a.py", "last = 1\nfor k in range(last, 9): print(k)\n", "(last", "(1"],
    ["a.py", "print('Draw')\n", "Draw", "Tie"],
];

#[test]
fn each_slip_is_undone_by_one_edit() {
    let preset = "stone-game-2".parse().unwrap();
    let with_words = "stone-game-3".parse().unwrap();
    for [name, text, faulty, right] in SLIPS {
        let preset = if right == "Tie" { with_words } else { preset };
        let task = Task::usual(RuleChoice { preset, ..RuleChoice::default() });
        let language = Language::of_file(name.as_ref()).unwrap();
        let file = SourceFile::new(name.as_ref(), text.into(), language);
        let listed = edits::list(&file, &task, |_| true);
        let mut edited = (0..listed.len()).map(|number| edits::applied(&listed, &[number], text));
        let wanted = text.replacen(faulty, right, 1);
        assert!(wanted != text && edited.any(|it| it == wanted), "no edit gives {wanted}");
    }
}
