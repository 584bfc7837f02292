//! Runs one built program on cases, and judges each run.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::trial::Trial;
use super::verdict::{Retry, Verdict};
use crate::failure::{Failure, Result};
use crate::judge::check::limits::{Overrides, RunLimits};
use crate::judge::host::build::{
    Build, Compiler, Executable, Filling, Purpose, SourceFile, Submission, unset,
};
use crate::judge::host::run::protocol::{Io, RunRequest, Stop, Workplace, longest_wait};
use crate::judge::host::run::{Exclusivity, RunnerPool};
use crate::judge::problem::cases::{Case, Solved};
use crate::judge::problem::task::Task;

/// A run may go on for this share of the time limit, to show whether it came close.
const TIME_WITH_MARGIN: f64 = 1.25;

/// An empty program gets this long, whatever the time limit.
const START_UP_TIME: Duration = Duration::from_secs(4);

/// A checked build is many times slower and larger, and a run that is stopped shows nothing.
const CHECKED_LIMITS: RunLimits = RunLimits { time: Duration::from_millis(1_500), memory: 2 << 30 };

#[derive(Clone)]
pub struct Examiner<'a> {
    pub pool: RunnerPool,
    pub task: &'a Task,
    pub submission: &'a Submission,
    pub program: Executable,
    pub overrides: &'a Overrides,
    pub limits: RunLimits,
    /// The memory of an empty program in the same language.
    pub overhead: u64,
    history: Arc<History>,
    /// For each [`Filling`], the build with sanitizers, which is made when it is first wanted.
    checked_programs: Arc<[Mutex<Option<Option<Executable>>>; 2]>,
}

#[derive(Default)]
struct History {
    /// The size of each single stack that has been judged, with its verdict.
    verdicts: Mutex<Vec<(usize, Verdict)>>,
    /// Set by the first case that was too slow: whether the program was waiting, and not working.
    was_waiting: OnceLock<bool>,
}

impl<'a> Examiner<'a> {
    pub fn new(
        pool: &RunnerPool,
        task: &'a Task,
        submission: &'a Submission,
        program: Executable,
        overrides: &'a Overrides,
    ) -> Result<Self> {
        let limits = overrides.limits(task, submission);
        let mut overhead = 0;
        if let Some(command) = program.empty.clone() {
            let workplace = Workplace::In(program.home.clone().into());
            let request = RunRequest::new(command, workplace, START_UP_TIME, limits.memory);
            // If it cannot start, the first test says so.
            overhead = pool.run(&request, &[]).map_or(0, |run| run.peak_memory);
        }
        Ok(Self {
            pool: pool.clone(),
            task,
            submission,
            program,
            overrides,
            limits,
            overhead,
            history: Arc::default(),
            checked_programs: Arc::default(),
        })
    }

    /// The same examiner, whose runs fail once `deadline` has passed.
    pub fn until(&self, deadline: Instant) -> Self {
        Self { pool: self.pool.until(deadline), ..self.clone() }
    }

    /// The same examiner, for programs that nobody has read. They may read the file's own folder.
    pub fn confined(mut self) -> Result<Self> {
        if let (None, Some(file)) = (self.pool.sandbox(), self.submission.file()) {
            let own = [file.folder()?];
            let sandbox = self.overrides.sandbox(&self.pool, &[]);
            self.pool = self.pool.confined(sandbox.map(|sandbox| sandbox.with_own_files(&own)));
        }
        Ok(self)
    }

    /// The same program under other limits.
    pub fn within(&self, limits: RunLimits) -> Self {
        Self { limits, history: Arc::default(), ..self.clone() }
    }

    /// An examiner for another build, under the same limits.
    pub fn for_program(&self, program: Executable) -> Self {
        Self { program, ..self.within(self.limits) }
    }

