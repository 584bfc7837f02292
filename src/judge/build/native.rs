//! Builds C, C++ and Rust.

use std::ffi::OsString;

use super::code::{blanked, regex};
use super::compiler::{Built, Compiler};
use super::leetcode::SiteMethod;
use super::{Program, SourceFile};
use crate::failure::Result;

const DRIVER: &str = include_str!("drivers/leetcode.hpp");

/// What a checked build puts in variables that the program does not set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    Junk,
    Zeros,
}

pub fn build(file: &SourceFile, compiler: &Compiler) -> Built {
    let mut first_error = None;
    for standard in file.language.standards {
        match build_with(file, compiler, standard, &[])? {
            Ok(program) => return Ok(Ok(program)),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Ok(Err(first_error.expect("each of these languages has a standard")))
}

/// A second build, which stops at a bad index. None if the compiler cannot make one.
pub fn sanitized(
    file: &SourceFile,
    compiler: &Compiler,
    standard: &'static str,
    filling: Filling,
) -> Result<Option<Program>> {
    let (local, heap) = match filling {
        Filling::Junk => ("-ftrivial-auto-var-init=pattern", 190),
        Filling::Zeros => ("-ftrivial-auto-var-init=zero", 0),
    };
    let checks = "-fsanitize=address,bounds,return,signed-integer-overflow,integer-divide-by-zero";
    let flags = ["-O0", "-g1", "-w", "-D_GLIBCXX_ASSERTIONS", checks, local];
    let options = format!(
        "detect_leaks=0:handle_abort=1:max_malloc_fill_size=268435456:malloc_fill_byte={heap}"
    );
    // Older compilers lack the last flag.
    for flags in [&flags[..], &flags[..flags.len() - 1]] {
        if let Ok(program) = build_with(file, compiler, standard, flags)? {
            let variables = vec![("ASAN_OPTIONS".to_owned(), options.into())];
            return Ok(Some(Program { variables, home: compiler.home.clone(), ..program }));
        }
    }
    Ok(None)
}

fn build_with(
    file: &SourceFile,
    compiler: &Compiler,
    standard: &'static str,
    extra: &[&str],
) -> Built {
    let program = compiler.home.join(format!("program{}", std::env::consts::EXE_SUFFIX));
    let mut command = compiler.find(file.language)?;
    command.extend([standard].iter().chain(file.language.flags).map(OsString::from));
    match &file.method {
        Some(method) => {
            compiler.write("leetcode.hpp", DRIVER)?;
            let joined = compiler.write("with-driver.cpp", &with_driver(file, method)?)?;
            command.extend(["-iquote".into(), file.folder()?.into(), joined]);
        }
        None if file.is_edited => {
            let copy = compiler.write("edited", &under_its_own_name(file, &file.text))?;
            command.extend(["-iquote".into(), file.folder()?.into(), copy]);
        }
        None => command.push(file.argument()),
    }
    command
        .extend(compiler.flags.iter().map(OsString::from).chain(extra.iter().map(OsString::from)));
    command.extend(["-o".into(), program.clone().into()]);
    if file.language.has_sanitizers {
        command.push("-lm".into());
    }
    let built = compiler.compile(&command, file)?;
    Ok(built.map(|command_line| Program {
        command: vec![program.into()],
        command_line: Some(command_line),
        standard,
        ..Program::default()
    }))
}

/// The file between the site's headers and a `main` that calls its method.
fn with_driver(file: &SourceFile, method: &SiteMethod) -> Result<String> {
    let folder = file.folder()?;
    let includes = regex(r#"(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)".*"#);
    let missing =
        includes.captures_iter(&file.text).filter(|found| !folder.join(&found[1]).is_file());
    let missing = missing.map(|found| found.get_match().range());
    let code = blanked(&file.text, method.left_out.iter().cloned().chain(missing));
    let code = under_its_own_name(file, &code);
    let call = format!("(new {}())->{}(coins)", method.owners.join("::"), method.name);
    Ok(format!(
        "#include \"leetcode.hpp\"\n{code}\n#line 1 \"the driver\"\n\
         signed main() {{ return xoinc::drive([](xoinc::Coins &coins) {{ return {call}; }}); }}\n"
    ))
}

/// Makes the compiler's messages about a copy name the user's own file and lines.
fn under_its_own_name(file: &SourceFile, code: &str) -> String {
    let name =
        file.name().replace('\\', r"\\").replace('"', r#"\""#).replace(char::is_control, "?");
    format!("#line 1 \"{name}\"\n{code}")
}
