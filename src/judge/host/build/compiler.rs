//! Finds and runs a language's compiler, in a folder of its own.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use super::languages::Toolchain;
use super::tools::{installed, missing};
use super::{Build, Executable, cache, online_judge, words};
use crate::failure::{Failure, Result};
use crate::judge::examine::program::Purpose;
use crate::judge::examine::run::{Ending, Run};
use crate::judge::host::run::RunnerPool;
use crate::judge::host::run::protocol::{RunRequest, Workplace};
use crate::judge::regex;
use crate::judge::source::{CompileError, Language, SourceFile};
use crate::system::Os;
use crate::words::clipped;

/// Go's first build, which compiles its library too, is the slowest.
const COMPILE_TIME: Duration = Duration::from_secs(60);
const COMPILE_MEMORY: u64 = 2 << 30;
const MESSAGE_BYTES: u64 = 1 << 20;

/// How tools say that the computer has let them down.
const OUT_OF_RESOURCES: &str = "(?i)No space left on device|Disk quota exceeded|File too large|\
    File size limit exceeded|SIGXFSZ|Too many open files|Resource temporarily unavailable";

#[derive(Clone)]
pub struct Compiler<'a> {
    pub pool: &'a RunnerPool,
    /// Where the program's files go.
    pub home: PathBuf,
    /// The user's own.
    pub flags: &'a [String],
    /// Other files of the same work.
    pub companions: &'a [PathBuf],
    pub purpose: Purpose,
    /// The standard to use, if an earlier build has found it.
    pub standard: Option<&'static str>,
}

impl<'a> Compiler<'a> {
    pub fn new(pool: &'a RunnerPool, flags: &'a [String]) -> Result<Self> {
        Ok(Self::at(pool.new_folder()?, pool, flags))
    }

    pub(super) fn at(home: PathBuf, pool: &'a RunnerPool, flags: &'a [String]) -> Self {
        Self { pool, home, flags, companions: &[], purpose: Purpose::Judging, standard: None }
    }

    pub(super) fn find(&self, language: &Language) -> Result<Vec<OsString>> {
        Ok(installed(language)?.remove(0))
    }

    /// Asks a tool about itself, as the user would. No code of the submission is involved.
    pub(super) fn ask_unconfined(&self, command: Vec<OsString>) -> Result<Run> {
        let workplace = Workplace::WhereUserIs(self.home.clone().into());
        let request = RunRequest::new(command, workplace, COMPILE_TIME, COMPILE_MEMORY);
        self.pool.unrestricted().run(&request, &[])
    }

    /// Whether the compiler can look for more files in this folder.
    pub(super) fn can_search(&self, folder: &Path) -> bool {
        Os::HERE.tools_can_open(folder) && self.pool.sandbox().is_none_or(|it| it.can_read(folder))
    }

    /// The compiler runs in `home`, and gets short names that any tool can open. But the user's
    /// flags may name their own files, so with flags it runs where the user is.
    fn runs_at_home(&self) -> bool {
        self.flags.is_empty()
    }

    /// What the compiler calls a file in `home`.
    pub fn path(&self, name: &str) -> OsString {
        if self.runs_at_home() { name.into() } else { self.home.join(name).into() }
    }

