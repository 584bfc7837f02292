//! JavaScript, on Node.js.

use super::{Runtime, Tool, Toolchain};
use crate::failure::Result;
use crate::judge::host::build::{Build, Compiler, Executable, words};
use crate::judge::source::syntax::Piece;
use crate::judge::source::{SourceFile, code, language};
use crate::system::Os;

const DRIVER: &str = include_str!("../drivers/driver.cjs");

pub const JAVASCRIPT: Toolchain = Toolchain {
    language: &language::JAVASCRIPT,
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
    runtime: Some(Runtime {
        empty: &["-e", "0"],
        // Windows gives Node.js a small stack, and it must not be told that it has more.
        flags: |_| Vec::from_iter((Os::HERE != Os::Windows).then(|| "--stack-size=60000".into())),
    }),
    empty_program: "",
    build,
};

fn build(file: &SourceFile, compiler: &Compiler) -> Result<Build> {
    let tool = compiler.find(file.language)?;
    let parsed = file.parse();
    let statements = parsed.root().parts();
    let is_for_modules = |it: &Piece| ["import_statement", "export_statement"].contains(&it.kind());
    let mut name = file.copy_name();
    let mut text = file.submitted.clone();
    let mut command = [tool.clone(), words(compiler.flags)].concat();
    let mut call = None;
    if let Some(method) = &file.method {
        let exports = statements.iter().filter(|it| it.kind() == "export_statement");
        let without_declaration = |export: &Piece| {
            let kept = export.field("declaration").or(export.field("value"));
            export.span().start..kept.map_or(export.span().end, |kept| kept.span().start)
        };
        text = code::blanked(&text, exports.map(without_declaration));
        compiler.write("driver.cjs", DRIVER)?;
        command.push(compiler.home.join("driver.cjs").into());
        let object = method.owners.last().map_or(String::new(), |class| format!("new {class}()."));
        call = Some(format!("(coins) => {object}{}(coins)", method.name).into());
    } else if statements.iter().any(is_for_modules) {
        // The package file in the module's folder makes Node.js accept `import`.
        compiler.write("module/package.json", r#"{"type": "module"}"#)?;
        name = format!("module/{name}");
    }
    compiler.write("package.json", r#"{"type": "commonjs"}"#)?;
    compiler.copy_companions(name.trim_end_matches(&file.copy_name()))?;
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
