//! Takes the edits of one text through screens and proofs.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::edits::Edit;
use super::proof::{Proof, prove};
use super::screen::Screen;
use crate::failure::Result;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::parallel::side_by_side;
use crate::judge::examine::program::{Filling, Purpose};
use crate::judge::examine::sanitizer;
use crate::judge::examine::testing::FailedTest;
use crate::judge::examine::trial::Trial;
use crate::judge::problem::cases::Case;
use crate::judge::problem::mistakes::{self, Slip};
use crate::judge::problem::plan::{MOST_SMALL_COINS, TestPlan};
use crate::judge::problem::task::Task;
use crate::judge::source::{SourceFile, code};
use crate::stacks::patterns::Random;

const MOST_REPAIRS: usize = 3;

/// The cost up to which edits are ranked, and tried beside others.
pub const DEAREST_USUAL: u8 = 3;

/// One build holds at most this many edits, and this much of their text. A method of Java can have
/// only 64 kB of code.
const EDITS_IN_A_BUILD: usize = 350;
const BYTES_IN_A_BUILD: usize = 45_000;
const BUILDS_IN_A_WAVE: usize = 2;

/// Even a program with no memo gets through these quickly. Where the judge's stacks have more
/// coins, the smallest only help to rank edits.
const DEALT_SIZES: [usize; 24] =
    [1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 9, 9, 10, 10, 11, 12, 12];

/// The stacks that every round uses.
pub struct Evidence<'p> {
    plans: &'p [&'p TestPlan<'p>],
    dealt: Vec<Case>,
    for_ranking: Vec<Case>,
    /// The cases on which a proof has failed.
    refuting: Vec<Case>,
}

pub struct Proved<'a> {
    pub text: String,
    pub slip: Slip,
    pub over_limit: Option<Box<FailedTest<'a>>>,
    cost: u8,
    line: usize,
}

pub struct Round<'a, 'r, 'p> {
    examiner: &'r Examiner<'a>,
    file: &'r SourceFile,
    edits: Vec<Edit>,
    failing: Case,
    evidence: &'r mut Evidence<'p>,
    /// How the screens are built.
    purpose: Purpose,
    screens: Vec<Screen<'a>>,
    /// Each edit that got as far as a proof, with the case that it failed there.
    refuted: Vec<(usize, Case)>,
    pub proved: Vec<Proved<'a>>,
}

impl<'p> Evidence<'p> {
    pub fn deal(task: &Task, plans: &'p [&'p TestPlan<'p>]) -> Result<Self> {
        let (mut dealt, mut for_ranking, mut random) = (Vec::new(), Vec::new(), Random::new(2));
        for (index, size) in DEALT_SIZES.into_iter().enumerate() {
            let coins = mistakes::small_stack(task, size, &mut random)?;
            dealt.push(Case::of(task, &coins)?);
            // A word says less than a number, so more of them are needed.
            if index % 2 == 0 || task.problem.words.is_some() {
                for_ranking.push(Case::of(task, &coins[..size.min(coins.len())])?);
            }
        }
        Ok(Self { plans, dealt, for_ranking, refuting: Vec::new() })
    }
}

impl<'a, 'r, 'p> Round<'a, 'r, 'p> {
    /// The edits are in order of cost.
    pub fn new(
        examiner: &'r Examiner<'a>,
        file: &'r SourceFile,
        failure: &Trial,
        edits: Vec<Edit>,
        evidence: &'r mut Evidence<'p>,
    ) -> Self {
        let is_stopped_by_checks =
            file.method.is_some() && sanitizer::first_fault(&failure.run, "", true).is_some();
        let purpose = if is_stopped_by_checks {
            Purpose::Checking(Filling::Junk)
        } else {
            Purpose::Screening
        };
        let failing = Case { file: None, ..failure.case.clone() };
        let (screens, refuted, proved) = (Vec::new(), Vec::new(), Vec::new());
        Self { examiner, file, edits, failing, evidence, purpose, screens, refuted, proved }
    }

