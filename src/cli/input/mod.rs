//! The one reader: bytes to coins, leniently for solving and strictly for validating.

mod excerpt;
mod grouping;
mod heading;
mod lenient;
mod lexer;
mod number;
pub mod strict;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use lenient::Count;

use crate::cli::failure::{Failure, Result, note};
use crate::cli::words::clipped;

/// The file name that stands for standard input.
pub const STDIN: &str = "-";

pub const MAX_BYTES: u64 = 512 << 20;

pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    pub fn flag(name: &str, value: &str) -> Self {
        Self { name: name.to_owned(), bytes: value.into() }
    }

    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, reader, size) = open(path)?;
        let too_large = || {
            Failure::new(format!("{name} is over the limit of {} MiB", MAX_BYTES >> 20))
                .help("use a smaller stack")
        };
        if size > MAX_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        let read = reader.take(MAX_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(Failure::cannot("read", Path::new(&name)))? as u64 > MAX_BYTES {
            return Err(too_large());
        }
        Ok(Self { name, bytes })
    }

    /// Reads the stack, with a note on any title that was skipped.
    pub fn coins(&self, count: Count) -> Result<Vec<i64>> {
        self.parse(count, note)
    }

    /// UTF-8, or what a byte order mark names.
    pub fn text(&self) -> Cow<'_, str> {
        encoding_rs::UTF_8.decode(&self.bytes).0
    }

    pub fn parse(&self, count: Count, note: impl FnOnce(String)) -> Result<Vec<i64>> {
        let text = self.text();
        let mut reader = lenient::Reader::new(&text, count);
        let outcome = reader.read();
        if let Some(title) = &reader.first_title {
            let (line, _) = excerpt::locate(&text, title.start);
            let more = match reader.titles - 1 {
                0 => String::new(),
                more => format!(", and {more} more like it"),
            };
            let title = clipped(&text[title.clone()], 40);
            note(format!("skipped line {line} of {}, `{title}`, as a title{more}", self.name));
        }
        outcome.map(|()| reader.coins).map_err(|fault| Failure {
            excerpt: fault.span.map(|span| excerpt::draw(&self.name, &text, span, fault.label)),
            ..fault.failure
        })
    }
}

/// The name to show, the contents, and their size if it is known, or else 0.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>, u64)> {
    if path == Path::new(STDIN) {
        return Ok(("standard input".to_owned(), Box::new(io::stdin()), 0));
    }
    let file = File::open(path).map_err(Failure::cannot("read", path))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    Ok((clipped(&path.to_string_lossy(), 200), Box::new(file), size))
}
