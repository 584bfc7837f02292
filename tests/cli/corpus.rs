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

/// The verdict, and the names of the hints and likely mistakes.
fn check(name: &str, source: &str) -> (String, Vec<String>) {
    let sandbox = Sandbox::new();
    sandbox.write(name, source);
    let report: serde_json::Value =
        serde_json::from_str(&sandbox.run(&format!("check {name} --json")).out).unwrap();
    let hints = report["hints"].as_array().unwrap().iter().map(|hint| &hint["name"]);
    let names = hints.chain(report["likely_mistakes"].as_array().unwrap());
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    (text(&report["verdict"]), names.map(text).collect())
}

#[test]
#[ignore = "takes minutes, and needs every compiler; .ci/run runs it"]
fn right_programs_get_no_hint_and_faulty_ones_no_false_cause() {
    for (name, source) in programs() {
        assert_eq!(check(name, source), ("AC".to_owned(), vec![]), "{name}");
    }

    // For each of the tuned and the held-out bugs: true causes, none, and false ones.
    let mut counts = [[0; 3]; 2];
    for (row, number) in FAULTS.lines().skip(2).zip(1..) {
        let [name, right, faulty, causes] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("a fault has four fields: {row}");
        };
        let (verdict, named) = check(name, &altered(name, right, faulty));
        // Of mistakes that give the same answers, the report says that either may be the one.
        let is_true = named.iter().any(|name| causes.split(' ').any(|cause| cause == name));
        let outcome = if is_true { 0 } else { 1 + usize::from(!named.is_empty()) };
        println!("{number} {name}: {verdict} {named:?}, for {causes}");
        counts[usize::from(number % 3 == 0)][outcome] += 1;
    }
    println!("true, none, false: tuned {:?}, held out {:?}", counts[0], counts[1]);
    for [true_causes, none, false_causes] in counts {
        assert!(false_causes == 0 && true_causes >= 4 * none, "{counts:?}");
    }
}