    pub fn run(&mut self) -> Result<()> {
        let Examiner { width, watcher, .. } = *self.examiner;
        let mut next = 0;
        while next < self.edits.len() && self.proved.is_empty() {
            watcher("looking for a repair", next as f64 / self.edits.len() as f64, String::new());
            let wave = next..self.end_of_wave(next);
            next = wave.end;
            let (switched, alone): (Vec<_>, Vec<_>) =
                wave.partition(|&number| self.edits[number].switch.is_some());

            let batches = switched.chunks(switched.len().div_ceil(BUILDS_IN_A_WAVE).max(1));
            let screens = side_by_side(width, &Vec::from_iter(batches), |batch| self.screen(batch));
            let screens = screens.into_iter().filter_map(Result::transpose);
            let mut screens = screens.collect::<Result<Vec<_>>>()?;
            let passed = side_by_side(width, &alone, |&number| {
                self.passes_alone(number).map(|passes| passes.then_some(number))
            });
            let passed = passed.into_iter().filter_map(Result::transpose);
            self.prove_survivors(&mut screens, passed.collect::<Result<_>>()?)?;
            if self.edits[next - 1].cost <= DEAREST_USUAL {
                self.screens.extend(screens);
            }
        }
        Ok(())
    }

    fn end_of_wave(&self, start: usize) -> usize {
        /// An edit with a build of its own counts as this share of one.
        const OWN_BUILDS: usize = 4;
        /// Edits that the hints point at get a wave to themselves, and so do the usual ones.
        const TIERS: [u8; 3] = [0, 2, DEAREST_USUAL];
        let tier = |edit: &Edit| TIERS.iter().position(|&dearest| edit.cost <= dearest);
        let mut bytes = 0;
        let fits = |edit: &&Edit| {
            bytes += match &edit.switch {
                Some(switch) => switch.span.len().max(BYTES_IN_A_BUILD / EDITS_IN_A_BUILD),
                None => BYTES_IN_A_BUILD / OWN_BUILDS,
            };
            tier(edit) == tier(&self.edits[start]) && bytes <= BUILDS_IN_A_WAVE * BYTES_IN_A_BUILD
        };
        start + self.edits[start..].iter().take_while(fits).count().max(1)
    }