    /// A compiler for another build of the program, or of an edited copy.
    pub fn compiler(&self, purpose: Purpose) -> Result<Compiler<'_>> {
        let compiler = Compiler::new(&self.pool, &self.overrides.compiler_flags)?;
        Ok(Compiler { purpose, standard: self.program.standard, ..compiler })
    }

    /// An examiner for a build of C or C++ that stops at a bad index, if one can be made.
    pub fn checked(&self, filling: Filling) -> Result<Option<Self>> {
        let Some(file) = self.submission.file().filter(|file| file.language.has_checked_build())
        else {
            return Ok(None);
        };
        let compiler = self.compiler(Purpose::Checking(filling))?;
        let build = |file: &SourceFile| (file.language.build)(file, &compiler).map(Build::program);
        let mut kept = self.checked_programs[filling as usize].lock().expect("no holder panics");
        if kept.is_none() {
            let with_junk = unset::with_large_junk(file).filter(|_| filling == Filling::Junk);
            let program = with_junk.as_ref().map(build).transpose()?.flatten();
            *kept = Some(if program.is_some() { program } else { build(file)? });
        }
        let program = kept.clone().flatten();
        Ok(program.map(|program| self.for_program(program).within(CHECKED_LIMITS)))
    }

    /// How the program is run, unless an experiment changes something.
    pub fn request(&self) -> RunRequest {
        let RunLimits { time, memory } = self.limits;
        let is_called = self.submission.method().is_some();
        let workplace = Workplace::Below(self.program.home.clone().into());
        let with_margin = Duration::try_from_secs_f64(time.as_secs_f64() * TIME_WITH_MARGIN);
        let memory = memory.saturating_add(self.overhead);
        RunRequest {
            variables: self.program.variables.clone(),
            io: if is_called { Some(Io::Stdio) } else { self.overrides.io },
            offers_output_path: is_called || self.task.problem.most_games.is_some(),
            discards_stdout: is_called,
            time: with_margin.unwrap_or(Duration::MAX),
            wall: longest_wait(time),
            ..RunRequest::new(self.program.command.clone(), workplace, time, memory)
        }
    }

    /// A verdict that counts. A busy machine can slow a run, so a slow one is made again.
    pub fn judge(&self, case: &Case) -> Result<Trial> {
        let request = self.request();
        let was_waiting = self.history.was_waiting.get().copied();
        let usual =
            if was_waiting == Some(true) { Exclusivity::Unnoticed } else { Exclusivity::Shared };
        let mut trial = self.run(usual, &request, case)?;
        let mut retries = 0;
        while trial.verdict == Verdict::Tle {
            trial = match Retry::after(trial.run.stopped, retries, was_waiting.is_some()) {
                Some(Retry::Alone) => self.run(Exclusivity::Alone, &request, case)?,
                Some(Retry::Patiently) => {
                    let patience = request.patience.saturating_mul(2);
                    let patient = RunRequest { patience, ..request.clone() };
                    self.run(Exclusivity::Unnoticed, &patient, case)?
                }
                None => {
                    let _ = self.history.was_waiting.set(trial.run.stopped == Some(Stop::WallTime));
                    break;
                }
            };
            retries += 1;
        }
        Ok(self.remembered(trial))
    }

    /// One run on one stack.
    pub fn try_stack(&self, coins: &[i64]) -> Result<Trial> {
        self.try_case(&Case::of(self.task, coins)?)
    }

    pub fn try_case(&self, case: &Case) -> Result<Trial> {
        Ok(self.remembered(self.run(Exclusivity::Shared, &self.request(), case)?))
    }

    /// One run that differs from the usual ones.
    pub fn experiment(&self, request: &RunRequest, coins: &[i64]) -> Result<Trial> {
        self.try_request(request, &Case::of(self.task, coins)?)
    }

    pub fn try_request(&self, request: &RunRequest, case: &Case) -> Result<Trial> {
        self.run(Exclusivity::Shared, request, case)
    }

    /// The size of each stack that has been run in the usual way, with its verdict.
    pub fn verdicts_so_far(&self) -> Vec<(usize, Verdict)> {
        self.history.verdicts.lock().expect("no holder panics").clone()
    }

    fn remembered(&self, trial: Trial) -> Trial {
        let mut verdicts = self.history.verdicts.lock().expect("no holder panics");
        verdicts.push((trial.case.size(), trial.verdict));
        trial
    }

    fn run(&self, exclusivity: Exclusivity, request: &RunRequest, case: &Case) -> Result<Trial> {
        let ran = self.pool.run_with(exclusivity, request, &case.input(self.task));
        let mut run = ran.map_err(|failure| self.with_help(failure))?;
        run.peak_memory = run.peak_memory.saturating_sub(self.overhead);
        if let Some(file) = self.submission.file() {
            run.errors = file.under_own_name(&run.errors);
        }
        let printed = Vec::from_iter(run.output.split_whitespace());
        let focus = self.wrong_games(case, &printed).next().unwrap_or(0);
        let verdict = Verdict::of(&run, self.limits, self.is_answer_to(case, &run.output));
        Ok(Trial { case: case.clone(), run, verdict, focus })
    }

    /// Whether `output` is the answer to each game, and nothing else.
    pub fn is_answer_to(&self, case: &Case, output: &str) -> bool {
        let printed = Vec::from_iter(output.split_whitespace());
        printed.len() == case.games.len() && self.wrong_games(case, &printed).next().is_none()
    }

    /// The places of the games whose answers are wrong or missing among the `printed` words.
    pub fn wrong_games(&self, case: &Case, printed: &[&str]) -> impl Iterator<Item = usize> {
        let is_right = move |word: &&str, game: &Solved| {
            let is_allowed = !self.needs_word() || self.task.word_in(word).is_some();
            is_allowed && self.task.accepts(word, &game.coins, game.total)
        };
        (0..case.games.len()).filter(move |&place| {
            !printed.get(place).is_some_and(|word| is_right(word, &case.games[place]))
        })
    }

    /// A whole program may give the total in place of the judge's word, but a site's method may
    /// not.
    pub fn needs_word(&self) -> bool {
        self.submission.answers_in_words(self.task.choice.preset)
    }

    /// A program that cannot be started is the one failure that comes with no help.
    fn with_help(&self, failure: Failure) -> Failure {
        if failure.help.is_some() {
            return failure;
        }
        let program = Path::new(&self.program.command[0]);
        if self.submission.file().is_some() {
            failure.help("let programs run in the temporary folder, or set TMPDIR to another")
        } else if program.components().count() == 1 && crate::system::is_executable(program) {
            failure.help(format!("to run the file in this folder, write ./{}", program.display()))
        } else {
            failure.help(
                "give a source file, or a command word by word: `xoinc check sol.cpp`, `xoinc \
                 check -- ruby sol.rb`",
            )
        }
    }
}
