//! Each kind of file that must be read, each that must be refused, and arbitrary bytes.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::lexer::{Lexer, any_token};
use super::*;

const SAMPLE: [i64; 5] = [1, 3, 1, 7, 2];

fn read(text: impl AsRef<[u8]>, count: Count) -> Result<Vec<i64>, String> {
    stack(&decode(text.as_ref()), count).map(|reading| reading.coins).map_err(|failure| {
        let place = failure.place.map_or(String::new(), |at| {
            format!("f:{}:{} {}{}{}", at.line, at.column, at.before, at.spot, at.after)
        });
        format!("{}; {} {place}", failure.cause, failure.help.unwrap_or_default())
    })
}

#[test]
fn the_sample_with_a_count() {
    let forms = [
        "5\n1\n3\n1\n7\n2\n",
        "5 1 3 1 7 2",
        "\u{feff}5\r\n1 3 1 7 2 \r\n\r\n\x1a",
        "5\r1\r3\r1\r7\r2\r",
        "5\n1\u{a0}3\u{a0}1\u{200b} 7\u{3000}2",
        "５\n１，３、１；７，２",
        "5,,,,\n1,3,1,7,2\n,,,,\n",
        "5\n1, 3;1,7\t2",
        "5\n+1 03 1.0 7.00 2.000000000000000000e+00",
        "SAMPLE INPUT (file xoinc.in):\n-----\n\n5\n1 3 1 7 2",
        "Sample Input 1\nExported 2026-01-05 12:30\n5\n1 3 1 7 2",
        "[Sample input]\nCase (3)\n5\n1 3 1 7 2",
        "输入样例 #1\n5\n1 3 1 7 2",
        "# case 3\n5 // coins\n1 3 1 7 2# top first",
        "```text\n5\n1 3 1 7 2\n```",
        "N = 5\ncoins: 1 3 1 7 2",
        "Input: 5 1 3 1 7 2",
        "Input: 5\n1 3 1 7 2",
        "coins,1,3,1,7,2",
        "n,5\ncoins,1,3,1,7,2",
        "#####\n# banner\n#####\n5\n1 3 1 7 2\n#",
        "5\n# output: 9\n1 3 1 7 2 #wow, nice",
    ];
    for form in forms {
        assert_eq!(read(form, Count::First), Ok(SAMPLE.to_vec()), "{form:?}");
    }
    let utf16 = "\u{feff}5\r\n1 3 1 7 2".encode_utf16();
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = utf16.clone().flat_map(bytes).collect();
        assert_eq!(read(bytes, Count::First), Ok(SAMPLE.to_vec()));
    }
}

#[test]
fn the_sample_in_brackets() {
    let forms = [
        "[1,3,1,7,2]",
        "{1, 3, 1, 7, 2,};",
        "(1, 3, 1, 7, 2)",
        "[[1 3 1\n  7 2]]",
        "piles = [\n  1, 3, # top\n  1, 7, 2\n]",
        "int a[5] = {1,3,1,7,2};",
        "int[] a = new int[]{1,3,1,7,2};",
        "vector<int> a{1,3,1,7,2};",
        "np.array([1, 3, 1, 7, 2])",
        "[\"1\", \"3\", \"1\", \"7\", \"2\"]",
        "Example 1:\nInput: piles = [1,3,1,7,2]\nOutput: 9",
        "n = 5\ncoins = [1,3,1,7,2]",
        "n = 5, coins = [1,3,1,7,2]",
        "Input: coins = [1,3,1,7,2], n = 5",
        "const int n = 5; int a[n] = {1L, 3LL, 1ll, 7, 2};",
        "{'coins': [1, 3, 1, 7, 2]}",
        "array([1, 3, 1, 7, 2], dtype=int32)",
        "np.array([1., 3., 1., 7., 2.], dtype='float64')",
        "[np.int64(1), np.int64(3), np.int32(1), np.float64(7.0), np.int64(2)]",
        "List<Integer> a = new ArrayList<>(Arrays.asList(1, 3, 1, 7, 2));",
        "var a = List.of(1L, 3L, 1L, 7L, 2L);",
        "a := []int{1, 3, 1, 7, 2}",
        "[5]int64{1, 3, 1, 7, 2}",
        "let a: [i64; 5] = [1_i64, 3, 1, 7, 2];",
        "std::array<int, 5> a = {1, 3, 1, 7, 2};",
        "vec![1, 3, 1, 7, 2]",
        "**Input:** [1, 3, 1, 7, 2]",
        "vector<int> a({1, 3, 1, 7, 2});",
        "piles =\n[1, 3, 1, 7, 2] // top first",
        "Coins (top first): [1, 3, 1, 7, 2]",
        "In [1]: a\nOut[1]: array([1, 3, 1, 7, 2])",
        "a: list[int] = [1, 3, 1, 7, 2]",
        "static final long[] COINS = {1, 3, 1, 7, 2}; // 5 coins",
        "{\n  \"coins\": [\n1, 3, 1, 7, 2\n]\n}",
    ];
    for form in forms {
        assert_eq!(read(form, Count::First), Ok(SAMPLE.to_vec()), "{form:?}");
        assert_eq!(read(form, Count::Absent), Ok(SAMPLE.to_vec()), "{form:?}");
    }
    assert_eq!(read("5\n[1,3,1,7,2]", Count::First), Ok(SAMPLE.to_vec()));
}

