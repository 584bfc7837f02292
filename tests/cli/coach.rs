//! `generate`, `validate` and `testset`.

use crate::sandbox::{SAMPLE, Sandbox, pipe, run};

#[test]
fn generated_stacks_never_change() {
    // Each coin times its place, added up, as an independent generator gives it.
    let checksums = [
        ("uniform", 24315501766),
        ("equal", 50050000000),
        ("rising", 33333300001),
        ("falling", 16717200499),
        ("spiky", 463095874),
        ("jackpot", 100499500),
        ("signed", -2139997946),
        ("drifting", -1138997946),
        ("decaying", 2639057062330),
        ("square", 8366863744),
        ("hump", 20357464663),
        ("halving", 1048603864),
        ("fading", 267889474),
    ];
    for (shape, checksum) in checksums {
        let stack = run(&format!("generate --count 1000 --seed 7 --shape {shape}")).quiet();
        let numbers = stack.lines().map(|line| line.parse::<i64>().unwrap());
        assert_eq!(numbers.zip(0..).map(|(coin, place)| coin * place).sum::<i64>(), checksum);
        assert!(stack.starts_with("1000\n"));
    }
    assert_eq!(run("generate --count 0 --shape decaying").quiet(), "0\n");
}

#[test]
fn validate_lists_every_fault() {
    pipe(SAMPLE, "validate -").says(0, &["valid"]);
    let report = pipe("5\n01\n100001\n3 \n\n+4\n5", "validate -");
    report.says(1, &[":2:1:", ":3:1:", ":4:2:", ":5:1:", ":6:1:", ":7:2:"]);
    pipe("1\n-5\n", "validate - --rules stone-game-3").says(0, &["valid"]);
    run("validate missing.in").refuses(&["cannot read missing.in"]);
}

#[test]
fn a_test_set_is_valid_and_its_answers_are_right() {
    let sandbox = Sandbox::new();
    let written = sandbox.run("testset flat");
    let files = sandbox.files_in("flat");
    // Each case has two files, and the set has one record.
    let cases = (files - 1) / 2;
    written.says(0, &[&format!("Wrote {cases} cases"), "capped-take", "lost-precision"]);
    assert!(sandbox.read("flat/xoinc-set.json").contains("\"max_coins\": 2000"));
    for case in 1..=cases {
        sandbox.run(&format!("validate flat/{case}.in")).says(0, &["valid"]);
        let answer = sandbox.run(&format!("flat/{case}.in --engine quadratic")).quiet();
        assert_eq!(sandbox.read(&format!("flat/{case}.out")), answer);
    }
    sandbox.run("testset flat --format kattis").refuses(&["already has files"]);
    assert_eq!(sandbox.files_in("flat"), files);
}

#[test]
fn the_seed_decides_the_cases_and_the_format_does_not() {
    let sandbox = Sandbox::new();
    for flags in ["two --seed 2", "three --seed 3", "package --seed 2 --format kattis"] {
        sandbox.run(&format!("testset {flags}")).says(0, &["Wrote"]);
    }
    assert_eq!(sandbox.read("package/data/sample/01.in"), SAMPLE);
    assert_eq!(sandbox.files_in("package/data/secret"), sandbox.files_in("two") - 3);
    assert_eq!(sandbox.read("package/data/secret/02.in"), sandbox.read("two/2.in"));
    assert_ne!(sandbox.read("three/2.in"), sandbox.read("two/2.in"));
}

#[test]
fn a_set_has_a_secret_seed_that_it_prints_and_records() {
    let sandbox = Sandbox::new();
    let [first, second] = ["first", "second"].map(|set| {
        let printed = sandbox.run(&format!("testset {set} --max-coins 30"));
        let record = sandbox.read(&format!("{set}/xoinc-set.json"));
        let seed = serde_json::from_str::<serde_json::Value>(&record).unwrap()["seed"].clone();
        printed.says(0, &[&format!("The seed is {seed}.")]);
        seed
    });
    assert_ne!(first, second);
    sandbox.run(&format!("testset again --max-coins 30 --seed {first}")).says(0, &[]);
    assert_eq!(sandbox.read("again/9.in"), sandbox.read("first/9.in"));
}

#[test]
fn every_set_defeats_shortcuts_for_few_coins_and_for_equal_coins() {
    for (seed, rules) in (1..=6).zip(["xoinc", "stone-game-2", "stone-game-3"].into_iter().cycle())
    {
        let sandbox = Sandbox::new();
        sandbox
            .run(&format!("testset set --rules {rules} --max-coins 40 --seed {seed}"))
            .says(0, &[]);
        let numbers = |name: String| {
            Vec::from_iter(sandbox.read(&name).lines().map(|line| line.parse::<i64>().unwrap()))
        };
        let (mut sizes, mut defeats_half) = (Vec::new(), false);
        for case in 1..=sandbox.files_in("set") / 2 {
            let [input, answer] = ["in", "out"].map(|end| numbers(format!("set/{case}.{end}")));
            let is_equal = input[1..].iter().all(|&coin| coin == input[1]);
            defeats_half |= is_equal && answer[0] != (input[0] + 1) / 2 * input[1];
            sizes.push(input[0]);
        }
        let fewest = if rules == "xoinc" { 5 } else { 1 };
        assert!(defeats_half && (fewest..fewest + 4).all(|size| sizes.contains(&size)), "{rules}");
    }
}

#[test]
fn a_set_states_only_limits_that_its_models_can_meet() {
    let sandbox = Sandbox::new();
    let handout = |flags: &str| sandbox.run(&format!("testset --seed 1 {flags}"));
    handout("a --max-coins 9 --time-limit 3 --judge-memory 64").says(0, &["3 s and 64 MB"]);
    handout("b --max-coins 50000 --time-limit 1").refuses(&["--time-limit is too low"]);
    handout("c --format domjudge --judge-memory 128").refuses(&["--judge-memory is too low"]);
    handout("d --next-limit k+1 --max-coins 4000").says(0, &["4 s and 416 MB"]);
}
