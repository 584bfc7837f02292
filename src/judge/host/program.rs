//! A program that is built by a real compiler, and run by a warden.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::build::{Build, Compiler, Executable, Submission};
use super::run::RunnerPool;
use super::run::pairs;
use super::run::protocol::{RunRequest, Workplace};
use super::{Host, Overrides};
use crate::failure::{Failure, Result};
use crate::judge::examine::program::{Compiled, Examinee, Pair, Program, Purpose};
use crate::judge::examine::run::{Io, Run, RunLimits, Setting};
use crate::judge::source::{Language, SourceFile};

/// A run may go on for this share of the time limit, to show whether it came close.
const TIME_WITH_MARGIN: f64 = 1.25;

/// An empty program gets this long, whatever the time limit.
const START_UP_TIME: Duration = Duration::from_secs(4);

pub struct HostedProgram {
    pool: RunnerPool,
    executable: Executable,
    /// None for a command.
    file: Option<SourceFile>,
    common: Arc<CommonToVersions>,
}

/// What all the versions of one submission share.
struct CommonToVersions {
    overrides: Overrides,
    memory_limit: u64,
    /// Whether the judge of this problem sets `$OUTPUT_PATH`.
    has_output_path: bool,
    /// The memory of an empty program in the same language.
    overhead: OnceLock<u64>,
    /// For the versions that we have edited.
    confined_pool: OnceLock<RunnerPool>,
}

impl HostedProgram {
    /// The submission itself, and its command line.
    pub fn build_first(
        host: &Host,
        submission: &Submission,
        memory_limit: u64,
    ) -> Result<(Compiled, Option<String>)> {
        let common = Arc::new(CommonToVersions {
            overrides: host.overrides.clone(),
            memory_limit,
            has_output_path: host.task.problem.most_games.is_some(),
            overhead: OnceLock::new(),
            confined_pool: OnceLock::new(),
        });
        Self::compile(&host.pool, submission, &common, Purpose::Judging, None)
    }

    fn compile(
        pool: &RunnerPool,
        submission: &Submission,
        common: &Arc<CommonToVersions>,
        purpose: Purpose,
        standard: Option<&'static str>,
    ) -> Result<(Compiled, Option<String>)> {
        let pool = pool.with_new_meter();
        let compiler = Compiler::new(&pool, &common.overrides.compiler_flags)?;
        let compiler =
            Compiler { purpose, standard, companions: &common.overrides.companions, ..compiler };
        let build = submission.build(&compiler, common.memory_limit)?;
        let cpu_time = pool.cpu_time_used();
        Ok(match build {
            Build::Rejected(error) => {
                let _ = std::fs::remove_dir_all(&compiler.home);
                let command_line = error.command_line.clone();
                (Compiled { program: Err(error), warnings: String::new(), cpu_time }, command_line)
            }
            Build::Ready(executable) => {
                let Executable { command_line, warnings, .. } = executable.clone();
                let (file, common) = (submission.file().cloned(), common.clone());
                let program = Arc::new(Self { pool: pool.clone(), executable, file, common });
                (Compiled { program: Ok(program), warnings, cpu_time }, command_line)
            }
        })
    }

    fn overhead(&self) -> u64 {
        let measure = || {
            let workplace = Workplace::In(self.executable.home.clone().into());
            let (command, memory) = (self.executable.empty.clone()?, self.common.memory_limit);
            // If it cannot start, the first test says so.
            self.pool.run(&RunRequest::new(command, workplace, START_UP_TIME, memory), &[]).ok()
        };
        *self.common.overhead.get_or_init(|| measure().map_or(0, |run| run.peak_memory))
    }

