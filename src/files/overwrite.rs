//! Which files must not be written over.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use same_file::Handle;

use crate::failure::{Failure, Result};
use crate::files::input::STDIN;
use crate::stacks::read::{self, Count};

/// What a file holds, or is about to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Program,
    Page,
    Stack,
    Other,
}

const SOURCE_EXTENSIONS: [&str; 16] = [
    "c", "cc", "cpp", "cxx", "c++", "h", "hpp", "java", "py", "rs", "go", "js", "kt", "pas", "cs",
    "sh",
];

/// How scripts start, and programs for Linux, Windows, macOS and the JVM.
const PROGRAM_STARTS: [&[u8]; 5] =
    [b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

/// Enough of a file to tell its kind.
const SAMPLED_BYTES: usize = 64 << 10;

/// Refuses to replace one of the command's `inputs`, or a file that is plainly of another kind.
pub fn check(path: &Path, writing: FileKind, inputs: &[&Path]) -> Result<()> {
    let refuse = |what: &str| {
        let cause = format!("writing to {} would overwrite {what}", path.display());
        Err(Failure::new(cause).help("name another file, or remove this one first"))
    };
    let Some(target) = handle(path) else { return Ok(()) };
    if inputs.iter().any(|input| handle(input).as_ref() == Some(&target)) {
        return refuse("the input");
    }
    match kind_of(path) {
        None => Ok(()),
        Some(kind) if kind == writing => Ok(()),
        Some(FileKind::Program) => refuse("a program"),
        Some(FileKind::Page) => refuse("a web page"),
        Some(FileKind::Stack) => refuse("a stack"),
        Some(FileKind::Other) if writing == FileKind::Page => {
            refuse("a file that is not a web page")
        }
        Some(FileKind::Other) => Ok(()),
    }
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

/// None for an empty file, in which there is nothing to lose.
fn kind_of(path: &Path) -> Option<FileKind> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(SAMPLED_BYTES as u64).read_to_end(&mut start).ok()?;
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let text = read::decode(&start);
    if text.trim().is_empty() {
        return None;
    }
    let is_program = PROGRAM_STARTS.iter().any(|magic| start.starts_with(magic))
        || SOURCE_EXTENSIONS.contains(&extension.as_str());
    let opening: String = text.trim_start().chars().take(20).collect::<String>().to_lowercase();
    Some(if is_program {
        FileKind::Program
    } else if opening.starts_with("<!doctype html") || opening.starts_with("<html") {
        FileKind::Page
    } else if extension == "in"
        || is_stack(&text, fs::metadata(path).ok()?.len() > start.len() as u64)
    {
        FileKind::Stack
    } else if ["html", "htm"].contains(&extension.as_str()) {
        FileKind::Page
    } else {
        FileKind::Other
    })
}

/// An answer or two must not pass for a stack, so a stack here has at least three coins.
fn is_stack(text: &str, is_cut_short: bool) -> bool {
    if is_cut_short {
        return text.bytes().all(|byte| b"0123456789-,[ \t\r\n".contains(&byte));
    }
    let is_json_object = text.starts_with("{\"");
    !is_json_object && read::stack(text, Count::First).is_ok_and(|reading| reading.coins.len() >= 3)
}
