//! `batch`: order, errors, and answering through a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, pipe};

fn replies(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn keys_override_flags_and_ids_are_echoed() {
    let games = r#"{"coins":[1,3,1,7,2],"rules":"xoinc","id":"a","remark":[]}
        {"coins":[1,2,3,7],"id":12345678901234567890123}
        {"coins":[5,1,1,9],"first_limit":1,"next_limit":"k"}"#;
    let expected = r#"{"id":"a","first":9,"second":5,"winner":"first","line":[1,1,2,1]}
{"id":12345678901234567890123,"first":6,"second":7,"winner":"second","line":[3,1]}
{"first":6,"second":10,"winner":"second","line":[1,1,1,1]}
"#;
    assert_eq!(pipe(games, "batch --line --rules stone-game-3").quiet(), expected);
}

#[test]
fn a_line_that_names_its_rules_takes_no_limit_from_the_flags() {
    let games = r#"{"coins":[1,3,1,7,2],"rules":"xoinc"}
        {"coins":[1,3,1,7,2],"rules":"xoinc","first_limit":5}
        {"coins":[1,3,1,7,2]}"#;
    let replies = replies(&pipe(games, "batch --first-limit 1 --next-limit 1").quiet());
    assert_eq!(Value::from_iter(replies.iter().map(|it| it["first"].clone())), json!([9, 14, 4]));
}

#[test]
fn a_key_that_may_be_meant_as_ours_is_an_error() {
    let reply = |key: &str| pipe(format!(r#"{{"id":7,"coins":[1],"{key}":1}}"#), "batch");
    for key in ["rulse", "next_limt", "frist_lmit", "Coins", "limit", "game_rules"] {
        reply(key).says(2, &["unknown key", key, r#""id":7"#]);
    }
    for key in ["idx", "count", "result", "first", "notes", "points"] {
        assert_eq!(reply(key).json(0)["first"], 1, "{key}");
    }
}

#[test]
fn bad_lines_are_reported_in_place_and_the_rest_are_solved() {
    let games = "\u{feff}{\"coins\":[1]}\r\n\n  \n[1,2]\n{\"coins\":[1.5],\"id\":4}\n\
                 {\"coins\":[1],\"rules\":\"nim\"}\n{\"coins\":[1,\n{\"coins\":[2]}";
    let outcome = pipe(games, "batch");
    assert_eq!(outcome.code, Some(2));
    let replies = replies(&outcome.out);
    let column = |key: &str| Value::from_iter(replies.iter().map(|reply| reply[key].clone()));
    assert_eq!(column("input_line"), json!([null, 4, 5, 6, 7, null]));
    assert_eq!(column("first"), json!([1, null, null, null, null, 2]));
    assert_eq!(column("id"), json!([null, null, 4, null, null, null]));
    assert!(replies[1..5].iter().all(|reply| reply["error"].is_string()));
}

#[test]
fn answers_keep_their_order_with_any_number_of_jobs() {
    // Nothing but the top coin is worth anything, and some games need all of the memory.
    let game = |id: usize| {
        let zeros = ",0".repeat(if id.is_multiple_of(50) { 9_000 } else { id % 7 });
        format!("{{\"id\":{id},\"coins\":[{id}{zeros}]}}\n")
    };
    let games: String = (0..1_000).map(game).collect();
    for jobs in [1, 2, 9] {
        let out = pipe(&games, &format!("batch --memory-limit 1MB --jobs {jobs}")).quiet();
        let firsts: Vec<Value> = replies(&out).iter().map(|reply| reply["first"].clone()).collect();
        assert_eq!(Value::from(firsts), Value::from_iter(0..1_000));
    }
    pipe(game(0), "batch --memory-limit 100KB").says(2, &["fits at most", "\"input_line\":1"]);
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let sandbox = Sandbox::new();
    let mut batch = sandbox.command("batch --jobs 3").stdin(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(batch.stdout.take().unwrap()).lines();
    for coin in 1..=5 {
        writeln!(batch.stdin.as_ref().unwrap(), "{{\"coins\":[{coin}]}}").unwrap();
        assert_eq!(replies(&answers.next().unwrap().unwrap())[0]["first"], coin);
    }
    assert!(batch.wait().unwrap().success());
}

#[test]
fn lines_from_a_data_frame_are_read_as_meant() {
    let lines = [
        (r#""coins":"[1, 3, 1, 7, 2]","rules":"","first_limit":null"#, json!(9)),
        (r#""coins":"1 3 1 7 2","First Limit":5.0,"count":1"#, json!(14)),
        (r#""coins":[1,3,1,7,2],"Rule":"stone-game-3""#, json!(5)),
        (r#""coins":[1,3,1,7,2],"first-limit":1,"nextLimits":1"#, json!(4)),
        (r#""coins":[1000000000000.0]"#, json!(1_000_000_000_000_i64)),
        (r#""coins":[1],"rule":"xoinc","rules":"stone-game-2""#, Value::Null),
        (r#""coins":"1,,3""#, Value::Null),
    ];
    for (keys, first) in lines {
        assert_eq!(replies(&pipe(format!("{{{keys}}}"), "batch").out)[0]["first"], first, "{keys}");
    }
}
