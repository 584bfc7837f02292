//! Processes, Ctrl-C and files on Windows.

use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{fs, io};

use sysinfo::Pid;
use win32job::{ExtendedLimitInfo, Job};

use super::{Access, Usage};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

/// A program, and every process that it starts. They share a job, and die when it is closed.
pub struct ProcessTree {
    job: Option<Job>,
    started: Instant,
}

fn new_job() -> io::Result<Job> {
    Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
        .map_err(io::Error::other)
}

impl ProcessTree {
    /// Only the first process has its peak memory reported when it ends. The others are looked at.
    pub const LOOK_EVERY: Duration = Duration::from_millis(5);

    pub fn spawn(command: &mut Command, access: Option<&Access>) -> io::Result<(Self, Child)> {
        // A program joins its job a moment after it starts. This outer job holds anything that it
        // starts in that moment, and closes when we end.
        static OUTER: OnceLock<Option<Job>> = OnceLock::new();
        OUTER.get_or_init(|| new_job().ok().filter(|job| job.assign_current_process().is_ok()));

        let job = new_job()?;
        let mut child = super::spawn(command, access)?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(io::Error::other(error));
        }
        Ok((Self { job: Some(job), started: Instant::now() }, child))
    }

    pub fn usage(&self) -> Usage {
        let members = self.job.iter().flat_map(|job| job.query_process_id_list()).flatten();
        self.with_time_of_all(Usage::of(&Vec::from_iter(members.map(Pid::from))))
    }

    /// The job counts the time of processes that have ended too.
    fn with_time_of_all(&self, usage: Usage) -> Usage {
        // Wine gives our own CPU time for every process, and none for a job. The clock must do.
        if std::env::var_os("WINECONFIGDIR").is_some() {
            return Usage { cpu_time: self.started.elapsed(), ..usage };
        }
        let accounts = self.job.iter().flat_map(|job| job.query_basic_and_io_accounting_info());
        let times = accounts.map(|account| account.total_user_time + account.total_kernel_time);
        Usage { cpu_time: usage.cpu_time.max(times.sum()), ..usage }
    }

    /// Kills a program that has not been waited for yet.
    pub fn kill(&mut self) {
        self.job = None;
    }

    /// Once the program has been waited for, kills whatever it has left behind.
    ///
    /// Returns what it used, given what the system `reported` when it ended.
    pub fn finish(self, reported: Usage) -> Usage {
        self.with_time_of_all(reported)
    }
}

/// Keeps the console's Ctrl-C from reaching a command.
pub fn shield_from_interrupts(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// A program's stack is fixed when it is linked: see [`super::Os::link_flags`].
pub fn allow_stack(_bytes: u64) {}

/// Windows has no signals. A crash shows as an exit code.
pub fn signal_of(_status: ExitStatus) -> Option<String> {
    None
}

/// On Ctrl-C, calls `clean_up`, and keeps what it returns until the process has ended.
pub fn on_interrupt<Held: 'static>(clean_up: fn() -> Held) {
    let _ = ctrlc::set_handler(move || {
        let _held = clean_up();
        std::process::exit(STATUS_CONTROL_C_EXIT as i32);
    });
}

/// Windows chooses a program's addresses once, when the computer starts.
pub fn fix_addresses() {}

pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["exe", "com", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Each user has a temporary folder of their own, so a plain folder in it is private.
pub fn make_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}

/// `NUL` cannot be told from other devices, so it is read as an empty input.
pub fn stdin_is_null() -> io::Result<bool> {
    Ok(false)
}
