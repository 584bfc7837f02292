//! What earlier releases wrote is still written, and still opens.

use crate::sandbox::Sandbox;

/// FNV-1a, over the path and the bytes of each file in order.
fn hash_of(folder: &std::path::Path) -> u64 {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    let name_of = |path: &std::path::Path| path.to_str().unwrap().replace('\\', "/");
    let mut names =
        Vec::from_iter(files.map(|file| name_of(file.path().strip_prefix(folder).unwrap())));
    names.sort();
    let bytes =
        names.iter().flat_map(|name| name.bytes().chain(std::fs::read(folder.join(name)).unwrap()));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn test_sets_have_the_bytes_that_release_c298a69_gave_them() {
    let hashes: [(&str, u64); 6] = [
        ("usaco", 0x491b94df7bdc730f),
        ("kattis", 0x4a9ebccb77f47342),
        ("usaco --subtasks 200,2000,10000", 0x21a15890a56c24c1),
        ("kattis --subtasks 200,2000,10000", 0xf0bce9c03d6f2bb7),
        ("usaco --rules stone-game-3 --max-coins 300", 0xa72f36b97ec8b18a),
        ("kattis --rules bricks-game --max-coins 90", 0x75856abfa8928b44),
    ];
    for (flags, hash) in hashes {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("testset set --format {flags}")).says(0, &["Wrote"]);
        assert_eq!(hash_of(&sandbox.path("set")), hash, "{flags}");
    }
}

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
