//! Python 3, which is run with room for deep recursion.

use std::ffi::OsString;

use super::{Language, Runtime, Syntax, Tool};
use crate::failure::Result;
use crate::judge::host::build::compiler::{installed, missing};
use crate::judge::host::build::{Build, Compiler, Executable, Purpose, SourceFile, words};
use crate::judge::source::syntax::Grammar;
use crate::words::clipped;

const DRIVER: &str = include_str!("../drivers/xoinc_driver.py");

const PAIRS: &str = include_str!("../drivers/xoinc_pairs.py");

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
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
    syntax: Syntax::Python,
    definition: r"\bdef\s+(\w+)\s*\(((?:[^()]|\([^()]*\))+)\)",
    parameters: 1,
    grammar: Some(Grammar::Python),
    runtime: Some(Runtime {
        commands: &["python", "pypy", "py"],
        empty: &["-c", "pass"],
        flags: |_| Vec::new(),
    }),
    build,
};

fn build(file: &SourceFile, compiler: &Compiler) -> Result<Build> {
    let (tool, interpreter) = find_interpreter(compiler)?;
    compiler.write("xoinc_driver.py", DRIVER)?;
    compiler.write("source.txt", &file.submitted)?;
    compiler.write("xoinc_pairs.py", PAIRS)?;
    let path = file.folder()?.join(file.name());
    let arguments_for = |driver: &str| {
        let files = [compiler.home.join(driver), compiler.home.join("source.txt"), path.clone()];
        [words(["-B", "-Xutf8"]), words(compiler.flags), words(files)].concat()
    };
    let mut arguments = arguments_for("xoinc_driver.py");

    let action = match &file.method {
        Some(method) => {
            let class = method.owners.join(".");
            let call = match (class.is_empty(), method.has_self) {
                (false, _) => format!("{class}().{}(coins)", method.name),
                (true, false) => format!("{}(coins)", method.name),
                (true, true) => format!("{}(None, coins)", method.name),
            };
            words(["call".to_owned(), format!("lambda coins: {call}")])
        }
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
    compiler.compile(file, &interpreter, &arguments, program)
}

/// The first command that really is Python 3, and the interpreter behind it.
///
/// On a new Windows, `python3` only says how to get Python. And a version manager's script in
/// front of the interpreter would slow every run.
fn find_interpreter(compiler: &Compiler) -> Result<(Vec<OsString>, Vec<OsString>)> {
    let question = words(["-Xutf8", "-c", "import sys; print(sys.executable)"]);
    let mut complaint = String::new();
    for tool in installed(&PYTHON)? {
        match compiler.ask_unconfined([&tool[..], &question].concat()) {
            Ok(run) if run.finished() => {
                let is_named_well = Language::of_interpreter(run.output.as_ref()).is_some();
                let interpreter = if is_named_well { words([run.output]) } else { tool.clone() };
                return Ok((tool, interpreter));
            }
            Ok(run) => complaint = run.errors,
            Err(failure) if failure.out_of_time => return Err(failure),
            Err(failure) => complaint = failure.cause,
        }
    }
    Err(missing(&PYTHON, &format!("which does not start: {}", clipped(&complaint, 200))))
}
