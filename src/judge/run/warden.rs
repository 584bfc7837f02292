//! A second, small process that runs users' programs and cleans up after them.
//!
//! On Linux a child starts with its parent's peak resident size, so the judge, which holds
//! stacks and tables, cannot measure a child of its own. A warden never holds a stack.
//! It also outlives the judge: when its input closes, for whatever reason, it stops the
//! program and removes the scratch folder.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::SystemTime;

use super::protocol::{Io, MAX_OUTPUT_BYTES, Refusal, Reply, Run, RunRequest, Stop, WARDEN_FLAG};
use super::watch::{Event, Watch};
use super::{command, group};
use crate::failure::Result;
use crate::game::presets::{JUDGE_INPUT, JUDGE_OUTPUT};

/// Debugging output is harmless, and has a larger allowance than an answer.
const MAX_ERROR_BYTES: u64 = 8 * MAX_OUTPUT_BYTES;

/// How much is kept of each end of a stream. Some tools put the cause first, and some last.
const BYTES_KEPT: u64 = 8 << 10;

const MOST_OTHER_FILES: usize = 8;

/// Judges let the stack have all of the memory. Under a small limit it still gets this much.
const LEAST_STACK: u64 = 256 << 20;
const MOST_STACK: u64 = 1 << 30;

/// Streams are files, not pipes, so no leftover process can hold one open against us.
struct Warden {
    streams: PathBuf,
    watch: Watch,
}

/// Serves orders until standard input closes, if this process was started as a warden.
pub fn serve_if_warden() -> Option<Result<()>> {
    let mut arguments = std::env::args_os().skip(1);
    (arguments.next()? == WARDEN_FLAG).then_some(())?;
    let root = PathBuf::from(arguments.next()?);
    // Only a scratch folder is ever removed, whoever starts this.
    let is_scratch = root.file_name()?.to_str()?.starts_with(".tmp");
    is_scratch.then(|| {
        let served = serve(&root);
        let _ = fs::remove_dir_all(&root);
        served
    })
}

fn serve(root: &Path) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let streams = root.join(format!("warden-{}", std::process::id()));
    let made = fs::create_dir(&streams).map_err(|error| error.to_string());
    let (input, orders) = (streams.join("stdin"), sender.clone());
    thread::spawn(move || {
        while let Ok(request) = receive(&input) {
            let _ = orders.send(Event::Ordered(request));
        }
        orders.send(Event::HungUp)
    });
    let warden = Warden { streams, watch: Watch { events, sender } };
    while let Ok(Event::Ordered(request)) = warden.watch.events.recv() {
        let request = made.clone().and(request.map_err(|error| error.to_string()));
        let run = request.map_err(Refusal::Scratch).and_then(|request| warden.run(&request));
        let Some(reply): Option<Reply> = run.transpose() else { break };
        writeln!(io::stdout(), "{}", serde_json::to_string(&reply).map_err(io::Error::from)?)?;
        io::stdout().flush()?;
    }
    Ok(())
}

/// The inner error is that of saving the input.
fn receive(input: &Path) -> io::Result<io::Result<Box<RunRequest>>> {
    let (mut stdin, mut line) = (io::stdin().lock(), String::new());
    stdin.read_line(&mut line)?;
    let (request, length): (Box<RunRequest>, u64) = serde_json::from_str(&line)?;
    let mut bytes = stdin.take(length);
    let saved = fresh(input).and_then(|mut file| io::copy(&mut bytes, &mut file));
    io::copy(&mut bytes, &mut io::sink())?;
    Ok(saved.map(|_| request))
}

/// A new file. Truncating the old one would make some file systems write it to disk.
fn fresh(path: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    File::create(path)
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Scratch(error.to_string())
    }
}

