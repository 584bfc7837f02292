//! Imports run one way between the rooms of `src`, and between the parts of the judge, as
//! `ARCHITECTURE.md` says. No word names two types.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// Each room, and the rooms that it may use.
const ROOMS: [(&str, &[&str]); 10] = [
    ("game", &[]),
    ("system", &[]),
    ("solver", &["game"]),
    ("stacks", &["game"]),
    ("mistakes", &["game"]),
    ("files", &["game", "stacks", "system"]),
    ("lesson", &["game", "solver", "stacks", "mistakes"]),
    ("judge", &["game", "solver", "stacks", "mistakes", "files", "system"]),
    ("web", &["game", "solver", "stacks", "lesson", "judge"]),
    ("cli", &["game", "solver", "stacks", "lesson", "judge", "web", "files", "system"]),
];

/// What only some rooms may touch, with those rooms.
const RESERVED: [(&str, &[&str]); 7] = [
    ("clap", &["cli"]),
    ("std::time::Instant", &["cli", "judge", "system"]),
    ("std::fs", &["cli", "judge", "files", "system"]),
    ("std::process", &["cli", "judge", "system"]),
    ("std::os", &["system"]),
    ("cfg::unix", &["system"]),
    ("cfg::windows", &["system"]),
];

/// The parts of the judge that touch no file, clock or process. Each may use those before it.
const JUDGE_CORE: [&str; 7] =
    ["problem", "source", "examine", "hints", "repair", "check", "report"];

/// Its other parts. Each may use the core, and those before it.
const JUDGE_OUTER: [&str; 3] = ["host", "sets", "grade"];

/// What the core may not touch.
const BEYOND_THE_CORE: [&str; 11] = [
    "std::fs",
    "std::process",
    "std::env",
    "Instant",
    "SystemTime",
    "thread::sleep",
    "thread::spawn",
    "tempfile",
    "walkdir",
    "crate::files",
    "crate::system",
];

/// The one file of the core that may start threads, which must be scoped ones.
const THREADS_FILE: &str = "judge/examine/parallel.rs";

/// Each Rust file, by its path from `src`, with its text.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, fs::read_to_string(path).unwrap())
    };
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(read)
        .collect()
}

/// The text without its comments, strings and characters, where any words may stand.
fn code_in(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        match length_of_quoted(rest) {
            Some(length) => rest = &rest[length..],
            None => {
                code.push(first);
                rest = &rest[first.len_utf8()..];
            }
        }
    }
    code
}

/// The length of the comment, string or character that the text starts with, if it does.
fn length_of_quoted(text: &str) -> Option<usize> {
    let end_of =
        |closing: &str, from: usize| Some(from + text[from..].find(closing)? + closing.len());
    if text.starts_with("//") {
        return text.find('\n');
    }
    if let Some(after_r) = text.strip_prefix('r') {
        let (hashes, after_hashes) = after_r.split_at(after_r.find(|mark| mark != '#')?);
        after_hashes.strip_prefix('"')?;
        return end_of(&format!("\"{hashes}"), hashes.len() + "r\"".len());
    }
    let mut marks = text.char_indices();
    let (_, quote) = marks.next().filter(|(_, mark)| ['"', '\''].contains(mark))?;
    let is_lifetime =
        quote == '\'' && !text.starts_with("'\\") && text.chars().nth(2) != Some('\'');
    if is_lifetime {
        return None;
    }
    loop {
        match marks.next()? {
            (_, '\\') => _ = marks.next(),
            (place, mark) if mark == quote => return Some(place + 1),
            _ => {}
        }
    }
}

/// Each path that a file names, in full: `std::{fs, io}` gives `std::fs` and `std::io`.
fn paths_in(file: &str, text: &str) -> Vec<String> {
    let mut prefixes = vec![String::new()];
    let mut paths = Vec::new();
    let ends_a_path = |mark: char| !mark.is_alphanumeric() && !"_:".contains(mark);
    // This makes a path of `cfg(unix)`, so that it is found like the others.
    for piece in code_in(text).replace("cfg(", "cfg::").split_inclusive(ends_a_path) {
        let word = piece.trim_end_matches(ends_a_path);
        let path = prefixes.last().cloned().unwrap_or_default() + word;
        if piece.ends_with('{') {
            prefixes.push(if word.ends_with("::") { path.clone() } else { String::new() });
        } else if piece.ends_with('}') {
            prefixes.pop();
        }
        paths.push(without_super(file, &path));
    }
    paths
}

/// In `game/a.rs`, the path `super::b` is `crate::game::b`.
fn without_super(file: &str, path: &str) -> String {
    let steps_up = path.split("::").take_while(|name| *name == "super").count();
    if steps_up == 0 {
        return path.to_owned();
    }
    let module = file.trim_end_matches(".rs").trim_end_matches("/mod");
    let mut names = Vec::from_iter(["crate"].into_iter().chain(module.split('/')));
    names.truncate(names.len().saturating_sub(steps_up));
    names.extend(path.split("::").skip(steps_up));
    names.join("::")
}

