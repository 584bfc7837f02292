//! What the user sees of the reader. Its unit tests have the many forms.

use crate::sandbox::{assert_contains, pipe};

#[test]
fn a_file_from_another_editor_reads_the_same() {
    let utf16 = "\u{feff}5\r\n1 3 1 7 2\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(pipe(utf16.collect::<Vec<_>>(), "").quiet(), "9\n");
    assert_eq!(pipe("piles = [1, 3, 1, 7, 2]", "").quiet(), "9\n");
}

#[test]
fn a_skipped_title_is_noted_on_standard_error() {
    let outcome = pipe("Value\n1\n3\n1\n7\n2\n", "--no-count");
    assert_eq!((outcome.code, outcome.out.as_str()), (Some(0), "9\n"));
    assert_contains(&outcome.err, &["skipped line 1", "`Value`"]);
}

#[test]
fn the_title_of_another_game_needs_the_rules_to_be_named() {
    let text = "Stone Game III\n4\n1 2 3 7\n";
    for command in ["", "analyze", "explain", "--first-limit 3"] {
        pipe(text, command).refuses(&["names another game", "--rules stone-game-3"]);
    }
    assert_eq!(pipe(text, "--rules stone-game-3").out, "6\n");
    assert_eq!(pipe(text, "--rules xoinc").out, pipe("4 1 2 3 7", "").quiet());
}

#[test]
fn an_error_shows_the_place_the_cause_and_what_to_try() {
    pipe("1 3 1 7 2", "").refuses(&[":1:1", "count says 1 coin, but 4 follow", "--no-count"]);
    pipe("5\n1\n3\n1.5\n7\n2", "").refuses(&[":4:1", "whole numbers", "help:"]);
}

#[test]
fn an_error_stays_short_on_a_huge_line() {
    let line = format!("[{}{} 4]", "7 ".repeat(1_000_000), "x".repeat(1_000_000));
    pipe(line, "").refuses(&[":1:2000002", "expected a whole number"]);
}

#[test]
fn a_number_that_code_would_change_is_refused() {
    crate::sandbox::pipe("int coins[] = {1, 010};", "").refuses(&["may be octal"]);
    crate::sandbox::pipe("np.array([1, 2, 300], dtype=np.int8)", "").refuses(&["int8"]);
}
