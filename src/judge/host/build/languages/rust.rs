//! Rust.

use std::fs;

use super::{Tool, Toolchain};
use crate::failure::{Failure, Result};
use crate::judge::host::build::standards::Standard;
use crate::judge::host::build::{Build, Compiler, Executable, words};
use crate::judge::source::method::SiteMethod;
use crate::judge::source::{SourceFile, language};
use crate::system::{Os, USUAL_STACK};

const DRIVER: &str = include_str!("../drivers/driver.rs");

pub const RUST: Toolchain = Toolchain {
    language: &language::RUST,
    tool: Tool {
        variable: Some("RUSTC"),
        names: &["rustc"],
        version: "--version",
        to_install: ["install Rust from rustup.rs"; 3],
    },
    runtime: None,
    empty_program: "fn main() {}\n",
    build,
};

fn build(file: &SourceFile, compiler: &Compiler) -> Result<Build> {
    let tool = compiler.find(file.language)?;
    compiler.copy_companions("")?;
    let caller = file.method.as_ref().map(|method| caller(file, method));
    let text = file.submitted.clone() + &caller.unwrap_or_default();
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
    let editions = ["--edition=2021", "--edition=2024"].map(Standard::always);
    compiler.under_some_standard(&editions, |standard| {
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

/// What the site adds below a file: the type `Solution`, and a `main` that calls the method.
fn caller(file: &SourceFile, method: &SiteMethod) -> String {
    let parsed = file.parse();
    let tokens = parsed.root().tokens();
    let is_declared = tokens.windows(2).any(|pair| {
        let names_owner = method.owners.last().is_some_and(|owner| owner == pair[1].text());
        names_owner && ["struct", "enum", "mod"].contains(&pair[0].text())
    });
    let owner = method.owners.last().filter(|_| !is_declared);
    let declaration = owner.map(|owner| format!("pub struct {owner};")).unwrap_or_default();
    let is_borrowed = method.parameters.iter().any(|it| it.type_name.starts_with('&'));
    let coins = if is_borrowed { "&mut coins" } else { "coins" };
    let call = format!("|mut coins| {}({coins})", method.full_name().replace('.', "::"));
    format!("\n{declaration}\nmod driver {{\n{DRIVER}}}\nfn main() {{ driver::drive({call}) }}\n")
}
