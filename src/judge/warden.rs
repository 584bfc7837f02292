//! A second, small process that runs the user's program and cleans up after it.
//!
//! On Linux a child starts with its parent's peak resident size, so `check`, which holds
//! stacks and tables, cannot measure a child of its own. The warden never holds a stack.
//! It also outlives `check`: when its input closes, for whatever reason, it stops the
//! program and removes the scratch folder.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::command;
use super::group::{self, Usage};
use super::protocol::{Io, MAX_OUTPUT_BYTES, Order, Quota, Reply, Run, Stop, WARDEN_FLAG};
use crate::failure::{Failure, Result};
use crate::stacks::problem::{JUDGE_INPUT, JUDGE_OUTPUT};

/// Polling only stops runaways. The figures of a run that ends come from the kernel.
const POLL_EVERY: Duration = Duration::from_millis(15);

/// A program may pass the memory limit by this much, so that its answer is still checked.
const MEMORY_GRACE: u64 = 512 << 20;

/// Debugging output is harmless, and has a larger allowance than an answer.
const MAX_ERROR_BYTES: u64 = 8 * MAX_OUTPUT_BYTES;

const OUTPUT_BYTES_KEPT: u64 = 16 << 10;
const ERROR_BYTES_KEPT: i64 = 600;

enum Event {
    Ordered(Order),
    Exited(io::Result<ResUse>),
    HungUp,
}

/// Streams are files, not pipes, so no leftover process can hold one open against us.
struct Warden {
    command: Vec<OsString>,
    scratch: PathBuf,
    events: Receiver<Event>,
    sender: Sender<Event>,
}

/// Serves orders until standard input closes, if this process was started as a warden.
pub fn serve_if_warden() -> Option<Result<()>> {
    let mut arguments = std::env::args_os().skip(1);
    (arguments.next()? == WARDEN_FLAG).then(|| serve(arguments.collect()))
}

fn serve(command: Vec<OsString>) -> Result<()> {
    let scratch = tempfile::Builder::new().prefix("xoinc-check-").tempdir();
    let scratch = scratch.map_err(Failure::cannot("make a folder in", &std::env::temp_dir()))?;
    let (sender, events) = mpsc::channel();
    let warden =
        Warden { command, scratch: scratch.path().to_owned(), events, sender: sender.clone() };
    let input = warden.scratch.join("stdin");
    thread::spawn(move || {
        while let Ok(order) = receive(&input) {
            let _ = sender.send(Event::Ordered(order));
        }
        sender.send(Event::HungUp)
    });
    while let Ok(Event::Ordered(order)) = warden.events.recv() {
        let Some(run) = warden.run(&order).transpose() else { break };
        let reply: Reply = run.map_err(|error| error.to_string());
        writeln!(io::stdout(), "{}", serde_json::to_string(&reply).map_err(io::Error::from)?)?;
        io::stdout().flush()?;
    }
    Ok(())
}

fn receive(input: &Path) -> io::Result<Order> {
    let (mut stdin, mut line) = (io::stdin().lock(), String::new());
    stdin.read_line(&mut line)?;
    let order: Order = serde_json::from_str(&line)?;
    io::copy(&mut stdin.take(order.input_bytes), &mut fresh(input)?)?;
    Ok(order)
}

/// A new file. Truncating the old one would make some file systems write it to disk.
fn fresh(path: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    File::create(path)
}

