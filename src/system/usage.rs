//! The time and memory that some processes have used.

use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Of all the processes together.
    pub cpu_time: Duration,
    /// Of the largest one, as the kernel also reports it: forks share most of their pages.
    pub memory: u64,
    /// Of them all, so that many runaways are stopped as soon as one would be.
    pub memory_of_all: u64,
    /// Whether one of them is running, or is only waiting for a processor. Windows does not tell.
    pub wants_processor: bool,
}

impl Usage {
    /// What these processes are using now.
    pub(super) fn of(processes: &[Pid]) -> Self {
        let mut usage = Self::default();
        // Where processes cannot be read, the clock still stops a runaway.
        let Ok(mut system) = System::new() else { return usage };
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(processes), false, wanted);
        for process in processes.iter().filter_map(|&id| system.process(id)) {
            usage.cpu_time += Duration::from_millis(process.accumulated_cpu_time());
            usage.memory = usage.memory.max(process.memory());
            usage.memory_of_all += process.memory();
            usage.wants_processor |= cfg!(unix) && process.status() == ProcessStatus::Run;
        }
        usage
    }

    /// Keeps the greater of each figure.
    pub fn include(&mut self, other: Self) {
        self.cpu_time = self.cpu_time.max(other.cpu_time);
        self.memory = self.memory.max(other.memory);
        self.memory_of_all = self.memory_of_all.max(other.memory_of_all);
    }
}
