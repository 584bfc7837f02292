//! The files of one run: what the program may read, and what it has written.
//!
//! Its streams are files and not pipes, so no leftover process can hold one open against us.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use super::command;
use super::protocol::{Io, MAX_OUTPUT_BYTES, Run, RunRequest, Stop, Workplace};
use crate::files::name_of;
use crate::game::presets::{JUDGE_INPUT, JUDGE_OUTPUT};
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
    folder: PathBuf,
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
            Workplace::Below(home) => Path::new(home).join(name_of(streams)),
        };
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
                access.writable.push(home.clone())
            }
            Workplace::Below(home) => {
                access.readable.push(home.clone());
                access.writable.push(self.folder.clone().into());
            }
        }
        // A program may open its streams again, by names such as `/dev/stdout`.
        access.readable.push(self.stdin.clone().into());
        access.writable.extend([&self.stdout, &self.stderr, &self.output_path].map(Into::into));
        Some(access)
    }
    fn is_own_folder(&self) -> bool {
        matches!(self.request.workplace, Workplace::Below(_))
    }

    /// Lays out the files that the program may read, and removes its earlier answers.
    pub fn prepare(&self) -> io::Result<Command> {
        let request = self.request;
        if self.is_own_folder() {
            self.lay_out_folder()?;
        }
        let mut command = command::build(&request.command)?;
        command.current_dir(&self.folder);
        command.envs(request.variables.iter().map(|(name, value)| (name, value)));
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

    fn lay_out_folder(&self) -> io::Result<()> {
        let Self { request, folder, .. } = self;
        if !folder.exists() {
            fs::create_dir(folder)?;
            command::furnish(folder, &request.command)?;
        }
        for name in [JUDGE_INPUT, JUDGE_OUTPUT] {
            let _ = fs::remove_file(folder.join(name));
        }
        let usual_name = (request.io != Some(Io::Stdio)).then_some(JUDGE_INPUT);
        for name in request.aliases.iter().map(String::as_str).chain(usual_name) {
            io::copy(&mut File::open(&self.stdin)?, &mut fresh(&folder.join(name))?)?;
        }
        changed_files(folder);
        Ok(())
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

    /// Adds what the program wrote to the account of how it ended.
    pub fn collect(&self, mut run: Run) -> Run {
        let excerpt = |path: &Path| excerpt(path, self.request.bytes_kept);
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
            let others = changed_files(&self.folder).into_iter().take(MOST_OTHER_FILES);
            run.other_files = others.map(|path| (name_of(&path), excerpt(&path))).collect();
            for alias in &self.request.aliases {
                let _ = fs::remove_file(self.folder.join(alias));
            }
            if run.stopped == Some(Stop::Output) {
                let _ = fs::remove_dir_all(&self.folder);
            }
        }
        run
    }
}

/// A new file. Truncating the old one would make some file systems write it to disk.
pub fn fresh(path: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    File::create_new(path)
}

/// The files that have changed since the last call, other than the judge's two.
///
/// Their times are set back, since a file system's clock may not tell two runs apart.
fn changed_files(folder: &Path) -> Vec<PathBuf> {
    let mut changed = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(metadata) = entry.metadata() else { continue };
        let is_other = entry.file_name() != JUDGE_INPUT && entry.file_name() != JUDGE_OUTPUT;
        let is_new = metadata.modified().is_ok_and(|time| time != SystemTime::UNIX_EPOCH);
        if is_other && is_new && metadata.is_file() {
            // Windows sets a time only through a handle that may write.
            let file = File::options().write(true).open(entry.path());
            if file.and_then(|file| file.set_modified(SystemTime::UNIX_EPOCH)).is_ok() {
                changed.push(entry.path());
            }
        }
    }
    changed
}

/// 0 for anything but a plain file. A link is not followed, since a program could aim it anywhere.
fn size(path: &Path) -> u64 {
    fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file).map_or(0, |file| file.len())
}

/// Both ends of a file as text, or nothing if it cannot be read.
fn excerpt(path: &Path, bytes_kept: u64) -> String {
    let size = size(path);
    let mut bytes = Vec::new();
    if size > 0 {
        let _ = File::open(path).and_then(|mut file| {
            (&mut file).take(bytes_kept).read_to_end(&mut bytes)?;
            if size > 2 * bytes_kept {
                bytes.extend(b"\n...\n");
                file.seek(SeekFrom::Start(size - bytes_kept))?;
            }
            file.take(bytes_kept).read_to_end(&mut bytes)
        });
    }
    String::from_utf8_lossy(&bytes).trim().replace("\r\n", "\n")
}
