//! Where a result goes. A file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::cli::failure::{Failure, Result};

/// A file, or standard output.
pub struct Destination(Option<PathBuf>);

impl Destination {
    pub const STDOUT: Self = Self(None);

    /// Refuses now, before any long work, a file that is the `input` or cannot be written.
    pub fn new(path: Option<&Path>, input: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self::STDOUT);
        };
        if path.is_dir() {
            return Err(Failure::new(format!("{} is a folder", path.display())).help("name a file"));
        }
        if is_stream(path) {
            return Ok(Self(Some(path.to_owned())));
        }
        // Follow a link, so that it is the file behind it that is replaced.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if input.and_then(|input| input.canonicalize().ok()).as_ref() == Some(&real) {
            let cause = format!("writing to {} would overwrite the input", path.display());
            return Err(Failure::new(cause).help("name another file"));
        }
        draft_of(&real).map_err(Failure::cannot("write", path))?;
        Ok(Self(Some(real)))
    }

    pub fn write(&self, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            contents(&mut out)?;
            Ok(out.flush()?)
        };
        let Some(path) = &self.0 else { return buffered(&mut io::stdout().lock()) };
        let cannot_write = Failure::cannot("write", path);
        if is_stream(path) {
            return buffered(&mut File::options().append(true).open(path).map_err(cannot_write)?);
        }
        let mut draft = draft_of(path).map_err(&cannot_write)?;
        buffered(draft.as_file_mut())?;
        draft.persist(path).map_err(|failed| cannot_write(failed.error))?;
        Ok(())
    }
}

/// A device or a pipe is written to, never replaced. So is whatever `/dev/stdout` leads to.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// An empty file beside `path`, with the permissions that `path` has or would get.
fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(path) {
        if existing.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(draft)
}

pub fn json_line(out: &mut dyn Write, value: &impl serde::Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
