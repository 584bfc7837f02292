//! The files of one run: what the program may read, and what it has written.
//!
//! Its streams are files and not pipes, so no leftover process can hold one open against us.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::command;
use super::excerpt::excerpt;
use super::pairs::PAIRS_FILE;
use super::protocol::{RunRequest, Workplace};
use crate::files::name_of;
use crate::game::presets::{JUDGE_INPUT, JUDGE_OUTPUT};
use crate::judge::examine::run::{Io, MAX_OUTPUT_BYTES, Run, Stop};
use crate::system::Access;

/// Debugging output is harmless, and has a larger allowance than an answer.
const MAX_ERROR_BYTES: u64 = 8 * MAX_OUTPUT_BYTES;

const MOST_OTHER_FILES: usize = 8;

/// What a program may keep in its folder, besides copies of its input.
const MOST_FOLDER_BYTES: u64 = 64 << 20;
const MOST_FOLDER_ENTRIES: usize = 1_000;

pub struct Workspace<'a> {
    request: &'a RunRequest,
    /// The folder in which the program runs.
    pub folder: PathBuf,
    stdin: PathBuf,
    stdout: PathBuf,
    stderr: PathBuf,
    /// The file that `$OUTPUT_PATH` names.
    output_path: PathBuf,
}

/// Where a warden saves the input, among its `streams`.
pub fn input_in(streams: &Path) -> PathBuf {
    streams.join("stdin")
}

impl<'a> Workspace<'a> {
    pub fn new(streams: &Path, request: &'a RunRequest) -> Self {
        let folder = match &request.workplace {
            Workplace::In(folder) => folder.into(),
            Workplace::WhereUserIs(_) => ".".into(),
            Workplace::Below(home) => {
                static FOLDERS_MADE: AtomicUsize = AtomicUsize::new(0);
                let number = FOLDERS_MADE.fetch_add(1, Ordering::Relaxed);
                Path::new(home).join(format!("{}-{number}", name_of(streams)))
            }
        };
        Self::reopen(streams, request, folder)
    }

    /// For a driver that is already running in `folder`.
    pub fn reopen(streams: &Path, request: &'a RunRequest, folder: PathBuf) -> Self {
        Self {
            request,
            folder,
            stdin: input_in(streams),
            stdout: streams.join("stdout"),
            stderr: streams.join("stderr"),
            output_path: streams.join("output"),
        }
    }

    /// All that the program may use, if it is confined.
    pub fn access(&self) -> Option<Access> {
        let mut access = self.request.access.clone()?;
        match &self.request.workplace {
            Workplace::In(home) | Workplace::WhereUserIs(home) => {
                access.is_compiler = true;
                access.writable.push(home.clone());
            }
            Workplace::Below(home) => {
                access.readable.push(home.clone());
                access.writable.push(self.folder.clone().into());
            }
        }
        if self.request.pairs.is_some() {
            return Some(access);
        }
        // A program may open its streams again, by names such as `/dev/stdout`.
        access.readable.push(self.stdin.clone().into());
        access.writable.extend([&self.stdout, &self.stderr, &self.output_path].map(Into::into));
        Some(access)
    }

    fn is_own_folder(&self) -> bool {
        matches!(self.request.workplace, Workplace::Below(_))
    }

    /// Lays out the files that the program may read.
    pub fn prepare(&self) -> io::Result<Command> {
        let request = self.request;
        if self.is_own_folder() {
            self.lay_out_folder()?;
        }
        let mut command = self.command()?;
        fresh(&self.output_path)?;
        if request.offers_output_path {
            command.env("OUTPUT_PATH", &self.output_path);
        }
        command.stdin(File::open(&self.stdin)?);
        command.stdout(fresh(&self.stdout)?).stderr(fresh(&self.stderr)?);
        if request.io == Some(Io::File) {
            command.stdin(Stdio::null());
        }
        if request.discards_stdout {
            command.stdout(Stdio::null());
        }
        Ok(command)
    }

    /// A driver lays out each input and collects each answer itself.
    pub fn prepare_for_driver(&self) -> io::Result<Command> {
        fs::create_dir(&self.folder)?;
        let mut command = self.command()?;
        command.env("XOINC_PAIRS", PAIRS_FILE);
        if self.request.offers_output_path {
            command.env("OUTPUT_PATH", "answer.txt");
        }
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        // What an earlier run wrote must not look like a flood from this one.
        [&self.stdout, &self.stderr, &self.output_path]
            .into_iter()
            .try_for_each(|it| fresh(it).map(drop))?;
        Ok(command)
    }

