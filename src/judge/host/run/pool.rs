//! The judge's side of a run: a scratch folder, and the wardens that work in it.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

use super::cancellation::{Cancellation, RequestPipe};
use super::protocol::{Refusal, RunRequest, SCRATCH_MARKER, WARDEN_FLAG};
use super::sandbox::Sandbox;
use crate::failure::{Failure, Result};
use crate::files::draft::Draft;
use crate::judge::examine::run::Run;
use crate::system;

/// Runs programs. Clones share their wardens and their scratch folder.
#[derive(Clone)]
pub struct RunnerPool {
    shared: Arc<SharedRunners>,
    cpu_time_used: Arc<Mutex<Duration>>,
    sandbox: Option<Arc<Sandbox>>,
    has_short_environment: bool,
}

struct SharedRunners {
    idle: Mutex<Vec<Runner>>,
    /// Every run holds this. One that must have the machine to itself holds it alone.
    machine: RwLock<()>,
    folders_made: AtomicUsize,
    root: Draft,
    cancellation: Cancellation,
}

impl RunnerPool {
    pub fn open() -> Result<Self> {
        Self::open_until(Cancellation::default())
    }

    pub fn open_until(cancellation: Cancellation) -> Result<Self> {
        let root = Draft::scratch_folder()?;
        let marker = root.path().join(SCRATCH_MARKER);
        std::fs::write(&marker, "").map_err(Failure::cannot("write", &marker))?;
        let shared = SharedRunners {
            idle: Mutex::default(),
            machine: RwLock::default(),
            folders_made: 0.into(),
            root,
            cancellation,
        };
        Ok(Self {
            shared: Arc::new(shared),
            cpu_time_used: Arc::default(),
            sandbox: None,
            has_short_environment: false,
        })
    }

    /// The same pool, whose runs are confined to this sandbox, or to none.
    pub fn confined(&self, sandbox: Option<Sandbox>) -> Self {
        Self { sandbox: sandbox.map(Arc::new), ..self.clone() }
    }

    /// The same pool, whose runs see only the variables that tools need.
    pub fn with_short_environment(&self) -> Self {
        Self { has_short_environment: true, ..self.clone() }
    }

    /// The same pool, whose runs are as the user's own would be.
    pub fn unrestricted(&self) -> Self {
        Self { has_short_environment: false, ..self.confined(None) }
    }

    pub fn sandbox(&self) -> Option<&Sandbox> {
        self.sandbox.as_deref()
    }

    /// The folder that holds every program's files.
    pub fn scratch_folder(&self) -> &Path {
        self.shared.root.path()
    }

    /// The same pool, which counts the CPU time of its runs from 0.
    pub fn with_new_meter(&self) -> Self {
        Self { cpu_time_used: Arc::default(), ..self.clone() }
    }

    pub fn cpu_time_used(&self) -> Duration {
        *self.cpu_time_used.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn new_folder(&self) -> Result<PathBuf> {
        let number = self.shared.folders_made.fetch_add(1, Ordering::Relaxed);
        let folder = self.shared.root.path().join(number.to_string());
        std::fs::create_dir(&folder).map_err(Failure::cannot("make", &folder))?;
        Ok(folder)
    }

    /// Removes a program's home, and lets its drivers' wardens do other work.
    pub fn release(&self, home: &Path) {
        for runner in self.idle().iter_mut() {
            runner.driver_home.take_if(|own| own == home.as_os_str());
        }
        let _ = std::fs::remove_dir_all(home);
    }

    pub fn run(&self, request: &RunRequest, input: &[u8]) -> Result<Run> {
        Ok(self.run_all(request, input)?.pop().expect("an ordinary request gives one run"))
    }

    pub fn run_all(&self, request: &RunRequest, input: &[u8]) -> Result<Vec<Run>> {
        let SharedRunners { machine, root, cancellation, .. } = &*self.shared;
        let _shared = (!request.is_alone).then(|| machine.read());
        let _alone = request.is_alone.then(|| machine.write());
        let mut request = request.clone();
        request.has_short_environment = self.has_short_environment;
        request.access =
            self.sandbox().map(|sandbox| sandbox.access_for(request.command[0].as_ref()));

        // A warden has one child at a time, so one that keeps a driver is saved for that driver.
        let driver_home = request.pairs.map(|_| request.workplace.home().to_owned());
        let mut idle = self.idle();
        let keeping = |home: &Option<OsString>| idle.iter().rposition(|it| it.driver_home == *home);
        let spare =
            keeping(&driver_home).or_else(|| keeping(&None)).map(|place| idle.remove(place));
        drop(idle);
        let mut runner = spare.map_or_else(|| Runner::start(root.path(), cancellation), Ok)?;
        runner.driver_home = driver_home;
        // A runner that has failed is not used again.
        let reply = runner.exchange(&request, input).map_err(|_| {
            Failure::new("the helper process has stopped").help("the program may have killed it")
        })?;
        self.idle().push(runner);

        let runs = reply.map_err(|refusal| refusal_in_words(refusal, &request))?;
        let mut used = self.cpu_time_used.lock().unwrap_or_else(PoisonError::into_inner);
        *used += runs.iter().map(|run| run.cpu_time).sum();
        Ok(runs)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Runner>> {
        self.shared.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn refusal_in_words(refusal: Refusal, request: &RunRequest) -> Failure {
    match refusal {
        Refusal::Program(cause) => {
            Failure::new(format!("cannot start {}: {cause}", request.command[0].display()))
        }
        Refusal::Scratch(cause) => {
            let folder = system::temporary_folder();
            Failure::new(format!("cannot write a scratch file in {}: {cause}", folder.display()))
                .help("make room there, or set TMPDIR to another folder")
        }
    }
}

/// The pipes to one warden.
struct Runner {
    process: Child,
    requests: RequestPipe,
    replies: BufReader<ChildStdout>,
    /// The home of the program whose driver it keeps.
    driver_home: Option<OsString>,
}

impl Runner {
    fn start(root: &Path, cancellation: &Cancellation) -> Result<Self> {
        let start = || {
            let mut warden = Command::new(std::env::current_exe()?);
            warden.arg(WARDEN_FLAG).arg(root).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut process = system::shield_from_interrupts(&mut warden).spawn()?;
            let replies = BufReader::new(process.stdout.take().expect("it was piped"));
            let requests = cancellation.cover(process.stdin.take().expect("it was piped"));
            Ok(Self { process, requests, replies, driver_home: None })
        };
        start().map_err(Failure::cannot("start", Path::new("a helper process")))
    }

    fn exchange(
        &mut self,
        request: &RunRequest,
        input: &[u8],
    ) -> io::Result<Result<Vec<Run>, Refusal>> {
        let heading = serde_json::to_vec(&(request, input.len()))?;
        self.requests.send(&[&heading[..], b"\n", input].concat())?;
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.requests.close();
        let _ = self.process.wait();
    }
}
