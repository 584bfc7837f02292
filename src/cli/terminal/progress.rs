//! A bar on standard error, drawn only on a terminal and only for long work.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_millis(500);
const TICKS: u64 = 1000;

/// Dropping it clears the bar.
pub struct Progress {
    label: &'static str,
    started: Instant,
    bar: OnceLock<ProgressBar>,
    on_terminal: bool,
}

impl Progress {
    pub fn new(label: &'static str) -> Self {
        let on_terminal = io::stderr().is_terminal();
        Self { label, started: Instant::now(), bar: OnceLock::new(), on_terminal }
    }

    /// Shows that the fraction `done` of the time has passed, and how much is left.
    pub fn estimate(&self, done: f64) {
        self.show(done, || {
            let left = self.started.elapsed().as_secs_f64() * (1.0 - done) / done;
            Duration::try_from_secs_f64(left).map_or_else(
                |_| String::new(),
                |left| format!("about {} left", HumanDuration(left)),
            )
        });
    }

    pub fn show(&self, done: f64, remark: impl FnOnce() -> String) {
        if !self.on_terminal || self.started.elapsed() < QUIET_FOR {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{prefix} [{bar:30}] {percent:>3}% {msg}")
                .expect("the template is valid")
                .progress_chars("=> ");
            let bar = ProgressBar::new(TICKS).with_style(style).with_prefix(self.label);
            bar.with_finish(ProgressFinish::AndClear)
        });
        bar.set_position((done * TICKS as f64) as u64);
        bar.set_message(remark());
    }
}

/// Shows a bar for each stage of some work in turn.
pub struct Stages(Mutex<Progress>);

impl Stages {
    pub fn new() -> Self {
        Self(Mutex::new(Progress::new("")))
    }

    pub fn show(&self, stage: &'static str, done: f64, remark: String) {
        let Ok(mut progress) = self.0.lock() else { return };
        if progress.label != stage {
            // The wait so far counts, so a later stage shows at once.
            *progress = Progress { started: progress.started, ..Progress::new(stage) };
        }
        progress.show(done, || remark);
    }

    /// Takes the bar away, so that something else can be printed.
    pub fn clear(&self) {
        if let Ok(mut progress) = self.0.lock() {
            progress.bar.take();
        }
    }
}