fn forbidden_by_room(file: &str) -> Vec<String> {
    let Some((room, allowed)) =
        ROOMS.iter().find(|(room, _)| file.starts_with(&format!("{room}/")))
    else {
        assert!(!file.contains('/'), "{file} is in no known room");
        return Vec::new();
    };
    let others = ROOMS.iter().filter(|(other, _)| other != room && !allowed.contains(other));
    let mut forbidden = Vec::from_iter(others.map(|(other, _)| format!("crate::{other}")));
    let reserved = RESERVED.iter().filter(|(_, rooms)| !rooms.contains(room));
    forbidden.extend(reserved.map(|(path, _)| (*path).to_owned()));
    if file.starts_with("web/") {
        forbidden.extend(JUDGE_OUTER.map(|part| format!("judge::{part}")));
    }
    if file.starts_with("lesson/page/") {
        forbidden.push("crate::Solver".to_owned());
    }
    forbidden
}

fn forbidden_in_judge(file: &str) -> Vec<String> {
    let Some(inside) = file.strip_prefix("judge/") else { return Vec::new() };
    let part = inside.split(['/', '.']).next().unwrap();
    let parts = [&JUDGE_CORE[..], &JUDGE_OUTER].concat();
    let mut closed_parts = match parts.iter().position(|listed| *listed == part) {
        Some(place) => parts[place + 1..].to_vec(),
        // Every part uses what this file has, so it may use none of them.
        None if inside == "mod.rs" => parts,
        None => panic!("{file} is in no known part of the judge"),
    };
    if part == "repair" {
        closed_parts.push("hints");
    }
    let mut forbidden = Vec::from_iter(closed_parts.iter().map(|part| format!("judge::{part}")));
    if !JUDGE_OUTER.contains(&part) {
        forbidden.extend(BEYOND_THE_CORE.map(str::to_owned));
        forbidden.extend((file != THREADS_FILE).then(|| "std::thread".to_owned()));
    }
    forbidden
}

/// What a file uses that it may not.
fn trespasses(file: &str, text: &str) -> Vec<String> {
    let paths = Vec::from_iter(paths_in(file, text).iter().map(|path| format!("::{path}::")));
    let mut forbidden = [forbidden_by_room(file), forbidden_in_judge(file)].concat();
    forbidden.retain(|banned| {
        let whole_names = format!("::{banned}::");
        paths.iter().any(|path| path.contains(&whole_names))
    });
    forbidden
}

#[test]
fn each_room_and_each_part_of_the_judge_uses_only_what_it_may() {
    let mut faults = Vec::new();
    for (file, text) in sources() {
        let used = trespasses(&file, &text);
        if !used.is_empty() {
            faults.push(format!("src/{file} may not use {}", used.join(" or ")));
        }
    }
    faults.sort();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn each_way_of_writing_a_bad_import_is_caught() {
    for (file, text, found) in [
        ("solver/a.rs", "use std::{io, fs};", "std::fs"),
        ("solver/a.rs", "use std::{io, time::{Duration, Instant}};", "std::time::Instant"),
        ("game/a.rs", "use crate::{Error, cli::args};", "crate::cli"),
        ("game/a.rs", "fn f() { super::super::judge::task() }", "crate::judge"),
        ("lesson/page/a.rs", "use crate::{Game, Solver};", "crate::Solver"),
        ("judge/host/a.rs", "#[cfg(unix)] fn f() {}", "cfg::unix"),
        ("judge/problem/a.rs", "use crate::judge::{problem, source::file};", "judge::source"),
        ("judge/examine/a.rs", "use super::super::hints;", "judge::hints"),
        ("judge/repair/mod.rs", "use super::hints::Hint;", "judge::hints"),
        ("judge/check.rs", "use super::{hints, host};", "judge::host"),
        ("judge/sets/a.rs", "fn f() { g(crate::judge::grade::h()) }", "judge::grade"),
        ("judge/hints/a.rs", "use std::time::{Duration, Instant};", "Instant"),
        ("judge/hints/a.rs", "fn f() { std::thread::scope(g) }", "std::thread"),
        (THREADS_FILE, "use std::thread; fn f() { thread::sleep(TIME) }", "thread::sleep"),
        ("judge/source/a.rs", r#"fn f<'a>() { g('"', "\"", r"\"); std::fs::h() }"#, "std::fs"),
    ] {
        assert_eq!(trespasses(file, text), [found]);
    }
}

#[test]
fn words_in_strings_and_comments_and_plain_data_are_allowed() {
    let text = r##"use std::{path::Path, time::Duration}; // Not std::fs.
        const ADVICE: [&str; 2] = ["call std::process::exit", r#"say "std::env""#];
        use crate::judge::examine::Instantly;"##;
    assert_eq!(trespasses("judge/hints/a.rs", text), [""; 0]);
}

#[test]
fn no_word_names_two_types() {
    let (mut homes, mut clashes) = (HashMap::new(), Vec::new());
    // These two offer the same items, and only one of them is ever compiled.
    for (file, text) in sources().iter().filter(|(file, _)| file != "system/windows.rs") {
        for line in text.lines().filter(|line| !line.starts_with([' ', '/'])) {
            let mut words = line.split(|mark: char| !mark.is_alphanumeric());
            if words.any(|word| ["struct", "enum", "trait", "type"].contains(&word)) {
                let name = words.next().unwrap().to_owned();
                if let Some(other) = homes.insert(name.clone(), file.clone()) {
                    clashes.push(format!("{name} is in {file} and in {other}"));
                }
            }
        }
    }
    assert!(homes.len() > 100 && clashes.is_empty(), "{clashes:#?}");
}
