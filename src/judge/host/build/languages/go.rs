//! Go.

use super::{Tool, Toolchain};
use crate::failure::Result;
use crate::judge::host::build::{Build, Compiler, Executable, words};
use crate::judge::source::outline::Outline;
use crate::judge::source::syntax::Piece;
use crate::judge::source::{SourceFile, code, language};

const DRIVER: &str = include_str!("../drivers/driver.go");

/// The packages that LeetCode imports for a file which uses them.
const PACKAGES: &str = "bytes cmp container/heap container/list fmt maps math math/big math/bits \
    math/rand slices sort strconv strings";

pub const GO: Toolchain = Toolchain {
    language: &language::GO,
    tool: Tool {
        variable: None,
        names: &["go"],
        version: "version",
        to_install: [
            "install it, as with `sudo apt install golang-go`",
            "install Go from go.dev, or with `brew install go`",
            "install Go from go.dev, or with `winget install GoLang.Go`",
        ],
    },
    runtime: None,
    empty_program: "package main\n\nfunc main() {}\n",
    build,
};

fn build(file: &SourceFile, compiler: &Compiler) -> Result<Build> {
    let tool = compiler.find(file.language)?;
    let mut arguments = words(["build"]);
    arguments.extend(compiler.output().into_iter().chain(words(compiler.flags)));
    let text = match &file.method {
        Some(method) => {
            let main = format!("{DRIVER}\nfunc main() {{ xoincDrive({}) }}\n", method.name);
            arguments.push(compiler.write("driver.go", &main)?);
            as_main_package(file)
        }
        None => file.submitted.clone(),
    };
    arguments.push(compiler.write(&file.copy_name(), &text)?);
    arguments.extend(compiler.copy_companions("")?);
    let command_line = Some(compiler.command_line(&tool, &["build"], file));
    let program = Executable { command_line, ..compiler.executable() };
    compiler.compile(file, &tool, &arguments, program)
}

/// A site's file, with its imports and without its own package line. Its lines do not move.
fn as_main_package(file: &SourceFile) -> String {
    let parsed = file.parse();
    let tokens = parsed.root().tokens();
    let mut start = "package main; ".to_owned();
    for package in PACKAGES.split(' ') {
        let name = package.rsplit('/').next().unwrap_or(package);
        let is_use = |tokens: &[Piece]| {
            let [before, first, dot, member] = [0, 1, 2, 3].map(|index| tokens[index].text());
            before != "." && [first, dot] == [name, "."] && member.starts_with(char::is_uppercase)
        };
        let is_used = tokens.windows(4).any(is_use);
        if is_used && !file.submitted.contains(&format!("\"{package}\"")) {
            start += &format!("import \"{package}\"; ");
        }
    }
    let package_line = match &tokens[..] {
        [keyword, name, next, ..] if keyword.text() == "package" => {
            let last = if next.text() == ";" { next } else { name };
            Some(keyword.span().start..last.span().end)
        }
        _ => None,
    };
    let mut text = code::blanked(&file.submitted, package_line);
    // Its own `main` stays under another name, since Go refuses an import that is not used.
    if let Some(main) = Outline::of(parsed.root()).mains().next() {
        text.replace_range(main.path.span(), "xoincOwnMain");
    }
    start + &text
}
