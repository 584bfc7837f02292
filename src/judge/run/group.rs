//! A process together with those that it starts. Only Unix has such groups.

use std::process::{Command, ExitStatus};
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::protocol::Ending;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Of all the living processes together.
    pub cpu_time: Duration,
    /// Of the largest one, as the kernel also reports it: forks share most of their pages.
    pub memory: u64,
    /// Of them all, so that many runaways are stopped as soon as one would be.
    pub memory_of_all: u64,
}

impl Usage {
    pub fn include(&mut self, other: Self) {
        self.cpu_time = self.cpu_time.max(other.cpu_time);
        self.memory = self.memory.max(other.memory);
        self.memory_of_all = self.memory_of_all.max(other.memory_of_all);
    }
}

pub fn usage(leader: u32) -> Usage {
    // Where processes cannot be listed, the clock still stops a runaway.
    let Ok(mut system) = System::new() else { return Usage::default() };
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, nothing);
    let members: Vec<Pid> =
        system.processes().keys().copied().filter(|pid| is_member(pid.as_u32(), leader)).collect();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&members),
        false,
        nothing.with_memory().with_cpu(),
    );
    let members = members.iter().filter_map(|&pid| system.process(pid));
    members.fold(Usage::default(), |usage, process| Usage {
        cpu_time: usage.cpu_time + Duration::from_millis(process.accumulated_cpu_time()),
        memory: usage.memory.max(process.memory()),
        memory_of_all: usage.memory_of_all + process.memory(),
    })
}

/// None for a status of 0.
pub fn ending(status: ExitStatus) -> Option<Ending> {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Some(Ending::Signal(signal));
    }
    status.code().filter(|&code| code != 0).map(Ending::Code)
}

use platform::is_member;
pub use platform::{allow_stack, kill, kill_rest, lead};

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;

    use nix::sys::resource::{Resource, getrlimit, setrlimit};
    use nix::sys::signal::{self, SIGKILL};
    use nix::unistd::{Pid, getpgid};

    fn pid(process: u32) -> Pid {
        Pid::from_raw(process as i32)
    }

    /// Makes the command lead a new group, which the terminal's Ctrl-C does not reach.
    pub fn lead(command: &mut super::Command) -> &mut super::Command {
        command.process_group(0)
    }

    /// Gives later children a stack of this size, or the most that the system allows.
    pub fn allow_stack(bytes: u64) {
        if let Ok((_, most)) = getrlimit(Resource::RLIMIT_STACK) {
            let _ = setrlimit(Resource::RLIMIT_STACK, most.min(bytes), most);
        }
        // A crash would otherwise write all of that stack to disk.
        let _ = setrlimit(Resource::RLIMIT_CORE, 0, 0);
    }

    pub fn is_member(process: u32, leader: u32) -> bool {
        process == leader || getpgid(Some(pid(process))) == Ok(pid(leader))
    }

    /// Kills a leader that has not been waited for, even if it has left its group.
    pub fn kill(leader: u32) {
        kill_rest(leader);
        let _ = signal::kill(pid(leader), SIGKILL);
    }

    pub fn kill_rest(leader: u32) {
        // This fails when nobody is left, which is the usual case.
        let _ = signal::killpg(pid(leader), SIGKILL);
    }
}

#[cfg(not(unix))]
mod platform {
    use super::{Pid, ProcessesToUpdate, System};

    pub fn lead(command: &mut super::Command) -> &mut super::Command {
        command
    }

    pub fn is_member(process: u32, leader: u32) -> bool {
        process == leader
    }

    pub fn kill(leader: u32) {
        let (Ok(mut system), leader) = (System::new(), Pid::from_u32(leader)) else { return };
        system.refresh_processes(ProcessesToUpdate::Some(&[leader]), false);
        system.process(leader).map(sysinfo::Process::kill);
    }

    pub fn kill_rest(_leader: u32) {}

    pub fn allow_stack(_bytes: u64) {}
}
