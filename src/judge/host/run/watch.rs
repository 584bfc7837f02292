//! Follows one process to its end or to a limit, and leaves none of its children alive.

use std::io::{BufRead, BufReader, Read};
use std::process::{ChildStderr, ChildStdin, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use wait4::{ResUse, Wait4};

use super::pairs::REPLY_START;
use super::protocol::{MEMORY_GRACE, Refusal, RunRequest};
use crate::judge::examine::run::{Ending, Run, Stop};
use crate::system::{self, Access, ProcessTree, Usage};

/// A program that uses less than one part in so many of a processor, and asks for no more, is
/// waiting and not working.
const LEAST_SHARE: u32 = 50;

const LONGEST_REPLY: u64 = 4 << 10;

/// A process that a driver has left behind may hold its pipe open, so the end is not waited for.
const WAIT_FOR_LAST_REPLIES: Duration = Duration::from_secs(2);

pub enum Event {
    Requested(Box<RunRequest>),
    /// A request came, but its input could not be saved.
    InputLost(io::Error),
    /// A line from the driver with this process id.
    Replied(u32, String),
    Exited(io::Result<ResUse>),
    HungUp,
}

pub struct Watch {
    pub events: Receiver<Event>,
    pub sender: Sender<Event>,
}

pub struct Running {
    tree: ProcessTree,
    id: u32,
    /// Only a driver has this.
    pub stdin: Option<ChildStdin>,
}

pub enum Followed {
    /// A driver has said this, and goes on.
    Replied(Running, String),
    /// The run has no output yet.
    Ended(Run),
    /// The judge has gone.
    HungUp,
}

/// What a program has used since it started, or a driver since its last reply.
#[derive(Default)]
struct Spent {
    usage: Usage,
    /// The time on the clock.
    wall: Duration,
    /// The time on the clock, and its CPU time, when it was last seen to work.
    last_worked: (Duration, Duration),
}

impl Spent {
    fn update(&mut self, usage: Usage, wall: Duration, request: &RunRequest) {
        self.usage.include(usage);
        let since_last_look = wall - std::mem::replace(&mut self.wall, wall);
        // Judges count CPU time, so a program that is short of a processor is not hurried.
        let (_, cpu_time_then) = self.last_worked;
        if self.usage.cpu_time > cpu_time_then + request.patience / LEAST_SHARE {
            self.last_worked = (wall, self.usage.cpu_time);
        } else if usage.wants_processor {
            self.last_worked.0 += since_last_look;
        }
    }

    fn limit_passed(&self, request: &RunRequest) -> Option<Stop> {
        if self.usage.memory_of_all > request.memory.saturating_add(MEMORY_GRACE) {
            Some(Stop::Memory)
        } else if self.usage.cpu_time > request.time {
            Some(Stop::CpuTime)
        } else if self.wall - self.last_worked.0 > request.patience {
            Some(Stop::Idle)
        } else {
            None
        }
    }
}

impl Watch {
    pub fn start(&self, mut command: Command, access: Option<Access>) -> Result<Running, Refusal> {
        let spawned = ProcessTree::spawn(&mut command, access.as_ref());
        let (tree, mut child) = spawned.map_err(|error| Refusal::Program(error.to_string()))?;
        let (id, stdin, sender) = (child.id(), child.stdin.take(), self.sender.clone());
        let (reading, has_read_all) = mpsc::channel::<()>();
        if let Some(replies) = child.stderr.take() {
            let sender = sender.clone();
            thread::spawn(move || {
                pass_on_replies(replies, id, &sender);
                drop(reading);
            });
        } else {
            drop(reading);
        }
        thread::spawn(move || {
            let ended = child.wait4();
            let _ = has_read_all.recv_timeout(WAIT_FOR_LAST_REPLIES);
            sender.send(Event::Exited(ended))
        });
        Ok(Running { tree, id, stdin })
    }

    pub fn follow(
        &self,
        mut running: Running,
        request: &RunRequest,
        is_flooded: &dyn Fn() -> bool,
    ) -> Followed {
        let (started, mut spent) = (Instant::now(), Spent::default());
        // A driver's earlier pairs do not count.
        let mut earlier_time = running.stdin.is_none().then_some(Duration::ZERO);
        let (mut stopped, mut has_hung_up) = (None, false);
        let ended = loop {
            match self.events.recv_timeout(ProcessTree::LOOK_EVERY) {
                Ok(Event::Exited(ended)) => break ended,
                Ok(Event::Replied(id, line))
                    if id == running.id && stopped.is_none() && !has_hung_up =>
                {
                    return Followed::Replied(running, line);
                }
                Ok(Event::Replied(..)) => {}
                Err(RecvTimeoutError::Timeout) => {
                    let usage = running.tree.usage();
                    let cpu_time =
                        usage.cpu_time.saturating_sub(*earlier_time.get_or_insert(usage.cpu_time));
                    spent.update(Usage { cpu_time, ..usage }, started.elapsed(), request);
                }
                _ => has_hung_up = true,
            }
            if stopped.is_none() {
                stopped =
                    if is_flooded() { Some(Stop::Output) } else { spent.limit_passed(request) };
            }
            if stopped.is_some() || has_hung_up {
                running.tree.kill();
            }
        };

        let reported = ended.as_ref().map_or(Usage::default(), |ResUse { rusage, .. }| Usage {
            cpu_time: rusage.utime + rusage.stime,
            memory: rusage.maxrss,
            ..Usage::default()
        });
        let (mut usage, in_all) = (spent.usage, running.tree.finish(reported));
        if running.stdin.is_none() {
            usage.include(in_all);
        }
        let crash = ended.map_or(Some(Ending::Exception), |ended| ending(ended.status));
        let run = Run {
            stopped,
            crash,
            cpu_time: usage.cpu_time,
            peak_memory: usage.memory,
            ..Run::default()
        };
        if has_hung_up { Followed::HungUp } else { Followed::Ended(run) }
    }

    /// Ends a driver that is not wanted any more. Other events wait their turn.
    pub fn stop(&self, mut running: Running) {
        running.tree.kill();
        let earlier = self.events.iter().take_while(|event| !matches!(event, Event::Exited(_)));
        for event in Vec::from_iter(earlier) {
            let _ = self.sender.send(event);
        }
        running.forget();
    }
}

impl Running {
    /// Once its first process has exited, ends the others.
    pub fn forget(self) {
        self.tree.finish(Usage::default());
    }
}

fn pass_on_replies(replies: ChildStderr, id: u32, sender: &Sender<Event>) {
    let (mut replies, mut line) = (BufReader::new(replies), Vec::new());
    while (&mut replies).take(LONGEST_REPLY).read_until(b'\n', &mut line).is_ok_and(|read| read > 0)
    {
        if let Some(reply) = String::from_utf8_lossy(&line).strip_prefix(REPLY_START) {
            let _ = sender.send(Event::Replied(id, reply.trim_end().to_owned()));
        }
        line.clear();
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

    /// After how many seconds, and why, a program is stopped that works for this part of the time.
    fn fate(percent: u32, wants_processor: bool) -> (u64, Stop) {
        let workplace = Workplace::In(".".into());
        let request = RunRequest::new(Vec::new(), workplace, Duration::from_secs(1), 1 << 20);
        let mut spent = Spent::default();
        let look = |looks: u32| {
            let wall = looks * ProcessTree::LOOK_EVERY;
            let usage =
                Usage { cpu_time: wall * percent / 100, wants_processor, ..Usage::default() };
            spent.update(usage, wall, &request);
            Some((wall.as_secs(), spent.limit_passed(&request)?))
        };
        (1..).find_map(look).unwrap()
    }

    #[test]
    fn only_a_program_that_asks_for_no_processor_is_called_idle() {
        assert_eq!(fate(100, true), (1, Stop::CpuTime));
        assert_eq!(fate(5, false), (20, Stop::CpuTime));
        assert_eq!(fate(1, true), (100, Stop::CpuTime));
        assert_eq!(fate(1, false), (3, Stop::Idle));
    }
}
