//! Follows one run to its end or to a limit, and leaves none of its processes alive.

use std::io;
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::group::{self, Usage};
use super::protocol::{Ending, MEMORY_GRACE, RunRequest, Stop};

/// Polling only stops runaways. The figures of a run that ends come from the kernel.
const POLL_EVERY: Duration = Duration::from_millis(20);

/// A program that gets less than one part in so many of a processor is waiting, not working.
const LEAST_SHARE: u32 = 50;

pub enum Event {
    Ordered(io::Result<Box<RunRequest>>),
    Exited(io::Result<ResUse>),
    HungUp,
}

pub struct Watch {
    pub events: Receiver<Event>,
    pub sender: Sender<Event>,
}

pub struct Ended {
    pub stopped: Option<Stop>,
    pub crash: Option<Ending>,
    pub usage: Usage,
}

impl Watch {
    /// Returns None if the judge has gone.
    pub fn run(
        &self,
        mut command: Command,
        request: &RunRequest,
        flooded: &dyn Fn() -> bool,
    ) -> io::Result<Option<Ended>> {
        let child = group::lead(&mut command).spawn()?;
        let (leader, sender) = (child.id(), self.sender.clone());
        thread::spawn(move || sender.send(Event::Exited(child.wait4())));

        let (mut usage, mut stopped, mut hung_up) = (Usage::default(), None, false);
        // Judges count CPU time, so a program that is short of a processor is not hurried.
        let (mut last_worked, mut worked) = (Instant::now(), Duration::ZERO);
        loop {
            match self.events.recv_timeout(POLL_EVERY) {
                Ok(Event::Exited(ended)) => {
                    group::kill_rest(leader);
                    let ResUse { status, rusage, .. } = ended?;
                    let cpu_time = rusage.utime + rusage.stime;
                    usage.include(Usage { cpu_time, memory: rusage.maxrss, ..usage });
                    return Ok((!hung_up).then(|| Ended {
                        stopped,
                        crash: group::ending(status),
                        usage,
                    }));
                }
                Err(RecvTimeoutError::Timeout) => usage.include(group::usage(leader)),
                _ => hung_up = true,
            }
            if usage.cpu_time > worked + request.patience / LEAST_SHARE {
                (last_worked, worked) = (Instant::now(), usage.cpu_time);
            }
            stopped = stopped.or(match () {
                () if usage.memory_of_all > request.memory.saturating_add(MEMORY_GRACE) => {
                    Some(Stop::Memory)
                }
                () if flooded() => Some(Stop::Output),
                () if usage.cpu_time > request.time => Some(Stop::CpuTime),
                () => (last_worked.elapsed() > request.patience).then_some(Stop::WallTime),
            });
            if stopped.is_some() || hung_up {
                group::kill(leader);
            }
        }
    }
}
