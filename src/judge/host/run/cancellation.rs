//! Lets another thread end all the runs of a pool.
//!
//! A warden whose input is closed stops its program and cleans up, so that is all there is to do.

use std::io::{self, Write};
use std::process::ChildStdin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Clones cancel the same runs.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<Mutex<CoveredPipes>>);

#[derive(Default)]
struct CoveredPipes {
    is_cancelled: bool,
    pipes: Vec<RequestPipe>,
}

/// The input of one warden.
#[derive(Clone)]
pub struct RequestPipe(Arc<Mutex<Option<ChildStdin>>>);

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cancellation {
    /// Every run fails from now on.
    pub fn cancel(&self) {
        let mut covered = locked(&self.0);
        covered.is_cancelled = true;
        covered.pipes.iter().for_each(RequestPipe::close);
    }

    pub(super) fn cover(&self, input: ChildStdin) -> RequestPipe {
        let mut covered = locked(&self.0);
        let pipe = RequestPipe(Arc::new(Mutex::new(Some(input).filter(|_| !covered.is_cancelled))));
        covered.pipes.push(pipe.clone());
        pipe
    }
}

impl RequestPipe {
    pub fn send(&self, bytes: &[u8]) -> io::Result<()> {
        locked(&self.0).as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(bytes)
    }

    pub fn close(&self) {
        *locked(&self.0) = None;
    }
}
