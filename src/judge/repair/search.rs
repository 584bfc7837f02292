//! Takes the edits through screens and proofs, until some are proved or the time is up.

use super::Repair;
use super::agreement::agrees;
use super::edits::{self, Edit};
use super::operators::EditKind;
use super::proof::{Proof, prove};
use super::screen::{Hurdles, MOST_SMALL_COINS, Screen};
use crate::failure::Result;
use crate::judge::Watcher;
use crate::judge::check::search::Tests;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::hints::{Diagnosis, HintKind};
use crate::judge::host::build::{Filling, Purpose, SourceFile, Submission, code};
use crate::judge::host::run::{sanitizer, side_by_side};
use crate::judge::problem::cases::Case;
use crate::judge::problem::mistakes;
use crate::stacks::patterns::Random;

const MOST_REPAIRS: usize = 3;

/// One build holds at most this many edits, and this much of their text. A method of Java can have
/// only 64 kB of code.
const EDITS_IN_A_BUILD: usize = 350;
const BYTES_IN_A_BUILD: usize = 45_000;

/// How many small stacks are dealt for the screens. Their sizes grow to this.
const DEALT_STACKS: usize = 24;

/// A program that is also too slow fails every proof, and each of those takes long.
const MOST_OVER_LIMIT: usize = 2;

struct Search<'a> {
    examiner: &'a Examiner<'a>,
    file: &'a SourceFile,
    tests: &'a [Tests<'a>],
    watcher: Watcher<'a>,
    edits: Vec<Edit>,
    hurdles: Hurdles,
    /// How the screens are built.
    purpose: Purpose,
    /// Each with the cost of its edit.
    repairs: Vec<(u8, Repair)>,
    proofs_over_limit: usize,
}

/// Adds the proved repairs to a diagnosis, and takes out the mistakes that disagree with them.
pub fn add_repairs(
    diagnosis: &mut Diagnosis,
    examiner: &Examiner,
    failure: &Trial,
    tests: &[Tests],
    watcher: Watcher,
) -> Result<()> {
    let Some(file) = examiner.submission.file() else { return Ok(()) };
    watcher("looking for a repair", 0.0, String::new());
    let is_stopped_by_checks =
        sanitizer::first_fault(&failure.run, "", true).is_some() && file.method.is_some();
    let mut search = Search {
        examiner,
        file,
        tests,
        watcher,
        edits: likely_edits(examiner, file, failure, diagnosis),
        hurdles: hurdles(examiner, failure)?,
        purpose: if is_stopped_by_checks {
            Purpose::Checking(Filling::Junk)
        } else {
            Purpose::Screening
        },
        repairs: Vec::new(),
        proofs_over_limit: 0,
    };
    match search.run() {
        Err(failure) if failure.out_of_time => diagnosis.is_cut_short = true,
        outcome => outcome?,
    }
    search.repairs.sort_by_key(|(cost, _)| *cost);
    diagnosis.repairs = search.repairs.into_iter().map(|(_, repair)| repair).collect();
    if !diagnosis.repairs.is_empty() {
        let repairs = &diagnosis.repairs;
        diagnosis
            .mistakes
            .retain(|mistake| repairs.iter().any(|repair| agrees(repair.kind, mistake.name)));
    }
    Ok(())
}

/// The edits that could mend this failure, the likeliest first.
fn likely_edits(
    examiner: &Examiner,
    file: &SourceFile,
    failure: &Trial,
    diagnosis: &Diagnosis,
) -> Vec<Edit> {
    const LEAST_OVERFLOW: u128 = 128;
    let is_large = failure.case.size() > MOST_SMALL_COINS / 2;
    let has_large_sums = crate::game::magnitude(failure.coins()) >= LEAST_OVERFLOW;
    let has_bad_index =
        failure.verdict == Verdict::Re || diagnosis.has(HintKind::UndefinedBehaviour);
    let mut edits = edits::list(file, examiner.task, |kind| match kind {
        EditKind::Type => has_large_sums,
        EditKind::Size => is_large || has_large_sums || has_bad_index,
        _ => true,
    });
    // A build for each is too slow for any but the usual edits.
    edits.retain(|edit| {
        edit.site.is_some()
            || edit.cost <= 1
            || (edit.cost == 2 && has_bad_index && edit.text.ends_with("+ 1"))
    });
    for edit in &mut edits {
        let is_expected = match edit.kind {
            EditKind::Type => {
                diagnosis.has(HintKind::Overflow)
                    || diagnosis.mistakes.iter().any(|it| agrees(edit.kind, it.name))
            }
            EditKind::Size => is_large && !diagnosis.has(HintKind::Overflow),
            _ => false,
        };
        if is_expected {
            edit.cost = 0;
        } else if edit.site.is_none() && !is_large {
            edit.cost += 2;
        }
    }
    edits.sort_by_key(|edit| edit.cost);
    edits
}

