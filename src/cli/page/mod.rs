//! `xoinc page`: the web page, which a released command carries inside it.

use std::path::{Path, PathBuf};

use clap::Args;

use super::terminal::note;
use crate::failure::{Failure, Result};
use crate::files::output::Destination;
use crate::words::shown;

#[cfg(has_page)]
const PAGE: Option<&str> = Some(include_str!("../../web/dist/index.html"));
#[cfg(not(has_page))]
const PAGE: Option<&str> = None;

#[derive(Args)]
pub struct Page {
    /// Write the page to this file, and do not open it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Page {
    pub fn run(self) -> Result<()> {
        let page = PAGE.ok_or_else(|| {
            Failure::new("this xoinc was built without the page").help(
                "in the source folder, run `rustup target add wasm32-unknown-unknown` and \
                 `web/build`, and then install xoinc again",
            )
        })?;
        let write = |path: &Path| {
            Destination::new(Some(path), &[])?.write(|out| Ok(out.write_all(page.as_bytes())?))
        };
        if let Some(path) = &self.output {
            return write(path);
        }
        // The browser reads the file after we have ended, so it is left behind.
        let folder = crate::system::temporary_folder();
        let made = tempfile::Builder::new()
            .prefix("xoinc-")
            .suffix(".html")
            .disable_cleanup(true)
            .tempfile_in(&folder);
        let path = made.map_err(Failure::cannot("write in", &folder))?.path().to_owned();
        write(&path)?;
        open::that(&path).map_err(|_| {
            Failure::new("no browser could be started")
                .help(format!("open {} yourself", shown(&path)))
        })?;
        note(format!("opened {} in your browser", shown(&path)));
        Ok(())
    }
}
