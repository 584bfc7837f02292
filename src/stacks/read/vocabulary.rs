//! The words that the reader knows. Each is compared by its letters and digits, in lower case.

use crate::game::presets::PRESETS;

const COUNTS: &str = "n count size len length";
const COINS: &str = "coins coin piles stack stones stonevalue values bricks nums arr";
const TYPES: &str = "const constexpr static final let var val int long sizet usize input";
const IDS: &str = "id index idx no row key name game case test label seed unnamed0 编号 序号";
const MISSING: &str =
    "na nan nat null nil none inf infinity missing undefined blank empty true false";
const LIST_MAKERS: &str = "c aslist list seq array";
/// Functions that copy a list, show it or solve it, and leave its coins as they are.
const LIST_KEEPERS: &str = "tuple tensor series deque vector vec from dict print println assert \
    assertequal assertequals solve solution xoinc bricksgame";
const FILLERS: [&str; 10] =
    ["sample", "example", "expected", "details", "copy", "样例", "樣例", "示例", "範例", "复制"];

pub fn letters(text: &str) -> String {
    /// No known word is longer, so a huge one is not copied.
    const LONGEST: usize = 60;
    let kept = text.chars().take(LONGEST).filter(|character| character.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    let word = letters(word);
    list.split(' ').any(|known| known == word)
}

pub fn is_count(word: &str) -> bool {
    is_in(COUNTS, word)
}

pub fn is_coins(word: &str) -> bool {
    is_in(COINS, word)
}

/// A word that may stand before a name without being part of it.
pub fn is_type(word: &str) -> bool {
    is_in(TYPES, word)
}

/// The heading of a column that numbers or names the rows.
pub fn is_id(word: &str) -> bool {
    is_in(IDS, word) || word.trim() == "#" || word.trim().to_lowercase().ends_with("_id")
}

/// Whether `key`, with a value that starts as `value` does, sets the rules.
pub fn is_setting(key: &str, value: &str) -> bool {
    let names_game = PRESETS.iter().any(|preset| {
        let first_word = preset.name.split('-').next().unwrap_or(preset.name);
        letters(value).starts_with(first_word)
    });
    is_in("firstlimit nextlimit", key) || (is_in("rule rules", key) && names_game)
}

/// A function whose arguments are the list, such as `Arrays.asList`, `List.of` or `listOf`.
pub fn makes_list(name: &str) -> bool {
    // A set has an order of its own, and R's `seq` counts from one number to another.
    let is_other_list = letters(name).contains("set") || name == "seq";
    let last_part = name.rsplit('.').next().unwrap_or(name);
    !is_other_list
        && (is_in(LIST_MAKERS, last_part) || name.ends_with(".of") || name.ends_with("Of"))
}

/// A function that is given a list and keeps its coins and their order.
pub fn keeps_list(name: &str) -> bool {
    let last_part = letters(name.rsplit('.').next().unwrap_or(name));
    let is_container = last_part.ends_with("array") || last_part.ends_with("list");
    let mut methods = PRESETS.iter().filter_map(|preset| preset.problem.method);
    let is_known = is_in(LIST_KEEPERS, &last_part) || methods.any(|method| method == last_part);
    makes_list(name)
        || is_known
        || (is_container && !last_part.contains("sort") && !last_part.contains("reverse"))
}

/// Whether a word is surely not a mistyped coin (`l`, `1O`, `$5`) or a missing one.
pub fn is_prose(word: &str) -> bool {
    let starts_like_coin = word.trim_start_matches(['-', '+']).starts_with(char::is_numeric);
    let has_letter =
        word.contains(|letter: char| letter.is_alphabetic() && !"lIOo".contains(letter));
    has_letter
        && !starts_like_coin
        && !is_in(MISSING, word.trim_start_matches("pd.").trim_start_matches("np."))
}

/// The part of an example that a heading starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Input,
    Output,
}

/// Reads headings such as `SAMPLE OUTPUT (file xoinc.out):`, `Output: 9` and `## 输出样例 #1`.
pub fn section(line: &str) -> Option<Section> {
    let words = line.trim_start_matches(['#', '*', '/', '[', '【', ' ', '\t']);
    let ends_name = |mark: char| ":：=(（\r\n".contains(mark) || mark.is_numeric();
    let name = letters(words.split(ends_name).next().unwrap_or(words));
    match FILLERS.iter().fold(name.clone(), |name, filler| name.replace(filler, "")).as_str() {
        // USACO explains its sample between the input and the output.
        "input" if name == "inputdetails" => Some(Section::Output),
        "input" | "输入" | "輸入" => Some(Section::Input),
        "output" | "输出" | "輸出" | "explanation" | "解释" => Some(Section::Output),
        _ => None,
    }
}
