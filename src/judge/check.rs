//! The examination of one program: test, shrink, explain. Every front calls this.

use std::sync::Arc;
use std::time::Duration;

use super::examine::budget::CpuBudget;
use super::examine::crash::{self, Crash};
use super::examine::examiner::Examiner;
use super::examine::parallel::with_preparation;
use super::examine::program::{Examinee, Filling};
use super::examine::run::RunLimits;
use super::examine::smallest::{self, Shrinking};
use super::examine::testing::{self, FailedTest, Tested};
use super::examine::trial::Trial;
use super::examine::verdict::Verdict;
use super::hints::{self, Diagnosis};
use super::problem::plan::{MOST_TINY_COINS, TestPlan};
use super::repair::{self, Repair, SearchEnd, Symptoms};
use super::source::{CompileError, SourceFile};
use crate::failure::Result;

pub const USUAL_DIAGNOSIS_TIME: Duration = Duration::from_secs(60);

/// Shrinking may use one part in so many of the budget, and the hints if repairs are to follow.
const SHRINKING_PART: u32 = 8;
const HINTS_PART: u32 = 2;

/// How much a learner is told. Each has all that those before it have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reveal {
    Verdict,
    Stack,
    Cause,
    Line,
    Change,
}

/// What is to be found out.
#[derive(Clone, Copy)]
pub struct Agenda<'a> {
    pub tests: &'a TestPlan<'a>,
    /// What a program that passes them all is tried on too, though its verdict stands.
    pub beyond: Option<&'a TestPlan<'a>>,
    /// The CPU time for all that follows the verdict. It never changes a verdict.
    pub diagnosis_time: Duration,
    /// No more is looked for than this needs.
    pub depth: Reveal,
    /// What a repair must pass.
    pub proof: &'a [&'a TestPlan<'a>],
}

/// All that is known of a program so far. Later stages only add to it.
#[derive(Default)]
pub struct Examination {
    pub examinee: Arc<Examinee>,
    pub limits: RunLimits,
    pub compile_error: Option<CompileError>,
    pub tested: Tested,
    /// The test that decides the verdict, with its number.
    pub failed: Option<(Trial, usize)>,
    /// The smallest case found to fail in the same way.
    pub smallest: Option<(Trial, Shrinking)>,
    pub wrong_beyond_tests: Option<Trial>,
    pub diagnosis: Diagnosis,
    pub repairs: Vec<Repair>,
    /// Whether a search that could be made for this program was not.
    pub has_skipped_search: bool,
    pub is_finished: bool,
}

/// Is told of an examination each time that more is known, from its verdict on.
pub type Listener<'a> = &'a mut dyn FnMut(&Examination);

pub fn examine(examiner: &Examiner, agenda: Agenda, listener: Listener) -> Result<Examination> {
    let (examinee, limits) = (examiner.examinee.clone(), examiner.setting.limits);
    let mut known = Examination { examinee, limits, ..Examination::default() };
    // Every C or C++ file needs this second build sooner or later.
    let build_with_checks = || drop(examiner.checked(Filling::Junk));
    with_preparation(examiner.width, build_with_checks, || {
        let (tested, failed) = testing::run(examiner, agenda.tests)?;
        known.tested = tested;
        known.failed = failed.as_ref().map(|test| (test.trial.clone(), test.number));
        listener(&known);

        let examiner = examiner.within(CpuBudget::of(agenda.diagnosis_time));
        let Some(failed) = failed else {
            if let Some(beyond) = agenda.beyond {
                let failed = testing::run(&examiner.without_budget(), beyond)?.1;
                known.wrong_beyond_tests = failed.map(|test| test.trial).filter(Trial::is_faulty);
            }
            return hints::look_over(&examiner).map(|diagnosis| known.diagnosis = diagnosis);
        };
        known.has_skipped_search = true;
        if agenda.depth < Reveal::Stack {
            return Ok(());
        }
        let shrinker = failed.examiner.within(examiner.budget.first_part(SHRINKING_PART));
        let (smallest, shrinking) = smallest::find(&shrinker, &failed.trial)?;
        known.smallest = Some((smallest.clone(), shrinking));
        listener(&known);

        if agenda.depth < Reveal::Cause {
            return Ok(());
        }
        explain(&examiner, &failed, &smallest, agenda, &mut known, listener)
    })?;
    known.is_finished = true;
    listener(&known);
    Ok(known)
}

fn explain(
    examiner: &Examiner,
    failed: &FailedTest,
    smallest: &Trial,
    agenda: Agenda,
    known: &mut Examination,
    listener: Listener,
) -> Result<()> {
    // No method is too slow for a tiny stack, so that too is a fault in its logic.
    let never_ends = !smallest.run.finished() && smallest.case.size() <= MOST_TINY_COINS;
    let has_fault = smallest.is_faulty() || never_ends;
    let editable = examiner.file().filter(|file| has_fault && file.language.grammar.is_some());
    known.has_skipped_search = editable.is_some();
    let editable = editable.filter(|_| agenda.depth >= Reveal::Line);
    let for_hints = examiner.budget.first_part(if editable.is_some() { HINTS_PART } else { 1 });
    hints::diagnose(&failed.examiner.within(for_hints), &failed.trial, smallest, &mut |so_far| {
        known.diagnosis = so_far.clone();
        listener(known);
    })?;

    let diagnosis = &mut known.diagnosis;
    let Some(file) = editable.filter(|_| diagnosis.may_be_mended_by_edits()) else { return Ok(()) };
    let symptoms = Symptoms {
        has_bad_index: diagnosis.shows_bad_index(),
        has_narrow_type: diagnosis.shows_narrow_type(),
    };
    let searched = repair::search(examiner, file, smallest, symptoms, agenda.proof)?;
    known.has_skipped_search = searched.end == SearchEnd::Skipped;
    diagnosis.is_cut_short |= searched.end == SearchEnd::CutShort;
    let slips = searched.repairs.iter().flat_map(|repair| repair.slips.clone());
    diagnosis.keep_mistakes_made_by(&Vec::from_iter(slips));
    known.repairs = searched.repairs;
    if let Some(FailedTest { examiner, trial, .. }) = &searched.over_limit {
        let mut of_mended = Diagnosis::default();
        hints::diagnose(examiner, trial, trial, &mut |so_far| of_mended = so_far.clone())?;
        diagnosis.add_for_mended_program(of_mended);
    }
    Ok(())
}

impl Examination {
    /// Of a program that does not compile.
    pub fn rejected(examinee: Examinee, limits: RunLimits, error: CompileError) -> Self {
        Self {
            diagnosis: hints::of_compile_error(examinee.file.as_ref(), &error),
            examinee: examinee.into(),
            limits,
            compile_error: Some(error),
            is_finished: true,
            ..Self::default()
        }
    }

    pub fn verdict(&self) -> Verdict {
        if self.compile_error.is_some() {
            return Verdict::Ce;
        }
        self.failed.as_ref().map_or(Verdict::Ac, |(trial, _)| trial.verdict)
    }

    pub fn crash(&self, trial: &Trial) -> Crash {
        crash::describe(&trial.run, self.examinee.file.as_ref().map(SourceFile::name).as_deref())
    }

    pub fn smallest_failure(&self) -> Option<&Trial> {
        self.smallest.as_ref().map(|(trial, _)| trial)
    }
}
