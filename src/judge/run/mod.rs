//! Runs other people's programs within limits, and cleans up after them.

pub mod command;
pub mod crash;
mod group;
pub mod protocol;
pub mod warden;
mod watch;

use std::fs::DirBuilder;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};

use self::protocol::{Refusal, Reply, RunRequest, WARDEN_FLAG};
use crate::failure::{Failure, Result};
use crate::files::draft::Draft;

/// More programs at once would compete for memory and caches, and so blur their times.
const MOST_SIDE_BY_SIDE: usize = 4;

/// A scratch folder, and the wardens that run programs in it.
pub struct RunnerPool {
    idle: Mutex<Vec<Warden>>,
    /// Every run holds this. One that must have the machine to itself holds it alone.
    machine: RwLock<()>,
    folders: AtomicUsize,
    root: Draft,
}

impl RunnerPool {
    pub fn open() -> Result<Self> {
        let mut private = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        let temporary = std::env::temp_dir();
        let made = std::path::absolute(&temporary)
            .and_then(|folder| Draft::new(&folder, |path| private.recursive(false).create(path)));
        let (root, ()) = made.map_err(|error| {
            let cause = io::Error::from(error.kind());
            Failure::cannot("make a scratch folder in", &temporary)(cause)
                .help("set TMPDIR to a folder that can be written")
        })?;
        Ok(Self { idle: Mutex::default(), machine: RwLock::default(), folders: 0.into(), root })
    }

    /// How many programs to run side by side.
    pub fn width(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from).min(MOST_SIDE_BY_SIDE)
    }

    pub fn new_folder(&self) -> Result<PathBuf> {
        let folder =
            self.root.path().join(self.folders.fetch_add(1, Ordering::Relaxed).to_string());
        std::fs::create_dir(&folder).map_err(Failure::cannot("make", &folder))?;
        Ok(folder)
    }

    /// Lends a warden to `work`. Its runs of one program share a working folder.
    pub fn with_bench<T>(&self, work: impl FnOnce(&mut Bench) -> Result<T>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let warden = spare.map_or_else(|| Warden::start(self.root.path()), Ok)?;
        let mut bench = Bench { warden, machine: &self.machine };
        let outcome = work(&mut bench);
        idle().push(bench.warden);
        outcome
    }
}

pub struct Bench<'a> {
    warden: Warden,
    machine: &'a RwLock<()>,
}

/// What else may run at the same time as a program.
#[derive(Clone, Copy)]
pub enum Company {
    Others,
    Nobody,
    /// It is known to wait and not to work, so even a program that runs alone need not mind it.
    Anybody,
}

impl Bench<'_> {
    /// The inner error says why the program could not be started.
    pub fn run(
        &mut self,
        request: &RunRequest,
        input: &[u8],
    ) -> Result<Result<protocol::Run, String>> {
        self.run_with(Company::Others, request, input)
    }

    pub fn run_with(
        &mut self,
        company: Company,
        request: &RunRequest,
        input: &[u8],
    ) -> Result<Result<protocol::Run, String>> {
        let _shared = matches!(company, Company::Others).then(|| self.machine.read());
        let _alone = matches!(company, Company::Nobody).then(|| self.machine.write());
        self.warden.exchange(request, input)
    }
}

struct Warden {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Warden {
    fn start(root: &Path) -> Result<Self> {
        let start = || {
            let mut warden = Command::new(std::env::current_exe()?);
            warden.arg(WARDEN_FLAG).arg(root).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut process = group::lead(&mut warden).spawn()?;
            let replies = BufReader::new(process.stdout.take().expect("it was piped"));
            Ok(Self { process, replies })
        };
        start().map_err(Failure::cannot("start", Path::new("a helper process")))
    }

    fn exchange(
        &mut self,
        request: &RunRequest,
        input: &[u8],
    ) -> Result<Result<protocol::Run, String>> {
        let mut exchange = || -> io::Result<Reply> {
            let heading = serde_json::to_vec(&(request, input.len()))?;
            let orders = self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
            orders.write_all(&[&heading[..], b"\n", input].concat())?;
            let mut line = String::new();
            self.replies.read_line(&mut line)?;
            Ok(serde_json::from_str(&line)?)
        };
        match exchange().map_err(|_| Failure::new("the helper process has stopped"))? {
            Ok(run) => Ok(Ok(run)),
            Err(Refusal::Program(cause)) => Ok(Err(cause)),
            Err(Refusal::Scratch(cause)) => {
                let folder = std::env::temp_dir();
                Err(Failure::new(format!(
                    "cannot write a scratch file in {}: {cause}",
                    folder.display()
                ))
                .help("make room there, or set TMPDIR to another folder"))
            }
        }
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        // Waiting closes the warden's input, which tells it to clean up.
        let _ = self.process.wait();
    }
}

/// Maps `items` on up to `width` threads, and keeps their request.
pub fn side_by_side<T: Sync, R: Send>(
    width: usize,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let mine = indices.take_while(|&index| index < items.len());
        mine.map(|index| (index, work(&items[index]))).collect::<Vec<_>>()
    };
    let mut done = std::thread::scope(|scope| {
        let others: Vec<_> = (1..width.min(items.len())).map(|_| scope.spawn(worker)).collect();
        let mut done = worker();
        done.extend(others.into_iter().flat_map(|other| other.join().expect("no worker panics")));
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}
