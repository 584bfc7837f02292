//! C and C++.

mod checked;
mod precompiled;
mod site;

use std::ffi::OsString;
use std::path::Path;

use super::{Tool, Toolchain};
use crate::failure::{Failure, Result};
use crate::judge::host::build::cache::Recipe;
use crate::judge::host::build::standards::Standard;
use crate::judge::host::build::{Build, Compiler, Executable, Purpose, folder_of, words};
use crate::judge::regex;
use crate::judge::source::{Language, SourceFile, language};
use crate::system::{Os, USUAL_STACK};

const PAIRS: &str = include_str!("../../drivers/pairs.c");
const PAIRS_OBJECT: &str = "xoinc_pairs.o";

const COMPILER: Tool = Tool {
    variable: Some("CXX"),
    names: &["g++", "clang++", "c++"],
    version: "--version",
    to_install: [
        "install it, as with `sudo apt install g++`",
        "install Apple's compilers with `xcode-select --install`",
        "install MinGW-w64 from winlibs.com or with MSYS2, and add its bin folder to the PATH",
    ],
};

const CPP_STANDARDS: [Standard; 5] = [
    Standard::always("-std=gnu++17"),
    Standard::always("-std=gnu++2b"),
    // For a compiler that does not know the last flag.
    Standard { flag: "-std=gnu++2a", is_worth_trying: |error| error.line.is_none() },
    Standard::always("-std=gnu++14"),
    // C++14 dropped this function, and nothing else that learners use.
    Standard {
        flag: "-std=gnu++11",
        is_worth_trying: |error| error.lines.concat().contains("gets"),
    },
];

pub const CPP: Toolchain = Toolchain {
    language: &language::CPP,
    tool: COMPILER,
    runtime: None,
    empty_program: "int main(void) { return 0; }\n",
    build: |file, compiler| build(file, compiler, &CPP_STANDARDS, &site::CPP_CALLER),
};

pub const C: Toolchain = Toolchain {
    language: &language::C,
    tool: Tool { variable: Some("CC"), names: &["gcc", "clang", "cc"], ..COMPILER },
    runtime: None,
    empty_program: "int main(void) { return 0; }\n",
    build: |file, compiler| {
        let standards = ["-std=gnu11", "-std=gnu2x"].map(Standard::always);
        build(file, compiler, &standards, &site::C_CALLER)
    },
};

/// Other files are added only if they are needed, since one of them may be a broken draft.
fn build(
    file: &SourceFile,
    compiler: &Compiler,
    standards: &[Standard],
    caller: &site::Caller,
) -> Result<Build> {
    match build_together(
        file,
        &Compiler { companions: &[], ..compiler.clone() },
        standards,
        caller,
    )? {
        Build::Rejected(_) if !compiler.companions.is_empty() => {
            let is_twice =
                |line: &String| regex("multiple definition|duplicate symbol").is_match(line);
            match build_together(file, compiler, standards, caller)? {
                Build::Rejected(error) if error.lines.iter().any(is_twice) => Err(Failure::new(
                    "two of its files define the same thing, so one may be a draft",
                )
                .help("remove the one that is not wanted")),
                together => Ok(together),
            }
        }
        alone => Ok(alone),
    }
}

