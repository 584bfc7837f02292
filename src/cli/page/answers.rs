//! Answers the page's questions, with the native solver and with real compilers.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use hyper::body::Bytes;
use tokio::sync::mpsc::UnboundedSender;

use crate::failure::Result;
use crate::judge::Watcher;
use crate::judge::check::{Agenda, Examination, Listener};
use crate::judge::host::build::{Submission, warm_cache};
use crate::judge::host::run::{Cancellation, RunnerPool};
use crate::judge::host::{self, Host, Overrides};
use crate::judge::problem::task::Task;
use crate::judge::report::Front;
use crate::judge::source::{Language, SourceFile};
use crate::web::program::{self, ProgramChecker};
use crate::web::{Desk, Message, Outbox};

/// Each open tab has a desk, and does not say when it closes.
const MOST_DESKS: usize = 8;

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// By their names, the one that was used last at the back.
#[derive(Default)]
pub struct Desks(Mutex<VecDeque<(String, Arc<Mutex<Desk>>)>>);

impl Desks {
    /// None if the question is about a game that is not kept any more.
    pub fn find(&self, name: &str, question: &str) -> Option<Arc<Mutex<Desk>>> {
        let mut desks = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept =
            desks.iter().position(|(own, _)| own == name).and_then(|place| desks.remove(place));
        let desk = match (kept, question) {
            (Some((_, desk)), _) => desk,
            (None, "stack") => Arc::default(),
            (None, "score" | "turns" | "view") => return None,
            (None, _) => return Some(Arc::default()),
        };
        desks.push_back((name.to_owned(), desk.clone()));
        if desks.len() > MOST_DESKS {
            desks.pop_front();
        }
        Some(desk)
    }
}

pub struct Asked {
    pub question: String,
    pub body: Bytes,
    pub desk: Arc<Mutex<Desk>>,
    pub lines: UnboundedSender<String>,
    pub cancellation: Cancellation,
}

impl Asked {
    pub fn answer(self) {
        let Self { question, body, desk, lines, cancellation } = self;
        let mut halves = body.splitn(2, |&byte| byte == b'\n');
        let state = String::from_utf8_lossy(halves.next().unwrap_or_default());
        let (text, outbox) = (halves.next().unwrap_or_default(), outbox(lines));
        let reply = match question.as_str() {
            "check" => match Compilers::open(cancellation) {
                Ok(compilers) => program::check(&compilers, &state, text, &outbox),
                Err(failure) => program::refusal(&failure),
            },
            _ => {
                let mut desk = desk.lock().unwrap_or_else(PoisonError::into_inner);
                desk.answer(&question, &state, text, &outbox)
            }
        };
        let _ = outbox(Message::Reply(reply));
        // This ends the answer, so that nobody waits for the cache.
        drop(outbox);
        if question == "check" {
            warm_cache(|| {});
        }
    }
}

/// Progress is passed on when its stage changes, and otherwise only now and then.
fn outbox(lines: UnboundedSender<String>) -> Outbox {
    let last_report = Mutex::new((Instant::now(), ""));
    Arc::new(move |message| {
        if let Message::Progress { stage, .. } = message {
            let mut last = last_report.lock().unwrap_or_else(PoisonError::into_inner);
            if last.1 == stage && last.0.elapsed() < REPORT_EVERY {
                return ControlFlow::Continue(());
            }
            *last = (Instant::now(), stage);
        }
        lines.send(message.to_json() + "\n").map_or(ControlFlow::Break(()), ControlFlow::Continue)
    })
}

struct Compilers {
    pool: RunnerPool,
    empty_folder: PathBuf,
}

impl Compilers {
    fn open(cancellation: Cancellation) -> Result<Self> {
        let pool = RunnerPool::open_until(cancellation)?;
        Ok(Self { empty_folder: pool.new_folder()?, pool })
    }
}

impl ProgramChecker for Compilers {
    fn front(&self) -> Front {
        Front::Page
    }

    fn most_coins(&self) -> Option<usize> {
        None
    }

    fn admit(&self, languages: Vec<&'static Language>) -> Result<Vec<&'static Language>> {
        Ok(languages)
    }

    fn empty_folder(&self) -> &Path {
        &self.empty_folder
    }

    fn examine(
        &self,
        file: SourceFile,
        task: &Task,
        agenda: Agenda,
        watcher: Watcher,
        listener: Listener,
    ) -> Result<Examination> {
        let (pool, overrides) = (self.pool.clone(), &Overrides::default());
        let host = Host { pool, task, overrides, width: host::width(), watcher };
        host.examine(&Submission::File(file), agenda, listener)
    }
}
