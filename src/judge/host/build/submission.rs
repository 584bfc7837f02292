//! What was handed in: a source file, or a command.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::languages::others;
use super::method::SiteMethod;
use super::{Build, Compiler, Executable, Language, SourceFile, words};
use crate::failure::{Failure, Result};
use crate::files::input::Input;
use crate::game::Preset;
use crate::judge::host::run::command;
use crate::system::{Os, is_executable};
use crate::words::megabytes;

/// Judges allow far less.
const MOST_SOURCE_BYTES: u64 = 4 << 20;

pub enum Submission {
    File(SourceFile),
    Command(Vec<OsString>),
}

impl Submission {
    /// A file that the system can run as it is counts as a command, whatever its name.
    pub fn of(words: &[OsString]) -> Result<Self> {
        let path = Path::new(&words[0]);
        let language = Language::of_file(path).filter(|_| !path.is_dir());
        if !runs_as_it_is(path) {
            return match language {
                Some(language) => Self::source(path, language),
                None => others::refuse(path).map(|()| Self::Command(words.to_vec())),
            };
        }
        let Some(language) = language else { return Ok(Self::Command(words.to_vec())) };
        if let Ok(file) = Self::source(path, language)
            && file.method().is_some()
        {
            return Ok(file);
        }
        // A bare name would be looked up on the PATH.
        let is_bare = path.parent() == Some(Path::new(""));
        let program = if is_bare { Path::new(".").join(path) } else { path.into() };
        Ok(Self::Command([&[program.into()], &words[1..]].concat()))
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
            Self::Command(words) => Language::of_interpreter(&interpreter(words)),
        }
    }

    /// The problem that the file says it solves.
    pub fn preset(&self) -> Option<&'static Preset> {
        self.file()?.preset
    }

    /// Whether it is a method for this problem's site, and that site wants a word back.
    pub fn answers_in_words(&self, preset: &Preset) -> bool {
        preset.problem.words.is_some()
            && self.method().is_some_and(|method| method.preset == preset)
    }

    /// `memory` is the limit under which the program will run.
    pub fn build(&self, compiler: &Compiler, memory: u64) -> Result<Build> {
        let mut program = match self {
            Self::File(file) => match (file.language.build)(file, compiler)? {
                Build::Ready(program) => program,
                rejected => return Ok(rejected),
            },
            Self::Command(words) => Executable {
                variables: command::search_paths(),
                ..compiler.program(command::resolve(words)?)
            },
        };
        if let Some(runtime) = self.language().and_then(|language| language.runtime.as_ref()) {
            let interpreter = vec![interpreter(&program.command)];
            let flags = words((runtime.flags)(memory));
            program.empty = Some([&interpreter[..], &flags, &words(runtime.empty)].concat());
            let commands = [&mut program.command].into_iter().chain(&mut program.driver);
            for command in commands.filter(|command| command.starts_with(&interpreter)) {
                command.splice(1..1, flags.clone());
            }
        }
        Ok(Build::Ready(program))
    }
}

/// The program that runs a command: its first word, or what that file's `#!` line names.
fn interpreter(words: &[OsString]) -> OsString {
    let is_known = |word: &&str| Language::of_interpreter(word.as_ref()).is_some();
    if Language::of_interpreter(&words[0]).is_none()
        && let Some(line) = first_line(Path::new(&words[0])).strip_prefix(b"#!")
        && let Some(named) = String::from_utf8_lossy(line).split_whitespace().find(is_known)
    {
        return named.into();
    }
    words[0].clone()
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
