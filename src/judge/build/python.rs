//! Prepares Python: checks its syntax, and runs it with room for deep recursion.

use std::ffi::OsString;

use super::code::blanked;
use super::compiler::{Built, Compiler};
use super::{Program, SourceFile};
use crate::failure::Failure;

const DRIVER: &str = include_str!("drivers/driver.py");

pub fn build(file: &SourceFile, compiler: &Compiler) -> Built {
    let mut start = compiler.find(file.language)?;
    // A version manager's script in front of the interpreter would slow every run.
    let asking = ["-c", "import sys; print(sys.executable)"].map(OsString::from);
    let real = compiler.ask(&[&start[..], &asking].concat())?;
    let command_line = compiler.shown(&[&start[..], &[file.argument()]].concat());
    if !real.finished() {
        let cause = format!(
            "`{}` does not start: {}",
            start[0].display(),
            crate::words::clipped(&real.errors, 200)
        );
        return Err(Failure::new(cause).help(format!("install {}", file.language.to_install)));
    } else if super::Language::of_interpreter(real.output.as_ref()).is_some() {
        start = vec![real.output.into()];
    }

    let left_out = file.method.iter().flat_map(|method| method.left_out.iter().cloned());
    let text = compiler.write("source.txt", &blanked(&file.text, left_out))?;
    start.push("-B".into());
    start.extend(compiler.flags.iter().map(OsString::from));
    start.extend([
        compiler.write("driver.py", DRIVER)?,
        text,
        file.folder()?.join(file.name()).into(),
    ]);
    let with = |words: &[&str]| {
        start.iter().cloned().chain(words.iter().map(OsString::from)).collect::<Vec<_>>()
    };
    let command = match &file.method {
        Some(method) => with(&["call", &method.owners.join("."), &method.name]),
        None => with(&["run"]),
    };
    Ok(match compiler.compile(&with(&["compile"]), file)? {
        Ok(_) => Ok(Program { command, command_line: Some(command_line), ..Program::default() }),
        Err(error) => Err(super::CompileError { command_line, ..error }),
    })
}
