//! Java, whatever the file's package and the name of its class.

use std::ffi::OsString;
use std::ops::Range;
use std::path::Path;

use super::{Language, Runtime, Syntax, Tool, cpp};
use crate::failure::Result;
use crate::judge::host::build::{Build, CompileError, Compiler, Executable, SourceFile, words};
use crate::judge::host::run::protocol::MEMORY_GRACE;
use crate::judge::regex;
use crate::judge::source::COPY_STEM;
use crate::judge::source::code::{self, blanked};
use crate::judge::source::syntax::Grammar;

const DRIVER: &str = include_str!("../drivers/XoincDriver.java");
const PAIRS: &str = include_str!("../drivers/XoincPairs.java");
const PAIR: &str = include_str!("../drivers/Pair.java");

/// A class of the user's own wins over any of these.
const SITE_PACKAGES: &str = "java.io java.math java.util java.util.concurrent \
    java.util.concurrent.atomic java.util.function java.util.stream javafx.util";

/// These make a short run start quickly. They work from JDK 8 on.
const QUICK_START: [&str; 3] = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];

/// Messages are read as English in UTF-8, whatever the system's language.
const PLAIN_MESSAGES: [&str; 3] =
    ["-Duser.language=en", "-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    tool: Tool {
        variable: None,
        names: &["javac"],
        version: "-version",
        to_install: [
            "install a Java Development Kit, as with `sudo apt install default-jdk`",
            "install a Java Development Kit from adoptium.net, or with `brew install temurin`",
            "install a Java Development Kit from adoptium.net, and let it add itself to the PATH",
        ],
    },
    syntax: Syntax::Braces,
    definition: cpp::DEFINITION,
    parameters: 1,
    grammar: Some(Grammar::Java),
    runtime: Some(Runtime { commands: &["java"], empty: &["-version"], flags: machine_flags }),
    build,
};

/// A judge's stack, and a heap that starts small so that garbage is not charged to the program.
fn machine_flags(memory: u64) -> Vec<String> {
    const LARGEST_HEAP_MB: u64 = 16 << 10;
    let heap = (memory.saturating_add(MEMORY_GRACE) >> 20).min(LARGEST_HEAP_MB);
    let usual = ["-Xss64m", "-Xms16m", "-DONLINE_JUDGE=true"].into_iter().chain(QUICK_START);
    usual.map(String::from).chain([format!("-Xmx{heap}m")]).collect()
}

fn build(file: &SourceFile, compiler: &Compiler) -> Result<Build> {
    let tool = compiler.find(file.language)?;
    let code = file.code();
    let text = without_file_name_rules(file, &code);
    let write_copy = |text: &str| {
        compiler.write(&file.copy_name(), &text.replace("System.exit(", "XoincPairs.exit("))
    };
    let mut sources = Vec::new();
    let entry = match &file.method {
        Some(method) => {
            sources.push(write_copy(&as_on_the_site(file, &code, &text))?);
            sources.push(compiler.write("XoincDriver.java", DRIVER)?);
            sources.push(compiler.write("Pair.java", PAIR)?);
            let class =
                if method.owners.is_empty() { "Solution".into() } else { method.owners.join("$") };
            Some(words(["XoincDriver", &class, &method.name]))
        }
        None => {
            sources.push(write_copy(&text)?);
            main_class(&code, file.language).map(|class| words([class]))
        }
    };

    sources.push(compiler.write("XoincPairs.java", PAIRS)?);

    compiler.write("classes/.keep", "")?;
    let machine = QUICK_START.iter().chain(&PLAIN_MESSAGES);
    let mut arguments = words(machine.map(|flag| format!("-J{flag}")));
    arguments.extend(words(["-encoding", "UTF-8", "-nowarn", "-proc:none", "-Xmaxerrs", "999"]));
    let folder = file.folder()?;
    if compiler.can_search(&folder) {
        arguments.extend(["-sourcepath".into(), folder.into()]);
    }
    arguments.extend(["-d".into(), compiler.path("classes")]);
    arguments.extend(words(compiler.flags).into_iter().chain(sources));

    // A program runs one folder below its home. Java on Windows cannot be given every full path.
    let machine = vec![launcher_beside(&tool[0]), "-cp".into(), "../classes".into()];
    let start = entry.clone().unwrap_or_default();
    let command = [&machine[..], &start].concat();
    let driver =
        Some([machine, words(["-XX:-DontCompileHugeMethods", "XoincPairs"]), start].concat());
    let command_line = Some(compiler.command_line(&tool, &[], file));
    let program = Executable { command_line, driver, ..compiler.program(command) };
    let build = compiler.compile(file, &tool, &arguments, program)?;
    if entry.is_none() && matches!(build, Build::Ready(_)) {
        let message = "No class has `public static void main(String[] args)`.";
        return Ok(Build::Rejected(CompileError::saying(message)));
    }
    Ok(build)
}

fn spans(code: &str, pattern: &str) -> Vec<Range<usize>> {
    regex(pattern).find_iter(code).map(|found| found.range()).collect()
}

/// Only a public class must be named as its file is, and only a package must be in its folder.
fn without_file_name_rules(file: &SourceFile, code: &str) -> String {
    let mut left_out = spans(code, r"\bpublic\b");
    left_out.retain(|word| {
        code[..word.start].matches('{').count() == code[..word.start].matches('}').count()
    });
    left_out.extend(spans(code, r"\bpackage\s+[\w.\s]+;"));
    blanked(&file.submitted, left_out)
}

/// The text with the site's imports, without those of the user's own projects, and in a class.
fn as_on_the_site(file: &SourceFile, code: &str, text: &str) -> String {
    let imports = spans(code, r"\bimport\s+[\w.*\s]+;");
    let is_standard = regex(r"\bjava\.|\bjavafx\.util\.");
    let own_imports =
        imports.iter().filter(|import| !is_standard.is_match(&code[(*import).clone()]));
    let mut text = blanked(text, own_imports.cloned());
    if file.method.as_ref().is_some_and(|method| method.owners.is_empty()) {
        text.insert_str(imports.last().map_or(0, |import| import.end), "class Solution { ");
        text += "\n}";
    }
    SITE_PACKAGES.split(' ').map(|package| format!("import {package}.*; ")).collect::<String>()
        + &text
}

/// From JDK 25 on, `main` need not be in a class. Such a file is a class of its own name.
fn main_class(code: &str, language: &Language) -> Option<String> {
    let scopes = code::scopes(code, language);
    let class_of = |main: &Range<usize>| {
        let owners = code::around(&scopes, main.end - 1).into_iter().map(|scope| &*scope.name);
        Vec::from_iter(owners).join("$")
    };
    let classes = Vec::from_iter(code::mains(code).iter().map(class_of));
    let class = classes.into_iter().min_by_key(|class| (!class.is_empty(), class != "Main"))?;
    Some(if class.is_empty() { COPY_STEM.to_owned() } else { class })
}

/// The `java` that came with this `javac`. An older one is often earlier on the `PATH`.
fn launcher_beside(javac: &OsString) -> OsString {
    let beside = Path::new(javac).with_file_name(format!("java{}", std::env::consts::EXE_SUFFIX));
    if beside.is_file() { beside.into() } else { "java".into() }
}
