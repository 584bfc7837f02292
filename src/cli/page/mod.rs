//! `xoinc page`: serves the web page, or saves the single file that a released command carries.

mod answers;
mod guard;
mod server;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use clap::Args;

use self::guard::Guard;
use super::terminal::note;
use crate::failure::{Failure, Result};
use crate::files::draft;
use crate::files::output::Destination;

#[cfg(has_page)]
const SINGLE_FILE: Option<&str> = Some(include_str!("../../../web/dist/index.html"));
#[cfg(not(has_page))]
const SINGLE_FILE: Option<&str> = None;

#[derive(Args)]
pub struct Page {
    /// Print the page's address, but do not open a browser
    #[arg(long)]
    no_open: bool,

    /// Save the page as one file, which solves, plays and teaches, but checks no programs
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Page {
    pub fn run(self) -> Result<()> {
        if let Some(path) = &self.output {
            return save(path);
        }
        let cannot_listen = Failure::cannot("listen on", Path::new("127.0.0.1"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(&cannot_listen)?;
        let guard = Guard::new(listener.local_addr().map_err(&cannot_listen)?)?;
        draft::listen_for_interrupts();

        writeln!(std::io::stdout(), "{}", guard.address())?;
        if !self.no_open && open::that_detached(guard.issue_ticket()?).is_err() {
            note("no browser could be started, so open that address yourself");
        }
        note("keep this running while you use the page, and end it with Ctrl-C");
        server::serve(listener, guard).map_err(cannot_listen)
    }
}

fn save(path: &Path) -> Result<()> {
    let page = SINGLE_FILE.ok_or_else(|| {
        Failure::new("this xoinc was built without the single file").help(
            "run `xoinc page` with no -o; or in the source folder, run `rustup target add \
             wasm32-unknown-unknown` and `web/build`",
        )
    })?;
    Destination::new(Some(path), &[])?.write(|out| Ok(out.write_all(page.as_bytes())?))
}
