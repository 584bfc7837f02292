//! Seeded tables, over layouts, ways of printing and mistakes. They share no code with the solver.

use std::collections::{BTreeSet, HashMap};

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{Comparison, GivenLayout, compare, printed};
use crate::lesson::subject::Subject;
use crate::{Game, Rules, Solver};

const TABLES: u64 = 600;

/// The last three are not among the slips that the comparison knows.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    OneTakeTooMany,
    OneTakeTooFew,
    ForgetsTheFactor,
    ReadsItsOwnColumn,
    KeepsTheLeast,
    StartsFromZero,
    AddsTheReply,
    LeavesOneCellZero,
    OneCellOff,
    SkipsTakeOne,
}

const MISTAKES: [Bug; 13] = {
    use Bug::*;
    [
        None,
        None,
        None,
        OneTakeTooMany,
        OneTakeTooFew,
        ForgetsTheFactor,
        ReadsItsOwnColumn,
        KeepsTheLeast,
        StartsFromZero,
        LeavesOneCellZero,
        OneCellOff,
        AddsTheReply,
        SkipsTakeOne,
    ]
};

/// The coins left, the wrong number and the right one.
type Damage = Option<(usize, i64, i64)>;

#[derive(Clone, Debug)]
struct Learner {
    coins: Vec<i64>,
    rules: Rules,
    by_limit: bool,
    holds_leads: bool,
    mistake: Bug,
    /// The cell that a mistake in one cell spoils.
    spoiled: (usize, usize),
}

impl Learner {
    fn limit(&self, column: usize) -> usize {
        if self.by_limit { column } else { self.rules.next_limit(1, column) }
    }

    fn column_after(&self, column: usize, take: usize) -> usize {
        match (self.by_limit, self.rules) {
            (true, rules) => rules.next_limit(column, take),
            (false, Rules::STONE_GAME_2) => column.max(take),
            (false, Rules::STONE_GAME_3) => 1,
            (false, _) => take,
        }
    }

    fn cell(&self, left: usize, column: usize, memo: &mut HashMap<(usize, usize), i64>) -> i64 {
        if left == 0 || column == 0 || memo.contains_key(&(left, column)) {
            return memo.get(&(left, column)).copied().unwrap_or(0);
        }
        let (rest, limit) = (&self.coins[self.coins.len() - left..], self.limit(column));
        let takes = match self.mistake {
            Bug::OneTakeTooMany => 1..=limit + 1,
            Bug::OneTakeTooFew => 1..=(limit - 1).max(1),
            Bug::ForgetsTheFactor => 1..=limit.div_ceil(2),
            Bug::SkipsTakeOne => 2.min(left).min(limit)..=limit,
            _ => 1..=limit,
        };
        let worths = takes.filter(|&take| take <= left).map(|take| {
            let keeps_column = self.mistake == Bug::ReadsItsOwnColumn;
            let next = if keeps_column { column } else { self.column_after(column, take) };
            let sum: i64 = rest[..if self.holds_leads { take } else { left }].iter().sum();
            let reply = self.cell(left - take, next, memo);
            if self.mistake == Bug::AddsTheReply { sum + reply } else { sum - reply }
        });
        let value = match self.mistake {
            Bug::KeepsTheLeast => worths.min(),
            Bug::StartsFromZero => worths.chain([0]).max(),
            Bug::LeavesOneCellZero if (left, column) == self.spoiled => Some(0),
            Bug::OneCellOff if (left, column) == self.spoiled => worths.max().map(|best| best + 3),
            _ => worths.max(),
        };
        *memo.entry((left, column)).or_insert(value.expect("there is a take"))
    }

    /// The cells that a right program looks at, the fewest coins first.
    fn reached(&self) -> BTreeSet<(usize, usize)> {
        let (right, mut memo) = (Self { mistake: Bug::None, ..self.clone() }, HashMap::new());
        right.cell(self.coins.len(), self.first_column(), &mut memo);
        memo.into_keys().collect()
    }

    fn first_column(&self) -> usize {
        if self.by_limit { self.rules.next_limit(1, 1) } else { 1 }
    }

    fn fault(&self) -> Damage {
        let right = Self { mistake: Bug::None, ..self.clone() };
        let (mut theirs, mut ours) = (HashMap::new(), HashMap::new());
        let both = |(left, column)| {
            (left, self.cell(left, column, &mut theirs), right.cell(left, column, &mut ours))
        };
        self.reached().into_iter().map(both).find(|(_, theirs, right)| theirs != right)
    }
}

struct FilledTable {
    program: Learner,
    text: String,
    layout: String,
}

