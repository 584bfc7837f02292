//! Processes, signals and files on Linux and macOS.

use std::fs::{self, DirBuilder, File};
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{self, SIGKILL, Signal};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getpgid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Access, Usage};

/// A program, and every process that it starts. The process that holds one has no other children.
///
/// They share a process group. On Linux, one that leaves the group is still found, because every
/// orphan becomes our own child. macOS has no such rule, so there it gets away.
pub struct ProcessTree {
    leader: Pid,
}

impl ProcessTree {
    /// The kernel reports the peak memory of a program that ends, so looks only stop runaways.
    pub const LOOK_EVERY: Duration = Duration::from_millis(20);

    pub fn spawn(command: &mut Command, access: Option<&Access>) -> io::Result<(Self, Child)> {
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        let child = super::spawn(command.process_group(0), access)?;
        Ok((Self { leader: Pid::from_raw(child.id() as i32) }, child))
    }

    pub fn usage(&self) -> Usage {
        Usage::of(&self.members())
    }

    /// Kills a program that has not been waited for yet.
    pub fn kill(&mut self) {
        let _ = signal::killpg(self.leader, SIGKILL);
        let _ = signal::kill(self.leader, SIGKILL);
    }

    /// Once the program has been waited for, kills whatever it has left behind.
    ///
    /// Returns what it used, given what the system `reported` when it ended.
    pub fn finish(self, reported: Usage) -> Usage {
        // This fails when nobody is left, which is the usual case.
        let _ = signal::killpg(self.leader, SIGKILL);
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            if status != WaitStatus::StillAlive {
                continue;
            }
            let members = self.members();
            let killed = members.iter().filter(|member| signal::kill(id(member), SIGKILL).is_ok());
            if killed.count() == 0 {
                break;
            }
        }
        reported
    }

    fn members(&self) -> Vec<sysinfo::Pid> {
        let Ok(mut system) = System::new() else { return Vec::new() };
        let only_parents = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, only_parents);
        let parent_of = |process: &sysinfo::Pid| system.process(*process)?.parent();
        let is_member = |process: &sysinfo::Pid| {
            let ancestors = std::iter::successors(parent_of(process), parent_of);
            let mut ancestors = ancestors.take(system.processes().len());
            ancestors.any(|ancestor| ancestor.as_u32() == std::process::id())
                || getpgid(Some(id(process))) == Ok(self.leader)
        };
        system.processes().keys().copied().filter(is_member).collect()
    }
}

fn id(process: &sysinfo::Pid) -> Pid {
    Pid::from_raw(process.as_u32() as i32)
}

/// Keeps the terminal's Ctrl-C from reaching a command.
pub fn shield_from_interrupts(command: &mut Command) -> &mut Command {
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

/// The name of the signal that ended a process, if one did.
pub fn signal_of(status: ExitStatus) -> Option<String> {
    let number = status.signal()?;
    Some(Signal::try_from(number).map_or(format!("signal {number}"), |signal| signal.to_string()))
}

/// On Ctrl-C or a closed terminal, calls `clean_up`, and keeps what it returns until the process has ended.
pub fn on_interrupt<Held: 'static>(clean_up: fn() -> Held) {
    let (listening, started) = mpsc::channel();
    // If no thread can be started, the signals keep their usual effect.
    let _ = std::thread::Builder::new().spawn(move || {
        let endings = [SIGINT, SIGTERM].into_iter().chain(ends_on_hang_up().then_some(SIGHUP));
        let Ok(mut signals) = signal_hook::iterator::Signals::new(endings) else { return };
        // With any handler, a file that grows past the user's limit is an ordinary error.
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
        let _ = listening.send(());
        if let Some(signal) = signals.forever().next() {
            let _held = clean_up();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    let _ = started.recv();
}

/// Whether a closed terminal would end this process. Under `nohup` it must not.
fn ends_on_hang_up() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & (1 << (SIGHUP - 1)) == 0,
        // macOS has no such file. But `nohup` never leaves a command's output on the terminal.
        None => io::stdout().is_terminal(),
    }
}

/// Gives later children the same addresses in each run, so that unset memory holds the same junk.
pub fn fix_addresses() {
    #[cfg(target_os = "linux")]
    {
        use nix::sys::personality::{self, Persona};
        // Some containers forbid this.
        let _ =
            personality::get().and_then(|own| personality::set(own | Persona::ADDR_NO_RANDOMIZE));
    }
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.mode() & 0o111 != 0)
}

/// Makes a folder that other users cannot look into.
pub fn make_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}

pub fn stdin_is_null() -> io::Result<bool> {
    let stdin = File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata()?;
    Ok(stdin.file_type().is_char_device() && stdin.rdev() == fs::metadata("/dev/null")?.rdev())
}
