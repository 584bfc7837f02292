//! The model solutions, which use one array where the rules allow it, and a table elsewhere.

use crate::Rules;
use crate::game::NextLimit;
use crate::judge::problem::task::Task;
use crate::judge::sets::constants::with_constants;
use crate::words::grouped;

/// The solution in one language.
pub struct ModelSolution {
    pub file_name: &'static str,
    one_array: &'static str,
    table: &'static str,
    true_word: &'static str,
    false_word: &'static str,
}

pub const ALL: [ModelSolution; 3] = [CPP, JAVA, PYTHON];

pub const CPP: ModelSolution = ModelSolution {
    file_name: "solution.cpp",
    one_array: include_str!("one_array/solution.cpp"),
    table: include_str!("table/solution.cpp"),
    true_word: "true",
    false_word: "false",
};

const JAVA: ModelSolution = ModelSolution {
    file_name: "Main.java",
    one_array: include_str!("one_array/Main.java"),
    table: include_str!("table/Main.java"),
    ..CPP
};

const PYTHON: ModelSolution = ModelSolution {
    file_name: "solution.py",
    one_array: include_str!("one_array/solution.py"),
    table: include_str!("table/solution.py"),
    true_word: "True",
    false_word: "False",
};

impl ModelSolution {
    pub fn source(&self, task: &Task) -> String {
        let (rules, most) = (task.rules(), task.most_coins());
        let (factor, after_one) = match rules.next {
            NextLimit::Linear { factor, after_one } => (factor.min(most), after_one.min(most)),
            NextLimit::Ratchet => (2, 2),
        };
        // The program with one array divides by one less than the factor.
        let (program, factor) = match uses_one_array(task) {
            true => (self.one_array, factor.max(2)),
            false => (self.table, factor),
        };
        let truth = |holds: bool| if holds { self.true_word } else { self.false_word }.to_owned();
        let constants = [
            ("FIRST_LIMIT", rules.first_limit().min(most).to_string()),
            ("FACTOR", factor.to_string()),
            ("OFFSET", (after_one as i64 - factor as i64).to_string()),
            ("WIDEST_LIMIT", widest_limit(rules).min(most).to_string()),
            ("LIMIT_NEVER_FALLS", truth(rules.never_falls())),
            ("HAS_SEVERAL_GAMES", truth(task.problem.most_games.is_some())),
        ];
        let text = with_constants(program, &constants);
        // Half the size lets a table for 2,000 coins fit in 20 MB.
        match totals_fit_32_bits(task) {
            true => text.replace("using Total = long long;", "using Total = int;"),
            false => text,
        }
    }
}

/// The C++ model, made to give up on a stack of more than `most_coins`.
pub fn cpp_up_to(task: &Task, most_coins: usize) -> String {
    const READING: &str = "std::cin >> n;";
    let model = CPP.source(task);
    let (before, after) = model.split_once(READING).expect("both models read the count so");
    format!("{before}{READING} if (n > {most_coins}) return 1;{after}")
}

/// A warning, if the set is larger than the slowest model can solve within its limits.
pub fn advice(task: &Task) -> Option<String> {
    const MOST_TABLE_CELLS: usize = 1_000_000;
    let rules = task.rules();
    let most = match rules.constant() {
        _ if uses_one_array(task) => 10_000,
        Some(_) => MOST_TABLE_CELLS / widest_limit(rules).max(1),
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

fn totals_fit_32_bits(task: &Task) -> bool {
    let values = &task.limits.values;
    let heaviest = values.start().unsigned_abs().max(values.end().unsigned_abs());
    heaviest.saturating_mul(task.most_coins() as u64) < 1 << 31
}
