//! Where a result goes. A file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::overwrite;
use crate::failure::{Failure, Result};
use crate::files::draft::Draft;

pub enum Destination {
    Stdout,
    /// A device, a pipe, or a file that the shell has opened. It is added to, never replaced.
    Stream(PathBuf),
    File(PathBuf),
}

/// Linux gives up on a chain of links at this length too.
const MOST_LINKS: usize = 40;

impl Destination {
    /// Refuses now, before any long work, a file that cannot or must not be written.
    pub fn new(path: Option<&Path>, inputs: &[&Path]) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self::Stdout);
        };
        if path.is_dir() {
            return Err(Failure::new(format!("{} is a folder", path.display())).help("name a file"));
        }
        let Some(file) = file_behind(path).map_err(Failure::cannot("write", path))? else {
            let is_stdout =
                overwrite::handle(path).is_some_and(|file| Handle::stdout().ok() == Some(file));
            return Ok(if is_stdout { Self::Stdout } else { Self::Stream(path.to_owned()) });
        };
        // A link may have a harmless name, and lead to source code.
        [path, &file].into_iter().try_for_each(|name| overwrite::check(name, inputs))?;
        draft_of(&file).map_err(Failure::cannot("write", path))?;
        Ok(Self::File(file))
    }

    pub fn write(&self, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            contents(&mut out)?;
            Ok(out.flush()?)
        };
        match self {
            Self::Stdout => buffered(&mut io::stdout().lock()),
            Self::Stream(path) => {
                let stream = File::options().append(true).open(path);
                buffered(&mut stream.map_err(Failure::cannot("write", path))?)
            }
            Self::File(path) => {
                let (draft, mut file) = draft_of(path).map_err(Failure::cannot("write", path))?;
                buffered(&mut file)?;
                draft
                    .publish(|draft| fs::rename(draft, path))
                    .map_err(Failure::cannot("write", path))
            }
        }
    }
}

/// Follows links to the file that is meant, which need not exist yet. None for a stream.
fn file_behind(path: &Path) -> io::Result<Option<PathBuf>> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Ok(None);
    }
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        let lists_open_files =
            folder.ends_with("fd") && (folder.starts_with("/dev") || folder.starts_with("/proc"));
        match fs::read_link(&path) {
            _ if lists_open_files => return Ok(None),
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// An empty file beside `path`, with the permissions that `path` has or would get.
fn draft_of(path: &Path) -> io::Result<(Draft, File)> {
    let (draft, file) = Draft::new(path.parent().unwrap_or(path), |draft| File::create_new(draft))?;
    if let Ok(existing) = fs::metadata(path) {
        if existing.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        file.set_permissions(existing.permissions())?;
    }
    Ok((draft, file))
}

pub fn json_line(out: &mut dyn Write, value: &impl serde::Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
