//! Keeps what many builds share, such as a precompiled header, in the user's cache folder.
//!
//! A build never waits for an entry. It notes what it missed, and [`warm_cache`] makes that once the
//! report is out. Entries are made only from our own files, and confined tools can only read them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::{env, io, thread};

use etcetera::BaseStrategy;

use super::{Build, CompileError, Compiler};
use crate::failure::Result;
use crate::files::name_of;
use crate::judge::host::run::RunnerPool;
use crate::system::Os;

/// A precompiled header takes about 100 MB.
const MOST_BYTES: u64 = 800 << 20;
const MOST_ENTRIES: usize = 40;

const ENTRY_PREFIX: &str = "entry-";

/// This file is written last, and an entry without it does not count. Its date is the last use.
const READY: &str = "ready";
const MADE: &str = "made";

/// These change which files a tool reads, or which tool stands behind its name.
const TOOL_VARIABLES: [&str; 6] =
    ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "DEVELOPER_DIR", "JAVA_HOME", "SDKROOT"];

/// How an entry is made. Any difference gives another entry.
#[derive(Clone, Hash)]
pub(super) struct Recipe {
    pub tool: Vec<OsString>,
    /// What the tool says about itself, if that is quick to ask.
    pub version: String,
    /// Each name with its text.
    pub files: Vec<(&'static str, &'static str)>,
    /// The arguments for each run of the tool, which runs in the entry's folder.
    pub runs: Vec<Vec<OsString>>,
}

impl Recipe {
    /// Where its entry is, or would be.
    fn entry(&self) -> Option<PathBuf> {
        let mut hasher = DefaultHasher::new();
        (self, TOOL_VARIABLES.map(env::var_os)).hash(&mut hasher);
        for program in self.tool.iter().filter_map(|word| fs::canonicalize(word).ok()) {
            let facts = program.metadata().ok()?;
            (program, facts.len(), facts.modified().ok()).hash(&mut hasher);
        }
        Some(folder()?.join(format!("{ENTRY_PREFIX}{:016x}", hasher.finish())))
    }

