//! The user's program, run through a warden.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::group;
use super::protocol::{Io, Order, Quota, Reply, Run, WARDEN_FLAG};
use crate::failure::{Failure, Result};

pub struct Program {
    name: PathBuf,
    warden: Arc<Mutex<Child>>,
    replies: BufReader<ChildStdout>,
}

impl Program {
    pub fn start(command: &[OsString]) -> Result<Self> {
        let start = || {
            let mut warden = Command::new(std::env::current_exe()?);
            warden.arg(WARDEN_FLAG).args(command).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut warden = group::lead(&mut warden).spawn()?;
            let replies = BufReader::new(warden.stdout.take().expect("it was piped"));
            let warden = Arc::new(Mutex::new(warden));
            #[cfg(unix)]
            dismiss_on_signal(Arc::clone(&warden))?;
            Ok(Self { name: command[0].clone().into(), warden, replies })
        };
        start().map_err(Failure::cannot("start", Path::new("a helper process")))
    }

    pub fn run(&mut self, input: &[u8], io: Option<Io>, quota: Quota) -> Result<Run> {
        let order = Order { io, quota, input_bytes: input.len() as u64 };
        let reply = self
            .exchange(&order, input)
            .map_err(|_| Failure::new("the helper process has stopped"))?;
        reply.map_err(|cause| {
            let name = self.name.display();
            let help = match self.name.is_relative() && self.name.is_file() {
                true => format!("to run the file in this folder, write ./{name}"),
                false => "give a compiled program or an interpreter, word by word: \
                          `xoinc check -- ./a.out`, `xoinc check -- python3 sol.py`"
                    .to_owned(),
            };
            Failure::new(format!("cannot start {name}: {cause}")).help(help)
        })
    }

    fn exchange(&mut self, order: &Order, input: &[u8]) -> io::Result<Reply> {
        let message = [&serde_json::to_vec(order)?[..], b"\n", input].concat();
        lock(&self.warden).stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(&message)?;
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // Waiting closes the warden's input, which tells it to clean up.
        let _ = lock(&self.warden).wait();
    }
}

fn lock(warden: &Mutex<Child>) -> MutexGuard<'_, Child> {
    warden.lock().unwrap_or_else(PoisonError::into_inner)
}

/// On Ctrl-C and the like, lets the warden finish cleaning up, and then dies of the signal.
#[cfg(unix)]
fn dismiss_on_signal(warden: Arc<Mutex<Child>>) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // Holding the lock to the end keeps the main thread from reporting an error.
            let mut warden = lock(&warden);
            let _ = warden.wait();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
