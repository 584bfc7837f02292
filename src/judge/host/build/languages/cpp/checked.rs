//! A build that stops at a bad index, with the best checks that this compiler has.

use crate::failure::Result;
use crate::judge::host::build::{Build, Filling};
use crate::judge::source::SourceFile;
use crate::system::Os;

pub fn build(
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