    /// Writes its files into the compiler's folder, and says whether the tool accepted them.
    fn follow(&self, compiler: &Compiler) -> Result<bool> {
        for (name, text) in &self.files {
            compiler.write(name, text)?;
        }
        for arguments in &self.runs {
            if !compiler.ask([&self.tool[..], arguments].concat())?.finished() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Puts a file that it makes in the compiler's home, from the cache or afresh, if it can.
    pub(super) fn provide(&self, name: &str, compiler: &Compiler) -> Result<bool> {
        let copy = |entry: PathBuf| fs::copy(entry.join(name), compiler.home.join(name)).is_ok();
        if self.find().is_some_and(copy) {
            return Ok(true);
        }
        self.note_as_missed();
        self.follow(&Compiler::at(compiler.home.clone(), compiler.pool, &[]))
    }

    /// Gives `build` the entry if there is one. An entry can change only how long that takes.
    pub(super) fn speed_up(&self, build: impl Fn(Option<&Path>) -> Result<Build>) -> Result<Build> {
        let Some(entry) = self.find() else {
            let build = build(None)?;
            // An error with no line may be about these very flags.
            if !matches!(&build, Build::Rejected(error) if error.line.is_none()) {
                self.note_as_missed();
            }
            return Ok(build);
        };
        match build(Some(&entry)) {
            Ok(Build::Rejected(error)) if may_come_from_entry(&error) => {}
            Err(failure) if !failure.out_of_time => {}
            result => return result,
        }
        let plain = build(None)?;
        if matches!(plain, Build::Ready(_)) {
            let _ = fs::remove_file(entry.join(READY));
            self.note_as_missed();
        }
        Ok(plain)
    }

    /// Its entry, if that has been made. This counts as a use.
    fn find(&self) -> Option<PathBuf> {
        let entry = self.entry()?;
        let ready = File::options().append(true).open(entry.join(READY));
        let _ = ready.and_then(|ready| ready.set_modified(SystemTime::now()));
        (fs::read_to_string(entry.join(READY)).ok()? == MADE).then_some(entry)
    }

    fn note_as_missed(&self) {
        if let Some(entry) = self.entry().filter(|entry| !entry.join(READY).exists()) {
            missed().insert(entry, self.clone());
        }
    }

    /// The entry is made in its place, since clang remembers where a header was.
    fn make(&self, entry: &Path, pool: &RunnerPool) -> io::Result<()> {
        fs::create_dir(entry)?;
        let compiler = Compiler::at(entry.to_owned(), pool, &[]);
        let is_made = self.follow(&compiler).map_err(|failure| io::Error::other(failure.cause))?;
        if !is_made {
            // An empty entry stays, so that no later check waits for the same refusal.
            fs::remove_dir_all(entry)?;
            fs::create_dir(entry)?;
        }
        let draft = entry.join("almost-ready");
        fs::write(&draft, if is_made { MADE } else { "refused" })?;
        fs::rename(draft, entry.join(READY))
    }
}

/// An entry may be damaged or out of date, or another check may have just removed it.
fn may_come_from_entry(error: &CompileError) -> bool {
    let words = ["precompiled", "PCH", ENTRY_PREFIX, "Xoinc"];
    error.line.is_none() || error.lines.iter().any(|line| words.iter().any(|it| line.contains(it)))
}

/// The entries that this process would have used.
fn missed() -> MutexGuard<'static, BTreeMap<PathBuf, Recipe>> {
    static MISSED: Mutex<BTreeMap<PathBuf, Recipe>> = Mutex::new(BTreeMap::new());
    MISSED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// None if the user wants no cache, or if no tool could use it.
pub(super) fn folder() -> Option<PathBuf> {
    let base = match env::var_os("XOINC_CACHE_HOME") {
        Some(named) => std::path::absolute(named).ok()?,
        None => etcetera::choose_base_strategy().ok()?.cache_dir(),
    };
    Some(base.join("xoinc")).filter(|folder| Os::HERE.tools_can_open(folder))
}

/// Makes what the builds so far have missed. `announce` is called first if there is such work,
/// which takes some seconds. Trouble only leaves later builds slower, so none is reported.
pub fn warm_cache(announce: impl FnOnce()) {
    let wanted = Vec::from_iter(std::mem::take(&mut *missed()));
    let Some(folder) = folder().filter(|_| !wanted.is_empty()) else { return };
    // Only one process writes at a time, and no other waits for it.
    let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
    let Some(_lock) = lock.ok().filter(|lock| lock.try_lock().is_ok()) else { return };
    let Ok(pool) = &RunnerPool::open() else { return };
    announce();
    prune(&folder, MOST_BYTES);
    for batch in wanted.chunks(thread::available_parallelism().map_or(1, usize::from)) {
        thread::scope(|scope| {
            for (entry, recipe) in batch {
                scope.spawn(move || recipe.make(entry, pool).ok());
            }
        });
    }
    prune(&folder, MOST_BYTES);
}

/// Removes the entries that were never finished, and those used longest ago that do not fit.
fn prune(folder: &Path, most_bytes: u64) {
    let last_use = |entry: &Path| entry.join(READY).metadata().and_then(|it| it.modified()).ok();
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|found| found.path());
    let mut entries = Vec::from_iter(paths.filter(|path| name_of(path).starts_with(ENTRY_PREFIX)));
    entries.sort_by_cached_key(|entry| Reverse(last_use(entry)));
    let mut bytes = 0;
    for (rank, entry) in entries.iter().enumerate() {
        let files = walkdir::WalkDir::new(entry).into_iter().flatten();
        bytes += files.filter_map(|file| file.metadata().ok()).map(|it| it.len()).sum::<u64>();
        if last_use(entry).is_none() || bytes > most_bytes || rank >= MOST_ENTRIES {
            let _ = fs::remove_file(entry.join(READY));
            let _ = fs::remove_dir_all(entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn pruning_keeps_the_newest_entries_and_what_is_not_ours() {
        let cache = tempfile::tempdir().unwrap();
        let names = ["entry-old", "entry-new", "entry-unfinished", "notes"];
        for (name, last_use) in names.into_iter().zip([Some(1), Some(2), None, None]) {
            let entry = cache.path().join(name);
            fs::create_dir(&entry).unwrap();
            fs::write(entry.join("header"), vec![0; 100_000]).unwrap();
            if let Some(days) = last_use {
                let date = SystemTime::UNIX_EPOCH + Duration::from_hours(24 * days);
                File::create(entry.join(READY)).unwrap().set_modified(date).unwrap();
            }
        }
        prune(cache.path(), 150_000);
        assert_eq!(names.map(|name| cache.path().join(name).exists()), [false, true, false, true]);
    }
}
