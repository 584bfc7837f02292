//! Takes the edits through screens and proofs, until some are proved or the budget is spent.

use super::Repair;
use super::edits::{self, Edit};
use super::proof::{Proof, prove};
use super::screen::Screen;
use crate::failure::Result;
use crate::judge::examine::budget::unless_cut_short;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::parallel::side_by_side;
use crate::judge::examine::program::{Filling, Purpose};
use crate::judge::examine::sanitizer;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::problem::cases::Case;
use crate::judge::problem::mistakes::{self, Slip};
use crate::judge::problem::plan::{MOST_SMALL_COINS, TestPlan};
use crate::judge::source::{SourceFile, code};
use crate::stacks::patterns::Random;

const MOST_REPAIRS: usize = 3;

/// One build holds at most this many edits, and this much of their text. A method of Java can have
/// only 64 kB of code.
const EDITS_IN_A_BUILD: usize = 350;
const BYTES_IN_A_BUILD: usize = 45_000;
const BUILDS_IN_A_WAVE: usize = 2;

/// How many small stacks are dealt for the screens. Their sizes grow to about this.
const DEALT_STACKS: usize = 24;

/// A program that is also too slow fails every proof, and each of those takes long.
const MOST_OVER_LIMIT: usize = 2;

/// What the hints have shown, which tells the edits to try first.
pub struct Symptoms {
    pub has_bad_index: bool,
    pub has_narrow_type: bool,
}

struct Search<'a> {
    examiner: &'a Examiner<'a>,
    file: &'a SourceFile,
    plans: &'a [&'a TestPlan<'a>],
    edits: Vec<Edit>,
    failing: Case,
    dealt: Vec<Case>,
    /// The cases on which a proof has failed.
    refuting: Vec<Case>,
    /// How the screens are built.
    purpose: Purpose,
    /// Each with the cost of its edit.
    repairs: Vec<(u8, Repair)>,
    proofs_over_limit: usize,
}

/// The repairs that pass all these plans, the most natural first, and whether the search ended.
pub fn search(
    examiner: &Examiner,
    file: &SourceFile,
    failure: &Trial,
    symptoms: &Symptoms,
    plans: &[&TestPlan],
) -> Result<(Vec<Repair>, bool)> {
    let is_stopped_by_checks =
        file.method.is_some() && sanitizer::first_fault(&failure.run, "", true).is_some();
    let mut search = Search {
        examiner,
        file,
        plans,
        edits: likely_edits(examiner, file, failure, symptoms),
        failing: Case { file: None, ..failure.case.clone() },
        dealt: deal(examiner)?,
        refuting: Vec::new(),
        purpose: if is_stopped_by_checks {
            Purpose::Checking(Filling::Junk)
        } else {
            Purpose::Screening
        },
        repairs: Vec::new(),
        proofs_over_limit: 0,
    };
    let has_ended = unless_cut_short(search.run())?.is_some();
    search.repairs.sort_by_key(|(cost, _)| *cost);
    Ok((search.repairs.into_iter().map(|(_, repair)| repair).collect(), has_ended))
}

/// The edits that could mend this failure, the likeliest first.
fn likely_edits(
    examiner: &Examiner,
    file: &SourceFile,
    failure: &Trial,
    symptoms: &Symptoms,
) -> Vec<Edit> {
    const LEAST_OVERFLOW: u128 = 128;
    const MOST_USUAL_COINS: usize = 20;
    let is_large = failure.case.size() > MOST_USUAL_COINS;
    let has_large_sums = crate::game::magnitude(failure.coins()) >= LEAST_OVERFLOW;
    let has_bad_index = failure.verdict == Verdict::Re || symptoms.has_bad_index;
    let mut edits = edits::list(file, examiner.task, |slip| match slip {
        Slip::Type => has_large_sums,
        Slip::Size => is_large || has_large_sums || has_bad_index,
        _ => true,
    });
    // A build for each is too slow for any but the usual edits.
    let is_usual = |edit: &Edit| edit.cost <= 1 || (has_bad_index && edit.slip == Slip::Size);
    edits.retain(|edit| edit.switch.is_some() || is_usual(edit));
    for edit in &mut edits {
        let is_expected = match edit.slip {
            Slip::Type => symptoms.has_narrow_type,
            Slip::Size => is_large && !symptoms.has_narrow_type,
            _ => false,
        };
        if is_expected {
            edit.cost = 0;
        } else if edit.switch.is_none() && !is_large {
            edit.cost += 2;
        }
    }
    edits.sort_by_key(|edit| edit.cost);
    edits
}

fn deal(examiner: &Examiner) -> Result<Vec<Case>> {
    let (task, mut random) = (examiner.task, Random::new(2));
    let case = |index: usize| {
        let size = 1 + index * index / DEALT_STACKS + index / 4;
        Case::of(task, &mistakes::small_stack(task, size, &mut random)?)
    };
    (0..DEALT_STACKS).map(case).collect()
}

