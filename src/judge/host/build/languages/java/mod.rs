//! Java, whatever the file's package and the name of its class.

mod text;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Runtime, Tool, Toolchain};
use crate::failure::{Failure, Result};
use crate::judge::host::build::cache::Recipe;
use crate::judge::host::build::{Build, Compiler, Executable, folder_of, words};
use crate::judge::host::run::protocol::MEMORY_GRACE;
use crate::judge::regex;
use crate::judge::source::{CompileError, SourceFile, language};

/// Every program gets the first of these, and a site's file gets them all.
const DRIVERS: [(&str, &str); 3] = [
    ("XoincPairs.java", include_str!("../../drivers/XoincPairs.java")),
    ("XoincDriver.java", include_str!("../../drivers/XoincDriver.java")),
    ("Pair.java", include_str!("../../drivers/Pair.java")),
];

/// The classes of `javac` itself, in a form that the machine loads quickly.
const ARCHIVE: &str = "javac.jsa";

/// These make a short run start quickly. They work from JDK 8 on.
const QUICK_START: [&str; 3] = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];

/// Messages are read as English in UTF-8, whatever the system's language.
const PLAIN_MESSAGES: [&str; 3] =
    ["-Duser.language=en", "-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];

pub const JAVA: Toolchain = Toolchain {
    language: &language::JAVA,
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
    runtime: Some(Runtime { empty: &["-version"], flags: machine_flags }),
    empty_program: "class Empty { public static void main(String[] words) {} }\n",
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
    let text = text::to_compile(file);
    let text = regex(r"\b(java\.lang\.)?System\.exit\(").replace_all(&text, "XoincPairs.exit(");
    let copy = compiler.write(&file.copy_name(), &text)?;
    let (drivers, start) = match &file.method {
        Some(method) => {
            let class =
                if method.owners.is_empty() { "Solution".into() } else { method.owners.join("$") };
            (&DRIVERS[..], words(["XoincDriver", &class, &method.name]))
        }
        None => (&DRIVERS[..1], words(text::main_class(file))),
    };

    // A program runs one folder below its home. Java on Windows cannot be given every full path.
    let machine = [launcher_beside(tool[0].as_ref()).into(), "-cp".into(), "../classes".into()];
    let pairs = words(["-XX:-DontCompileHugeMethods", "XoincPairs"]);
    let program = Executable {
        command_line: Some(compiler.command_line(&tool, &[], file)),
        driver: Some([&machine[..], &pairs, &start].concat()),
        ..compiler.program([&machine[..], &start].concat())
    };

    compiler.write("classes/.keep", "")?;
    let mut arguments = javac_flags();
    let folder = folder_of(file)?;
    if compiler.can_search(&folder) {
        arguments.extend(["-sourcepath".into(), folder.into()]);
    }
    arguments.extend(["-d".into(), compiler.path("classes")]);
    arguments.extend(words(compiler.flags).into_iter().chain([copy]));
    let build_with = |cached: Option<&Path>| {
        let mut arguments = arguments.clone();
        if let Some(entry) = cached {
            arguments.extend(use_entry(entry, file, compiler)?);
        } else {
            for (name, text) in drivers {
                arguments.push(compiler.write(name, text)?);
            }
        }
        compiler.compile(file, &tool, &arguments, program.clone())
    };
    // The user's flags may set a class path, or change the machine that `javac` runs on.
    let has_flags = !compiler.flags.is_empty();
    let mut build =
        if has_flags { build_with(None)? } else { recipe(&tool).speed_up(build_with)? };
    if let Build::Rejected(error) = &mut build {
        error.lines.iter_mut().for_each(|line| *line = line.replace("XoincPairs.", "System."));
    }
    if start.is_empty() && matches!(build, Build::Ready(_)) {
        let message = "No class has `public static void main(String[] args)`.";
        return Ok(Build::Rejected(CompileError::saying(message)));
    }
    Ok(build)
}

fn javac_flags() -> Vec<OsString> {
    let machine = QUICK_START.iter().chain(&PLAIN_MESSAGES).map(|flag| format!("-J{flag}"));
    let own = ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-Xmaxerrs", "999"];
    [words(machine), words(own)].concat()
}

/// Compiles the drivers for Java 8, since a version manager may put any JDK behind one `javac`.
/// A second run makes the archive, which a JDK before 13 cannot do and passes over.
fn recipe(tool: &[OsString]) -> Recipe {
    let run =
        |flags: &[&str]| [javac_flags(), words(flags), words(DRIVERS.map(|it| it.0))].concat();
    let archiving = format!("-J-XX:ArchiveClassesAtExit={ARCHIVE}");
    let runs = vec![
        run(&["-source", "8", "-target", "8", "-d", "classes"]),
        run(&["-J-XX:+IgnoreUnrecognizedVMOptions", &archiving, "-d", "."]),
    ];
    let files = [&DRIVERS[..], &[("classes/.keep", "")]].concat();
    Recipe { tool: tool.to_vec(), version: String::new(), files, runs }
}

/// Copies the compiled drivers, and returns the flags with which `javac` uses them and the archive.
fn use_entry(entry: &Path, file: &SourceFile, compiler: &Compiler) -> Result<Vec<OsString>> {
    let packages = if file.method.is_some() { &["", "javafx/util"][..] } else { &[""] };
    for package in packages {
        let [from, to] = [entry, &compiler.home].map(|root| root.join("classes").join(package));
        copy_files(&from, &to).map_err(Failure::cannot("copy", &from))?;
    }
    let mut flags = vec!["-cp".into(), compiler.path("classes")];
    let archive = entry.join(ARCHIVE);
    if archive.is_file() {
        // With these, a machine that the archive does not fit ignores it in silence.
        let naming = format!("-J-XX:SharedArchiveFile={}", archive.display());
        flags.extend(words([&naming, "-J-Xshare:auto", "-J-Xlog:disable"]));
    }
    Ok(flags)
}

fn copy_files(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    for file in fs::read_dir(from)? {
        let file = file?;
        if file.path().is_file() {
            fs::copy(file.path(), to.join(file.file_name()))?;
        }
    }
    Ok(())
}

/// The `java` that came with this `javac`. The one on the `PATH`, even beside a link to `javac`,
/// may be older.
fn launcher_beside(javac: &Path) -> PathBuf {
    let behind_link = javac.canonicalize().ok().filter(|_| javac.is_symlink());
    let name = format!("java{}", std::env::consts::EXE_SUFFIX);
    let places = behind_link.as_deref().into_iter().chain([javac]);
    let found = places.map(|place| place.with_file_name(&name)).find(|java| java.is_file());
    found.unwrap_or(name.into())
}
