//! Languages that we cannot build, and the commands with which they can be checked all the same.

use std::path::Path;

use crate::failure::{Failure, Result};
use crate::judge::source::language::LANGUAGES;
use crate::system::is_executable;
use crate::words::shown;

/// An extension, its language, how to build a FILE if that is needed, and how to run it.
const OTHERS: &[(&str, &str, &str, &str)] = &[
    ("cs", "C#", "mcs -out:sol.exe FILE", "mono sol.exe"),
    ("d", "D", "ldc2 -O -of=sol FILE", "./sol"),
    ("dart", "Dart", "", "dart run FILE"),
    ("hs", "Haskell", "ghc -O -o sol FILE", "./sol"),
    ("jl", "Julia", "", "julia FILE"),
    ("kt", "Kotlin", "kotlinc FILE -include-runtime -d sol.jar", "java -jar sol.jar"),
    ("lua", "Lua", "", "lua FILE"),
    ("ml", "OCaml", "", "ocaml FILE"),
    ("pas", "Pascal", "fpc -O2 -osol FILE", "./sol"),
    ("php", "PHP", "", "php FILE"),
    ("pl", "Perl", "", "perl FILE"),
    ("r", "R", "", "Rscript FILE"),
    ("rb", "Ruby", "", "ruby FILE"),
    ("scala", "Scala", "", "scala FILE"),
    ("sh", "shell", "", "sh FILE"),
    ("swift", "Swift", "swiftc -O -o sol FILE", "./sol"),
    ("ts", "TypeScript", "", "npx tsx FILE"),
];

fn row_of(
    path: &Path,
) -> Option<&'static (&'static str, &'static str, &'static str, &'static str)> {
    let extension = path.extension()?;
    OTHERS.iter().find(|(known, ..)| extension.eq_ignore_ascii_case(known))
}

/// The name of a file's language, if it is one of these.
pub fn language_of(path: &Path) -> Option<&'static str> {
    row_of(path).map(|(_, language, ..)| *language)
}

/// Refuses a file that is neither a program nor in a language that we build.
pub fn refuse(path: &Path) -> Result<()> {
    // A bare word such as `ruby` is a command, even if a file here has that name.
    let is_meant_as_file = path.extension().is_some() || path.components().count() > 1;
    if !is_meant_as_file || !path.is_file() {
        return Ok(());
    }
    let name = shown(path);
    let Some((_, language, build, run)) = row_of(path) else {
        if is_executable(path) && path.components().count() > 1 {
            return Ok(());
        }
        let ours = Vec::from_iter(LANGUAGES.iter().map(|language| language.name)).join(", ");
        return Err(Failure::new(format!("{name} is not a program, nor a source file in {ours}"))
            .help("give the command that runs it, as in `xoinc check -- COMMAND`"));
    };
    let file = shlex::try_quote(&name).unwrap_or("FILE".into());
    let [build, run] = [build, run].map(|command| command.replace("FILE", &file));
    let first = if build.is_empty() { build } else { format!("build it with `{build}`, and ") };
    Err(Failure::new(format!("{name} is a {language} file, which xoinc cannot build itself"))
        .help(format!("{first}give the command that runs it: `xoinc check -- {run}`")))
}
