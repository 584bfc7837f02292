//! Times a whole process and finds its peak memory.

use std::ffi::OsStr;
use std::io;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub const STOPWATCH: &str = "--as-stopwatch";
pub const TEXTBOOK: &str = "--as-textbook";

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: f64,
}

pub fn this_program() -> String {
    std::env::current_exe().unwrap().into_os_string().into_string().unwrap()
}

/// Returns the cost, and all that the command printed.
///
/// A child inherits its parent's peak memory on Linux, so a small go-between starts it.
pub fn run(command: &[impl AsRef<OsStr>]) -> (Cost, String) {
    let output = Command::new(this_program()).arg(STOPWATCH).args(command).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let mut parts = text.splitn(3, ' ');
    let [seconds, bytes] = [(); 2].map(|()| parts.next().unwrap().parse().unwrap());
    (Cost { seconds, bytes }, parts.collect())
}

/// Prints the command's seconds and bytes, and then its output.
pub fn serve_as_stopwatch(command: &[String]) {
    let started = Instant::now();
    let child = Command::new(&command[0]).args(&command[1..]).stdout(Stdio::piped()).spawn();
    let (output, ended) = child
        .and_then(|mut child| {
            Ok((io::read_to_string(child.stdout.take().unwrap())?, child.wait4()?))
        })
        .unwrap();
    let seconds = started.elapsed().as_secs_f64();
    print!("{seconds} {} {output}", ended.rusage.maxrss);
}
