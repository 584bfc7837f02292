//! A package's statement, in LaTeX.

use crate::judge::problem::task::Task;
use crate::judge::sets::Subtask;
use crate::words::{grouped, takes_up_to};

pub fn write(task: &Task, subtasks: &[Subtask]) -> String {
    let (title, rules) = (task.problem.title, task.rules());
    let opening = takes_up_to(rules.first_limit());
    let later = match rules.constant() {
        Some(limit) => format!("Every later turn takes {}.", takes_up_to(limit)),
        None if rules.never_falls() => {
            "After a turn that takes $k$ coins, the most that a turn may take \
            becomes $2k$, unless it is larger already. Every turn takes at least one coin."
                .to_owned()
        }
        None => format!(
            "After a turn that takes $k$ coins, the next takes from $1$ to ${}$.",
            rules.formula()
        ),
    };
    let smallest = subtasks.first().map_or(task.most_coins(), |subtask| subtask.most_coins);
    let count = format!(
        "${} \\le N \\le {}$",
        smallest.min(*task.limits.coins.start()),
        number(task.most_coins())
    );
    let values = format!(
        "from ${}$ to ${}$",
        number(task.limits.values.start()),
        number(task.limits.values.end())
    );
    let (input, output) = match task.problem.most_games {
        Some(games) => (
            format!(
                "The first line holds the number of games, from $1$ to ${games}$. Each game has \
                 a line with the\nnumber of coins $N$, where {count}, and a line with their \
                 values, integers\n{values}"
            ),
            "For each game, print one line with",
        ),
        None => (
            format!(
                "The first line holds the number of coins $N$, where {count}. Each of the next \
                 $N$ lines\nholds the value of one coin, an integer {values}"
            ),
            "Print",
        ),
    };
    format!(
        "\\problemname{{{title}}}\n\n\
         Two players share out a stack of $N$ coins by taking turns. In each turn a player\n\
         lifts some coins off the top and keeps them.\n\n\
         The opening turn takes {opening}. {later}\nPlay ends when the stack is empty.\n\n\
         Each player wants the coins that they keep to be worth as much as possible, and neither\n\
         ever makes a mistake. How much does the player who opens end up with?\n\n\
         \\section*{{Input}}\n\n{input}, starting with the top of the stack.\n\n\
         \\section*{{Output}}\n\n{output} one integer: the total value of the opening player's \
         coins.\n{}",
        scoring(subtasks)
    )
}

fn scoring(subtasks: &[Subtask]) -> String {
    if subtasks.is_empty() {
        return String::new();
    }
    let row = |(index, subtask): (usize, &Subtask)| {
        format!(
            "{} & {} & $N \\le {}$ \\\\\n",
            index + 1,
            subtask.points,
            number(subtask.most_coins)
        )
    };
    let rows: String = subtasks.iter().enumerate().map(row).collect();
    format!(
        "\n\\section*{{Scoring}}\n\nYou earn a group's points if you solve all of its cases.\n\n\
         \\begin{{tabular}}{{lll}}\nGroup & Points & Limit \\\\\n\\hline\n{rows}\\end{{tabular}}\n"
    )
}

fn number(number: impl std::fmt::Display) -> String {
    grouped(number).replace(',', "\\,")
}