fn hurdles(examiner: &Examiner, failure: &Trial) -> Result<Hurdles> {
    let task = examiner.task;
    let mut random = Random::new(2);
    let mut cases = Vec::new();
    for index in 0..DEALT_STACKS {
        let size = task.size(1 + index * index / DEALT_STACKS + index / 4).min(MOST_SMALL_COINS);
        let mut coins = mistakes::small_stack(task, size, &mut random)?;
        coins.truncate(size);
        cases.push(Case::of(task, &coins)?);
    }
    let failing = if failure.case.size() <= MOST_SMALL_COINS { 0 } else { cases.len() };
    cases.insert(failing, Case { file: None, ..failure.case.clone() });
    Ok(Hurdles { cases, failing })
}

impl<'a> Search<'a> {
    fn run(&mut self) -> Result<()> {
        let width = std::thread::available_parallelism().map_or(1, usize::from);
        let mut next = 0;
        while next < self.edits.len()
            && self.repairs.is_empty()
            && self.proofs_over_limit < MOST_OVER_LIMIT
        {
            (self.watcher)(
                "looking for a repair",
                next as f64 / self.edits.len() as f64,
                String::new(),
            );
            let wave = Vec::from_iter(next..self.end_of_wave(next, width));
            next += wave.len();
            let (switched, alone): (Vec<_>, Vec<_>) =
                wave.into_iter().partition(|&number| self.edits[number].site.is_some());

            let batches = (0..width)
                .map(|lane| Vec::from_iter(switched.iter().copied().skip(lane).step_by(width)));
            let batches = Vec::from_iter(batches.filter(|batch| !batch.is_empty()));
            let screens = side_by_side(width, &batches, |batch| self.screen(batch));
            let screens =
                screens.into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;
            let passed = side_by_side(width, &alone, |&number| {
                self.passes_alone(number).map(|passes| passes.then_some(number))
            });
            let passed =
                passed.into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;
            self.prove_survivors(screens, passed)?;
        }
        Ok(())
    }

    /// A wave is as many edits as one build on each core can hold.
    fn end_of_wave(&self, start: usize, width: usize) -> usize {
        /// An edit with a build of its own counts as this share of one.
        const OWN_BUILDS: usize = 4;
        let mut bytes = 0;
        let fits = |edit: &&Edit| {
            let least = BYTES_IN_A_BUILD / EDITS_IN_A_BUILD;
            bytes += edit
                .site
                .as_ref()
                .map_or(BYTES_IN_A_BUILD / OWN_BUILDS, |site| site.span.len().max(least));
            // Edits that the hints point at get a wave to themselves.
            bytes <= width * BYTES_IN_A_BUILD && (edit.cost == 0) == (self.edits[start].cost == 0)
        };
        start + self.edits[start..].iter().take_while(fits).count().max(1)
    }

    fn screen(&self, batch: &[usize]) -> Result<Option<Screen<'a>>> {
        for purpose in [self.purpose, Purpose::Checking(Filling::Junk)] {
            let Some(mut screen) =
                Screen::build(self.examiner, self.file, &self.edits, batch, purpose)?
            else {
                break;
            };
            if screen.sift(&self.hurdles)? {
                return Ok(Some(screen));
            }
        }
        Ok(None)
    }

    fn passes_alone(&self, number: usize) -> Result<bool> {
        let edited =
            Submission::File(self.file.with_text(self.edits[number].applied_to(&self.file.text)));
        let purpose =
            if self.purpose == Purpose::Screening { Purpose::Judging } else { self.purpose };
        let build = edited.build(&self.examiner.compiler(purpose)?, self.examiner.limits.memory)?;
        let Some(program) = build.program() else { return Ok(false) };
        let trial = self
            .examiner
            .for_program(program)
            .try_case(&self.hurdles.cases[self.hurdles.failing])?;
        Ok(trial.is_right())
    }

    /// Proves the plainest edit of each line. A case that refutes one is tried on the others.
    fn prove_survivors(
        &mut self,
        mut screens: Vec<Screen>,
        passed_alone: Vec<usize>,
    ) -> Result<()> {
        let mut last_proved = None;
        loop {
            let standing =
                screens.iter().flat_map(Screen::standing).chain(passed_alone.iter().copied());
            let Some(number) = standing
                .filter(|&number| Some(number) > last_proved && self.is_worth_proving(number))
                .min()
            else {
                return Ok(());
            };
            last_proved = Some(number);
            let (edit, cases) = (&self.edits[number], &self.hurdles.cases);
            match prove(
                self.examiner,
                self.file,
                edit,
                &cases[DEALT_STACKS + 1..],
                self.tests,
                self.watcher,
            )? {
                Proof::Holds(repair) => self.repairs.push((edit.cost, repair)),
                Proof::Refuted(case) => {
                    self.hurdles.cases.push(Case { file: None, ..case });
                    for screen in &mut screens {
                        screen.sift(&self.hurdles)?;
                    }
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