    /// Writes a file into `home`, and returns what the compiler calls it.
    pub fn write(&self, name: &str, text: &str) -> Result<OsString> {
        let path = self.home.join(name);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(&path, text)).map_err(Failure::cannot("write", &path))?;
        Ok(self.path(name))
    }

    /// Copies the other files of the work into a folder of `home`, and returns their names.
    pub(super) fn copy_companions(&self, folder: &str) -> Result<Vec<OsString>> {
        let copy = |path: &PathBuf| {
            let text = crate::files::input::Input::open(path)?.text().into_owned();
            self.write(&format!("{folder}{}", crate::files::name_of(path)), &text)
        };
        self.companions.iter().map(copy).collect()
    }

    pub(super) fn ask(&self, command: Vec<OsString>) -> Result<Run> {
        let home = self.home.clone().into();
        let workplace =
            if self.runs_at_home() { Workplace::In(home) } else { Workplace::WhereUserIs(home) };
        let mut request = RunRequest::new(command, workplace, COMPILE_TIME, COMPILE_MEMORY);
        request.bytes_kept = MESSAGE_BYTES;
        let temporary = Os::HERE
            .pick([self.home.as_os_str(), self.home.as_os_str(), &self.path(".")])
            .to_owned();
        request.variables =
            ["TMPDIR", "TMP", "TEMP"].map(|name| (name.into(), temporary.clone())).into();
        request.variables.extend([("LANGUAGE".into(), "en".into()), online_judge()]);
        // Only clang reads this. It would stop after 20 errors, and gcc refuses the flag.
        request.variables.push(("CCC_OVERRIDE_OPTIONS".into(), "#+-ferror-limit=0".into()));
        let Some(sandbox) = self.pool.sandbox() else { return self.pool.run(&request, &[]) };
        request.variables.push(("CCACHE_DISABLE".into(), "1".into()));
        // Go would otherwise write the user's own cache, or compile its library for every student.
        let go_cache = self.pool.scratch_folder().join("go-cache");
        fs::create_dir_all(&go_cache).map_err(Failure::cannot("make", &go_cache))?;
        let sandbox = sandbox.with_writable(go_cache.as_ref());
        request.variables.push(("GOCACHE".into(), go_cache.into()));
        // It may read our cache, but never write there.
        let with_cache = sandbox.with_own_files(cache::folder().as_slice());
        self.pool.confined(Some(with_cache)).run(&request, &[])
    }

    pub(super) fn ask_version(&self, language: &Language, tool: &[OsString]) -> Result<Run> {
        self.ask([tool, &words([Toolchain::of(language).tool.version])].concat())
    }

    /// Runs `tool` with `arguments`. If that works, the build gives `program`.
    pub(super) fn compile(
        &self,
        file: &SourceFile,
        tool: &[OsString],
        arguments: &[OsString],
        program: Executable,
    ) -> Result<Build> {
        let run = self.ask([tool, arguments].concat())?;
        if run.finished() {
            return Ok(Build::Ready(Executable {
                warnings: file.under_own_name(&run.errors),
                ..program
            }));
        }
        let said = format!("{}\n{}", run.errors, run.output);
        let said = file.under_own_name(&said.replace(&*self.home.join("").to_string_lossy(), ""));
        let signal = run.crash.iter().filter_map(|ending| match ending {
            Ending::Signal(name) => Some(name.as_str()),
            _ => None,
        });
        let is_our_trouble = |line: &&str| regex(OUT_OF_RESOURCES).is_match(line);
        if let Some(line) = said.lines().chain(signal).find(is_our_trouble) {
            return Err(Failure::new(format!(
                "the compiler could not work: {}",
                clipped(line, 200)
            ))
            .help("make room in the temporary folder, or set TMPDIR to another"));
        }
        let mut error = CompileError::of(file, &said);
        error.command_line = program.command_line;
        if run.stopped.is_some() {
            error.lines = vec!["The compiler ran out of time or memory.".to_owned()];
        } else if error.line.is_none() {
            // A Mac has a `g++` and a `javac` that only say how to get the real ones.
            let version = self.ask_version(file.language, tool)?;
            if !version.finished() {
                let cause = format!("which does not start: {}", clipped(&version.errors, 200));
                return Err(missing(file.language, &cause));
            }
        }
        Ok(Build::Rejected(error))
    }

    pub(super) fn program(&self, command: Vec<OsString>) -> Executable {
        Executable { command, home: self.home.clone(), ..Executable::default() }
    }

    /// The program that a compiler writes when it is told [`Self::output`].
    pub(super) fn executable(&self) -> Executable {
        self.program(words([self.home.join(executable_name())]))
    }

    pub(super) fn output(&self) -> [OsString; 2] {
        ["-o".into(), self.path(&executable_name())]
    }

    /// The build as the user would type it, without our own files.
    pub(super) fn command_line(
        &self,
        tool: &[OsString],
        flags: &[&str],
        file: &SourceFile,
    ) -> String {
        let name = crate::files::name_of(Path::new(&tool[0]));
        let mut all = vec![name.trim_end_matches(env::consts::EXE_SUFFIX).to_owned()];
        all.extend(tool[1..].iter().map(|word| word.to_string_lossy().into_owned()));
        all.extend(flags.iter().map(|flag| (*flag).to_owned()).chain(self.flags.iter().cloned()));
        all.push(file.name());
        let quoted = |word: String| if word.contains(' ') { format!("'{word}'") } else { word };
        Vec::from_iter(all.into_iter().map(quoted)).join(" ")
    }
}

fn executable_name() -> String {
    format!("program{}", env::consts::EXE_SUFFIX)
}