impl Warden {
    /// Returns None if the judge has gone.
    fn run(&self, request: &RunRequest) -> Result<Option<Run>, Refusal> {
        let [stdout, stderr, output_path] =
            ["stdout", "stderr", "output"].map(|name| self.streams.join(name));
        let name = self.streams.file_name().unwrap_or_default();
        let work = request.home.as_ref().map(|home| Path::new(home).join(name));
        let command = self.prepare(request, work.as_deref())?;
        let out_file = work.as_deref().unwrap_or(&self.streams).join(JUDGE_OUTPUT);

        let flooded = || {
            let answers = [&stdout, &out_file, &output_path];
            answers.iter().any(|file| size(file) > MAX_OUTPUT_BYTES)
                || size(&stderr) > MAX_ERROR_BYTES
        };
        group::allow_stack(request.memory.clamp(LEAST_STACK, MOST_STACK));
        let watched = self.watch.run(command, request, &flooded);
        let Some(ended) = watched.map_err(|error| Refusal::Program(error.to_string()))? else {
            return Ok(None);
        };

        let wrote = request.io.unwrap_or(if size(&out_file) > 0 { Io::File } else { Io::Stdio });
        let answer = match wrote {
            _ if size(&output_path) > 0 => &output_path,
            Io::File => &out_file,
            Io::Stdio => &stdout,
        };
        let others = work.as_deref().map(changed_files).unwrap_or_default();
        let named = |path: PathBuf| {
            (path.file_name().unwrap_or_default().to_string_lossy().into(), excerpt(&path))
        };
        let run = Run {
            stopped: ended.stopped.or(flooded().then_some(Stop::Output)),
            crash: ended.crash,
            cpu_time: ended.usage.cpu_time,
            peak_memory: ended.usage.memory,
            output: excerpt(answer),
            wrote,
            errors: excerpt(&stderr),
            other_files: others.into_iter().take(MOST_OTHER_FILES).map(named).collect(),
        };
        for alias in
            work.iter().flat_map(|work| request.aliases.iter().map(|alias| work.join(alias)))
        {
            let _ = fs::remove_file(alias);
        }
        Ok(Some(run))
    }

    /// Lays out the files that the program may read, and removes its earlier answers.
    fn prepare(&self, request: &RunRequest, work: Option<&Path>) -> io::Result<Command> {
        let [stdin, stdout, stderr, output_path] =
            ["stdin", "stdout", "stderr", "output"].map(|name| self.streams.join(name));
        let mut command = command::build(&request.command)?;
        command.envs(request.variables.iter().map(|(name, value)| (name, value)));
        let _ = fs::remove_file(&output_path);
        if request.offers_output_path {
            command.env("OUTPUT_PATH", &output_path);
        }
        if let Some(work) = work {
            if !work.exists() {
                fs::create_dir(work)?;
                command::furnish(work, &request.command)?;
            }
            let _ = [JUDGE_INPUT, JUDGE_OUTPUT].map(|name| fs::remove_file(work.join(name)));
            let usual = Some(JUDGE_INPUT).filter(|_| request.io != Some(Io::Stdio));
            for name in request.aliases.iter().map(String::as_str).chain(usual) {
                fs::copy(&stdin, work.join(name))?;
            }
            changed_files(work);
            command.current_dir(work);
        }
        let printed = fresh(&stdout)?;
        command.stdout(if request.discards_stdout { Stdio::null() } else { printed.into() });
        command.stdin(if request.io == Some(Io::File) {
            Stdio::null()
        } else {
            File::open(&stdin)?.into()
        });
        command.stderr(fresh(&stderr)?);
        Ok(command)
    }
}

/// The files that have changed since the last call, other than the judge's two.
///
/// Their times are set back, since a file system's clock may not tell two runs apart.
fn changed_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let if_changed = |entry: fs::DirEntry| {
        let is_other = entry.file_name() != JUDGE_INPUT && entry.file_name() != JUDGE_OUTPUT;
        let metadata = entry.metadata().ok().filter(|metadata| is_other && metadata.is_file())?;
        (metadata.modified().ok()? != SystemTime::UNIX_EPOCH).then_some(())?;
        File::open(entry.path()).ok()?.set_modified(SystemTime::UNIX_EPOCH).ok()?;
        Some(entry.path())
    };
    entries.filter_map(if_changed).collect()
}

/// 0 for anything but a file.
fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| if metadata.is_file() { metadata.len() } else { 0 })
}

/// Both ends of a file as text, or nothing if it cannot be read.
fn excerpt(path: &Path) -> String {
    let (size, mut bytes) = (size(path), Vec::new());
    if size > 0 {
        let _ = File::open(path).and_then(|mut file| {
            (&mut file).take(BYTES_KEPT).read_to_end(&mut bytes)?;
            if size > 2 * BYTES_KEPT {
                bytes.extend(b"\n...\n");
                file.seek(SeekFrom::Start(size - BYTES_KEPT))?;
            }
            file.take(BYTES_KEPT).read_to_end(&mut bytes)
        });
    }
    String::from_utf8_lossy(&bytes).trim().to_owned()
}
