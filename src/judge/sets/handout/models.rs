//! The model solutions, which use one array where the rules allow it, and a table elsewhere.

use std::time::Duration;

use crate::Rules;
use crate::game::NextLimit;
use crate::judge::examine::run::RunLimits;
use crate::judge::problem::task::Task;
use crate::judge::sets::constants::with_constants;

/// The solution in one language.
pub struct ModelSolution {
    pub file_name: &'static str,
    one_array: &'static str,
    table: &'static str,
    true_word: &'static str,
    false_word: &'static str,
    pub has_runtime: bool,
    /// For a coin that is read, a cell of the one array, and a step of the table. Each is about
    /// twice what was measured, to allow for a slower judge.
    nanoseconds: [f64; 3],
    /// For a cell of the table, where totals need 64 bits.
    cell_bytes: f64,
}

pub const ALL: [ModelSolution; 3] = [CPP, JAVA, PYTHON];

pub const CPP: ModelSolution = ModelSolution {
    file_name: "solution.cpp",
    one_array: include_str!("one_array/solution.cpp"),
    table: include_str!("table/solution.cpp"),
    true_word: "true",
    false_word: "false",
    has_runtime: false,
    nanoseconds: [500.0, 2.5, 25.0],
    cell_bytes: 8.0,
};

pub const JAVA: ModelSolution = ModelSolution {
    file_name: "Main.java",
    one_array: include_str!("one_array/Main.java"),
    table: include_str!("table/Main.java"),
    has_runtime: true,
    nanoseconds: [3_000.0, 4.0, 30.0],
    ..CPP
};

pub const PYTHON: ModelSolution = ModelSolution {
    file_name: "solution.py",
    one_array: include_str!("one_array/solution.py"),
    table: include_str!("table/solution.py"),
    true_word: "True",
    false_word: "False",
    has_runtime: true,
    nanoseconds: [5_000.0, 130.0, 800.0],
    cell_bytes: 48.0,
};

impl ModelSolution {
    /// The time and the memory that are enough for it on the largest input.
    pub fn needs(&self, task: &Task) -> RunLimits {
        let (rules, coins) = (task.rules(), task.most_coins() as f64);
        let [per_coin, per_array_cell, per_table_step] = self.nanoseconds;
        let (mut nanoseconds, mut table_cells) = (per_coin * coins, 0.0);
        if let Some(factor) = rules.multiple().filter(|_| uses_one_array(task)) {
            nanoseconds += per_array_cell * coins * coins / 2.0 * (1.0 - 1.0 / factor as f64);
        } else {
            let width = coins.min(widest_limit(rules) as f64);
            table_cells = width * (coins - width / 2.0);
            let steps_in_a_cell = if rules.never_falls() { width / 3.0 } else { 1.0 };
            nanoseconds += per_table_step * table_cells * steps_in_a_cell;
        }
        let (start_seconds, start_bytes, coin_bytes) =
            if self.has_runtime { (0.3, 50e6, 300.0) } else { (0.02, 4e6, 80.0) };
        let is_narrow = !self.has_runtime && totals_fit_32_bits(task);
        let cell_bytes = if is_narrow { self.cell_bytes / 2.0 } else { self.cell_bytes };
        let games = task.problem.most_games.unwrap_or(1) as f64;
        let seconds = start_seconds + games * nanoseconds / 1e9;
        RunLimits {
            time: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            memory: (start_bytes + games * coins * coin_bytes + table_cells * cell_bytes) as u64,
        }
    }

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
