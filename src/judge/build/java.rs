//! Builds Java, whatever its package and the name of its class.

use std::ffi::OsString;

use super::code::{self, blanked, regex};
use super::compiler::{Built, CompileError, Compiler};
use super::{Program, SourceFile};
use crate::judge::run::protocol::MEMORY_GRACE;

const DRIVER: &str = include_str!("drivers/XoincDriver.java");

const SITE_IMPORTS: &str = "import java.util.*; import java.util.function.*; import \
    java.util.stream.*; import java.math.*; ";

/// A judge's stack, and a heap that starts small so that garbage is not charged to the program.
pub fn machine_flags(memory: u64) -> Vec<OsString> {
    const LARGEST_HEAP_MB: u64 = 16 << 10;
    let heap = (memory.saturating_add(MEMORY_GRACE) >> 20).min(LARGEST_HEAP_MB);
    let flags =
        format!("-Xss64m -Xms16m -Xmx{heap}m -XX:-UsePerfData -XX:+NeverActAsServerClassMachine");
    flags.split(' ').map(OsString::from).collect()
}

pub fn build(file: &SourceFile, compiler: &Compiler) -> Built {
    let code = code::without_prose(&file.text, file.language);
    let scopes = code::scopes(&code, file.language);
    let spans = |pattern: &str| {
        regex(pattern).find_iter(&code).map(|found| found.range()).collect::<Vec<_>>()
    };
    // Only a public class must be named as its file is.
    let mut left_out = spans(r"\bpublic\b");
    left_out.retain(|word| {
        code[..word.start].matches('{').count() == code[..word.start].matches('}').count()
    });
    left_out.extend(spans(r"\bpackage\s+[\w.\s]+;"));

    let classes = compiler.home.join("classes");
    let mut command = compiler.find(file.language)?;
    command.extend(
        file.language
            .flags
            .iter()
            .map(OsString::from)
            .chain(compiler.flags.iter().map(OsString::from)),
    );
    command.extend(["-d".into(), classes.clone().into()]);
    let name = file
        .path
        .with_extension("java")
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let entry = match &file.method {
        Some(method) => {
            let imports = spans(r"\bimport\s+[\w.*\s]+;").into_iter();
            left_out.extend(imports.filter(|import| !code[import.clone()].contains("java.")));
            let text =
                blanked(&file.text, left_out.into_iter().chain(method.left_out.iter().cloned()));
            command.push(compiler.write(&name, &format!("{SITE_IMPORTS}{text}"))?);
            command.push(compiler.write("XoincDriver.java", DRIVER)?);
            Some(vec!["XoincDriver".to_owned(), method.owners.join("$"), method.name.clone()])
        }
        None => {
            command.push(compiler.write(&name, &blanked(&file.text, left_out))?);
            let owners = |main: &std::ops::Range<usize>| {
                code::around(&scopes, main.end - 1)
                    .iter()
                    .map(|scope| scope.name.as_str())
                    .collect::<Vec<_>>()
                    .join("$")
            };
            let owners =
                code::mains(&code).iter().map(owners).min_by_key(|owners| owners != "Main");
            owners.map(|owners| vec![owners])
        }
    };

    Ok(compiler.compile(&command, file)?.and_then(|command_line| {
        let Some(entry) = entry else {
            let lines = vec!["No class has `public static void main(String[] args)`.".to_owned()];
            return Err(CompileError { command_line, lines, line: None });
        };
        let start = ["java".into(), "-cp".into(), classes.into()].into_iter();
        let command = start.chain(entry.into_iter().map(OsString::from)).collect();
        Ok(Program { command, command_line: Some(command_line), ..Program::default() })
    }))
}
