//! Whole examinations of programs that are only closures.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::*;
use crate::failure::Result;
use crate::game::RuleChoice;
use crate::judge::check::{Agenda, Listener, examine};
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::program::{Compiled, Examinee, Pair, Program, Purpose};
use crate::judge::examine::run::{Ending, Run, RunLimits, Setting, Stop};
use crate::judge::problem::plan::{CaseRole, PlannedCase, TestPlan};
use crate::judge::source::SourceFile;

type Behaviour = Box<dyn Fn(&[i64]) -> Run + Send + Sync>;

struct Fake {
    ordinary: Behaviour,
    in_driver: Option<Behaviour>,
    ordinary_runs: AtomicUsize,
}

fn coins_in(input: &[u8]) -> Vec<i64> {
    let words = std::str::from_utf8(input).unwrap().split_whitespace();
    words.skip(1).map(|coin| coin.parse().unwrap()).collect()
}

impl Program for Fake {
    fn run(&self, input: &[u8], _: &Setting) -> Result<Run> {
        self.ordinary_runs.fetch_add(1, Ordering::Relaxed);
        Ok((self.ordinary)(&coins_in(input)))
    }

    fn run_pairs(&self, pairs: &[Pair], _: &Setting) -> Result<Vec<Run>> {
        let run = |pair: &Pair| Some(self.in_driver.as_ref()?(&coins_in(pair.input)));
        Ok(pairs.iter().map_while(run).collect())
    }

    fn build(&self, _: &SourceFile, _: Purpose) -> Result<Compiled> {
        unreachable!("a closure has no source")
    }
}

fn fake(ordinary: fn(&[i64]) -> Run, in_driver: Option<fn(&[i64]) -> Run>) -> Arc<Fake> {
    let in_driver = in_driver.map(|behaviour| Box::new(behaviour) as Behaviour);
    Arc::new(Fake { ordinary: Box::new(ordinary), in_driver, ordinary_runs: 0.into() })
}

fn task() -> Task {
    Task::usual(RuleChoice::default()).within(Some(300), None)
}

fn printing(total: i64) -> Run {
    Run { output: total.to_string(), ..Run::default() }
}

fn right(coins: &[i64]) -> Run {
    printing(task().total(coins).unwrap())
}

fn upside_down(coins: &[i64]) -> Run {
    right(&Vec::from_iter(coins.iter().rev().copied()))
}

fn examine_with(
    program: Arc<Fake>,
    plan: &TestPlan,
    width: usize,
    listener: Listener,
) -> Examination {
    let (task, limits) = (task(), RunLimits { time: Duration::from_secs(1), memory: 20 << 20 });
    let setting = Setting { limits, ..Setting::default() };
    let mut examiner = Examiner::new(&task, Examinee::default(), program, String::new(), setting);
    examiner.width = width;
    let agenda = Agenda {
        tests: plan,
        beyond: None,
        depth: Reveal::Line,
        diagnosis_time: Duration::from_secs(60),
        proof: &[],
    };
    examine(&examiner, agenda, listener).unwrap()
}

fn usually(program: Arc<Fake>) -> Examination {
    examine_with(program, &TestPlan::generated(&task(), None, 1).unwrap(), 2, &mut |_| {})
}

fn text_of(examination: &Examination) -> Vec<String> {
    let text = |passage| match passage {
        Passage::Headline(verdict, text) => format!("{verdict}{text}"),
        Passage::Paragraph(opening, text) => format!("{opening} {text}"),
        Passage::Stacks(ShownFailure { stacks, expected, got, .. }) => {
            format!("{} {expected} {got}", crate::words::listed(&stacks.concat(), COINS_SHOWN))
        }
        Passage::Quotation(lines) | Passage::Difference { added: lines, .. } => lines.concat(),
    };
    let report = Report {
        examination,
        task: &task(),
        saved: None,
        reveal: Reveal::Line,
        front: Front::Terminal,
    };
    report.passages().into_iter().map(text).collect()
}