impl<'a> Search<'a> {
    fn run(&mut self) -> Result<()> {
        let Examiner { width, watcher, .. } = *self.examiner;
        let mut next = 0;
        while next < self.edits.len()
            && self.repairs.is_empty()
            && self.proofs_over_limit < MOST_OVER_LIMIT
        {
            watcher("looking for a repair", next as f64 / self.edits.len() as f64, String::new());
            let wave = next..self.end_of_wave(next);
            next = wave.end;
            let (switched, alone): (Vec<_>, Vec<_>) =
                wave.partition(|&number| self.edits[number].switch.is_some());

            let batches = switched.chunks(switched.len().div_ceil(BUILDS_IN_A_WAVE).max(1));
            let screens = side_by_side(width, &Vec::from_iter(batches), |batch| self.screen(batch));
            let screens = screens.into_iter().filter_map(Result::transpose);
            let screens = screens.collect::<Result<Vec<_>>>()?;
            let passed = side_by_side(width, &alone, |&number| {
                self.passes_alone(number).map(|passes| passes.then_some(number))
            });
            let passed = passed.into_iter().filter_map(Result::transpose);
            self.prove_survivors(screens, passed.collect::<Result<_>>()?)?;
        }
        Ok(())
    }

    fn end_of_wave(&self, start: usize) -> usize {
        /// An edit with a build of its own counts as this share of one.
        const OWN_BUILDS: usize = 4;
        let mut bytes = 0;
        let fits = |edit: &&Edit| {
            bytes += match &edit.switch {
                Some(switch) => switch.span.len().max(BYTES_IN_A_BUILD / EDITS_IN_A_BUILD),
                None => BYTES_IN_A_BUILD / OWN_BUILDS,
            };
            // Edits that the hints point at get a wave to themselves.
            let is_alike = (edit.cost == 0) == (self.edits[start].cost == 0);
            is_alike && bytes <= BUILDS_IN_A_WAVE * BYTES_IN_A_BUILD
        };
        start + self.edits[start..].iter().take_while(fits).count().max(1)
    }

    fn screen(&self, batch: &[usize]) -> Result<Option<Screen<'a>>> {
        let checked =
            self.file.language.has_checked_build().then_some(Purpose::Checking(Filling::Junk));
        for purpose in [self.purpose].into_iter().chain(checked) {
            let built = Screen::build(self.examiner, self.file, &self.edits, batch, purpose)?;
            let Some(mut screen) = built else { break };
            if screen.shows_fault(&self.failing)? {
                screen.allow_steps_for(&self.dealt[DEALT_STACKS - 1])?;
                let mut cases = self.dealt.clone();
                let is_small = self.failing.size() <= MOST_SMALL_COINS;
                cases.insert(if is_small { 0 } else { DEALT_STACKS }, self.failing.clone());
                screen.sift(&cases)?;
                screen.sift(&self.refuting)?;
                return Ok(Some(screen));
            }
        }
        Ok(None)
    }

    fn passes_alone(&self, number: usize) -> Result<bool> {
        let edited = self.file.with_text(self.edits[number].applied_to(&self.file.text));
        let purpose =
            if self.purpose == Purpose::Screening { Purpose::Judging } else { self.purpose };
        match self.examiner.variant(edited, purpose)? {
            Ok(edited) => Ok(edited.run(&self.failing)?.is_right()),
            Err(_) => Ok(false),
        }
    }

    /// Proves the plainest edit of each line. A case that refutes one is tried on the others.
    fn prove_survivors(&mut self, mut screens: Vec<Screen>, alone: Vec<usize>) -> Result<()> {
        let mut last_proved = None;
        loop {
            let standing = screens.iter().flat_map(Screen::standing).chain(alone.iter().copied());
            let is_due =
                |&number: &usize| Some(number) > last_proved && self.is_worth_proving(number);
            let Some(number) = standing.filter(is_due).min() else { return Ok(()) };
            last_proved = Some(number);
            let edit = &self.edits[number];
            match prove(self.examiner, self.file, edit, &self.refuting, self.plans)? {
                Proof::Holds(repair) => self.repairs.push((edit.cost, repair)),
                Proof::Refuted(case) => {
                    let case = [Case { file: None, ..case }];
                    screens.iter_mut().try_for_each(|screen| screen.sift(&case))?;
                    self.refuting.extend(case);
                }
                Proof::OverLimit => self.proofs_over_limit += 1,
                Proof::Void => {}
            }
        }
    }

    /// After the first repair, only one that is nearly as natural, on another line, is worth the
    /// wait.
    fn is_worth_proving(&self, number: usize) -> bool {
        let edit = &self.edits[number];
        let line = code::line_at(&self.file.text, edit.span.start);
        let is_rival = |(cost, repair): &(u8, Repair)| repair.line != line && edit.cost <= cost + 1;
        self.proofs_over_limit < MOST_OVER_LIMIT
            && self.repairs.len() < MOST_REPAIRS
            && self.repairs.iter().all(is_rival)
    }
}