#[test]
fn coins_without_a_count() {
    let forms: [(&str, &[i64]); 17] = [
        ("value\r\n\"1\"\r\n\r\n\"3\"\r\n", &[1, 3]),
        ("sep=;\n1;3;;\n", &[1, 3]),
        ("| coin |\n|---|\n| 1 |\n| 3 |", &[1, 3]),
        ("100,200,300", &[100, 200, 300]),
        ("5,100,7,1000", &[5, 100, 7, 1000]),
        ("[100,200,\n300]", &[100, 200, 300]),
        ("[100 200  50]", &[100, 200, 50]),
        ("-5 −6 1e+05 100_000 1'000", &[-5, -6, 100_000, 100_000, 1000]),
        ("-9223372036854775808 9223372036854775807", &[i64::MIN, i64::MAX]),
        ("[]", &[]),
        ("coins = 5,\n3,\n1", &[5, 3, 1]),
        ("coins\t1\t3", &[1, 3]),
        ("1e12 2.5e6 1.5e+07 1.23457E+05", &[1_000_000_000_000, 2_500_000, 15_000_000, 123_457]),
        ("1\n\n,,\n3\n", &[1, 3]),
        ("List.of(7)", &[7]),
        ("a = 3, 1", &[3, 1]),
        ("Coins (top first): 3, 1", &[3, 1]),
    ];
    for (form, coins) in forms {
        assert_eq!(read(form, Count::Absent), Ok(coins.to_vec()), "{form:?}");
    }
    assert_eq!(read("0\n", Count::First), Ok(Vec::new()));
    assert_eq!(read("4\n100,200\n300,400", Count::First), Ok(vec![100, 200, 300, 400]));
}