    fn request(&self, setting: &Setting) -> RunRequest {
        let RunLimits { time, memory } = setting.limits;
        let is_called = self.file.as_ref().is_some_and(|file| file.method.is_some());
        let workplace = Workplace::Below(self.executable.home.clone().into());
        let with_margin = Duration::try_from_secs_f64(time.as_secs_f64() * TIME_WITH_MARGIN);
        let mut variables = self.executable.variables.clone();
        if setting.has_usual_recursion {
            variables.push(("XOINC_USUAL_RECURSION".into(), "1".into()));
        }
        RunRequest {
            variables,
            io: if is_called { Some(Io::Stdio) } else { setting.io },
            aliases: setting.aliases.clone(),
            offers_output_path: is_called || self.common.has_output_path,
            discards_stdout: is_called,
            is_alone: setting.is_alone,
            time: with_margin.unwrap_or(Duration::MAX),
            ..RunRequest::new(self.executable.command.clone(), workplace, time, memory)
        }
    }

    /// A program that cannot be started is the one failure that comes with no help.
    fn with_help(&self, failure: Failure) -> Failure {
        if failure.help.is_some() {
            return failure;
        }
        let program = Path::new(&self.executable.command[0]);
        if self.file.is_some() {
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

impl Program for HostedProgram {
    fn run(&self, input: &[u8], setting: &Setting) -> Result<Run> {
        let (mut request, overhead) = (self.request(setting), self.overhead());
        request.memory = request.memory.saturating_add(overhead);
        // Python's sets are in another order for each input, but in the same one each time.
        let mut hasher = DefaultHasher::new();
        (input, setting.shuffle).hash(&mut hasher);
        request
            .variables
            .push(("PYTHONHASHSEED".into(), (hasher.finish() as u32).to_string().into()));

        let mut run = self.pool.run(&request, input).map_err(|failure| self.with_help(failure))?;
        run.peak_memory = run.peak_memory.saturating_sub(overhead);
        if let Some(file) = &self.file {
            run.errors = file.under_own_name(&run.errors);
        }
        Ok(run)
    }

    fn run_pairs(&self, pairs: &[Pair], setting: &Setting) -> Result<Vec<Run>> {
        let Some(command) = self.executable.driver.clone() else { return Ok(Vec::new()) };
        let mut request = RunRequest { command, pairs: Some(pairs.len()), ..self.request(setting) };
        request.variables.push(("PYTHONHASHSEED".into(), "1".into()));
        // A driver passes on no messages, so a sanitizer must end the run to be heard.
        request.variables.push(("UBSAN_OPTIONS".into(), "halt_on_error=1".into()));
        self.pool
            .run_all(&request, &pairs::encode(pairs))
            .map_err(|failure| self.with_help(failure))
    }

    fn build(&self, source: &SourceFile, purpose: Purpose) -> Result<Compiled> {
        let confine = || {
            let own_folder = std::path::absolute(&source.path).map(|path| path.with_file_name(""));
            let own_files: Vec<PathBuf> = own_folder.into_iter().collect();
            let sandbox = self.common.overrides.sandbox(&self.pool, &[]);
            self.pool.confined(sandbox.map(|sandbox| sandbox.with_own_files(&own_files)))
        };
        let is_confined = self.pool.sandbox().is_some();
        let pool =
            if is_confined { &self.pool } else { self.common.confined_pool.get_or_init(confine) };
        let (submission, standard) = (Submission::File(source.clone()), self.executable.standard);
        Ok(Self::compile(pool, &submission, &self.common, purpose, standard)?.0)
    }
}

impl Drop for HostedProgram {
    fn drop(&mut self) {
        self.pool.release(&self.executable.home);
    }
}

impl Submission {
    pub fn examinee(&self) -> Examinee {
        const LARGEST_READ: u64 = 16 << 20;
        let words = match self {
            Self::File(file) => return Examinee::of_file(file.clone()),
            Self::Command(words) => words,
        };
        let is_small = |path: &&Path| {
            path.metadata().is_ok_and(|file| file.is_file() && file.len() < LARGEST_READ)
        };
        let named = words.iter().map(Path::new).rfind(is_small);
        let bytes = named.and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
        let script = named.and_then(|path| Self::source(path, Language::of_file(path)?).ok());
        Examinee {
            language: self.language(),
            script: script.and_then(|script| script.file().cloned()),
            named_text: String::from_utf8_lossy(&bytes).into_owned(),
            ..Examinee::default()
        }
    }
}
