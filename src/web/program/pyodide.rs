//! Runs Python in the browser, through `web/python/worker.js` and `web/python/xoinc_page.py`.
//!
//! Time and memory here say nothing about a judge's. So a run is only stopped after a count of
//! steps, and a program that is stopped gets no verdict.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use super::ProgramChecker;
use crate::failure::{Failure, Result};
use crate::judge::Watcher;
use crate::judge::check::{self, Agenda, Examination, Listener};
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::program::{Compiled, Examinee, Pair, Program, Purpose};
use crate::judge::examine::run::{Ending, Io, Run, RunLimits, Setting, Stop};
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::problem::task::Task;
use crate::judge::report::Front;
use crate::judge::source::language::PYTHON;
use crate::judge::source::{CompileError, Language, SourceFile, libraries};
use crate::words::listed;

/// Even a program with no memo gets through this many.
const MOST_COINS: usize = 16;

/// Enough to fill a table for the judge's largest stack, whatever the stack in hand.
const MOST_STEPS: u64 = 40_000_000;

const NO_LIMITS: RunLimits = RunLimits { time: Duration::from_secs(86_400), memory: u64::MAX };

#[wasm_bindgen]
extern "C" {
    /// Takes a [`PythonJob`] and gives a [`PythonOutcome`], both as JSON.
    #[wasm_bindgen(js_name = runPython)]
    fn run_python(job: &str) -> String;
}

#[derive(Serialize)]
struct PythonJob<'a> {
    text: &'a str,
    name: &'a str,
    function: Option<String>,
    counts_games: bool,
    /// With none, the text is only compiled.
    input: Option<&'a str>,
    io: Option<Io>,
    aliases: &'a [String],
    most_steps: u64,
    /// Whether it is a pair, whose crash needs no report.
    is_quick: bool,
}

#[derive(Clone, Deserialize)]
struct PythonOutcome {
    /// Why this browser could not run it to its end, if it could not.
    obstacle: Option<String>,
    exit_code: i32,
    seconds: f64,
    output: String,
    wrote: Io,
    errors: String,
    other_files: Vec<(String, String)>,
}

pub struct Pyodide;

struct PythonProgram {
    file: SourceFile,
    counts_games: bool,
    /// The last input on which an ordinary run met an obstacle. A second try would meet it too.
    hindered: Mutex<Option<(Vec<u8>, PythonOutcome)>>,
    /// Set once it is known that there will be no verdict.
    is_given_up: AtomicBool,
}

impl ProgramChecker for Pyodide {
    fn front(&self) -> Front {
        Front::PageAlone
    }

    fn most_coins(&self) -> Option<usize> {
        Some(MOST_COINS)
    }

    fn admit(&self, languages: Vec<&'static Language>) -> Result<Vec<&'static Language>> {
        if languages.is_empty() || languages.iter().any(|language| language.is_python()) {
            return Ok(vec![&PYTHON]);
        }
        let names = Vec::from_iter(languages.iter().map(|language| language.name)).join(" or ");
        Err(only_python(&names))
    }

    fn empty_folder(&self) -> &Path {
        Path::new("")
    }

    fn examine(
        &self,
        file: SourceFile,
        task: &Task,
        agenda: Agenda,
        watcher: Watcher,
        listener: Listener,
    ) -> Result<Examination> {
        let examinee = Examinee::of_file(file.clone());
        let program = Arc::new(PythonProgram::new(file, task.problem.most_games.is_some()));
        if let Err(error) = program.compile() {
            if Language::suggested_by(&program.file.text).is_empty() {
                return Err(only_python("another language"));
            }
            return Ok(Examination::rejected(examinee, NO_LIMITS, error));
        }
        if let Some(library) = libraries::expected_by(&program.file) {
            return Err(libraries::refusal(&program.file, library));
        }
        let setting = Setting { limits: NO_LIMITS, ..Setting::default() };
        let examiner = Examiner::new(task, examinee, program.clone(), String::new(), setting);
        let mut refusal = None;
        let examined =
            check::examine(&examiner.shown_to(watcher), agenda, &mut |so_far| match so_far
                .failed
                .as_ref()
                .filter(|(trial, _)| trial.verdict == Verdict::Tle)
            {
                Some((trial, _)) => refusal = Some(program.give_up(trial)),
                None => listener(so_far),
            });
        refusal.map_or(examined, Err)
    }
}

fn only_python(other: &str) -> Failure {
    Failure::new(format!("this file checks only Python, and that looks like {other}"))
        .help("install the xoinc command, and run \"xoinc page\" or \"xoinc check FILE\"")
}

impl PythonProgram {
    fn new(file: SourceFile, counts_games: bool) -> Self {
        Self { file, counts_games, hindered: Mutex::default(), is_given_up: false.into() }
    }

