//! C and C++.

use super::{Language, Syntax, Tool};
use crate::failure::Result;
use crate::judge::host::build::{
    Build, Compiler, Executable, Filling, Purpose, SourceFile, code, words,
};
use crate::judge::regex;
use crate::judge::source::method::SiteMethod;
use crate::judge::source::syntax::Grammar;
use crate::system::Os;

/// A function of C, C++ or Java. Words such as `const` or `-> int` may follow its parameters.
pub const DEFINITION: &str = r"\b(\w+)\s*\(((?:[^();]|\([^()]*\))+)\)[\w\s,]*(?:->[\w\s:<>]+)?\{";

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

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    tool: COMPILER,
    syntax: Syntax::Braces,
    definition: DEFINITION,
    parameters: 1,
    grammar: Some(Grammar::C),
    runtime: None,
    build: |file, compiler| {
        let standards =
            ["-std=gnu++17", "-std=gnu++2b", "-std=gnu++2a", "-std=gnu++14", "-std=gnu++11"];
        build(file, compiler, &standards, call_from_cpp)
    },
};

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    tool: Tool { variable: Some("CC"), names: &["gcc", "clang", "cc"], ..COMPILER },
    // The coins, and how many there are.
    parameters: 2,
    build: |file, compiler| build(file, compiler, &["-std=gnu11", "-std=gnu2x"], call_from_c),
    ..CPP
};

const PAIRS: &str = include_str!("../drivers/pairs.c");

const HEADERS: [(&str, &str); 3] = [
    // Judges have this header and Apple's compiler lacks it. It is used only where it is missing.
    ("include/bits/stdc++.h", include_str!("../drivers/stdc++.hpp")),
    ("include/xoinc_driver.hpp", include_str!("../drivers/driver.hpp")),
    ("include/xoinc_driver.h", include_str!("../drivers/driver.h")),
];

/// The header that supplies what the site does, and the line that calls the method.
type Caller = fn(&SiteMethod) -> (&'static str, String);

fn call_from_cpp(method: &SiteMethod) -> (&'static str, String) {
    let owner = method.owners.join("::");
    let object = if owner.is_empty() { owner } else { format!("(new {owner}())->") };
    let call = format!("[](xoinc::Coins &coins) {{ return {object}{}(coins); }}", method.name);
    ("xoinc_driver.hpp", format!("signed main() {{ return xoinc::drive({call}); }}"))
}

fn call_from_c(method: &SiteMethod) -> (&'static str, String) {
    ("xoinc_driver.h", format!("signed main(void) {{ XOINC_DRIVE({}); }}", method.name))
}

fn build(
    file: &SourceFile,
    compiler: &Compiler,
    standards: &[&'static str],
    caller: Caller,
) -> Result<Build> {
    let tool = compiler.find(file.language)?;
    for (name, text) in HEADERS {
        compiler.write(name, text)?;
    }
    let folder = file.folder()?;
    let mut inputs = vec!["-idirafter".into(), compiler.path("include")];
    if Os::HERE.tools_can_open(&folder) {
        inputs.extend(["-iquote".into(), folder.clone().into()]);
    }
    let text = match file.method.as_ref().map(caller) {
        Some((header, main)) => {
            // The site has none of the headers that people keep for their own tests.
            let includes = regex(r#"(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)".*"#);
            let includes = includes.captures_iter(&file.submitted);
            let missing = includes.filter(|found| !folder.join(&found[1]).is_file());
            let text =
                code::blanked(&file.submitted, missing.map(|found| found.get_match().range()));
            format!("#include <{header}>\n#line 1\n{text}\n#line 1 \"the driver\"\n{main}\n")
        }
        None => file.submitted.clone(),
    };
    // It comes first, so that on every system it starts before the program's own globals are made.
    inputs.push(compiler.write(&format!("xoinc_pairs.{}", file.language.extensions[0]), PAIRS)?);
    inputs.push(compiler.write(&file.copy_name(), &text)?);
    inputs.extend(words(compiler.flags));

    let build_with = |standard: Option<&'static str>, extra: &[&str]| {
        let flags = Vec::from_iter(standard.into_iter().chain(["-O2", "-DONLINE_JUDGE"]));
        let mut arguments = [words(&flags), inputs.clone(), words(extra)].concat();
        arguments.extend(compiler.output().into_iter().chain(["-lm".into()]));
        arguments.extend(words(Os::HERE.link_flags()));
        let command_line = Some(compiler.command_line(&tool, &flags, file));
        let executable = compiler.executable();
        let driver = Some(executable.command.clone());
        let program = Executable { command_line, standard, driver, ..executable };
        compiler.compile(file, &tool, &arguments, program)
    };
    compiler.under_some_standard(standards, "-std=", |standard| match compiler.purpose {
        // The warning names variables for a hint. Beside the user's `-Werror` it would be an error.
        Purpose::Judging if compiler.flags.is_empty() => build_with(standard, &["-Wuninitialized"]),
        Purpose::Judging => build_with(standard, &[]),
        Purpose::Screening => build_with(standard, &["-O0", "-w"]),
        Purpose::Checking(filling) => checked(file, filling, |flags| build_with(standard, flags)),
    })
}

/// A build that stops at a bad index, with the best checks that this compiler has.
fn checked(
    file: &SourceFile,
    filling: Filling,
    build_with: impl Fn(&[&str]) -> Result<Build>,
) -> Result<Build> {
    const ASSERTIONS: &str = "-D_GLIBCXX_ASSERTIONS";
    const TRAPS: &str = "-fsanitize-undefined-trap-on-error";
    let (fill_locals, heap_byte) = match filling {
        Filling::Junk => ("-ftrivial-auto-var-init=pattern", 190),
        Filling::Zeros => ("-ftrivial-auto-var-init=zero", 0),
    };
    // A site's file gets the site's own checks and no others, since they decide its verdict.
    // The second kind needs no library, which MinGW lacks.
    let (sanitizers, traps): (&[&str], &[&str]) = if file.method.is_some() {
        (
            &["-fsanitize=address,undefined", "-fno-sanitize-recover=all"],
            &["-fsanitize=bounds,return,signed-integer-overflow", TRAPS, ASSERTIONS],
        )
    } else {
        (
            &[
                "-fsanitize=address,bounds,return,signed-integer-overflow,integer-divide-by-zero",
                ASSERTIONS,
            ],
            &["-fsanitize=bounds,return", TRAPS, ASSERTIONS],
        )
    };
    let mut attempts = vec![[sanitizers, &[fill_locals]].concat(), sanitizers.to_vec()];
    if Os::HERE == Os::Windows {
        attempts.clear();
    }
    attempts.extend([[traps, &[fill_locals]].concat(), traps.to_vec()]);

    let attempt = |flags: &[&str]| build_with(&[&["-O0", "-g1", "-w"], flags].concat());
    let mut build = attempt(&attempts[0])?;
    for flags in &attempts[1..] {
        // An error with a line is in the code, and other flags would not help.
        if matches!(&build, Build::Rejected(error) if error.line.is_none()) {
            build = attempt(flags)?;
        }
    }
    if let Build::Ready(program) = &mut build {
        let options = format!(
            "detect_leaks=0:handle_abort=1:max_malloc_fill_size=268435456:malloc_fill_byte={heap_byte}"
        );
        program.variables.push(("ASAN_OPTIONS".into(), options.into()));
        program.variables.push(("UBSAN_OPTIONS".into(), "print_stacktrace=1".into()));
    }
    Ok(build)
}
