//! What a coach hands out: the statement, and a model solution in three languages.
//!
//! The models are whole programs for Xoinc. For a set, the lines that state the rules are changed.

pub mod statement;

use super::Set;
use crate::Rules;
use crate::game::NextLimit;
use crate::judge::problem::task::Task;
use crate::judge::regex;
use crate::words::grouped;

const NAMES: [&str; 3] = ["solution.cpp", "Main.java", "solution.py"];
const ONE_ARRAY: [&str; 3] = [
    include_str!("one_array/solution.cpp"),
    include_str!("one_array/Main.java"),
    include_str!("one_array/solution.py"),
];
const TABLE: [&str; 3] = [
    include_str!("table/solution.cpp"),
    include_str!("table/Main.java"),
    include_str!("table/solution.py"),
];

/// Each file's name and contents.
pub fn files(set: &Set) -> Vec<(String, String)> {
    let task = &set.task;
    let models = if uses_one_array(task) { ONE_ARRAY } else { TABLE };
    let models = NAMES.iter().zip(models).map(|(name, model)| (*name, for_task(model, task)));
    let statements =
        [("statement.md", statement::markdown(set)), ("statement.html", statement::page(set))];
    statements.into_iter().chain(models).map(|(name, text)| (name.to_owned(), text)).collect()
}

/// A warning, if the set is larger than the slowest model can solve within its limits.
pub fn advice(task: &Task) -> Option<String> {
    const MOST_TABLE_CELLS: usize = 4_000_000;
    let rules = task.rules();
    let most = match rules.constant() {
        _ if uses_one_array(task) => 10_000,
        Some(_) => MOST_TABLE_CELLS / 4 / widest_limit(rules).max(1),
        None if rules.never_falls() => 300,
        None => 2_500,
    };
    (task.most_coins() > most).then(|| {
        format!(
            "the model solutions are short ones, and beyond {} coins they may be too slow or too \
             large; mark them with `xoinc grade` to see",
            grouped(most)
        )
    })
}

fn uses_one_array(task: &Task) -> bool {
    task.rules().multiple().is_some_and(|factor| factor >= 2) && task.problem.most_games.is_none()
}

fn widest_limit(rules: Rules) -> usize {
    rules.constant().map_or(usize::MAX, |limit| limit.max(rules.first_limit()))
}

fn for_task(model: &str, task: &Task) -> String {
    let (rules, most) = (task.rules(), task.most_coins());
    let (factor, after_one) = match rules.next {
        NextLimit::Linear { factor, after_one } => (factor.min(most), after_one.min(most)),
        NextLimit::Ratchet => (2, 2),
    };
    let truth = |holds: bool| match (holds, model.contains("def ")) {
        (true, true) => "True".to_owned(),
        (false, true) => "False".to_owned(),
        (_, false) => holds.to_string(),
    };
    let constants = [
        ("FIRST_LIMIT", rules.first_limit().min(most).to_string()),
        ("FACTOR", factor.max(2 * usize::from(uses_one_array(task))).to_string()),
        ("OFFSET", (after_one as i64 - factor as i64).to_string()),
        ("WIDEST_LIMIT", widest_limit(rules).min(most).to_string()),
        ("LIMIT_NEVER_FALLS", truth(rules.never_falls())),
        ("HAS_SEVERAL_GAMES", truth(task.problem.most_games.is_some())),
    ];
    let mut text = model.to_owned();
    for (name, value) in constants {
        text =
            regex(&format!(r"\b{name} = \w+")).replace(&text, format!("{name} = {value}")).into();
    }
    // Half the size lets a table for 2,000 coins fit in 20 MB.
    let heaviest =
        task.limits.values.start().unsigned_abs().max(task.limits.values.end().unsigned_abs());
    if heaviest.saturating_mul(most as u64) < 1 << 31 {
        text = text.replace("using Total = long long;", "using Total = int;");
    }
    text
}
