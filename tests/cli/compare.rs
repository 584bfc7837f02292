//! `explain --compare`, on tables that a plain program here fills and prints.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const COINS: [i64; 9] = [4, 9, 2, 6, 1, 8, 30, 3, 5];
const SIZE: usize = COINS.len();

type Next = fn(usize, usize) -> usize;

/// The flags of a rule, its first limit, and its next limit after a limit and a take.
const RULES: [(&str, usize, Next); 4] = [
    ("", 2, |_, take| 2 * take),
    ("--rules stone-game-2", 2, |limit, take| limit.max(2 * take)),
    ("--rules stone-game-3", 3, |_, _| 3),
    ("--next-limit k+1", 2, |_, take| take + 1),
];

fn sum(left: usize) -> i64 {
    COINS[SIZE - left..].iter().sum()
}

/// A program's total, in which the position `bug` is 7 too high, and its heirs inherit that.
fn total(left: usize, limit: usize, next: Next, bug: Option<(usize, usize)>) -> i64 {
    let worth = |take| sum(left) - total(left - take, next(limit, take), next, bug);
    let right = (1..=limit.min(left)).map(worth).max().unwrap_or(0);
    right + if bug == Some((left, limit)) { 7 } else { 0 }
}

fn compare(table: &str, flags: &str) -> crate::sandbox::Outcome {
    let sandbox = Sandbox::new();
    sandbox.write("table.txt", table);
    sandbox.run(&format!("explain --coins '{COINS:?}' --compare table.txt {flags}"))
}

/// Rows by coins left and columns by last take, both from 0.
fn textbook(bug: Option<(usize, usize)>) -> Vec<Vec<i64>> {
    let cell = |left, take| if take == 0 { 0 } else { total(left, 2 * take, RULES[0].2, bug) };
    (0..=SIZE).map(|left| (0..=SIZE).map(|take| cell(left, take)).collect()).collect()
}

fn printed(table: &[Vec<i64>]) -> String {
    format!("{table:?}")
}

fn spot(report: &Value) -> Value {
    json!([report["wrong_cell"]["row"], report["wrong_cell"]["column"]])
}

#[test]
fn the_first_wrong_cell_is_found_in_every_layout_under_every_rule() {
    for (flags, first_limit, next) in RULES {
        // Takes of 1, 2 and 1 reach this position.
        let bug = (SIZE - 4, [1, 2, 1].into_iter().fold(first_limit, next));
        let last_take = if flags.ends_with("game-2") { 2 } else { 1 };
        for choices in 0..64 {
            let [gone, by_limit, swapped, leads, skips_0, is_right] =
                std::array::from_fn(|bit| choices >> bit & 1 == 1);
            let limit = |column| if by_limit { column } else { next(1, column) };
            let cell = |depth: usize, column: usize| {
                let left = if gone { SIZE.checked_sub(depth) } else { Some(depth) };
                let Some(left) = left.filter(|&left| left <= SIZE && column > 0) else { return 0 };
                let total = total(left, limit(column), next, Some(bug).filter(|_| !is_right));
                if leads { 2 * total - sum(left) } else { total }
            };
            let (depths, columns) =
                (usize::from(skips_0 && !gone)..SIZE + 3, usize::from(skips_0)..SIZE + 3);
            let depth = if gone { SIZE - bug.0 } else { bug.0 } - depths.start;
            let column = if by_limit { bug.1 } else { last_take } - columns.start;
            let (table, wrong): (Vec<Vec<i64>>, _) = if swapped {
                (
                    columns.map(|j| depths.clone().map(|i| cell(i, j)).collect()).collect(),
                    [column, depth],
                )
            } else {
                (
                    depths.map(|i| columns.clone().map(|j| cell(i, j)).collect()).collect(),
                    [depth, column],
                )
            };
            let outcome = compare(&printed(&table), &format!("{flags} --json"));
            assert_eq!(
                outcome.code,
                Some(i32::from(!is_right)),
                "{flags} {choices:06b} {outcome:?}"
            );
            let report = outcome.json(i32::from(!is_right));
            let expected = if is_right { json!([null, null]) } else { json!(wrong) };
            assert_eq!(spot(&report), expected, "{flags} {choices:06b} {report}");
        }
    }
}

#[test]
fn cells_that_are_unfilled_or_out_of_reach_are_no_faults() {
    let mut table = textbook(None);
    (table[3][1], table[4][2], table[5][1]) = (-1, 0x3f3f_3f3f, i32::MIN.into());
    table[SIZE][4] += 1;
    let partial = compare(&printed(&table), "");
    // dp[4][3] takes all four coins just as dp[4][2] does, so it stands in for that cell.
    partial.says(2, &["2 cells that your table does not fill: dp[3][1], dp[5][1]"]);
    assert!(!partial.out.contains("No cell is wrong"));
    assert_eq!(compare(&printed(&table), "--json").json(2)["complete"], false);
    table[SIZE][1] = -1;
    compare(&printed(&table), "").says(2, &["dp[9][1], which is not filled here"]);
    table[SIZE][1] = 0;
    compare(&printed(&table), "").says(1, &["is dp[9][1]"]);
}

#[test]
fn a_memo_that_returns_early_has_no_wrong_cell() {
    let mut table = textbook(None);
    for (left, row) in table.iter_mut().enumerate() {
        row[left.div_ceil(2)..].fill(0);
    }
    compare(&printed(&table), "").says(2, &["could be compared hold the right values"]);
}

