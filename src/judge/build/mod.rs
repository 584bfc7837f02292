//! Turns what a learner has, a source file or a command, into a program that can be run.

pub mod code;
mod compiler;
mod java;
mod languages;
pub mod leetcode;
mod native;
mod python;

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use self::compiler::{CompileError, Compiler};
pub use self::languages::Language;
use self::leetcode::SiteMethod;
pub use self::native::{Filling, sanitized};
use super::run::{RunnerPool, command};
use crate::failure::{Failure, Result};
use crate::files::input::Input;
use crate::game::Preset;
use crate::stacks::read::decode;

/// Judges allow far less.
const MOST_SOURCE_BYTES: u64 = 4 << 20;

/// What was handed in.
pub enum Submission {
    File(SourceFile),
    Command(Vec<OsString>),
}

pub struct SourceFile {
    /// As it was typed.
    pub path: PathBuf,
    pub text: String,
    pub language: &'static Language,
    /// What a site such as LeetCode would call, if the file is written for one.
    pub method: Option<SiteMethod>,
    /// Whether an experiment has changed the text, so that the file on disk will not do.
    is_edited: bool,
}

/// A submission that is ready to run.
#[derive(Clone, Default)]
pub struct Program {
    pub command: Vec<OsString>,
    pub variables: Vec<(String, OsString)>,
    /// Its folder in the pool.
    pub home: PathBuf,
    /// The command of an empty program, if the language's runtime takes memory of its own.
    pub empty: Option<Vec<OsString>>,
    /// How it was built or is run, to show to the user.
    pub command_line: Option<String>,
    /// The language standard under which it compiled.
    pub standard: &'static str,
}

impl Submission {
    /// A file that the system can run as it is counts as a command, whatever its name.
    pub fn of(words: &[OsString]) -> Result<Self> {
        let path = Path::new(&words[0]);
        let Some(language) = Language::of_file(path).filter(|_| !path.is_dir()) else {
            return Ok(Self::Command(words.to_vec()));
        };
        let runs_as_it_is = is_executable(path) && starts_as_a_program(path);
        if path.metadata().is_ok_and(|metadata| metadata.len() > MOST_SOURCE_BYTES) {
            return Ok(Self::Command(words.to_vec()));
        }
        let file = SourceFile::new(path, Input::open(path)?.text().into_owned(), language);
        if runs_as_it_is && file.method.is_none() {
            // A bare name would be looked up on the PATH.
            let program = if path.parent() == Some(Path::new("")) {
                Path::new(".").join(path)
            } else {
                path.into()
            };
            return Ok(Self::Command([&[program.into()], &words[1..]].concat()));
        }
        Ok(Self::File(file))
    }

    pub fn file(&self) -> Option<&SourceFile> {
        match self {
            Self::File(file) => Some(file),
            Self::Command(_) => None,
        }
    }

    pub fn method(&self) -> Option<&SiteMethod> {
        self.file()?.method.as_ref()
    }

    pub fn language(&self) -> Option<&'static Language> {
        match self {
            Self::File(file) => Some(file.language),
            Self::Command(words) => Language::of_interpreter(&interpreter(words)),
        }
    }

    /// The problem that the file says it solves.
    pub fn preset(&self) -> Option<&'static Preset> {
        let file = self.file()?;
        if let Some(method) = &file.method {
            return Some(method.preset);
        }
        let code = code::without_prose(&file.text, file.language);
        let mut presets = crate::game::presets::PRESETS.iter();
        presets.find(|preset| preset.problem.template_name.is_some_and(|name| code.contains(name)))
    }

    /// The inner error is the learner's, and the outer one is ours or the system's.
    pub fn build(
        &self,
        pool: &RunnerPool,
        flags: &[String],
        memory: u64,
    ) -> Result<Result<Program, CompileError>> {
        let compiler = Compiler { pool, home: pool.new_folder()?, flags };
        let mut program = match self {
            Self::File(file) => match (file.language.build)(file, &compiler)? {
                Ok(program) => program,
                Err(error) => return Ok(Err(error)),
            },
            Self::Command(words) => Program {
                command: command::resolve(words)?,
                variables: command::search_paths(),
                ..Program::default()
            },
        };
        if let Some(runtime) = self.language().and_then(|language| language.runtime.as_ref()) {
            let interpreter = interpreter(&program.command);
            let flags = (runtime.flags)(memory);
            let empty = runtime.empty.iter().map(OsString::from);
            program.empty =
                Some([interpreter.clone()].into_iter().chain(flags.clone()).chain(empty).collect());
            if program.command[0] == interpreter {
                program.command.splice(1..1, flags);
            }
        }
        Ok(Ok(Program { home: compiler.home, ..program }))
    }
}

impl SourceFile {
    pub fn new(path: &Path, text: String, language: &'static Language) -> Self {
        Self {
            path: path.into(),
            method: leetcode::find(&text, language),
            text,
            language,
            is_edited: false,
        }
    }

    /// An edited version with the same lines.
    pub fn with_text(&self, text: String) -> Self {
        Self { is_edited: true, ..Self::new(&self.path, text, self.language) }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The path in a form that no tool takes for a flag.
    fn argument(&self) -> OsString {
        match self.path.to_string_lossy().starts_with(['-', '@']) {
            true => Path::new(".").join(&self.path).into(),
            false => self.path.clone().into(),
        }
    }

    fn folder(&self) -> Result<PathBuf> {
        let path = std::path::absolute(&self.path).map_err(Failure::cannot("find", &self.path))?;
        Ok(path.parent().unwrap_or(&path).to_owned())
    }

    /// A line of the file, counted from 1, without its indent.
    pub fn line(&self, number: usize) -> Option<&str> {
        Some(self.text.lines().nth(number.checked_sub(1)?)?.trim())
    }
}

/// The program that runs a command: its first word, or what that file's `#!` line names.
fn interpreter(words: &[OsString]) -> OsString {
    let start = start_of(Path::new(&words[0]));
    let named = start.strip_prefix(b"#!").and_then(|rest| {
        let line = decode(rest).lines().next()?.to_owned();
        line.split_whitespace()
            .find(|word| Language::of_interpreter(word.as_ref()).is_some())
            .map(OsString::from)
    });
    let is_named_itself = Language::of_interpreter(&words[0]).is_some();
    named.filter(|_| !is_named_itself).unwrap_or_else(|| words[0].clone())
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    }
    start
}

/// Whether a file is machine code, or a script whose `#!` line the system can follow.
pub fn starts_as_a_program(path: &Path) -> bool {
    let start = start_of(path);
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_script = first_line.starts_with(b"#!") && !first_line.ends_with(b"\r");
    is_script || [b"\x7fELF", b"\xcf\xfa\xed\xfe"].iter().any(|magic| start.starts_with(*magic))
}

pub fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return path
        .metadata()
        .is_ok_and(|metadata| std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 != 0);
    #[cfg(not(unix))]
    return path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
}