impl Warden {
    /// Returns None if `check` has gone.
    fn run(&self, order: &Order) -> io::Result<Option<Run>> {
        let [stdin, stdout, stderr, work] =
            ["stdin", "stdout", "stderr", "work"].map(|name| self.scratch.join(name));
        let (in_file, out_file) = (work.join(JUDGE_INPUT), work.join(JUDGE_OUTPUT));
        if !work.exists() {
            fs::create_dir(&work)?;
            command::furnish(&work, &self.command)?;
        }
        let _ = [&in_file, &out_file].map(fs::remove_file);
        if order.io != Some(Io::Stdio) {
            fs::copy(&stdin, &in_file)?;
        }

        let mut command: Command = command::build(&self.command)?;
        command.current_dir(&work).stdout(fresh(&stdout)?).stderr(fresh(&stderr)?);
        command.stdin(if order.io == Some(Io::File) {
            Stdio::null()
        } else {
            File::open(&stdin)?.into()
        });
        let flooded = || {
            size(&stdout).max(size(&out_file)) > MAX_OUTPUT_BYTES || size(&stderr) > MAX_ERROR_BYTES
        };
        let Some((ended, seen, stopped)) = self.watch(command, order.quota, &flooded)? else {
            return Ok(None);
        };

        let wrote = order.io.unwrap_or(if size(&out_file) > 0 { Io::File } else { Io::Stdio });
        let answer = if wrote == Io::File { &out_file } else { &stdout };
        let mut output = excerpt(answer, SeekFrom::Start(0));
        if size(answer) > OUTPUT_BYTES_KEPT {
            output += " ...";
        }
        let cpu_time = seen.cpu_time.max(ended.rusage.utime + ended.rusage.stime);
        let late = (cpu_time > order.quota.time).then_some(Stop::CpuTime);
        Ok(Some(Run {
            stopped: stopped.or(flooded().then_some(Stop::Output)).or(late),
            crash: (!ended.status.success()).then(|| ended.status.to_string()),
            cpu_time,
            peak_memory: seen.memory.max(ended.rusage.maxrss),
            output,
            wrote,
            last_errors: excerpt(
                &stderr,
                SeekFrom::End(-ERROR_BYTES_KEPT.min(size(&stderr) as i64)),
            ),
        }))
    }

    /// Runs the command to its end or to a limit, and leaves none of its group alive.
    fn watch(
        &self,
        mut command: Command,
        quota: Quota,
        flooded: &dyn Fn() -> bool,
    ) -> io::Result<Option<(ResUse, Usage, Option<Stop>)>> {
        let child = group::lead(&mut command).spawn()?;
        let (leader, started, sender) = (child.id(), Instant::now(), self.sender.clone());
        thread::spawn(move || sender.send(Event::Exited(child.wait4())));
        // Judges count CPU time. The clock only catches a program that waits.
        let wall_limit = quota.time.saturating_mul(2).saturating_add(Duration::from_secs(2));

        let (mut seen, mut stopped, mut hung_up) = (Usage::default(), None, false);
        loop {
            match self.events.recv_timeout(POLL_EVERY) {
                Ok(Event::Exited(ended)) => {
                    group::kill_rest(leader);
                    return Ok(Some((ended?, seen, stopped)).filter(|_| !hung_up));
                }
                Err(RecvTimeoutError::Timeout) => seen.include(group::usage(leader)),
                _ => hung_up = true,
            }
            stopped = stopped.or(match () {
                () if seen.memory_of_all > quota.memory.saturating_add(MEMORY_GRACE) => {
                    Some(Stop::Memory)
                }
                () if flooded() => Some(Stop::Output),
                () if seen.cpu_time > quota.time => Some(Stop::CpuTime),
                () => (started.elapsed() > wall_limit).then_some(Stop::WallTime),
            });
            if stopped.is_some() || hung_up {
                group::kill(leader);
            }
        }
    }
}

/// 0 for anything but a file.
fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| if metadata.is_file() { metadata.len() } else { 0 })
}

/// A little of a file as text, or nothing if it cannot be read.
fn excerpt(path: &Path, from: SeekFrom) -> String {
    let mut bytes = Vec::new();
    if size(path) > 0 {
        let _ = File::open(path).and_then(|mut file| {
            file.seek(from)?;
            file.take(OUTPUT_BYTES_KEPT).read_to_end(&mut bytes)
        });
    }
    String::from_utf8_lossy(&bytes).trim().to_owned()
}