    fn carry_out(
        &self,
        input: Option<&[u8]>,
        setting: &Setting,
        pair: Option<&Pair>,
    ) -> PythonOutcome {
        let edited = pair.map(|pair| pair.edit).filter(|edit| !edit.is_empty());
        let method = self.file.method.as_ref();
        let job = PythonJob {
            text: edited.unwrap_or(&self.file.submitted),
            name: &self.file.name(),
            function: method.map(|method| method.as_python_function()),
            counts_games: self.counts_games,
            input: input.map(|input| str::from_utf8(input).expect("an input is plain text")),
            io: if method.is_some() { Some(Io::Stdio) } else { setting.io },
            aliases: &setting.aliases,
            most_steps: pair.and_then(|pair| pair.most_steps).unwrap_or(MOST_STEPS),
            is_quick: pair.is_some(),
        };
        let outcome = run_python(&serde_json::to_string(&job).expect("it is plain data"));
        serde_json::from_str(&outcome).expect("xoinc_page.py gives every field")
    }

    fn compile(&self) -> Result<(), CompileError> {
        let PythonOutcome { exit_code, errors, .. } =
            self.carry_out(None, &Setting::default(), None);
        if exit_code == 0 { Ok(()) } else { Err(CompileError::of(&self.file, &errors)) }
    }

    fn give_up(&self, trial: &Trial) -> Failure {
        self.is_given_up.store(true, Ordering::Relaxed);
        let hindered = self.hindered.lock().expect("no holder panics");
        let obstacle = hindered.as_ref().and_then(|(_, outcome)| outcome.obstacle.clone());
        let stack = listed(trial.coins(), MOST_COINS);
        Failure::new(format!("no verdict: on the stack {stack}, {}", obstacle.unwrap_or_default()))
            .help("the xoinc command can judge it")
    }
}

impl From<PythonOutcome> for Run {
    fn from(outcome: PythonOutcome) -> Self {
        let PythonOutcome { obstacle, exit_code, seconds, output, wrote, errors, other_files } =
            outcome;
        Self {
            stopped: obstacle.map(|_| Stop::CpuTime),
            crash: (exit_code != 0).then_some(Ending::Code(exit_code)),
            cpu_time: Duration::from_secs_f64(seconds),
            peak_memory: 0,
            output,
            wrote,
            errors,
            other_files,
        }
    }
}

impl Program for PythonProgram {
    fn run(&self, input: &[u8], setting: &Setting) -> Result<Run> {
        if self.is_given_up.load(Ordering::Relaxed) {
            return Err(Failure::new("there is no verdict to explain"));
        }
        let mut hindered = self.hindered.lock().expect("no holder panics");
        if let Some((_, outcome)) = hindered.as_ref().filter(|(earlier, _)| earlier == input) {
            return Ok(outcome.clone().into());
        }
        let outcome = self.carry_out(Some(input), setting, None);
        if outcome.obstacle.is_some() {
            *hindered = Some((input.to_vec(), outcome.clone()));
        }
        Ok(outcome.into())
    }

    fn run_pairs(&self, pairs: &[Pair], setting: &Setting) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        for pair in pairs.iter().take_while(|_| !self.is_given_up.load(Ordering::Relaxed)) {
            runs.push(Run::from(self.carry_out(Some(pair.input), setting, Some(pair))));
            if runs.last().is_some_and(|run| run.stopped.is_some()) {
                break;
            }
        }
        Ok(runs)
    }

    fn build(&self, source: &SourceFile, _: Purpose) -> Result<Compiled> {
        let edited = Self::new(source.clone(), self.counts_games);
        let program = edited.compile().map(|()| Arc::new(edited) as Arc<dyn Program>);
        Ok(Compiled { program, warnings: String::new(), cpu_time: Duration::ZERO })
    }
}
