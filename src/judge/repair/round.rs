//! Takes the edits of one text through screens and proofs, alone and in pairs.

use std::collections::HashSet;

use super::edits::{Edit, EditNumbers, applied};
use super::evidence::Evidence;
use super::proof::{Proof, prove};
use super::ranking;
use super::screen::Screen;
use crate::failure::Result;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::parallel::side_by_side;
use crate::judge::examine::program::{Filling, Purpose};
use crate::judge::examine::sanitizer;
use crate::judge::examine::testing::FailedTest;
use crate::judge::examine::trial::Trial;
use crate::judge::problem::cases::Case;
use crate::judge::problem::mistakes::Slip;
use crate::judge::problem::plan::MOST_SMALL_COINS;
use crate::judge::source::{SourceFile, code};

/// The cost up to which edits are ranked, and tried beside others.
pub const DEAREST_USUAL: u8 = 3;

/// One build holds at most this many edits, and this much of their text. A method of Java can have
/// only 64 kB of code.
const EDITS_IN_A_BUILD: usize = 350;
const BYTES_IN_A_BUILD: usize = 45_000;
const BUILDS_IN_A_WAVE: usize = 2;

/// The first edit of a pair is one of so many most helpful ones, or one of so many of the plainest.
const HELPFUL_FIRSTS: usize = 10;
const PLAIN_FIRSTS: usize = 50;

/// The dearest second edit of a pair, and the number of first edits whose pairs are sifted at once.
const DEAREST_SECOND: u8 = 2;
const FIRSTS_AT_ONCE: usize = 6;

pub struct Proved<'a> {
    pub text: String,
    pub slips: Vec<Slip>,
    pub over_limit: Option<Box<FailedTest<'a>>>,
    pub cost: u8,
    pub line: usize,
}

