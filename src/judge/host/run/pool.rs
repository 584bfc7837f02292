//! The judge's side of a run: a scratch folder, and the wardens that work in it.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Instant;

use super::protocol::{Refusal, Run, RunRequest, SCRATCH_MARKER, Stop, WARDEN_FLAG};
use super::sandbox::Sandbox;
use crate::failure::{Failure, Result};
use crate::files::draft::Draft;
use crate::system;

/// Runs programs. Clones share their wardens and their scratch folder.
#[derive(Clone)]
pub struct RunnerPool {
    shared: Arc<SharedRunners>,
    deadline: Option<Instant>,
    sandbox: Option<Arc<Sandbox>>,
}

struct SharedRunners {
    idle: Mutex<Vec<Runner>>,
    /// Every run holds this. One that must have the machine to itself holds it alone.
    machine: RwLock<()>,
    folders_made: AtomicUsize,
    root: Draft,
}

/// What else may run at the same time as a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exclusivity {
    Shared,
    Alone,
    /// It is known to wait and not to work, so it need not stop for a program that runs alone.
    Unnoticed,
}

impl RunnerPool {
    pub fn open() -> Result<Self> {
        let root = Draft::scratch_folder()?;
        let marker = root.path().join(SCRATCH_MARKER);
        std::fs::write(&marker, "").map_err(Failure::cannot("write", &marker))?;
        let shared = SharedRunners {
            idle: Mutex::default(),
            machine: RwLock::default(),
            folders_made: 0.into(),
            root,
        };
        Ok(Self { shared: Arc::new(shared), deadline: None, sandbox: None })
    }

    /// The same pool, whose runs are confined to this sandbox, or to none.
    pub fn confined(&self, sandbox: Option<Sandbox>) -> Self {
        Self { sandbox: sandbox.map(Arc::new), ..self.clone() }
    }

    pub fn sandbox(&self) -> Option<&Sandbox> {
        self.sandbox.as_deref()
    }

    /// The folder that holds every program's files.
    pub fn scratch_folder(&self) -> &Path {
        self.shared.root.path()
    }

    /// The same pool, whose runs fail with [`Failure::out_of_time`] once `deadline` has passed.
    pub fn until(&self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self.clone() }
    }

    /// Fails if the deadline has passed.
    pub fn check_time(&self) -> Result<()> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Failure { out_of_time: true, ..Failure::new("the time has run out") });
        }
        Ok(())
    }

    pub fn new_folder(&self) -> Result<PathBuf> {
        let number = self.shared.folders_made.fetch_add(1, Ordering::Relaxed);
        let folder = self.shared.root.path().join(number.to_string());
        std::fs::create_dir(&folder).map_err(Failure::cannot("make", &folder))?;
        Ok(folder)
    }

    pub fn run(&self, request: &RunRequest, input: &[u8]) -> Result<Run> {
        self.run_with(Exclusivity::Shared, request, input)
    }

    pub fn run_with(
        &self,
        exclusivity: Exclusivity,
        request: &RunRequest,
        input: &[u8],
    ) -> Result<Run> {
        let SharedRunners { idle, machine, root, .. } = &*self.shared;
        let _shared = (exclusivity == Exclusivity::Shared).then(|| machine.read());
        let _alone = (exclusivity == Exclusivity::Alone).then(|| machine.write());
        self.check_time()?;
        let mut request = request.clone();
        request.access =
            self.sandbox().map(|sandbox| sandbox.access_for(request.command[0].as_ref()));
        if let Some(deadline) = self.deadline {
            request.wall = request.wall.min(deadline.saturating_duration_since(Instant::now()));
        }

        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut runner = spare.map_or_else(|| Runner::start(root.path()), Ok)?;
        // A runner that has failed is not used again.
        let reply = runner.exchange(&request, input).map_err(|_| {
            Failure::new("the helper process has stopped").help("the program may have killed it")
        })?;
        idle().push(runner);

        let run = reply.map_err(|refusal| refusal_in_words(refusal, &request))?;
        if run.stopped == Some(Stop::WallTime) {
            self.check_time()?;
        }
        Ok(run)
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
    replies: BufReader<ChildStdout>,
}

impl Runner {
    fn start(root: &Path) -> Result<Self> {
        let start = || {
            let mut warden = Command::new(std::env::current_exe()?);
            warden.arg(WARDEN_FLAG).arg(root).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut process = system::shield_from_interrupts(&mut warden).spawn()?;
            let replies = BufReader::new(process.stdout.take().expect("it was piped"));
            Ok(Self { process, replies })
        };
        start().map_err(Failure::cannot("start", Path::new("a helper process")))
    }

    fn exchange(&mut self, request: &RunRequest, input: &[u8]) -> io::Result<Result<Run, Refusal>> {
        let heading = serde_json::to_vec(&(request, input.len()))?;
        let requests = self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        requests.write_all(&[&heading[..], b"\n", input].concat())?;
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the warden's input, which tells it to clean up.
        let _ = self.process.wait();
    }
}
