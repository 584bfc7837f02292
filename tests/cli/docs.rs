//! Runs each `console` block of the manual, and compares what it prints.
//!
//! A page's commands share a folder. A line of `...` in the output stands for any lines.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match (expected.split_first(), found.split_first()) {
        (Some((&"...", rest)), _) => (0..=found.len()).any(|skip| matches(rest, &found[skip..])),
        (Some((ours, rest)), Some((theirs, more))) => ours == theirs && matches(rest, more),
        (ours, theirs) => ours.is_none() && theirs.is_none(),
    }
}

/// Returns how many commands it ran.
fn run_examples(page: &Path) -> usize {
    let sandbox = Sandbox::with_programs();
    // The manual's wrong program is Stone Game II by mistake.
    sandbox.write("sol.sh", format!("exec {:?} stone-game-2-rule", sandbox.path("contestant")));

    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let script = format!("exec 2>&1; {}", command.replace("./a.out", "sh sol.sh"));
        let found = sandbox.shell(&script).out;
        let [expected, lines] =
            [expected, &found].map(|text| Vec::from_iter(text.trim_end().lines()));
        assert!(matches(&expected, &lines), "{}: `{command}` prints\n{found}", page.display());
    }
    examples.len()
}

#[test]
fn the_manuals_examples_print_what_it_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for page in fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()) {
        if page.extension().is_some_and(|extension| extension == "md") {
            assert!(run_examples(&page) > 0 || !page.ends_with("tutorial.md"));
        }
    }
    assert!(run_examples(&root.join("README.md")) > 0);
}
