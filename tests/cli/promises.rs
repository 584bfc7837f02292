//! What earlier releases wrote still opens.

use crate::sandbox::Sandbox;

#[test]
fn a_record_of_release_c298a69_opens_with_its_rule_limits_and_groups() {
    let record = include_str!("../stored/xoinc-set.json");
    let sandbox = Sandbox::new();
    sandbox.write("xoinc-set.json", record);
    let listed = record.split('"').filter(|word| word.ends_with(".in"));
    listed.for_each(|case| sandbox.write(case, "5\n1\n3\n1\n7\n2\n"));
    sandbox.write("2.in", "7\n1\n1\n1\n1\n1\n1\n10\n");
    sandbox
        .run("validate 2.in")
        .says(1, &["the count 7 is outside 5 to 6", "the coin 10 is outside 1 to 9"]);

    // It is right on the sample, and so on every case but that one of the first group.
    sandbox.write("a.rs", "fn main() { println!(\"9\") }");
    let marks = sandbox.run("grade --dir . --json a.rs").json(0);
    assert_eq!((&marks["score"], &marks["groups"][0]["points"]), (&60.into(), &40.0.into()));
}
