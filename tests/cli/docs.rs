//! Runs each `console` block of the manual, and compares what it prints.
//!
//! A page's commands share a folder, and a block that starts `python NAME` is a file in it. A line
//! of `...` in the output stands for any lines.

use std::fs;
use std::path::Path;

use crate::corpus::altered;
use crate::programs::has;
use crate::sandbox::Sandbox;

const WRONG_RULE: &str = "int result = 0;
    for (int k = 1; k <= most; k++) result = std::max(result, rest[at] - play(at + k, std::max(most, 2 * k)));";

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match (expected.split_first(), found.split_first()) {
        (Some((&"...", rest)), _) => (0..=found.len()).any(|skip| matches(rest, &found[skip..])),
        (Some((ours, rest)), Some((theirs, more))) => ours == theirs && matches(rest, more),
        (ours, theirs) => ours.is_none() && theirs.is_none(),
    }
}

/// Returns how many commands it ran.
fn run_examples(page: &Path) -> usize {
    let (sandbox, text) = (Sandbox::new(), fs::read_to_string(page).unwrap());
    // The manual's wrong program is Stone Game II by mistake.
    let wrong = altered(
        "memo.cpp",
        "int result = rest[at] - play(at + most, 2 * most);\n    if (most > 1) result = \
         std::max(result, play(at, most - 1));",
        WRONG_RULE,
    );
    fs::create_dir(sandbox.path("class")).unwrap();
    for (name, source) in [
        ("sol.cpp", &wrong[..]),
        ("class/wrong_rule.cpp", &wrong),
        ("class/table.cpp", &altered("table.cpp", "cin >> n;", "cin >> n; assert(n < MAXN);")),
        ("class/one_array.rs", include_str!("../../examples/judge.rs")),
        ("class/unfinished.py", "for"),
    ] {
        sandbox.write(name, source);
    }
    for block in text.split("```python ").skip(1) {
        let (name, source) = block.split("```").next().unwrap().split_once('\n').unwrap();
        sandbox.write(name, source);
    }

    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let found = sandbox.shell(&format!("exec 2>&1; {command}")).out;
        let [expected, lines] =
            [expected, &found].map(|text| Vec::from_iter(text.trim_end().lines()));
        assert!(matches(&expected, &lines), "{}: `{command}` prints\n{found}", page.display());
    }
    let commands = text.lines().filter(|line| line.starts_with("$ ")).count();
    assert_eq!(
        examples.len(),
        commands,
        "{} has a command outside a console block",
        page.display()
    );
    examples.len()
}

#[test]
fn the_manuals_examples_print_what_it_says() {
    if !has(&["g++", "python3"]) {
        return;
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|file| file.extension().is_some_and(|extension| extension == "md"));
    assert!(pages.map(|page| run_examples(&page)).sum::<usize>() > 0);
    assert!(run_examples(&root.join("README.md")) > 0);
}
