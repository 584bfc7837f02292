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

use super::pairs::{self, Driver};
use super::protocol::{Refusal, RunRequest, SCRATCH_MARKER, WARDEN_FLAG};
use super::watch::{Event, Followed, Watch};
use super::workspace::{self, Workspace};
use crate::failure::{Failure, Result};
use crate::judge::examine::run::Run;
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
    system::fix_addresses();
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
    let mut driver = None;
    let served = answer_requests(&watch, &streams, &mut driver);
    driver.into_iter().for_each(|driver| watch.stop(driver.running));
    served
}

fn answer_requests(watch: &Watch, streams: &Path, driver: &mut Option<Driver>) -> Result<()> {
    loop {
        let reply = match watch.events.recv() {
            Ok(Event::Requested(request)) => run(watch, streams, &request, driver).transpose(),
            Ok(Event::InputLost(error)) => Some(Err(error.into())),
            Ok(Event::Replied(..)) => continue,
            Ok(Event::Exited(_)) => {
                driver.take().into_iter().for_each(|driver| driver.running.forget());
                continue;
            }
            Ok(Event::HungUp) | Err(_) => None,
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
fn run(
    watch: &Watch,
    streams: &Path,
    request: &RunRequest,
    driver: &mut Option<Driver>,
) -> Result<Option<Vec<Run>>, Refusal> {
    let is_wanted = |it: &Driver| request.pairs.is_some() && it.home == request.workplace.home();
    if let Some(unwanted) = driver.take_if(|driver| !is_wanted(driver)) {
        watch.stop(unwanted.running);
    }
    system::allow_stack(request.memory.clamp(USUAL_STACK, LARGEST_STACK));
    if let Some(count) = request.pairs {
        return pairs::run(watch, streams, request, count, driver);
    }
    let workspace = Workspace::new(streams, request);
    let running = watch.start(workspace.prepare()?, workspace.access())?;
    let Followed::Ended(ended) = watch.follow(running, request, &|| workspace.is_flooded()) else {
        return Ok(None);
    };
    let run = workspace.collect(ended);
    let had_room = if run.output.is_empty() { workspace.check_room_for_output() } else { Ok(()) };
    workspace.remove();
    had_room?;
    Ok(Some(vec![run]))
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Scratch(error.to_string())
    }
}
