//! A second, small process that runs users' programs and cleans up after them.
//!
//! On Linux a child starts with its parent's peak resident size, so the judge, which holds
//! stacks and tables, cannot measure a child of its own. A warden never holds a stack.
//! It also outlives the judge: when its input closes, for whatever reason, it stops the
//! program and removes the scratch folder.

use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{fs, thread};

use super::protocol::{Refusal, Run, RunRequest, SCRATCH_MARKER, WARDEN_FLAG};
use super::watch::{Event, Watch};
use super::workspace::{self, Workspace};
use crate::failure::{Failure, Result};
use crate::system::{self, USUAL_STACK};

const LARGEST_STACK: u64 = 1 << 30;

/// Serves requests until standard input closes, if this process was started as a warden.
pub fn serve_if_warden() -> Option<Result<()>> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != WARDEN_FLAG {
        return None;
    }
    let root = PathBuf::from(arguments.next()?);
    if !root.join(SCRATCH_MARKER).is_file() {
        return Some(Err(Failure::new(format!("{} is not a scratch folder", root.display()))));
    }
    let served = serve(&root);
    let _ = fs::remove_dir_all(&root);
    Some(served)
}

fn serve(root: &Path) -> Result<()> {
    let streams = root.join(format!("warden-{}", std::process::id()));
    // If this fails, so does saving each input, and that is reported.
    let _ = fs::create_dir(&streams);
    let (sender, events) = mpsc::channel();
    let input = workspace::input_in(&streams);
    let requests = sender.clone();
    thread::spawn(move || {
        while let Ok(event) = receive(&input) {
            let _ = requests.send(event);
        }
        requests.send(Event::HungUp)
    });

    let watch = Watch { events, sender };
    loop {
        let reply = match watch.events.recv() {
            Ok(Event::Requested(request)) => run(&watch, &streams, &request).transpose(),
            Ok(Event::InputLost(error)) => Some(Err(error.into())),
            _ => None,
        };
        let Some(reply) = reply else { return Ok(()) };
        writeln!(io::stdout(), "{}", serde_json::to_string(&reply).map_err(io::Error::from)?)?;
        io::stdout().flush()?;
    }
}

/// Reads one request, and saves the input that follows it.
fn receive(input: &Path) -> io::Result<Event> {
    let mut stdin = io::stdin().lock();
    let mut line = String::new();
    stdin.read_line(&mut line)?;
    let (request, length): (Box<RunRequest>, u64) = serde_json::from_str(&line)?;
    let mut bytes = stdin.take(length);
    let saved = workspace::fresh(input).and_then(|mut file| io::copy(&mut bytes, &mut file));
    io::copy(&mut bytes, &mut io::sink())?;
    Ok(saved.map_or_else(Event::InputLost, |_| Event::Requested(request)))
}

/// Returns None if the judge has gone.
fn run(watch: &Watch, streams: &Path, request: &RunRequest) -> Result<Option<Run>, Refusal> {
    let workspace = Workspace::new(streams, request);
    let command = workspace.prepare()?;
    system::allow_stack(request.memory.clamp(USUAL_STACK, LARGEST_STACK));
    let watched =
        watch.run(command, workspace.access().as_ref(), request, &|| workspace.is_flooded());
    let ended = watched.map_err(|error| Refusal::Program(error.to_string()))?;
    Ok(ended.map(|ended| workspace.collect(ended)))
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Scratch(error.to_string())
    }
}
