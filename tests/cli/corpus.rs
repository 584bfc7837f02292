//! The diagnoses of `check`, on right programs and on the same programs with a bug put in.

use crate::sandbox::Sandbox;

const PROGRAMS: &str = include_str!("../corpus/programs.txt");
const FAULTS: &str = include_str!("../corpus/faults.tsv");

fn programs() -> impl Iterator<Item = (&'static str, &'static str)> {
    PROGRAMS.split("\n=== ").skip(1).map(|program| program.split_once('\n').unwrap())
}

/// A program of the corpus, by the name of its file.
pub fn program(name: &str) -> &'static str {
    programs().find(|(listed, _)| *listed == name).unwrap().1
}

/// The same with one piece of its text replaced.
pub fn altered(name: &str, right: &str, faulty: &str) -> String {
    assert!(program(name).contains(right), "{name} has no `{right}`");
    program(name).replacen(right, faulty, 1)
}

/// The verdict, and then the names of the hints and the likely mistakes.
fn check(name: &str, source: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write(name, source);
    let outcome = sandbox.run(&format!("check {name} --json --no-repair"));
    let report: serde_json::Value = serde_json::from_str(&outcome.out).expect(&outcome.err);
    let hints = report["hints"].as_array().unwrap().iter().map(|hint| &hint["name"]);
    let words = [&report["verdict"]].into_iter().chain(hints);
    let words = words.chain(report["likely_mistakes"].as_array().unwrap());
    Vec::from_iter(words.map(|word| word.as_str().unwrap())).join(" ")
}

#[test]
#[ignore = "takes minutes, and needs every compiler; .ci/run full runs it"]
fn each_program_gets_exactly_its_verdict_and_its_hints() {
    let mut rows = Vec::from_iter(programs().map(|(name, _)| [name, "", "", "AC", ""]));
    for row in FAULTS.lines().filter(|row| !row.starts_with('#')).skip(1) {
        rows.push(Vec::from_iter(row.split('\t')).try_into().expect("a fault has five fields"));
    }
    // ONLY=.cpp picks some of the programs, as for trying another compiler.
    rows.retain(|[name, ..]| name.contains(&std::env::var("ONLY").unwrap_or_default()));
    let mut differences = Vec::new();
    for [name, right, faulty, verdicts, hints] in rows {
        let found = check(name, &altered(name, right, faulty));
        println!("{name} `{faulty}`: {found}");
        if !verdicts.split(" or ").any(|verdict| format!("{verdict} {hints}").trim() == found) {
            differences.push(format!("{name} `{faulty}`: {found}, and not {verdicts} {hints}"));
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}
