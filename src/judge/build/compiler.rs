//! Finds and runs a language's compiler, and picks out its first error.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use super::{Language, Program, SourceFile};
use crate::failure::{Failure, Result};
use crate::judge::run::protocol::{Run, RunRequest};
use crate::judge::run::{RunnerPool, crash};
use crate::words::clipped;

const COMPILE_TIME: Duration = Duration::from_secs(30);
const COMPILE_MEMORY: u64 = 2 << 30;
const ERROR_LINES_SHOWN: usize = 4;

pub type Built = Result<Result<Program, CompileError>>;

pub struct Compiler<'a> {
    pub pool: &'a RunnerPool,
    /// Where the program's files go.
    pub home: PathBuf,
    /// The user's own.
    pub flags: &'a [String],
}

pub struct CompileError {
    pub command_line: String,
    /// The first error, as the compiler gave it.
    pub lines: Vec<String>,
    /// Its line in the user's file.
    pub line: Option<usize>,
}

impl Compiler<'_> {
    /// The words that start the compiler. `CXX` may hold several, as in `ccache g++`.
    pub(super) fn find(&self, language: &Language) -> Result<Vec<OsString>> {
        let named =
            language.variable.and_then(|variable| Some((variable, env::var(variable).ok()?)));
        if let Some((variable, value)) = named.filter(|(_, value)| !value.trim().is_empty()) {
            let words = if Path::new(&value).is_file() { None } else { shlex::split(&value) };
            let words = words.filter(|words| !words.is_empty()).unwrap_or(vec![value]);
            return match is_installed(&words[0]) {
                true => Ok(words.into_iter().map(OsString::from).collect()),
                false => Err(Failure::new(format!(
                    "{variable} names `{}`, which was not found",
                    words[0]
                ))
                .help(format!("unset {variable}, or install it; {} will do", language.to_install))),
            };
        }
        let found = language.compilers.iter().find(|name| is_installed(name));
        found.map(|name| vec![name.into()]).ok_or_else(|| {
            Failure::new(format!(
                "a {} file needs `{}`, which is not on the PATH",
                language.name, language.compilers[0]
            ))
            .help(format!("install {}", language.to_install))
        })
    }

    /// Writes a file into the program's folder.
    pub(super) fn write(&self, name: &str, text: &str) -> Result<OsString> {
        let path = self.home.join(name);
        fs::write(&path, text).map_err(Failure::cannot("write", &path))?;
        Ok(path.into())
    }

    /// Runs a command where the user is, so that their paths hold.
    pub(super) fn ask(&self, command: &[OsString]) -> Result<Run> {
        let variables =
            vec![("TMPDIR".into(), self.home.clone().into()), ("LANGUAGE".into(), "en".into())];
        let (time, patience, memory) = (COMPILE_TIME, COMPILE_TIME, COMPILE_MEMORY);
        let request = RunRequest {
            command: command.to_vec(),
            variables,
            time,
            patience,
            memory,
            ..RunRequest::default()
        };
        let run = self.pool.with_bench(|bench| bench.run(&request, &[]))?;
        run.map_err(|cause| Failure::new(format!("cannot start {}: {cause}", command[0].display())))
    }

    /// Returns the command as it is shown to the user.
    pub(super) fn compile(
        &self,
        command: &[OsString],
        file: &SourceFile,
    ) -> Result<Result<String, CompileError>> {
        let (run, command_line) = (self.ask(command)?, self.shown(command));
        if run.finished() {
            return Ok(Ok(command_line));
        } else if run.stopped.is_some() {
            let lines = vec!["The compiler ran out of time or memory.".to_owned()];
            return Ok(Err(CompileError { command_line, lines, line: None }));
        }
        let said = self.without_home(&format!("{}\n{}", run.errors, run.output));
        let is_error = |line: &&str| line.contains("error") || line.contains("undefined reference");
        let start = said
            .lines()
            .position(|line| is_error(&line) && !line.contains("warning:"))
            .unwrap_or(0);
        let mut rest = said.lines().skip(start).filter(|line| !line.trim().is_empty());
        let first = rest.next().into_iter();
        let shown = first.chain(rest.take_while(|line| !is_error(line) && !line.contains("note:")));
        let lines: Vec<String> =
            shown.take(ERROR_LINES_SHOWN).map(|line| clipped(line, 200)).collect();
        let line = crash::lines_named(&lines.join("\n"), &file.name()).first().copied();
        Ok(Err(CompileError { command_line, lines, line }))
    }

    pub(super) fn shown(&self, command: &[OsString]) -> String {
        let quoted = |word: &OsString| {
            let word = self.without_home(&word.to_string_lossy());
            if word.contains(' ') { format!("'{word}'") } else { word }
        };
        command.iter().map(quoted).collect::<Vec<_>>().join(" ")
    }

    fn without_home(&self, text: &str) -> String {
        text.replace(&self.home.join("").display().to_string(), "")
    }
}

fn is_installed(program: &str) -> bool {
    let program = Path::new(program);
    if program.components().count() > 1 {
        return program.is_file();
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    let name = format!("{}{}", program.display(), env::consts::EXE_SUFFIX);
    env::split_paths(&folders).any(|folder| folder.join(&name).is_file())
}