    fn screen(&self, batch: &[usize]) -> Result<Option<Screen<'a>>> {
        let Evidence { dealt, refuting, .. } = &*self.evidence;
        let checked =
            self.file.language.has_checked_build().then_some(Purpose::Checking(Filling::Junk));
        for purpose in [self.purpose].into_iter().chain(checked) {
            let built = Screen::build(self.examiner, self.file, &self.edits, batch, purpose)?;
            let Some(mut screen) = built else { break };
            if screen.shows_fault(&self.failing)? {
                screen.allow_steps_for(dealt.last().expect("some are dealt"))?;
                let mut cases = dealt.clone();
                let is_small = self.failing.size() <= MOST_SMALL_COINS;
                cases.insert(if is_small { 0 } else { dealt.len() }, self.failing.clone());
                screen.sift(&cases)?;
                screen.sift(refuting)?;
                return Ok(Some(screen));
            }
        }
        Ok(None)
    }

    fn edited(&self, number: usize) -> SourceFile {
        self.file.with_text(self.edits[number].applied_to(&self.file.text))
    }

    fn passes_alone(&self, number: usize) -> Result<bool> {
        let purpose =
            if self.purpose == Purpose::Screening { Purpose::Judging } else { self.purpose };
        match self.examiner.variant(self.edited(number), purpose)? {
            Ok(edited) => Ok(edited.run(&self.failing)?.is_right()),
            Err(_) => Ok(false),
        }
    }

    /// Proves the plainest edit of each line. A case that refutes one is tried on the others.
    fn prove_survivors(&mut self, screens: &mut [Screen], alone: Vec<usize>) -> Result<()> {
        let mut last_proved = None;
        loop {
            let standing = screens.iter().flat_map(Screen::standing).chain(alone.iter().copied());
            let is_due =
                |&number: &usize| Some(number) > last_proved && self.is_worth_proving(number);
            let Some(number) = standing.filter(is_due).min() else { return Ok(()) };
            last_proved = Some(number);
            let (edited, Evidence { refuting, plans, .. }) = (self.edited(number), &*self.evidence);
            let text = edited.text.clone();
            match prove(self.examiner, edited, refuting, plans)? {
                Proof::Holds(over_limit) => {
                    let (Edit { slip, cost, .. }, line) =
                        (&self.edits[number], self.line_of(number));
                    self.proved.push(Proved { text, slip: *slip, over_limit, cost: *cost, line });
                }
                Proof::Refuted(case) => {
                    let case = [Case { file: None, ..case }];
                    screens.iter_mut().try_for_each(|screen| screen.sift(&case))?;
                    self.refuted.push((number, case[0].clone()));
                    self.evidence.refuting.extend(case);
                }
                Proof::Void => {}
            }
        }
    }

    fn line_of(&self, number: usize) -> usize {
        code::line_at(&self.file.text, self.edits[number].span.start)
    }

    /// After the first repair, only one that is just as natural, on another line, is worth the
    /// wait. A dearer one most likely only makes up for the fault. A slow program gets no second.
    fn is_worth_proving(&self, number: usize) -> bool {
        let is_rival = |proved: &Proved| {
            let is_as_natural = self.edits[number].cost <= proved.cost;
            is_as_natural && proved.line != self.line_of(number) && proved.over_limit.is_none()
        };
        self.proved.len() < MOST_REPAIRS && self.proved.iter().all(is_rival)
    }

    /// The edits that get the most stacks right, each with a case that it still fails.
    /// Of those that give the same outputs, only the plainest counts.
    pub fn most_helpful(&self, most: usize) -> Result<Vec<(&Edit, Case)>> {
        // An edit that only fails in a proof has mended all that small stacks can show.
        if let Some((number, case)) = self.refuted.first() {
            return Ok(vec![(&self.edits[*number], case.clone())]);
        }
        let cases = &self.evidence.for_ranking;
        let ran = side_by_side(self.examiner.width, &self.screens, |screen| screen.try_each(cases));
        let mut ran =
            Vec::from_iter(ran.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten());
        ran.sort_by_key(|(number, _)| *number);
        let mut outputs_seen = HashSet::new();
        ran.retain(|(_, trials)| {
            outputs_seen.insert(Vec::from_iter(trials.iter().map(|it| it.run.output.clone())))
        });
        ran.sort_by_cached_key(|(_, trials)| Reverse(merit(trials, cases)));

        let with_failure = |(number, trials): (usize, Vec<Trial>)| {
            let is_allowed = |case: &Case| self.examiner.task.limits.allow(&case.games[0].coins);
            let mut failed = cases.iter().zip(trials).filter(|(_, trial)| !trial.is_right());
            let case = failed.find(|(case, _)| is_allowed(case)).map(|(case, _)| case);
            (&self.edits[number], case.unwrap_or(&self.failing).clone())
        };
        Ok(ran.into_iter().take(most).map(with_failure).collect())
    }
}

/// How many answers are right, how many are right but for other output, and how many runs end well.
fn merit(trials: &[Trial], cases: &[Case]) -> [usize; 3] {
    let ends_right =
        |(trial, case): &(&Trial, &Case)| trial.number() == Some(case.games[0].total.into());
    let right = trials.iter().filter(|trial| trial.is_right()).count();
    let right_at_the_end = trials.iter().zip(cases).filter(ends_right).count();
    [right.max(right_at_the_end), right, trials.iter().filter(|trial| trial.run.finished()).count()]
}
