//! Rust.

use std::fs;

use super::{Language, Syntax, Tool};
use crate::failure::{Failure, Result};
use crate::judge::host::build::{Build, Compiler, Executable, SourceFile, words};
use crate::judge::regex;
use crate::system::{Os, USUAL_STACK};

const DRIVER: &str = include_str!("../drivers/driver.rs");

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    tool: Tool {
        variable: Some("RUSTC"),
        names: &["rustc"],
        version: "--version",
        to_install: ["install Rust from rustup.rs"; 3],
    },
    syntax: Syntax::Braces,
    definition: r"\bfn\s+(\w+)\s*\(([^()]+)\)",
    parameters: 1,
    grammar: None,
    runtime: None,
    build,
};

fn build(file: &SourceFile, compiler: &Compiler) -> Result<Build> {
    let tool = compiler.find(file.language)?;
    let mut text = file.submitted.clone();
    if let Some(method) = &file.method {
        let owner = method.owners.last();
        let is_declared =
            |name: &str| regex(&format!(r"\bstruct\s+{name}\b")).is_match(&file.code());
        if let Some(owner) = owner.filter(|owner| !is_declared(owner)) {
            text += &format!("\npub struct {owner};");
        }
        let path = method.full_name().replace('.', "::");
        text += &format!("\nmod driver {{\n{DRIVER}}}\nfn main() {{ driver::drive({path}) }}\n");
    }
    // A file that is unchanged is built where it is, so that it finds its own modules.
    let source = if fs::read(&file.path).is_ok_and(|saved| saved == text.as_bytes()) {
        std::path::absolute(&file.path).map_err(Failure::cannot("find", &file.path))?.into()
    } else {
        compiler.write(&file.copy_name(), &text)?
    };

    let mut link_flags = Os::HERE.link_flags();
    if Os::HERE == Os::Windows {
        let version = compiler.ask([tool.clone(), words(["-vV"])].concat())?;
        if version.output.contains("msvc") {
            link_flags = vec![format!("/STACK:{USUAL_STACK}")];
        }
    }
    compiler.under_some_standard(&["--edition=2021", "--edition=2024"], "--edition", |standard| {
        let flags = Vec::from_iter(standard.into_iter().chain(["-O"]));
        let mut arguments = words(flags.iter().chain(&["--crate-name=solution", "-Awarnings"]));
        arguments.extend(words(compiler.flags).into_iter().chain([source.clone()]));
        arguments.extend(link_flags.iter().map(|flag| format!("-Clink-arg={flag}").into()));
        arguments.extend(compiler.output());
        let command_line = Some(compiler.command_line(&tool, &flags, file));
        let program = Executable { command_line, standard, ..compiler.executable() };
        compiler.compile(file, &tool, &arguments, program)
    })
}