#[test]
fn a_refusal_names_the_cause_and_the_place() {
    use Count::{Absent, First};
    let refused = [
        ("1 3 1 7 2", First, "says 1 coin, but 4 follow", "f:1:1"),
        ("5\n1\n3\n1\n7\n", First, "says 5 coins, but 4 follow", "f:1:1"),
        ("4\n[1,3]", First, "says 4 coins, but 2 follow", "f:1:1"),
        ("-1\n", First, "negative", "f:1:1"),
        ("99999999999\n1", First, "over the limit", "f:1:1"),
        ("3\r\n1\r\nl\r\n7", First, "found `l`", "f:3:1"),
        ("2\n１，x", First, "found `x`", "f:2:3"),
        ("2\n1 1.5", First, "whole numbers", "f:2:3"),
        ("3\n1\n100,000", First, "thousands", "f:3:1"),
        ("2\n1\n1,500", First, "thousands", "f:3:1"),
        ("1\n99999999999999999999", First, "64 bits", "f:2:1"),
        ("1\n3\n100,000\n", Absent, "thousands", "f:3:1"),
        ("1,3,100,000,7", Absent, "thousands", "f:1:5"),
        ("1 3 12,500", Absent, "thousands", "f:1:5"),
        ("12,500 13,500", Absent, "thousands", "f:1:1"),
        ("[1, 3, 12,500]", Absent, "thousands", "f:1:8"),
        ("\"1\",\"12,500\"", Absent, "thousands", "f:1:6"),
        ("1;12\u{a0}500;7", Absent, "thousands", "f:1:3"),
        ("1;1.000", Absent, "thousands", "f:1:3"),
        ("1,5;3", Absent, "decimal comma", "f:1:1"),
        ("1.23457E+11", Absent, "rounded", "f:1:1"),
        ("id,value\n1,1\n2,3", Absent, "two columns", "f:2:3"),
        ("l\n3", Absent, "found `l`", "f:1:1"),
        ("value\nabout 5\n3", Absent, "may stand for a coin", "f:2:1"),
        ("value,remark\n5,rare\n3,old", Absent, "its column", "f:2:3"),
        ("NaN\n3", Absent, "found `NaN`", "f:1:1"),
        ("x 3 1 7\n2", Absent, "found `x`", "f:1:1"),
        ("1\n#N/A\n3", Absent, "found `#N/A`", "f:2:1"),
        ("1\n3\nTotal 4", Absent, "found `Total`", "f:3:1"),
        ("1\n-\n3", Absent, "found `-`", "f:2:1"),
        ("1\n(3)", Absent, "found `(`", "f:2:1"),
        ("1\u{200b}3", Absent, "whole number", "f:1:1"),
        ("[1, 3", Absent, "never closed", "f:1:1"),
        ("[[1,3],[1,7]]", Absent, "more after the list", "f:1:8"),
        ("a = [1,3]\nb = [1,7]", Absent, "more after the list", "f:2:1"),
        ("{\"rules\":\"stone-game-2\",\"coins\":[1]}", First, "xoinc batch", "f:1:1"),
        ("5\0\n\x001\0", First, "not text", "f:1:1"),
        ("1\n#CALC!\n3", Absent, "spreadsheet", "f:2:1"),
        ("2\n1\n#ЗНАЧ!\n3", First, "spreadsheet", "f:3:1"),
        ("#NV\n1\n3", Absent, "spreadsheet", "f:1:1"),
        ("1,#####,3", Absent, "spreadsheet", "f:1:3"),
        ("1;3;#¡VALOR!", Absent, "spreadsheet", "f:1:5"),
        ("3\n1\n###\n3", First, "spreadsheet", "f:3:1"),
        ("Err:502\n3", Absent, "may stand for a coin", "f:1:1"),
        ("1\n -   \n3", Absent, "accounting", "f:2:2"),
        ("\" -   \"\n3", Absent, "accounting", "f:1:3"),
        ("1\n---\n3", Absent, "may stand for a coin", "f:3:1"),
        ("1,,3", Absent, "empty cell", "f:1:2"),
        ("1;;3", Absent, "empty cell", "f:1:2"),
        ("1\t\t3", Absent, "empty cell", "f:1:2"),
        ("\"1\",\"\",\"3\"", Absent, "empty cell", "f:1:3"),
        ("[1, , 3]", First, "empty cell", "f:1:3"),
        ("coins,1,,3,4", First, "empty cell", "f:1:8"),
        ("1.23457E+10", Absent, "rounded", "f:1:1"),
        ("1.23457e+06", Absent, "rounded", "f:1:1"),
        ("1.23E+04", Absent, "rounded", "f:1:1"),
        ("1E+12", Absent, "rounded", "f:1:1"),
        ("{'first_limit': 5, 'coins': [1, 3]}", First, "xoinc batch", "f:1:1"),
        ("{'rules': 'other', 'coins': [1, 3]}", First, "xoinc batch", "f:1:1"),
        ("{'coins': [1, 3], 'first_limit': 5}", First, "xoinc batch", "f:1:20"),
        ("dict(k=5, coins=[1, 3])", First, "xoinc batch", "f:1:1"),
        ("rules: stone-game-2\ncoins: [1, 3]", First, "xoinc batch", "f:1:1"),
        ("coins = [1, 3]\nFirst limit = 1", First, "xoinc batch", "f:2:1"),
        ("n = 6, coins = [1,3,1,7,2]", First, "says 6 coins, but 5", "f:1:5"),
        ("int n = 6;\nint a[] = {1,3};", Absent, "says 6 coins, but 2", "f:1:9"),
        ("coins = [1,3]\nn = 3", First, "says 3 coins, but 2", "f:2:5"),
        ("int a[2005];", First, "size of an array", "f:1:1"),
        ("int[] a = new int[5];", Absent, "size of an array", "f:1:1"),
        ("int a[2005] = {0};", First, "size of an array", "f:1:1"),
        ("sorted([30,1,2])", First, "may change the list", "f:1:1"),
        ("a = list(reversed([1,2,30]))", Absent, "may change the list", "f:1:1"),
        ("np.cumsum(np.array([1,2,30]))", First, "may change the list", "f:1:1"),
        ("-[1,2,30]", First, "may change the list", "f:1:1"),
        ("a = -np.array([1,2,30])", First, "may change the list", "f:1:1"),
        ("a = b + [1,2,30]", First, "may change the list", "f:1:1"),
        ("new TreeSet<>(List.of(30,1,2))", First, "may change the list", "f:1:1"),
        ("sortedSetOf(30,1,2)", First, "sortedSetOf", "f:1:1"),
        ("vec![7; 100]", First, "repeated", "f:1:6"),
        ("array([1, 2, ..., 9])", First, "left out", "f:1:14"),
        ("x = 5\n3\n1", Absent, "another key", "f:1:1"),
        ("<NA>\n3", Absent, "found `<NA>`", "f:1:1"),
        ("id,coins\n7,\"1 3 1 7 2\"", Absent, "such as an id", "f:2:1"),
        ("id,a,b\n7,1,3", Absent, "such as an id", "f:2:1"),
        ("team;stack\n7;1 3 1", Absent, "such as an id", "f:2:1"),
        ("7,\"1 3 1 7 2\"", Absent, "such as an id", "f:1:1"),
        ("Input: [1]\nOutput: 1\nInput: [2]", First, "second example", "f:3:1"),
        ("2\n1 5\n3 1 2", Count::OfGames, "count of game 2 says 3", "f:1:1"),
        ("", First, "no coins", ""),
        ("just a title\n", Absent, "no coins", ""),
    ];
    for (text, count, cause, place) in refused {
        let message = read(text, count).expect_err(text);
        assert!(message.contains(cause) && message.contains(place), "{text:?}: {message}");
    }
}

