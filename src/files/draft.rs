//! Files and folders that are removed unless they are finished, even after Ctrl-C.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fs, io};

use crate::failure::{Failure, Result};
use crate::system;

/// The drafts that exist now. An interrupt waits for whoever holds the lock.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, Ctrl-C removes the drafts and ends the process.
pub fn listen_for_interrupts() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| system::on_interrupt(remove_all));
}

pub struct Draft(PathBuf);

impl Draft {
    /// Calls `make` with a new hidden name in `folder`.
    pub fn new<T>(
        folder: &Path,
        make: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(Self, T)> {
        listen_for_interrupts();
        let mut drafts = drafts();
        let (made, path) =
            tempfile::Builder::new().disable_cleanup(true).make_in(folder, make)?.into_parts();
        drafts.push(path.to_path_buf());
        Ok((Self(path.to_path_buf()), made))
    }

    /// A new private folder among the system's temporary files.
    pub fn scratch_folder() -> Result<Self> {
        let temporary = system::temporary_folder();
        let made = std::path::absolute(&temporary)
            .and_then(|folder| Self::new(&folder, system::make_private_folder));
        let (draft, ()) = made.map_err(|error| {
            Failure::cannot("make a scratch folder in", &temporary)(error.kind().into())
                .help("set TMPDIR (or TMP, on Windows) to a folder that can be written")
        })?;
        Ok(draft)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Does a short piece of `work` on the draft, which no interrupt cuts in two.
    pub fn edit(&self, work: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let _held = drafts();
        work(&self.0)
    }

    /// Lets `move_out` put the draft in its place, and removes whatever it leaves.
    pub fn publish(self, move_out: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        self.edit(move_out)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let mut drafts = drafts();
        remove(&self.0);
        drafts.retain(|draft| *draft != self.0);
    }
}

fn remove(draft: &Path) {
    // A draft that has been published is not there any more.
    let _ = fs::remove_file(draft).or_else(|_| fs::remove_dir_all(draft));
}

/// Returns the lock, so that no new draft can be made while the caller holds it.
fn remove_all() -> MutexGuard<'static, Vec<PathBuf>> {
    let drafts = drafts();
    drafts.iter().for_each(|draft| remove(draft));
    drafts
}
