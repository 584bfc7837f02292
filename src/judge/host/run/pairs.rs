//! Keeps a *driver* alive, and lets it run many (edit, stack) pairs in one process.
//!
//! A driver works in a folder of its own. Each time that a newline arrives on its standard input,
//! it reads the file that `$XOINC_PAIRS` names, which holds this for each pair:
//!
//! ```text
//! STEPS EDIT_BYTES INPUT_BYTES      STEPS is 0 where there is no limit
//! the edit, and then the input      with nothing between or after them
//! ```
//!
//! On standard error it answers `xoinc-ready`, and then a line for each pair:
//!
//! ```text
//! xoinc-ran ENDING MICROSECONDS OUTPUT
//! ```
//!
//! ENDING is `finished`, `crashed` or `stopped`. OUTPUT is on one line, and starts with `... ` if it
//! is only the end. A driver judges nothing. If it dies, the pair that it was running is blamed.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::protocol::{Refusal, RunRequest};
use super::watch::{Followed, Running, Watch};
use super::workspace::Workspace;
use crate::judge::examine::program::Pair;
use crate::judge::examine::run::{Ending, Run, Stop};

pub const PAIRS_FILE: &str = "xoinc-pairs";

/// What each line from a driver starts with.
pub const REPLY_START: &str = "xoinc-";

/// The CPU time in which a driver must be ready, whatever the limit for a pair.
const START_UP_TIME: Duration = Duration::from_secs(4);

pub struct Driver {
    /// The home of the program that it runs.
    pub home: OsString,
    pub folder: PathBuf,
    pub running: Running,
}

pub fn encode(pairs: &[Pair]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for Pair { edit, input, most_steps } in pairs {
        let steps = most_steps.unwrap_or(0);
        bytes.extend(format!("{steps} {} {}\n{edit}", edit.len(), input.len()).bytes());
        bytes.extend(*input);
    }
    bytes
}

/// Runs `count` pairs. The driver stays in `kept` if it is still alive. None if the judge has gone.
pub fn run(
    watch: &Watch,
    streams: &Path,
    request: &RunRequest,
    count: usize,
    kept: &mut Option<Driver>,
) -> Result<Option<Vec<Run>>, Refusal> {
    let home = request.workplace.home().to_owned();
    let (workspace, mut running) = match kept.take() {
        Some(driver) => (Workspace::reopen(streams, request, driver.folder), driver.running),
        None => {
            let workspace = Workspace::new(streams, request);
            let running = watch.start(workspace.prepare_for_driver()?, workspace.access())?;
            (workspace, running)
        }
    };
    let handed_over = workspace.hand_over_pairs();
    if let (Ok(()), Some(requests)) = (&handed_over, &mut running.stdin) {
        // If it has died, following it shows that.
        let _ = requests.write_all(b"\n");
    }
    if let Err(error) = handed_over {
        watch.stop(running);
        return Err(error.into());
    }

    let starting =
        RunRequest::new(Vec::new(), request.workplace.clone(), START_UP_TIME, request.memory);
    let (mut runs, mut is_ready) = (Vec::new(), false);
    while runs.len() < count || !is_ready {
        let limits = if is_ready { request } else { &starting };
        match watch.follow(running, limits, &|| workspace.is_flooded()) {
            Followed::Replied(alive, line) => {
                running = alive;
                is_ready |= line == "ready";
                runs.extend(decode(&line).filter(|_| is_ready));
            }
            Followed::Ended(run) => {
                workspace.remove();
                let blamed = Run { crash: Some(Ending::Exception), ..run };
                runs.extend(is_ready.then_some(blamed));
                return Ok(Some(runs));
            }
            Followed::HungUp => return Ok(None),
        }
    }
    *kept = Some(Driver { home, folder: workspace.folder, running });
    Ok(Some(runs))
}

fn decode(line: &str) -> Option<Run> {
    let mut fields = line.strip_prefix("ran ")?.splitn(3, ' ');
    let (ending, microseconds) = (fields.next()?, fields.next()?.parse().ok()?);
    Some(Run {
        stopped: (ending == "stopped").then_some(Stop::CpuTime),
        crash: (ending == "crashed").then_some(Ending::Exception),
        cpu_time: Duration::from_micros(microseconds),
        output: fields.next().unwrap_or("").trim().to_owned(),
        ..Run::default()
    })
}
