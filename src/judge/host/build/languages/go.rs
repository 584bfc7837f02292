//! Go.

use super::{Language, Syntax, Tool};
use crate::failure::Result;
use crate::judge::host::build::{Build, Compiler, Executable, SourceFile, code, words};
use crate::judge::regex;

const DRIVER: &str = include_str!("../drivers/driver.go");

/// The packages that LeetCode imports for a file which uses them.
const PACKAGES: &str = "bytes cmp container/heap container/list fmt maps math math/big math/bits \
    math/rand slices sort strconv strings";

pub const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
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
    syntax: Syntax::Script,
    definition: r"\bfunc\s+(\w+)\s*\(([^()]+)\)",
    parameters: 1,
    grammar: None,
    runtime: None,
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
    let command_line = Some(compiler.command_line(&tool, &["build"], file));
    let program = Executable { command_line, ..compiler.executable() };
    let Some(sandbox) = compiler.pool.sandbox() else {
        return compiler.compile(file, &tool, &arguments, program);
    };
    // Without its cache, Go would compile its whole library for every student.
    let cache = compiler.ask_unconfined([&tool[..], &words(["env", "GOCACHE"])].concat())?.output;
    let _ = std::fs::create_dir_all(&cache);
    let pool = &compiler.pool.confined(Some(sandbox.with_writable(cache.as_ref())));
    Compiler { pool, ..compiler.clone() }.compile(file, &tool, &arguments, program)
}

/// A site's file, with its imports and without its own package line. Its lines do not move.
fn as_main_package(file: &SourceFile) -> String {
    let code = file.code();
    let mut start = "package main; ".to_owned();
    for package in PACKAGES.split(' ') {
        let name = package.rsplit('/').next().unwrap_or(package);
        let is_used = regex(&format!(r"[^\w.]{name}\.[A-Z]")).is_match(&code);
        if is_used && !file.submitted.contains(&format!("\"{package}\"")) {
            start += &format!("import \"{package}\"; ");
        }
    }
    let package_line = regex(r"\bpackage\s+\w+;?").find(&code).map(|found| found.range());
    // Its own `main` stays under another name, since Go refuses an import that is not used.
    let text = code::blanked(&file.submitted, package_line);
    start + &regex(r"\bfunc\s+main\b").replace(&text, "func xoincOwnMain")
}
