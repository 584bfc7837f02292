//! JavaScript, on Node.js.

use super::{Language, Runtime, Syntax, Tool};
use crate::failure::Result;
use crate::judge::host::build::{Build, Compiler, Executable, SourceFile, code, words};
use crate::judge::regex;
use crate::system::Os;

const DRIVER: &str = include_str!("../drivers/driver.cjs");

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    tool: Tool {
        variable: None,
        names: &["node", "nodejs"],
        version: "--version",
        to_install: [
            "install it, as with `sudo apt install nodejs`",
            "install Node.js from nodejs.org, or with `brew install node`",
            "install Node.js from nodejs.org, or with `winget install OpenJS.NodeJS.LTS`",
        ],
    },
    syntax: Syntax::Script,
    // `f(x) {`, `f = function (x) {`, `f = (x) =>` and `f = x =>`.
    definition: r"\b(\w+)\s*(?:(?:=\s*(?:function\b\s*\w*\s*)?)?\(((?:[^();]|\([^()]*\))+)\)\s*(?:\{|=>)|=\s*(\w+)\s*=>)",
    parameters: 1,
    grammar: None,
    runtime: Some(Runtime {
        commands: &["node", "nodejs"],
        empty: &["-e", "0"],
        // Windows gives Node.js a small stack, and it must not be told that it has more.
        flags: |_| Vec::from_iter((Os::HERE != Os::Windows).then(|| "--stack-size=60000".into())),
    }),
    build,
};

fn build(file: &SourceFile, compiler: &Compiler) -> Result<Build> {
    let tool = compiler.find(file.language)?;
    let code = file.code();
    let mut name = file.copy_name();
    let mut text = file.submitted.clone();
    let mut command = [tool.clone(), words(compiler.flags)].concat();
    let mut call = None;
    if let Some(method) = &file.method {
        let exports = regex(r"\bexport\s*\{[^}]*\}|\bexport(?:\s+default)?\b");
        text = code::blanked(&text, exports.find_iter(&code).map(|found| found.range()));
        compiler.write("driver.cjs", DRIVER)?;
        command.push(compiler.home.join("driver.cjs").into());
        let object = method.owners.last().map_or(String::new(), |class| format!("new {class}()."));
        call = Some(format!("(coins) => {object}{}(coins)", method.name).into());
    } else if regex(r"(?m)^\s*(?:import|export)\b[^(]").is_match(&code) {
        // The package file in the module's folder makes Node.js accept `import`.
        compiler.write("module/package.json", r#"{"type": "module"}"#)?;
        name = format!("module/{name}");
    }
    compiler.write("package.json", r#"{"type": "commonjs"}"#)?;
    let copy = compiler.write(&name, &text)?;
    command.extend([compiler.home.join(name).into()].into_iter().chain(call));
    let command_line = Some(compiler.command_line(&tool, &[], file));
    let program = Executable { command_line, ..compiler.program(command) };
    let mut build = compiler.compile(file, &tool, &["--check".into(), copy], program)?;
    if let Build::Rejected(error) = &mut build {
        error.lines.truncate(1);
    }
    Ok(build)
}
