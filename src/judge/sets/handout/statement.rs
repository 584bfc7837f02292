//! The statement of a set's problem, as Markdown, as a page to print, and in LaTeX.

use maud::{DOCTYPE, PreEscaped, html};

use crate::judge::examine::run::RunLimits;
use crate::judge::host::limits_for_runtime;
use crate::judge::sets::Set;
use crate::words::{count, grouped, megabytes};

const STYLE: &str =
    "body { max-width: 42rem; margin: 2rem auto; padding: 0 1rem; font: 11pt/1.45 Georgia, serif; }
h2 { margin: 1.1em 0 0.3em; font-size: 1.15em; break-after: avoid; }
pre { padding: 0.4em 0.7em; border: 1px solid #777; white-space: pre-wrap; break-inside: avoid; }
table { border-collapse: collapse; break-inside: avoid; }
th, td { padding: 0.2em 0.9em; border: 1px solid #777; text-align: right; }
@page { margin: 18mm; }
@media print { body { max-width: none; margin: 0; } }";

const LINE_WIDTH: usize = 90;
const SUBTASK_HEADINGS: [&str; 3] = ["Subtask", "Points", "Most coins"];

enum Part {
    Heading(&'static str),
    Text(String),
    Listing(String),
    Subtasks(Vec<[String; 3]>),
}

pub fn markdown(set: &Set) -> String {
    let line = |cells: &[&str]| format!("| {} |\n", cells.join(" | "));
    let written = |part| match part {
        Part::Heading(heading) => format!("## {heading}\n"),
        Part::Text(text) => textwrap::fill(&text, LINE_WIDTH) + "\n",
        Part::Listing(text) => format!("```text\n{text}```\n"),
        Part::Subtasks(rows) => {
            let rows: String =
                rows.iter().map(|row| line(&row.each_ref().map(String::as_str))).collect();
            line(&SUBTASK_HEADINGS) + "|--:|--:|--:|\n" + &rows
        }
    };
    format!(
        "# {}\n\n{}",
        set.task.problem.title,
        Vec::from_iter(parts(set).into_iter().map(written)).join("\n")
    )
}

pub fn page(set: &Set) -> String {
    let title = set.task.problem.title;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (title) }
                @for part in parts(set) {
                    @match part {
                        Part::Heading(heading) => h2 { (heading) },
                        Part::Text(text) => p { (text) },
                        Part::Listing(text) => pre { (text) },
                        Part::Subtasks(rows) => table {
                            tr { @for heading in SUBTASK_HEADINGS { th { (heading) } } }
                            @for row in rows { tr { @for cell in row { td { (cell) } } } }
                        },
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
}

/// For Kattis, which adds the sample and the limits by itself.
pub fn latex(set: &Set) -> String {
    let line = |cells: &[&str]| cells.join(" & ") + " \\\\\n";
    let written = |part| match part {
        Part::Heading(heading) => format!("\\section*{{{heading}}}\n"),
        Part::Text(text) => textwrap::fill(&text, LINE_WIDTH) + "\n",
        Part::Listing(text) => format!("\\begin{{verbatim}}\n{text}\\end{{verbatim}}\n"),
        Part::Subtasks(rows) => {
            let headings = line(&SUBTASK_HEADINGS);
            let rows: String =
                rows.iter().map(|row| line(&row.each_ref().map(String::as_str))).collect();
            format!("\\begin{{tabular}}{{rrr}}\n{headings}\\hline\n{rows}\\end{{tabular}}\n")
        }
    };
    let parts = problem(set).into_iter().chain(subtasks(set));
    let body = Vec::from_iter(parts.map(written)).join("\n");
    format!("\\problemname{{{}}}\n\n{body}", set.task.problem.title)
}

fn parts(set: &Set) -> Vec<Part> {
    let source = Part::Text(format!("After {}.", set.task.problem.source));
    let sections = [problem(set), sample(set), limits(set), subtasks(set), vec![source]];
    sections.into_iter().flatten().collect()
}

fn problem(set: &Set) -> Vec<Part> {
    let output = match set.task.problem.most_games {
        Some(_) => "For each game, print one line with",
        None => "Print",
    };
    vec![
        Part::Text(set.task.rules().told()),
        Part::Text(
            "The game ends when no coins are left. If neither player ever makes a \
            mistake, how much does the first player collect?"
                .into(),
        ),
        Part::Heading("Input"),
        Part::Text(input_in_words(set)),
        Part::Heading("Output"),
        Part::Text(format!(
            "{output} one whole number: the total value of the first player's coins."
        )),
    ]
}

fn sample(set: &Set) -> Vec<Part> {
    let game = &set.sample.games[0];
    let mut parts = vec![
        Part::Heading("Sample input"),
        Part::Listing(set.task.input([&game.coins[..]].into_iter())),
        Part::Heading("Sample output"),
        Part::Listing(format!("{}\n", game.total)),
    ];
    parts.extend(sample_in_words(set).map(Part::Text));
    parts
}

fn limits(set: &Set) -> Vec<Part> {
    let problem = &set.task.problem;
    let (seconds, memory) = (problem.time.as_secs_f64(), megabytes(problem.memory));
    let RunLimits { time, memory: more_memory } = limits_for_runtime(set.limits());
    let more = match set.format.limits.are_shared {
        true => String::new(),
        false => format!(
            " Java and Python have {} s and {}.",
            time.as_secs_f64(),
            megabytes(more_memory)
        ),
    };
    vec![
        Part::Heading("Limits"),
        Part::Text(format!(
            "A program has {seconds} s and {memory} of memory for each case.{more}"
        )),
    ]
}

fn subtasks(set: &Set) -> Vec<Part> {
    if set.subtasks.is_empty() {
        return Vec::new();
    }
    let rows = set.subtasks.iter().zip(1..).map(|(subtask, number)| {
        [grouped(number), grouped(subtask.points), grouped(subtask.most_coins)]
    });
    vec![
        Part::Heading("Subtasks"),
        Part::Text("You earn a subtask's points if you solve all of its cases.".into()),
        Part::Subtasks(rows.collect()),
    ]
}

fn input_in_words(set: &Set) -> String {
    let limits = &set.task.limits;
    let smallest = set.subtasks.first().map_or(usize::MAX, |subtask| subtask.most_coins);
    let fewest = smallest.min(*limits.coins.start());
    let coins = format!("the number of coins N, from {fewest} to {}", grouped(limits.coins.end()));
    let values =
        format!("from {} to {}", grouped(limits.values.start()), grouped(limits.values.end()));
    match set.task.problem.most_games {
        Some(games) => format!(
            "The first line holds the number of games, from 1 to {games}. Each game has a line \
             with {coins}. Then comes a line with their values, each {values}, the top coin first."
        ),
        None => format!(
            "The first line holds {coins}. Each of the next N lines holds the value of one coin, \
             {values}, the top coin first."
        ),
    }
}

fn sample_in_words(set: &Set) -> Option<String> {
    let line = crate::Solver::new().line(&set.task.game(&set.sample.games[0].coins).ok()?).ok()?;
    let takes = Vec::from_iter(line.takes.iter().map(|&take| count(take, "coin")));
    Some(format!("In one perfect game, the players take these in turn: {}.", takes.join(", ")))
}
