//! `analyze`, `explain` and `play`. The tutorial pins their output on the sample.

use serde_json::json;

use crate::sandbox::{SAMPLE, Sandbox, assert_contains, pipe, run};

const RULES: [&str; 6] = [
    "",
    "--rules stone-game-2",
    "--rules stone-game-3",
    "--next-limit k+1",
    "--next-limit 3k --first-limit 1",
    "--next-limit 1 --first-limit 99",
];

#[test]
fn analyze_gives_every_take_and_a_review() {
    let moves = json!([{"take":1,"total":9,"loss":0}, {"take":2,"total":4,"loss":5}]);
    assert_eq!(pipe(SAMPLE, "analyze --json").json(0), json!({"moves":moves, "review":[]}));
    let moves = json!([{"take":1,"total":7,"loss":2}, {"take":2,"total":9,"loss":0}]);
    let review = json!([{"take":2,"best":1,"loss":5}, {"take":1,"best":3,"loss":9}]);
    let analysis = pipe(SAMPLE, "analyze --json --after 2,1").json(0);
    assert_eq!(analysis, json!({"moves":moves, "review":review}));
    pipe(SAMPLE, "analyze --after 1,3").refuses(&["turn 2 cannot take 3", "the limit is 2"]);
    pipe(SAMPLE, "analyze --after 2,3").says(0, &["the game is over"]);
}

#[test]
fn a_long_list_is_shortened_for_people_only() {
    let stack = run("generate --count 300").quiet();
    pipe(&stack, "analyze --first-limit 250").says(0, &["Not shown: 230 takes"]);
    let analysis = pipe(&stack, "analyze --first-limit 250 --json").json(0);
    assert_eq!(analysis["moves"].as_array().unwrap().len(), 250);
}

#[test]
fn the_optimal_line_is_reviewed_as_perfect_under_any_rules() {
    let stack = run("generate --count 200 --shape drifting").quiet();
    for rules in RULES {
        let line = &pipe(&stack, &format!("--line --json {rules}")).json(0)["line"];
        let analysis = pipe(&stack, &format!("analyze --json {rules} --after {line}")).json(0);
        let perfect = line.as_array().unwrap().iter().map(|k| json!({"take":k,"best":k,"loss":0}));
        assert_eq!(analysis["review"], perfect.collect::<serde_json::Value>(), "{rules}");
    }
}

#[test]
fn the_table_is_exported_by_either_index() {
    let by_limit = "left,1,2,3,4,5\n0,0,0,0,0,0\n1,2,2,2,2,2\n2,7,9,9,9,9\n3,1,8,10,10,10\n\
                    4,5,5,11,13,13\n5,9,9,9,12,14\n";
    let by_take = "left,1,2,3,4,5\n0,0,0,0,0,0\n1,2,2,2,2,2\n2,9,9,9,9,9\n3,8,10,10,10,10\n\
                   4,5,13,13,13,13\n5,9,12,14,14,14\n";
    assert_eq!(pipe(SAMPLE, "explain --csv").quiet(), by_limit);
    assert_eq!(pipe(SAMPLE, "explain --csv --index last-take").quiet(), by_take);

    let stack = run("generate --count 60").quiet();
    let in_pieces = pipe(&stack, "explain --csv --memory-limit 40KB").quiet();
    assert_eq!(in_pieces, pipe(&stack, "explain --csv --engine cubic").quiet());
}

#[test]
fn the_lesson_fits_the_terminal_and_says_what_it_left_out() {
    let stack = run("generate --count 500 --shape signed").quiet();
    for rules in RULES {
        let total = pipe(&stack, rules).json(0);
        for index in ["limit", "last-take"] {
            let lesson = pipe(&stack, &format!("explain {rules} --index {index}")).quiet();
            assert_contains(&lesson, &[&format!("the first player gets {total} "), "Left out"]);
            assert!(lesson.lines().all(|line| line.chars().count() <= 80), "{lesson}");
        }
    }
    pipe(SAMPLE, "explain --cell 4,3").says(0, &["best[4][3] by trying every take"]);
    pipe(SAMPLE, "explain --cell 6,1").refuses(&["no cell has 6 coins left"]);
}

#[test]
fn a_page_keeps_a_files_name_as_text_and_stays_small() {
    let sandbox = Sandbox::new();
    let name = if cfg!(unix) { "<b>&.in" } else { "b&.in" };
    for count in [0, 40, 100_000] {
        sandbox.run(&format!("generate --count {count} --shape signed -o '{name}'")).quiet();
        assert_eq!(sandbox.run(&format!("explain '{name}' --html page.html")).code, Some(0));
        let page = sandbox.read("page.html");
        assert!(page.contains("&amp;.in</h1>") && !page.contains("<b>") && page.len() < 2_500_000);
    }
    let too_large = run("generate --count 100001").quiet();
    sandbox.pipe(too_large, "explain --html page.html").refuses(&["at most 100,000 coins"]);
}

#[test]
fn play_takes_hints_undoes_and_reviews() {
    let moves = "undo\n3\nbanana\n\nHINT\n1\nundo\n2\n";
    pipe(moves, "play --coins 1,3,1,7,2").says(
        0,
        &[
            "Nothing to undo. `3` is not a move.",
            "Hint: take 1, and you can end with 9.",
            "3 coins left, limit 2. Score: you 1, solver 3.",
            "The solver wins, 10 to 4.",
            "1 first 2 1 5 mistake",
        ],
    );
    pipe("1\n1\n", "play --coins 1,3,1,7,2 --second").says(0, &["The solver wins, 9 to 5."]);
}

#[test]
fn play_ends_cleanly_and_a_seed_repeats_its_stack() {
    let game = |seed| pipe("1\n", &format!("play --seed {seed}")).quiet();
    assert_eq!(game(7), game(7));
    assert_ne!(
        game(7).lines().find(|line| line.starts_with("Stack")),
        game(8).lines().find(|line| line.starts_with("Stack"))
    );
    assert_contains(&game(7), &["Game stopped.", "Review"]);
    pipe(SAMPLE, "play -").refuses(&["carries your moves"]);
}