fn table(seed: u64) -> FilledTable {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let rules = [Rules::XOINC, Rules::XOINC, Rules::STONE_GAME_2, Rules::STONE_GAME_3][below(4)];
    let is_flat = rules == Rules::STONE_GAME_3;
    let (size, largest) = (5 + below(6), [9, 9, 100][below(3)]);
    let shift = if is_flat { largest as i64 / 3 } else { -1 };
    let mut program = Learner {
        coins: (0..size).map(|_| below(largest) as i64 - shift).collect(),
        rules,
        by_limit: !is_flat && below(4) == 0,
        holds_leads: below(3) == 0,
        mistake: MISTAKES[below(MISTAKES.len())],
        spoiled: (0, 0),
    };
    let reached = Vec::from_iter(program.reached());
    program.spoiled = reached[below(reached.len())];

    let (is_gone, is_swapped) = (below(2) == 0, is_flat || below(6) == 0);
    let depths = if is_gone { 0..=size - below(2) } else { below(2)..=size };
    let columns =
        if is_flat { 1..=1 } else { below(2)..=size * (1 + usize::from(program.by_limit)) };
    let mut memo = HashMap::new();
    let answer = program.cell(size, program.first_column(), &mut memo);
    let marker = (!is_flat && below(5) == 0).then_some(-1);
    let visited = memo.clone();
    let mut cell = |[first, second]: [usize; 2]| {
        let (depth, column) = if is_swapped { (second, first) } else { (first, second) };
        let left = if is_gone { size - depth } else { depth };
        let unvisited = marker.filter(|_| !visited.contains_key(&(left, column)));
        unvisited.unwrap_or_else(|| program.cell(left, column, &mut memo))
    };
    let (rows, columns) = if is_swapped { (columns, depths) } else { (depths, columns) };
    let layout = format!(
        "{},{},{},rows-from-{},columns-from-{},{}",
        if is_gone { "gone" } else { "left" },
        if program.by_limit { "limit" } else { "last-take" },
        if is_swapped { "swapped" } else { "straight" },
        rows.start(),
        columns.start(),
        if program.holds_leads { "leads" } else { "totals" },
    );

    let spaced = |numbers: &[i64]| format!("{numbers:?}").replace(['[', ']', ','], "");
    let style = below(if is_flat { 2 } else { 7 });
    let mut text = String::new();
    if below(5) == 0 {
        let sums = (0..=size).map(|left| program.coins[size - left..].iter().sum::<i64>());
        text += &format!("{:?}\n", Vec::from_iter(sums));
    }
    if style == 2 {
        text += &format!("   {}\n", spaced(&Vec::from_iter(columns.clone().map(|j| j as i64))));
    }
    for i in rows {
        let row = Vec::from_iter(columns.clone().map(|j| cell([i, j])));
        let cells = columns.clone().zip(&row);
        text += &match style {
            0 => format!("{}\n", spaced(&row)),
            1 => format!("{row:?}\n"),
            2 => format!("{i} {}\n", spaced(&row)),
            3 => format!("dp[{i}]: {}\n", spaced(&row)),
            4 => cells.map(|(j, value)| format!("{i} {j} {value}\n")).collect(),
            5 => cells.map(|(j, value)| format!("dp[{i}][{j}] = {value}\n")).collect(),
            _ => cells.map(|(j, value)| format!("i={i} j={j} -> {value}\n")).collect(),
        };
    }
    if below(3) == 0 {
        text += &format!("{answer}\n");
    }
    // A program that never visits a cell cannot be blamed for it.
    let is_partial =
        marker.is_some() && program.reached().iter().any(|at| !visited.contains_key(at));
    if is_partial { table(seed + TABLES) } else { FilledTable { program, text, layout } }
}

/// None for a question.
fn verdict(table: &FilledTable, settled: &GivenLayout) -> Option<Damage> {
    let subject =
        Subject::new(Game::new(table.program.coins.clone(), table.program.rules).unwrap());
    let printed = printed::read(&table.text, 9_999).unwrap();
    match compare(&Solver::new(), &subject, &printed, settled).unwrap() {
        Comparison::Settled(finding) => {
            Some(finding.outcome.err().map(|cell| (cell.position.left, cell.theirs, cell.right)))
        }
        Comparison::Unsettled { .. } => None,
    }
}

#[test]
fn a_result_is_right_or_else_a_question_is_asked() {
    let (mut questions, mut false_cells, mut called_right, mut despite_layout) = (0, 0, 0, 0);
    for table in (0..TABLES).map(table) {
        let fault = table.program.fault();
        let guessed = verdict(&table, &GivenLayout::default());
        let told = verdict(&table, &table.layout.parse().unwrap());
        questions += u64::from(guessed.is_none());
        called_right += u64::from(guessed == Some(None) && fault.is_some());
        false_cells += u64::from(guessed.flatten().is_some_and(|cell| Some(cell) != fault));
        despite_layout += u64::from(told != Some(fault));
        if guessed.is_some_and(|guessed| guessed != fault) || told != Some(fault) {
            let FilledTable { program, text, layout } = &table;
            println!("{program:?}\n{layout}\n{text}{fault:?}, not {guessed:?} or {told:?}\n");
        }
    }
    println!("{questions} questions and {false_cells} false cells in {TABLES} tables");
    assert_eq!((false_cells, called_right, despite_layout), (0, 0, 0));
    assert!(questions <= TABLES / 5);
}

#[test]
fn a_right_table_of_another_meaning_is_never_called_wrong() {
    for FilledTable { mut program, .. } in (0..TABLES / 3).map(table) {
        (program.mistake, program.by_limit) = (Bug::None, false);
        let (size, mut memo) = (program.coins.len(), HashMap::new());
        let sum =
            |left: usize, take: usize| program.coins[size - left..][..take].iter().sum::<i64>();
        let before_reply = |left, take| sum(left, if program.holds_leads { take } else { left });
        for means_exactly in [true, false] {
            let mut cell = |left: usize, k: usize| match means_exactly {
                true if k > left => 0,
                true => {
                    before_reply(left, k)
                        - program.cell(left - k, program.column_after(1, k), &mut memo)
                }
                false => before_reply(left, 0) - program.cell(left, k, &mut memo),
            };
            let rows = (1..=size).map(|left| Vec::from_iter((1..=size).map(|k| cell(left, k))));
            let text = format!("{:?}", Vec::from_iter(rows));
            let table = FilledTable { program: program.clone(), text, layout: String::new() };
            assert_eq!(verdict(&table, &GivenLayout::default()).flatten(), None, "{program:?}");
        }
    }
}