/// An edited file that is better, but still fails.
pub struct Advance {
    pub file: SourceFile,
    pub slips: Vec<Slip>,
    pub cost: u8,
    pub failing: Case,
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
    /// What got as far as a proof, with the case that it failed there.
    refuted: Vec<(EditNumbers, Case)>,
    /// The edits that change what the program does, the most helpful first.
    ranked: Vec<(usize, Case)>,
    proved: Vec<Proved<'a>>,
    /// The first repair that makes the program too slow. It counts only if no other is proved.
    slower: Option<Proved<'a>>,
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
        let (screens, refuted, ranked, proved, slower) = Default::default();
        Self {
            examiner,
            file,
            edits,
            failing,
            evidence,
            purpose,
            screens,
            refuted,
            ranked,
            proved,
            slower,
        }
    }

    /// Takes out the repairs that have been found, the most natural first.
    pub fn take_repairs(&mut self) -> Vec<Proved<'a>> {
        let slower = self.slower.take().filter(|_| self.proved.is_empty());
        self.proved.drain(..).chain(slower).collect()
    }

    pub fn has_repair(&self) -> bool {
        !self.proved.is_empty() || self.slower.is_some()
    }

    pub fn try_singles(&mut self) -> Result<()> {
        let Examiner { width, watcher, .. } = *self.examiner;
        let mut next = 0;
        while next < self.edits.len() && self.proved.is_empty() {
            watcher("looking for a repair", next as f64 / self.edits.len() as f64, String::new());
            let wave = next..self.end_of_wave(next);
            next = wave.end;
            let (switched, alone): (Vec<_>, Vec<_>) =
                wave.partition(|&number| self.edits[number].switch.is_some());

            let batches = switched.chunks(switched.len().div_ceil(BUILDS_IN_A_WAVE).max(1));
            let screens = side_by_side(width, &Vec::from_iter(batches), |batch| self.sifted(batch));
            let screens = screens.into_iter().filter_map(Result::transpose);
            let mut screens = screens.collect::<Result<Vec<_>>>()?;
            let passed = side_by_side(width, &alone, |&number| {
                self.passes_alone(number).map(|passes| passes.then(|| vec![number]))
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

    /// None if no build of these edits shows the fault.
    fn screen(&self, batch: &[usize]) -> Result<Option<Screen<'a>>> {
        let checked =
            self.file.language.has_checked_build().then_some(Purpose::Checking(Filling::Junk));
        for purpose in [self.purpose].into_iter().chain(checked) {
            let built = Screen::build(self.examiner, self.file, &self.edits, batch, purpose)?;
            let Some(mut screen) = built else { break };
            if screen.shows_fault(&self.failing)? {
                screen.allow_steps_for(self.evidence.dealt.last().expect("some are dealt"))?;
                return Ok(Some(screen));
            }
        }
        Ok(None)
    }

    fn sifted(&self, batch: &[usize]) -> Result<Option<Screen<'a>>> {
        self.screen(batch)?.map(|screen| self.sift(screen)).transpose()
    }

    fn sift(&self, mut screen: Screen<'a>) -> Result<Screen<'a>> {
        let Evidence { dealt, refuting, .. } = &*self.evidence;
        // Few wrong edits are right by chance on a stack from the middle of the sizes.
        let mut cases = dealt.clone();
        cases.rotate_left(dealt.len() / 2);
        let is_small = self.failing.size() <= MOST_SMALL_COINS;
        cases.insert(if is_small { 1 } else { dealt.len() }, self.failing.clone());
        screen.sift(&cases)?;
        screen.sift(refuting)?;
        Ok(screen)
    }

    /// Ranks the edits, and tries the likeliest first edits with each plain second one.
    ///
    /// One of two faults can hide how much the mending of the other helps. So the plainest edits
    /// are tried even where they seem not to help.
    pub fn try_pairs(&mut self, most_cost: u8) -> Result<()> {
        let Examiner { width, watcher, .. } = *self.examiner;
        self.rank()?;
        let ranked = self.ranked.iter().map(|(number, _)| *number);
        let plain = ranked.clone().skip(HELPFUL_FIRSTS).filter(|&it| self.edits[it].is_plain());
        let firsts = Vec::from_iter(ranked.take(HELPFUL_FIRSTS).chain(plain.take(PLAIN_FIRSTS)));
        let seconds = self.screens.iter().flat_map(Screen::built);
        let seconds = Vec::from_iter(seconds.filter(|&it| self.edits[it].cost <= DEAREST_SECOND));

        // Each build holds every first edit, and an equal share of the second ones of each cost.
        let builds = seconds.len().div_ceil(EDITS_IN_A_BUILD - firsts.len()).max(BUILDS_IN_A_WAVE);
        let share = |build| Vec::from_iter(seconds.iter().copied().skip(build).step_by(builds));
        let shares = Vec::from_iter((0..builds).map(share));
        let built = side_by_side(width, &shares, |share| {
            let others = share.iter().filter(|number| !firsts.contains(number));
            let batch = Vec::from_iter(firsts.iter().chain(others).copied());
            Ok(self.screen(&batch)?.map(|screen| (screen, share.clone())))
        });
        let built = built.into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;

        for cost in 0..=DEAREST_SECOND {
            for (index, group) in firsts.chunks(FIRSTS_AT_ONCE).enumerate() {
                let done = (index * FIRSTS_AT_ONCE) as f64 / firsts.len() as f64;
                watcher("looking for two faults", done, String::new());
                let screens = side_by_side(width, &built, |(screen, share)| {
                    let mut pairs = self.pairs_of(group, share, cost);
                    pairs.retain(|pair| self.cost(pair) <= most_cost);
                    self.sift(screen.with_pairs(&self.edits, &pairs))
                });
                let mut screens = screens.into_iter().collect::<Result<Vec<_>>>()?;
                self.prove_survivors(&mut screens, Vec::new())?;
                if self.has_repair() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Each first edit with each second one of this cost that can stand beside it.
    fn pairs_of(&self, firsts: &[usize], seconds: &[usize], cost: u8) -> Vec<[usize; 2]> {
        let all =
            firsts.iter().flat_map(|&first| seconds.iter().map(move |&second| [first, second]));
        let is_wanted = |&[first, second]: &[usize; 2]| {
            self.edits[second].cost == cost && self.edits[first].is_apart_from(&self.edits[second])
        };
        all.filter(is_wanted).collect()
    }

    fn rank(&mut self) -> Result<()> {
        let ranked =
            ranking::most_helpful_first(self.examiner, &self.edits, &self.screens, self.evidence)?;
        let or_failing = |(number, case): (usize, Option<&Case>)| {
            (number, case.unwrap_or(&self.failing).clone())
        };
        self.ranked = ranked.into_iter().map(or_failing).collect();
        Ok(())
    }

    fn edited(&self, numbers: &[usize]) -> SourceFile {
        self.file.with_text(applied(&self.edits, numbers, &self.file.text))
    }

    fn slips(&self, numbers: &[usize]) -> Vec<Slip> {
        numbers.iter().map(|&number| self.edits[number].slip).collect()
    }

    fn cost(&self, numbers: &[usize]) -> u8 {
        numbers.iter().map(|&number| self.edits[number].cost).sum()
    }

    fn lines_spanned(&self, numbers: &[usize]) -> usize {
        numbers.iter().map(|&number| self.edits[number].text.lines().count().max(1)).sum()
    }

    fn passes_alone(&self, number: usize) -> Result<bool> {
        let purpose =
            if self.purpose == Purpose::Screening { Purpose::Judging } else { self.purpose };
        match self.examiner.variant(self.edited(&[number]), purpose)? {
            Ok(edited) => Ok(edited.run(&self.failing)?.is_right()),
            Err(_) => Ok(false),
        }
    }

    /// Proves the plainest first. A case that refutes one is tried on the others.
    fn prove_survivors(&mut self, screens: &mut [Screen], alone: Vec<EditNumbers>) -> Result<()> {
        let mut tried = HashSet::new();
        loop {
            let standing = screens.iter().flat_map(Screen::standing).chain(&alone);
            let due = standing.filter(|&it| !tried.contains(it) && self.is_worth_proving(it));
            let Some(numbers) =
                due.min_by_key(|&it| (self.cost(it), self.lines_spanned(it), it)).cloned()
            else {
                return Ok(());
            };
            let is_rival = !self.proved.is_empty();
            let (edited, Evidence { refuting, plans, .. }) =
                (self.edited(&numbers), &*self.evidence);
            let text = edited.text.clone();
            let (slips, cost, line) =
                (self.slips(&numbers), self.cost(&numbers), self.line_of(numbers[0]));
            let proved = |over_limit| Proved { text, slips, over_limit, cost, line };
            match prove(self.examiner, edited, refuting, plans)? {
                Proof::Holds(over_limit) => self.proved.push(proved(over_limit)),
                Proof::Slower(failed) => {
                    self.slower = self.slower.take().or(Some(proved(Some(failed))))
                }
                Proof::Refuted(case) => {
                    let case = [Case { file: None, ..case }];
                    screens.iter_mut().try_for_each(|screen| screen.sift(&case))?;
                    self.refuted.push((numbers.clone(), case[0].clone()));
                    self.evidence.refuting.extend(case);
                }
                Proof::Void => {}
            }
            if is_rival {
                return Ok(());
            }
            tried.insert(numbers);
        }
    }

    fn line_of(&self, number: usize) -> usize {
        code::line_at(&self.file.text, self.edits[number].span.start)
    }

    /// After the first repair, only one edit that is just as natural, on another line, is worth the
    /// wait. A dearer one most likely only makes up for the fault. A slow program gets no second.
    fn is_worth_proving(&self, numbers: &[usize]) -> bool {
        let is_rival = |proved: &Proved| {
            let is_as_natural = numbers.len() == 1 && self.cost(numbers) <= proved.cost;
            is_as_natural && proved.line != self.line_of(numbers[0]) && proved.over_limit.is_none()
        };
        self.proved.iter().all(is_rival)
    }

    /// The first that failed only in its proof. It has mended all that small stacks can show.
    pub fn nearly_proved(&self) -> Option<Advance> {
        self.refuted.first().map(|(numbers, case)| self.advance(numbers, case))
    }

    pub fn most_helpful(&self) -> impl Iterator<Item = Advance> {
        self.ranked.iter().map(|(number, case)| self.advance(&[*number], case))
    }

    fn advance(&self, numbers: &[usize], failing: &Case) -> Advance {
        let (slips, cost) = (self.slips(numbers), self.cost(numbers));
        Advance { file: self.edited(numbers), slips, cost, failing: failing.clone() }
    }
}
