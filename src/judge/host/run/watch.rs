//! Follows one run to its end or to a limit, and leaves none of its processes alive.

use std::process::{Command, ExitStatus};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use wait4::{ResUse, Wait4};

use super::protocol::{Ending, MEMORY_GRACE, Run, RunRequest, Stop};
use crate::system::{self, Access, ProcessTree, Usage};

/// A program that gets less than one part in so many of a processor is waiting, not working.
const LEAST_SHARE: u32 = 50;

pub enum Event {
    Requested(Box<RunRequest>),
    /// A request came, but its input could not be saved.
    InputLost(io::Error),
    Exited(io::Result<ResUse>),
    HungUp,
}

pub struct Watch {
    pub events: Receiver<Event>,
    pub sender: Sender<Event>,
}

/// What a program has used so far.
#[derive(Default)]
struct Spent {
    usage: Usage,
    /// The time on the clock since it started.
    wall: Duration,
    /// The time on the clock, and its CPU time, when it was last seen to work.
    last_worked: (Duration, Duration),
}

impl Spent {
    fn update(&mut self, usage: Usage, wall: Duration, request: &RunRequest) {
        self.usage.include(usage);
        self.wall = wall;
        // Judges count CPU time, so a program that is short of a processor is not hurried.
        let (_, cpu_time_then) = self.last_worked;
        if self.usage.cpu_time > cpu_time_then + request.patience / LEAST_SHARE {
            self.last_worked = (wall, self.usage.cpu_time);
        }
    }

    fn limit_passed(&self, request: &RunRequest) -> Option<Stop> {
        let idle = self.wall - self.last_worked.0;
        if self.usage.memory_of_all > request.memory.saturating_add(MEMORY_GRACE) {
            Some(Stop::Memory)
        } else if self.usage.cpu_time > request.time {
            Some(Stop::CpuTime)
        } else if idle > request.patience || self.wall >= request.wall {
            Some(Stop::WallTime)
        } else {
            None
        }
    }
}

impl Watch {
    /// Returns the run without its output, or None if the judge has gone.
    pub fn run(
        &self,
        mut command: Command,
        access: Option<&Access>,
        request: &RunRequest,
        is_flooded: &dyn Fn() -> bool,
    ) -> io::Result<Option<Run>> {
        let started = Instant::now();
        let (mut tree, child) = ProcessTree::spawn(&mut command, access)?;
        let sender = self.sender.clone();
        thread::spawn(move || sender.send(Event::Exited(child.wait4())));

        let mut spent = Spent::default();
        let mut stopped = None;
        let mut has_hung_up = false;
        let ended = loop {
            match self.events.recv_timeout(ProcessTree::LOOK_EVERY) {
                Ok(Event::Exited(ended)) => break ended,
                Err(RecvTimeoutError::Timeout) => {
                    spent.update(tree.usage(), started.elapsed(), request);
                }
                _ => has_hung_up = true,
            }
            if stopped.is_none() {
                stopped =
                    if is_flooded() { Some(Stop::Output) } else { spent.limit_passed(request) };
            }
            if stopped.is_some() || has_hung_up {
                tree.kill();
            }
        };

        let reported = ended.as_ref().map_or(Usage::default(), |ResUse { rusage, .. }| Usage {
            cpu_time: rusage.utime + rusage.stime,
            memory: rusage.maxrss,
            ..Usage::default()
        });
        let mut usage = spent.usage;
        usage.include(tree.finish(reported));
        let run = Run {
            stopped,
            crash: ending(ended?.status),
            cpu_time: usage.cpu_time,
            peak_memory: usage.memory,
            ..Run::default()
        };
        Ok((!has_hung_up).then_some(run))
    }
}

/// None for a status of 0.
fn ending(status: ExitStatus) -> Option<Ending> {
    let code = status.code().filter(|&code| code != 0);
    system::signal_of(status).map(Ending::Signal).or(code.map(Ending::Code))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::host::run::protocol::Workplace;

    /// When and why a program is stopped that works for so many milliseconds in each hundred.
    fn fate(milliseconds: u64) -> (u64, Stop) {
        let workplace = Workplace::In(".".into());
        let request = RunRequest::new(Vec::new(), workplace, Duration::from_secs(1), 1 << 20);
        let mut spent = Spent::default();
        let look = |tenths: u64| {
            let cpu_time = Duration::from_millis(tenths * milliseconds);
            let usage = Usage { cpu_time, ..Usage::default() };
            spent.update(usage, Duration::from_millis(100 * tenths), &request);
            Some((tenths, spent.limit_passed(&request)?))
        };
        (1..).find_map(look).unwrap()
    }

    #[test]
    fn a_worker_an_idler_and_one_that_mostly_sleeps_are_all_stopped() {
        assert_eq!(fate(100), (11, Stop::CpuTime));
        assert_eq!(fate(20), (51, Stop::CpuTime));
        assert_eq!(fate(0), (31, Stop::WallTime));
        assert_eq!(fate(3), (100, Stop::WallTime));
    }
}