#[test]
fn code_that_could_change_a_list_is_refused() {
    let forms = [
        "2**np.array([1,2,30])",
        "np.array([10,20,300]) // 10",
        "np.array([10,20,300]) // k",
        "np.array([3,1], dtype=bool)",
        "[10 // 2,\n3]",
        "[3,1] * 2",
        "[3,1][::-1]",
        "- [3,1]",
        "a == [3,1]",
        "set<int> a = {30,1,2};",
        "set<int> a\n{30,1,2};",
        "std::set<int>{3,1}",
        "a: set = {3,1}",
        "vector<int> a(5, 7);",
        "uniqueArray([1,1,30])",
        "c(3, 1)",
        "val a = intArrayOf(3, 1)",
        "x = torch.tensor([3, 1])",
        "print(Solution().stoneGameII([1, 3, 1, 7, 2]))",
        "a = sorted(\n[3,1])",
        "a = [3,1]\na.sort()",
    ];
    for form in forms {
        let message = read(form, Count::First).expect_err(form);
        assert!(message.contains("may change"), "{form:?}: {message}");
    }
}

#[test]
fn an_empty_row_is_noted_only_where_it_may_be_a_coin() {
    let notes = |text, count| stack(text, count).unwrap().notes;
    assert_eq!(notes("1\r\n\r\n3\r\n", Count::Absent), ["skipped line 2 as an empty row"]);
    assert_eq!(
        notes("\n1\n\"\"\n3", Count::Absent),
        ["skipped line 1 as an empty row, and 1 more like it"]
    );
    for text in ["1\n3\n\n", "1\n# remark\n3", "\n1 3", "[1,\n\n3]"] {
        assert!(notes(text, Count::Absent).is_empty(), "{text:?}");
    }
    assert!(notes("2\n1\n\n3", Count::First).is_empty());
}

