//! Which files must not be written over.

use std::path::Path;

use same_file::Handle;

use crate::failure::{Failure, Result};
use crate::files::input::STDIN;

const SOURCE_EXTENSIONS: [&str; 16] = [
    "c", "cc", "cpp", "cxx", "c++", "h", "hpp", "java", "py", "rs", "go", "js", "kt", "pas", "cs",
    "sh",
];

/// Refuses to replace one of the command's `inputs`, or a file that is named like source code.
pub fn check(path: &Path, inputs: &[&Path]) -> Result<()> {
    let refuse = |what: &str| {
        let cause = format!("writing to {} would overwrite {what}", path.display());
        Err(Failure::new(cause).help("name another file, or remove this one first"))
    };
    let Some(target) = handle(path) else { return Ok(()) };
    if inputs.iter().any(|input| handle(input).as_ref() == Some(&target)) {
        return refuse("the input");
    }
    let extension = path.extension().unwrap_or_default();
    if SOURCE_EXTENSIONS.iter().any(|source| extension.eq_ignore_ascii_case(source)) {
        return refuse("a program");
    }
    Ok(())
}

/// Refuses to read a file that standard output is adding to, which would never end.
pub fn check_not_stdout(input: &Path) -> Result<()> {
    if handle(input).is_some_and(|input| Handle::stdout().is_ok_and(|stdout| stdout == input)) {
        return Err(Failure::new("the output goes to the file that is being read")
            .help("send it to another file"));
    }
    Ok(())
}

/// None for anything but a plain file. Opening a named pipe would block.
pub fn handle(path: &Path) -> Option<Handle> {
    let handle = if path == Path::new(STDIN) {
        Handle::stdin()
    } else if path.is_file() {
        Handle::from_path(path)
    } else {
        return None;
    };
    handle
        .ok()
        .filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}
