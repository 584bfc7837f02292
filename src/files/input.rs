//! The bytes of an input file, and its name for messages.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::failure::{Failure, Result};
use crate::stacks::read::{self, Count, Reading};
use crate::words::shown;

/// The file name that stands for standard input.
pub const STDIN: &str = "-";

pub const MAX_BYTES: u64 = 512 << 20;

pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    pub fn flag(name: &str, value: &str) -> Self {
        Self { name: name.to_owned(), bytes: value.into() }
    }

    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_watched(path, |_| Ok(()))
    }

    /// The same, but `watch` sees each piece as it arrives, and may refuse the file.
    pub fn open_watched(path: &Path, mut watch: impl FnMut(&[u8]) -> Result<()>) -> Result<Self> {
        const PIECE_BYTES: u64 = 1 << 20;
        let (name, mut reader, size) = open(path)?;
        let too_large = || {
            Failure::new(format!("{name} is over the limit of {} MiB", MAX_BYTES >> 20))
                .help("use a smaller stack")
        };
        if size > MAX_BYTES {
            return Err(too_large());
        }
        let unreadable = Failure::cannot("read", Path::new(&name));
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size as usize).map_err(|error| unreadable(error.into()))?;
        loop {
            let start = bytes.len();
            if reader.by_ref().take(PIECE_BYTES).read_to_end(&mut bytes).map_err(&unreadable)? == 0
            {
                break;
            }
            if bytes.len() as u64 > MAX_BYTES {
                return Err(too_large());
            }
            watch(&bytes[start..])?;
        }
        drop(unreadable);
        Ok(Self { name, bytes })
    }

    pub fn text(&self) -> Cow<'_, str> {
        read::decode(&self.bytes)
    }

    pub fn read(&self, count: Count) -> Result<Reading> {
        read::stack(&self.text(), count).map_err(|failure| failure.within(&self.name))
    }
}

/// The name to show, the contents, and their size if it is known, or else 0.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>, u64)> {
    if path == Path::new(STDIN) {
        return Ok(("standard input".to_owned(), Box::new(io::stdin()), 0));
    }
    let file = File::open(path).map_err(Failure::cannot("read", path))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    Ok((shown(path), Box::new(file), size))
}