#[test]
fn the_game_that_a_title_names_is_reported() {
    let game = |text| stack(text, Count::First).unwrap().other_game.map(|game| game.name);
    assert_eq!(game("Stone Game III\n1\n7"), Some("stone-game-3"));
    assert_eq!(game("# LeetCode's stone-game-ii\n[7]"), Some("stone-game-2"));
    assert_eq!(game("Coins in a Line II: [7]"), Some("coins-in-a-line-2"));
    assert_eq!(game("Xoinc\n1\n7"), None);
    assert_eq!(game("Stone game 2026\n1\n7"), None);
}

#[test]
fn what_is_skipped_is_named() {
    let forms = [
        ("SAMPLE INPUT:\n5\n1 3 1 7 2\n\nSAMPLE OUTPUT (file xoinc.out):\n9\n", "lines 5 to 6"),
        ("5\n1 3 1 7 2\nINPUT DETAILS:\nThere are 5 coins: 1, 3.", "lines 3 to 4"),
        ("### 输入 #1\n5\n1 3 1 7 2\n### 输出 #1\n9", "lines 4 to 5"),
        ("输入：piles = [1,3,1,7,2] 输出：9", "line 1"),
        ("piles = [1,3,1,7,2]\nOutput: 9\nExplanation: 1 + 1 + 7 = 9", "lines 2 to 3"),
        ("5\n1,3,,1,7,2", "empty cell in line 2"),
        ("Seed: 42\n5\n#TODO\n1 3 1 7 2", "line 1, `Seed: 42`"),
        ("int a[2005] = {1,3,1,7,2};", "room for 2005"),
        ("coins,5,1,3,1,7,2", "5, as the count"),
    ];
    for (form, note) in forms {
        let reading = stack(form, Count::First).expect(form);
        assert_eq!(reading.coins, SAMPLE, "{form:?}");
        assert!(reading.notes.concat().contains(note), "{form:?}: {:?}", reading.notes);
    }
}

#[test]
fn a_file_of_games_gives_a_stack_for_each() {
    let stacks = |text| stack(text, Count::OfGames).unwrap().into_stacks();
    assert_eq!(stacks("2\n3\n100 200 300\n1\n7\n"), [vec![100, 200, 300], vec![7]]);
    assert_eq!(stacks("5\n1 3 1 7 2"), [SAMPLE]);
}

#[test]
fn a_message_is_short_however_long_the_line() {
    let long = "7 ".repeat(500_000);
    for text in [
        format!("{long}x{long}"),
        "9".repeat(1 << 20),
        "(".repeat(1 << 20) + "x",
        "a(".repeat(1 << 19),
    ] {
        assert!(read(&text, Count::Absent).unwrap_err().len() < 400);
    }
    assert!(read(format!("{long}x"), Count::Absent).unwrap_err().contains("f:1:1000001"));
}

#[test]
fn arbitrary_bytes_never_panic_and_the_shortcut_changes_no_token() {
    let pieces = "0|1|25|000|999999999|-|+|.|e|,|;| |\t|\n|\r|[|]|(|)|{|=|:|#|/|'|\"|n|x|coins|Output|!|１|\u{a0}|\u{200b}";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let mut random = Pcg32::new(1, 0);
    for _ in 0..40_000 {
        let mut bytes = Vec::new();
        for _ in 0..random.next_u32() % 12 {
            match pieces.get(random.next_u32() as usize % (pieces.len() + 2)) {
                Some(piece) => bytes.extend(piece.bytes()),
                None => bytes.push(random.next_u32() as u8),
            }
        }
        let text = String::from_utf8_lossy(&bytes);
        for token in (Lexer { text: &text, offset: 0 }) {
            assert_eq!(any_token(&text[token.span.start..]), (token.kind, token.span.len()));
        }
        let _ = read(&bytes, Count::Absent);
        let _ = [Count::First, Count::OfGames].map(|count| read(&bytes, count));
    }
}