#[test]
fn the_verdict_comes_first_and_the_report_only_grows() {
    let (task, mut reports) = (task(), Vec::new());
    let plan = TestPlan::generated(&task, None, 1).unwrap();
    examine_with(fake(upside_down, None), &plan, 2, &mut |so_far| reports.push(text_of(so_far)));
    assert!(matches!(&reports[0][..], [only] if only.starts_with("WA on test")));
    assert!(reports[1][1].contains("1 1 1 1 2"), "{:?}", reports[1]);
    assert!(reports.windows(2).all(|pair| pair[1].starts_with(&pair[0])));
    assert!(reports.last().unwrap().concat().contains("Likely mistake: upside-down."));
}

#[test]
fn neither_the_cores_nor_a_driver_change_the_report() {
    fn small_array(coins: &[i64]) -> Run {
        if coins.len() > 33 { printing(0) } else { right(coins) }
    }
    let task = task();
    let plan = TestPlan::generated(&task, Some(200), 7).unwrap();
    let report = |width, in_driver| {
        text_of(&examine_with(fake(small_array, in_driver), &plan, width, &mut |_| {}))
    };
    let plain = report(1, None);
    assert!(plain.concat().contains("fewer than 34 coins"), "{plain:?}");
    assert_eq!(
        [report(4, None), report(1, Some(small_array)), report(4, Some(small_array))],
        [&plain[..]; 3]
    );
}

#[test]
fn a_driver_takes_the_small_tests_and_brings_every_tiny_stack() {
    let program = fake(right, Some(right));
    assert_eq!(usually(program.clone()).tested.tests, 600 + 243 + 64 + 128);
    assert!(program.ordinary_runs.load(Ordering::Relaxed) < 30);
    assert_eq!(usually(fake(right, None)).tested.tests, 600);
}

#[test]
fn a_failure_in_the_driver_alone_is_no_verdict() {
    assert_eq!(usually(fake(right, Some(upside_down))).verdict(), Verdict::Ac);
    // Here the driver would lead the shrinking to a stack on which the program is right.
    let fails_on_nine = |coins: &[i64]| if coins.len() == 9 { printing(0) } else { right(coins) };
    let fails_if_flat = |coins: &[i64]| {
        let is_flat = coins.len() == 8 && coins.iter().any(|&coin| coin > 3 && coin < 99_999);
        if coins.len() == 9 || is_flat { printing(0) } else { right(coins) }
    };
    let examination = usually(fake(fails_on_nine, Some(fails_if_flat)));
    assert_eq!(examination.smallest_failure().unwrap().coins(), [1; 9]);
}

#[test]
fn a_slow_program_gets_fewer_small_tests_but_every_kind_of_large_one() {
    fn slow(coins: &[i64]) -> Run {
        Run { cpu_time: Duration::from_millis(900), ..right(coins) }
    }
    assert!(usually(fake(slow, None)).tested.tests < 200);
    let hangs_on_the_last_kind = |coins: &[i64]| {
        let is_jackpot = coins.len() == 300 && coins[..299] == [1; 299] && coins[299] > 1;
        Run { stopped: is_jackpot.then_some(Stop::CpuTime), ..slow(coins) }
    };
    let examination = usually(fake(hangs_on_the_last_kind, None));
    assert_eq!(examination.verdict(), Verdict::Tle);
    assert!(text_of(&examination)[0].contains("Every answer that it gave was right"));
}

#[test]
fn each_group_gets_its_own_verdict_and_memory_hides_no_crash() {
    let by_size = |coins: &[i64]| Run {
        peak_memory: if coins.len() >= 6 { 30 << 20 } else { 0 },
        crash: (coins.len() == 7).then_some(Ending::Code(3)),
        ..right(coins)
    };
    let task = task();
    let cases = [5, 6, 7].map(|size| PlannedCase::given(&task, vec![1; size], CaseRole::InASet));
    let groups = vec![vec![0], vec![0, 1], vec![0, 1, 2]];
    let plan = TestPlan { groups, ..TestPlan::of(cases.into()) };
    let examination = examine_with(fake(by_size, None), &plan, 1, &mut |_| {});
    assert_eq!(examination.tested.verdicts, [Verdict::Ac, Verdict::Mle, Verdict::Re]);
    assert_eq!((examination.verdict(), examination.tested.tests), (Verdict::Re, 3));
}

#[test]
fn a_count_of_tests_is_kept_exactly() {
    let task = task();
    for count in (1..130).chain([600, 5_000]) {
        assert_eq!(TestPlan::generated(&task, Some(count), 1).unwrap().cases.len(), count);
    }
}