    pub fn hand_over_pairs(&self) -> io::Result<()> {
        fs::rename(&self.stdin, self.folder.join(PAIRS_FILE))
    }

    fn command(&self) -> io::Result<Command> {
        let mut command = command::build(&self.request.command)?;
        command.current_dir(&self.folder);
        if self.request.has_short_environment {
            command.env_clear().envs(super::sandbox::short_environment());
        }
        command.envs(self.request.variables.iter().map(|(name, value)| (name, value)));
        Ok(command)
    }

    fn lay_out_folder(&self) -> io::Result<()> {
        let Self { request, folder, .. } = self;
        fs::create_dir(folder)?;
        command::copy_named_files(folder, &request.command)?;
        let usual_name = (request.io != Some(Io::Stdio)).then_some(JUDGE_INPUT);
        for name in request.aliases.iter().map(String::as_str).chain(usual_name) {
            io::copy(&mut File::open(&self.stdin)?, &mut fresh(&folder.join(name))?)?;
        }
        Ok(())
    }

    /// Whatever a run leaves in its own folder, no later run sees.
    pub fn remove(&self) {
        if self.is_own_folder() {
            let _ = fs::remove_dir_all(&self.folder);
        }
    }

    /// The files that the program has made, other than the judge's.
    fn other_files(&self) -> Vec<PathBuf> {
        let RunRequest { aliases, command, .. } = self.request;
        let is_ours = |name: &OsStr| {
            [JUDGE_INPUT, JUDGE_OUTPUT].iter().any(|ours| name == *ours)
                || aliases.iter().any(|alias| name == &alias[..])
                || command.iter().any(|word| word == name)
        };
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let others = entries.take(MOST_FOLDER_ENTRIES).filter(|entry| !is_ours(&entry.file_name()));
        let mut paths = Vec::from_iter(others.map(|entry| entry.path()));
        paths.sort();
        paths.truncate(MOST_OTHER_FILES);
        paths
    }

    pub fn is_flooded(&self) -> bool {
        let out_file = self.folder.join(JUDGE_OUTPUT);
        let mut answers = [&self.stdout, &self.output_path].into_iter();
        answers.any(|file| size(file) > MAX_OUTPUT_BYTES)
            || size(&self.stderr) > MAX_ERROR_BYTES
            || (self.is_own_folder()
                && (size(&out_file) > MAX_OUTPUT_BYTES || self.is_folder_full()))
    }

    fn is_folder_full(&self) -> bool {
        let entries = walkdir::WalkDir::new(&self.folder).into_iter().flatten();
        let sizes =
            Vec::from_iter(entries.take(MOST_FOLDER_ENTRIES).map(|entry| size(entry.path())));
        let inputs = size(&self.stdin) * (1 + self.request.aliases.len() as u64);
        sizes.len() == MOST_FOLDER_ENTRIES || sizes.iter().sum::<u64>() > MOST_FOLDER_BYTES + inputs
    }

    /// A program on a full disk seems to print nothing, which is not its fault.
    pub fn check_room_for_output(&self) -> io::Result<()> {
        io::Write::write_all(&mut fresh(&self.stdout)?, b"\n")
    }

    /// Adds what the program wrote to the account of how it ended.
    pub fn collect(&self, mut run: Run) -> Run {
        let excerpt = |path: &Path| match size(path) {
            0 => String::new(),
            _ => File::open(path)
                .map_or(String::new(), |file| excerpt(file, self.request.bytes_kept)),
        };
        let out_file = self.folder.join(JUDGE_OUTPUT);
        let seen = if size(&out_file) > 0 { Io::File } else { Io::Stdio };
        run.wrote = self.request.io.unwrap_or(seen);
        run.output = if size(&self.output_path) > 0 {
            excerpt(&self.output_path)
        } else if run.wrote == Io::File {
            excerpt(&out_file)
        } else {
            excerpt(&self.stdout)
        };
        run.errors = excerpt(&self.stderr);
        if run.stopped.is_none() && self.is_flooded() {
            run.stopped = Some(Stop::Output);
        }
        if self.is_own_folder() {
            let others = self.other_files().into_iter();
            run.other_files = others.map(|path| (name_of(&path), excerpt(&path))).collect();
        }
        run
    }
}

/// A new file. Truncating the old one would make some file systems write it to disk.
pub fn fresh(path: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    File::create_new(path)
}

/// 0 for anything but a plain file. A link is not followed, since a program could aim it anywhere.
fn size(path: &Path) -> u64 {
    fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file).map_or(0, |file| file.len())
}