#[test]
fn a_runaway_print_is_refused() {
    let runaway = format!("{}\n", "7 ".repeat(1_000)).repeat(1_000);
    compare(&runaway, "--memory-limit 10MB").refuses(&["would take more than 10 MB"]);
    let sandbox = Sandbox::new();
    sandbox.run("generate --count 3000 -o big.in").quiet();
    let outcome = sandbox.pipe("1 2 3", "explain big.in --compare - --memory-limit 10MB");
    outcome.refuses(&["too large to compare", "more than 10 MB"]);
}

#[test]
fn a_clue_is_given_only_if_it_reproduces_the_table() {
    let mut table = textbook(None);
    table[4][1] = 13;
    let layout =
        "a row for each number of coins left, from 0, and a column for each last take, from 0";
    let outcome = compare(&printed(&table), "");
    outcome.says(1, &[layout, "It holds 13, and should hold 38"]);
    assert!(outcome.out.ends_with("take 2 reads dp[2][2]: 46 - 8 = 38  best\n"), "{outcome:?}");

    // A 0 that a later cell was built on is a value, and the first wrong one.
    (table[2][2], table[4][1]) = (0, 46);
    compare(&printed(&table), "").says(1, &["is dp[2][2]"]);

    // This is `dp[i - k][max(j, k)]`, and its rows are printed from the last to the first.
    let coins = [1, 1, 1, 1, 1, 1, 1, 3];
    let mut table = vec![vec![0; 9]; 9];
    for (left, last) in (1..=8).flat_map(|left| (1..=8).map(move |last| (left, last))) {
        let sum: i64 = coins[8 - left..].iter().sum();
        let worths = (1..=left.min(2 * last)).map(|k| sum - table[left - k][last.max(k)]);
        table[left][last] = worths.max().unwrap();
    }
    let lines = (1..=8).rev().map(|left| format!("dp[{left}]: {:?}\n", table[left]));
    let command = format!("explain --coins '{coins:?}' --compare -");
    let layout = "a row for each number of coins left, from 1";
    crate::sandbox::pipe(String::from_iter(lines), &command)
        .says(1, &[layout, "stone-game-2-rule"]);
}

#[test]
fn a_list_for_a_constant_limit_has_one_index() {
    let cell = |gone| total(SIZE - gone, 3, RULES[2].2, Some((5, 3)));
    let list = format!("{:?}\nBob\n", Vec::from_iter((0..=SIZE).map(cell)));
    compare(&list, "--rules stone-game-3")
        .says(1, &["a cell for each number of coins gone", "is dp[4],"]);
}

#[test]
fn our_own_export_is_right_and_a_page_marks_the_wrong_cell() {
    let sandbox = Sandbox::new();
    for flags in ["", "--index last-take", "--rules stone-game-2"] {
        let explain = format!("explain --coins '{COINS:?}' {flags}");
        let export = sandbox.run(&format!("{explain} --csv")).quiet();
        sandbox.pipe(export, &format!("{explain} --compare -")).says(0, &["No cell is wrong"]);
    }
    sandbox.write("table.html", printed(&textbook(Some((5, 2)))));
    let command = format!("explain --coins '{COINS:?}' --compare table.html --html");
    sandbox.run(&format!("{command} table.html")).refuses(&["overwrite the input"]);
    sandbox.run(&format!("{command} page.html")).says(1, &["dp[5][1]"]);
    assert!(sandbox.read("page.html").contains(r#"data-row="5" data-column="1""#));
}

#[test]
fn a_table_that_fits_no_layout_or_two_is_left_to_a_flag() {
    let noise = "17 91 40\n73 12 55\n26 64 87\n";
    compare(noise, "").refuses(&["no layout fits", "--layout"]);
    compare(noise, "--layout left,limit,straight,totals,rows-from-1,columns-from-1")
        .says(1, &["cell is dp[1][2]"]);
    compare(noise, "--layout sideways").refuses(&["left or gone or next-coin"]);

    let sandbox = Sandbox::new();
    sandbox.write("table.txt", printed(&textbook(None)));
    let upside_down = Vec::from_iter(COINS.iter().rev());
    sandbox
        .run(&format!("explain --coins '{upside_down:?}' --compare table.txt"))
        .refuses(&["upside down"]);
    // Either the takes stop at the last take, or the next limit is not doubled.
    sandbox.write("table.txt", "2 2 2 2\n7 9 9 9\n3 8 10 10\n10 10 11 13\n");
    let command = "explain --coins 3,1,7,2 --compare table.txt";
    sandbox.run(command).refuses(&["more than one layout fits", "--layout left,"]);
    assert_eq!(
        spot(&sandbox.run(&format!("{command} --layout left,last-take --json")).json(1)),
        json!([1, 0])
    );
}

#[test]
fn a_true_lead_of_zero_or_minus_one_is_a_value() {
    for (coins, table) in [("1,2,3,7", "[-1, 12, 10, 7, 0]"), ("1,2,3,6", "[0, 11, 9, 6, 0]")] {
        let sandbox = Sandbox::new();
        sandbox.write("table.txt", table);
        sandbox
            .run(&format!("explain --rules stone-game-3 --coins {coins} --compare table.txt"))
            .says(0, &["lead", "No cell is wrong"]);
    }
}

#[test]
fn each_candidate_of_a_question_starts_a_line() {
    let sandbox = Sandbox::new();
    sandbox.write("table.txt", "0 0 0 0\n0 2 2 2\n0 7 9 9\n0 3 8 10\n0 10 10 11\n0 4 6 6");
    let asked = sandbox.run("explain --coins 1,3,1,7,2 --compare table.txt");
    let offers = asked.err.lines().filter(|line| line.trim().starts_with("--layout left,"));
    assert!(asked.code == Some(2) && offers.count() >= 2, "{asked:?}");
}
