//! What was handed in: a source file, or a command.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::languages::{Toolchain, others};
use super::{Build, COUNTS_GAMES, Compiler, Executable, Purpose, online_judge, words};
use crate::failure::{Failure, Result};
use crate::files::input::Input;
use crate::game::Preset;
use crate::judge::host::run::command;
use crate::judge::source::method::SiteMethod;
use crate::judge::source::{Language, SourceFile, libraries};
use crate::system::{Os, is_executable};
use crate::words::megabytes;

/// Judges allow far less.
const MOST_SOURCE_BYTES: u64 = 4 << 20;

pub enum Submission {
    File(SourceFile),
    Command(Vec<OsString>),
}

impl Submission {
    /// A file in one of our languages is source code, even if the system could run it.
    pub fn of(words: &[OsString]) -> Result<Self> {
        let path = Path::new(&words[0]);
        // A tool that is given arguments, such as `npx`, may itself be a script.
        let language = language_of(path).filter(|_| words.len() == 1 || path.extension().is_some());
        if let Some(language) = language {
            return Self::source(path, language);
        }
        if !runs_as_it_is(path) {
            others::refuse(path)?;
        }
        Ok(Self::Command(words.to_vec()))
    }

    /// Reads a file as source code in this language, whatever its name.
    pub fn source(path: &Path, language: &'static Language) -> Result<Self> {
        if path.metadata().is_ok_and(|metadata| metadata.len() > MOST_SOURCE_BYTES) {
            let most = megabytes(MOST_SOURCE_BYTES);
            let cause = format!("{} is over the limit of {most} for source code", path.display());
            return Err(Failure::new(cause).help("build it yourself, and check the program"));
        }
        Ok(Self::File(SourceFile::new(path, Input::open(path)?.text().into_owned(), language)))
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
            Self::Command(words) => Language::of_interpreter(&words[0]),
        }
    }

    /// The problem that the file says it solves.
    pub fn preset(&self) -> Option<&'static Preset> {
        self.file()?.preset
    }

    /// `memory` is the limit under which the program will run.
    pub fn build(&self, compiler: &Compiler, memory: u64) -> Result<Build> {
        let mut program = match self {
            Self::File(file) => match build_file(file, compiler)? {
                Build::Ready(program) => program,
                rejected => return Ok(rejected),
            },
            Self::Command(words) => Executable {
                variables: command::search_paths(),
                ..compiler.program(command::resolve(words)?)
            },
        };
        program.variables.push(online_judge());
        if self.method().is_some_and(|method| method.preset.problem.most_games.is_some()) {
            program.variables.push((COUNTS_GAMES.into(), "1".into()));
        }
        if let Some(runtime) = self.language().and_then(|it| Toolchain::of(it).runtime.as_ref()) {
            let interpreter = [program.command[0].clone()];
            let flags = words((runtime.flags)(memory));
            program.empty = Some([&interpreter[..], &flags, &words(runtime.empty)].concat());
            for command in [&mut program.command].into_iter().chain(&mut program.driver) {
                command.splice(1..1, flags.clone());
            }
        }
        Ok(Build::Ready(program))
    }
}

fn build_file(file: &SourceFile, compiler: &Compiler) -> Result<Build> {
    let build = (Toolchain::of(file.language).build)(file, compiler)?;
    let library = match &build {
        _ if compiler.purpose != Purpose::Judging => None,
        Build::Rejected(error) => error.lines.first().and_then(|it| libraries::blamed_by(file, it)),
        Build::Ready(_) if file.language.has_runtime => libraries::expected_by(file),
        Build::Ready(_) => None,
    };
    library.map_or(Ok(build), |library| Err(libraries::refusal(file, library)))
}

/// The language that a file's name shows, or else its `#!` line.
pub fn language_of(path: &Path) -> Option<&'static Language> {
    let of_script = || {
        let line = first_line(path);
        let line = String::from_utf8_lossy(line.strip_prefix(b"#!")?);
        line.split_whitespace().find_map(|word| Language::of_interpreter(word.as_ref()))
    };
    Language::of_file(path).filter(|_| !path.is_dir()).or_else(of_script)
}

fn first_line(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    }
    start.into_iter().take_while(|&byte| byte != b'\n').collect()
}

/// Whether a file is machine code, or a script whose `#!` line the system can follow.
///
/// Its permissions are not enough, since some file systems call every file executable.
pub fn runs_as_it_is(path: &Path) -> bool {
    if !is_executable(path) {
        return false;
    }
    let line = first_line(path);
    let is_script = line.starts_with(b"#!") && !line.ends_with(b"\r");
    let starts = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    Os::HERE == Os::Windows || is_script || starts.iter().any(|magic| line.starts_with(*magic))
}
