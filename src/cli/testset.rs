//! `xoinc testset`: cases with answers that no catalogued mistake survives.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::cli::terminal::note;
use crate::cli::terminal::style;
use crate::failure::{Failure, Result};
use crate::judge::testset::{cases, create, layout::Format};

#[derive(Args)]
pub struct Testset {
    /// A folder that is new or empty
    folder: PathBuf,

    /// How to lay the cases out
    #[arg(long, value_name = "NAME", default_value = "usaco", ignore_case = true)]
    format: Format,

    /// Another seed gives other cases, which a solver cannot know in advance
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

impl Testset {
    pub fn run(self) -> Result<()> {
        let folder = &self.folder;
        if folder.exists()
            && fs::read_dir(folder).map_err(Failure::cannot("use", folder))?.next().is_some()
        {
            return Err(Failure::new(format!("{} already has files in it", folder.display()))
                .help("name a new or empty folder"));
        }
        let cases = cases::choose(self.seed)?;
        let defeats = cases::defeats(&cases)?;
        create(folder, &self.format.files(&cases)).map_err(Failure::cannot("write", folder))?;

        let short_name = folder
            .canonicalize()
            .ok()
            .and_then(|path| Some(path.file_name()?.to_owned()))
            .unwrap_or_default();
        let is_short_name = short_name
            .as_encoded_bytes()
            .iter()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
        if self.format == Format::Kattis && !is_short_name {
            note("Kattis wants the folder's name to be of a to z and 0 to 9 only; rename it");
        }
        let mut out = style::stdout();
        writeln!(
            out,
            "Wrote {} cases to {}. Each known mistake fails on one:",
            cases.len(),
            crate::words::shown(folder)
        )?;
        let row = |(name, case): &(&str, usize)| {
            ([(*name).to_owned(), format!("{}.in", self.format.stem(*case))], String::new())
        };
        style::columns(
            &mut out,
            ["mistake", "defeated by"],
            &defeats.iter().map(row).collect::<Vec<_>>(),
        )?;
        Ok(out.flush()?)
    }
}
