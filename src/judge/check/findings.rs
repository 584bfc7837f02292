//! What the tests showed: their figures, the smallest failure, and its cause.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::examiner::Examiner;
use super::search::Tests;
use super::smallest::{self, Shrinking};
use super::trial::Trial;
use super::verdict::Verdict;
use crate::failure::Result;
use crate::judge::Watcher;
use crate::judge::hints::{self, Diagnosis};
use crate::judge::host::run::protocol::{Io, RunRequest, Stop};
use crate::judge::problem::task::Task;
use crate::judge::repair;
use crate::{Game, Solver};

/// How much of the time for finding a cause may have gone when shrinking ends, and when the hints
/// end if a search for a repair follows.
const SHRINK_SHARE: f64 = 0.2;
const HINTS_SHARE: f64 = 0.5;

/// A clock cannot count to any time that can be typed.
const LONGEST_DIAGNOSIS: Duration = Duration::from_secs(1_000_000);

#[derive(Clone, Copy)]
pub struct DiagnosisPlan<'a> {
    pub time: Duration,
    /// What a repair must pass. With none, no repair is looked for.
    pub proof_tests: &'a [Tests<'a>],
}

#[derive(Default)]
pub struct Findings {
    pub tests: usize,
    /// Tests that were stopped for memory before they gave an answer.
    pub unanswered: usize,
    pub slowest: Duration,
    pub peak_memory: u64,
    /// What the program read and what it wrote, once it has given an answer.
    pub io: Option<(Io, Io)>,
    pub failed: Option<Failed>,
    pub diagnosis: Diagnosis,
}

/// A test as it failed.
pub struct FailedTest<'a> {
    /// For the build in which it failed.
    pub examiner: Examiner<'a>,
    pub trial: Trial,
    pub number: usize,
}

/// A failure, made ready to show.
pub struct Failed {
    /// The smallest stack found to fail in the same way as the test.
    pub trial: Trial,
    pub game: Game,
    /// The takes of the optimal line.
    pub takes: Vec<usize>,
    pub test: usize,
    pub file: Option<PathBuf>,
    pub original_size: usize,
    pub shrinking: Shrinking,
}

impl Failed {
    /// The failing case in the judge's layout.
    pub fn input(&self, task: &Task) -> String {
        task.input(self.trial.case.games.iter().map(|game| &game.coins[..]))
    }
}

impl Findings {
    pub fn count(&mut self, examiner: &Examiner, trial: &Trial) -> Result<()> {
        self.tests += 1;
        self.slowest = self.slowest.max(trial.run.cpu_time);
        self.peak_memory = self.peak_memory.max(trial.run.peak_memory);
        self.unanswered += usize::from(trial.verdict == Verdict::Mle && !trial.run.finished());
        let has_answered = trial.run.finished() && !trial.run.output.is_empty();
        if self.io.is_none() && has_answered && !trial.case.games.is_empty() {
            self.io = Some((input_used(examiner, trial)?, trial.run.wrote));
        }
        Ok(())
    }

    /// Shrinks a failure and looks for its cause, all within the plan's time.
    pub fn explain(
        &mut self,
        examiner: &Examiner,
        failure: Option<FailedTest>,
        plan: DiagnosisPlan,
        watcher: Watcher,
    ) -> Result<()> {
        let started = Instant::now();
        let after = |share: f64| started + plan.time.min(LONGEST_DIAGNOSIS).mul_f64(share);
        let Some(FailedTest { examiner: failing, trial: original, number }) = failure else {
            self.diagnosis = hints::look_over(&examiner.until(after(1.0)), watcher)?;
            return Ok(());
        };
        let (trial, shrinking) = smallest::find(&failing, &original, after(SHRINK_SHARE), watcher)?;
        let has_grammar =
            examiner.submission.file().is_some_and(|file| file.language.grammar.is_some());
        let seeks_repair = !plan.proof_tests.is_empty() && has_grammar && trial.is_faulty();
        let hints_end = after(if seeks_repair { HINTS_SHARE } else { 1.0 });
        self.diagnosis = hints::diagnose(&failing.until(hints_end), &original, &trial, watcher)?;
        if seeks_repair && self.diagnosis.may_be_one_edit() {
            let editor = examiner.until(after(1.0)).confined()?;
            repair::add_repairs(&mut self.diagnosis, &editor, &trial, plan.proof_tests, watcher)?;
        }

        let game = examiner.task.game(trial.coins())?;
        self.failed = Some(Failed {
            takes: Solver::new().line(&game)?.takes,
            game,
            trial,
            test: number,
            original_size: original.coins().len(),
            file: original.case.file.map(|(path, _)| path),
            shrinking,
        });
        Ok(())
    }
}

/// Which input the program used: the kind that it wrote, if that alone is enough for it.
fn input_used(examiner: &Examiner, trial: &Trial) -> Result<Io> {
    let (request, wrote) = (examiner.request(), trial.run.wrote);
    // A wrong answer may differ from run to run for reasons of its own.
    if request.io.is_some() || !trial.is_right() {
        return Ok(wrote);
    }
    let input = trial.case.input(examiner.task);
    let alone = examiner.pool.run(&RunRequest { io: Some(wrote), ..request }, &input)?;
    if alone.output == trial.run.output || alone.stopped == Some(Stop::WallTime) {
        return Ok(wrote);
    }
    Ok(if wrote == Io::File { Io::Stdio } else { Io::File })
}
