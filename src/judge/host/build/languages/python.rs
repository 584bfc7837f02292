//! Python 3, which is run with room for deep recursion.

use std::ffi::OsString;
use std::sync::OnceLock;

use super::{Runtime, Tool, Toolchain};
use crate::failure::Result;
use crate::judge::host::build::tools::{installed, missing};
use crate::judge::host::build::{Build, Compiler, Executable, Purpose, folder_of, words};
use crate::judge::source::{Language, SourceFile, language, libraries};
use crate::words::clipped;

const DRIVER: &str = include_str!("../drivers/xoinc_driver.py");

const PAIRS: &str = include_str!("../drivers/xoinc_pairs.py");

pub const PYTHON: Toolchain = Toolchain {
    language: &language::PYTHON,
    tool: Tool {
        variable: None,
        names: &["python3", "python", "py"],
        version: "--version",
        to_install: [
            "install it, as with `sudo apt install python3`",
            "install Python from python.org, or with `xcode-select --install`",
            "install Python from python.org, and tick \"Add python.exe to PATH\"",
        ],
    },
    runtime: Some(Runtime { empty: &["-c", "pass"], flags: |_| Vec::new() }),
    empty_program: "",
    build,
};

fn build(file: &SourceFile, compiler: &Compiler) -> Result<Build> {
    let (tool, interpreter) = find_interpreter(compiler)?;
    compiler.write("xoinc_driver.py", DRIVER)?;
    compiler.write("source.txt", &file.submitted)?;
    compiler.write("xoinc_pairs.py", PAIRS)?;
    let path = folder_of(file)?.join(file.name());
    let arguments_for = |driver: &str| {
        let files = [compiler.home.join(driver), compiler.home.join("source.txt"), path.clone()];
        [words(["-B", "-Xutf8"]), words(compiler.flags), words(files)].concat()
    };
    let mut arguments = arguments_for("xoinc_driver.py");

    let action = match &file.method {
        Some(method) => words(["call".to_owned(), method.as_python_function()]),
        None => words(["run"]),
    };
    let command = [&interpreter[..], &arguments, &action].concat();
    let command_line = Some(compiler.command_line(&tool, &[], file));
    let driver = Some([&interpreter[..], &arguments_for("xoinc_pairs.py"), &action].concat());
    let program = Executable { command_line, driver, ..compiler.program(command) };
    if compiler.purpose == Purpose::Screening {
        return Ok(Build::Ready(program));
    }
    arguments.push("compile".into());
    arguments.extend(words(libraries::named_in(file, &file.code())));
    compiler.compile(file, &interpreter, &arguments, program)
}

/// The first command that really is Python 3, and the interpreter behind it.
///
/// On a new Windows, `python3` only says how to get Python. And a version manager's script in
/// front of the interpreter would slow every run, so it is asked only once.
fn find_interpreter(compiler: &Compiler) -> Result<(Vec<OsString>, Vec<OsString>)> {
    static FOUND: OnceLock<(Vec<OsString>, Vec<OsString>)> = OnceLock::new();
    if let Some(found) = FOUND.get() {
        return Ok(found.clone());
    }
    let question = words(["-Xutf8", "-c", "import sys; print(sys.executable)"]);
    let mut complaint = String::new();
    for tool in installed(PYTHON.language)? {
        match compiler.ask_unconfined([&tool[..], &question].concat()) {
            Ok(run) if run.finished() => {
                let is_named_well = Language::of_interpreter(run.output.as_ref()).is_some();
                let interpreter = if is_named_well { words([run.output]) } else { tool.clone() };
                return Ok(FOUND.get_or_init(|| (tool, interpreter)).clone());
            }
            Ok(run) => complaint = run.errors,
            Err(failure) if failure.out_of_time => return Err(failure),
            Err(failure) => complaint = failure.cause,
        }
    }
    Err(missing(PYTHON.language, &format!("which does not start: {}", clipped(&complaint, 200))))
}