fn build_together(
    file: &SourceFile,
    compiler: &Compiler,
    standards: &[Standard],
    caller: &site::Caller,
) -> Result<Build> {
    let tool = compiler.find(file.language)?;
    let version = compiler.ask_version(file.language, &tool)?.output;
    let (name, stand_in) = precompiled::STAND_IN;
    compiler.write(name, stand_in)?;
    let mut inputs = vec!["-idirafter".into(), compiler.path("include")];
    let folder = folder_of(file)?;
    if Os::HERE.tools_can_open(&folder) {
        inputs.extend(["-iquote".into(), folder.clone().into()]);
    }
    let mut text = file.submitted.clone();
    if let Some(method) = &file.method {
        // An `#include` in the file would move its lines, and the compiler would quote wrong ones.
        inputs.extend(["-include".into(), compiler.write("xoinc_driver.h", caller.header)?]);
        text = site::with_main(file, &folder, &(caller.main)(method));
    }
    // It comes first, so that on every system it starts before the program's own globals are made.
    let has_driver = add_pairs(compiler, &tool, &version)?;
    inputs.extend(has_driver.then(|| compiler.path(PAIRS_OBJECT)));
    inputs.push(compiler.write(&file.copy_name(), &text)?);
    for path in compiler.companions {
        let path = std::path::absolute(path).map_err(Failure::cannot("find", path))?;
        match Language::of_file(&path) {
            Some(_) => inputs.push(path.into()),
            None => inputs.extend(["-idirafter".into(), path.with_file_name("").into()]),
        }
    }
    inputs.extend(words(compiler.flags));

    let can_precompile = precompiled::suits(file, compiler.flags) && compiler.companions.is_empty();
    let build_with = |standard: Option<&'static str>, extra: &[&str]| {
        let flags = Vec::from_iter(standard.into_iter().chain(["-O2", "-DONLINE_JUDGE"]));
        let command_line = Some(compiler.command_line(&tool, &flags, file));
        let executable = compiler.executable();
        let driver = has_driver.then(|| executable.command.clone());
        let program = Executable { command_line, standard, driver, ..executable };
        let compile = |cached: Option<&Path>| {
            let header = cached.map(precompiled::flags_to_use).unwrap_or_default();
            let mut arguments = [words(&flags), header, inputs.clone(), words(extra)].concat();
            arguments.extend(compiler.output());
            arguments.extend(words(link_flags(Os::HERE, &version)));
            compiler.compile(file, &tool, &arguments, program.clone())
        };
        if !can_precompile {
            return compile(None);
        }
        let all_flags = [words(&flags), words(compiler.flags), words(extra)].concat();
        precompiled::recipe(&tool, &version, all_flags).speed_up(compile)
    };
    compiler.under_some_standard(standards, |standard| match compiler.purpose {
        // The warning names variables for a hint. Beside the user's `-Werror` it would be an error.
        Purpose::Judging if compiler.flags.is_empty() => build_with(standard, &["-Wuninitialized"]),
        Purpose::Judging => build_with(standard, &[]),
        Purpose::Screening => build_with(standard, &["-O0", "-w"]),
        Purpose::Checking(filling) => {
            checked::build(file, filling, |flags| build_with(standard, flags))
        }
    })
}

/// Puts the compiled driver of pairs in the compiler's home, and says whether that worked.
fn add_pairs(compiler: &Compiler, tool: &[OsString], version: &str) -> Result<bool> {
    // Of the user's flags, it shares only those that choose the machine.
    let mut arguments = words(["-w", "-c", "-x", "c", "xoinc_pairs.c", "-o", PAIRS_OBJECT]);
    let mut flags = compiler.flags.iter();
    while let Some(flag) = flags.next() {
        if ["-arch", "-target"].contains(&flag.as_str()) {
            arguments.extend(words([flag].into_iter().chain(flags.next())));
        } else if flag.starts_with("-m") || flag.starts_with("--target=") {
            arguments.push(flag.into());
        }
    }
    let files = vec![("xoinc_pairs.c", PAIRS)];
    let recipe =
        Recipe { tool: tool.to_vec(), version: version.into(), files, runs: vec![arguments] };
    recipe.provide(PAIRS_OBJECT, compiler)
}

/// Windows has its mathematics in the usual library. LLVM's own clang for Windows uses Microsoft's
/// linker, which has no `-lm` and its own word for the stack.
fn link_flags(os: Os, compiler_version: &str) -> Vec<String> {
    match os {
        Os::Windows if compiler_version.contains("windows-msvc") => {
            vec![format!("-Wl,/STACK:{USUAL_STACK}")]
        }
        Os::Windows => os.link_flags(),
        Os::Linux | Os::Mac => [vec!["-lm".to_owned()], os.link_flags()].concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_linker_on_windows_is_given_a_flag_that_it_lacks() {
        let llvm = "clang version 18.1.8\nTarget: x86_64-pc-windows-msvc";
        assert_eq!(link_flags(Os::Windows, llvm), ["-Wl,/STACK:268435456"]);
        assert_eq!(link_flags(Os::Windows, "g++ 14.1.0"), ["-Wl,--stack,268435456", "-static"]);
        assert_eq!(link_flags(Os::Linux, "g++ 14.1.0"), ["-lm"]);
    }
}
