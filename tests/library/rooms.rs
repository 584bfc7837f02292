//! Imports run one way between the rooms of `src`, as `ARCHITECTURE.md` says, and no word names
//! two types.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// Each room, and the rooms that it may use.
const ROOMS: [(&str, &[&str]); 9] = [
    ("game", &[]),
    ("system", &[]),
    ("solver", &["game"]),
    ("stacks", &["game"]),
    ("files", &["game", "stacks", "system"]),
    ("lesson", &["game", "solver", "stacks"]),
    ("judge", &["game", "solver", "stacks", "files", "system"]),
    ("web", &["game", "solver", "stacks", "lesson"]),
    ("cli", &["game", "solver", "stacks", "lesson", "judge", "files", "system"]),
];

/// What only some rooms may touch, with those rooms.
const RESERVED: [(&str, &[&str]); 7] = [
    ("clap", &["cli"]),
    ("std::time::Instant", &["cli", "judge", "system"]),
    ("std::fs", &["cli", "judge", "files", "system"]),
    ("std::process", &["cli", "judge", "system"]),
    ("std::os", &["system"]),
    ("cfg(unix", &["system"]),
    ("cfg(windows", &["system"]),
];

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

/// Each path that a file names, in full: `std::{fs, io}` gives `std::fs` and `std::io`.
fn paths_in(file: &str, text: &str) -> Vec<String> {
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = Vec::from_iter(code).join("\n");
    let mut prefixes = vec![String::new()];
    let mut paths = Vec::new();
    for piece in code.split_inclusive(|mark: char| !mark.is_alphanumeric() && !"_:(".contains(mark))
    {
        let word = piece.trim_end_matches(|mark: char| !mark.is_alphanumeric() && mark != ':');
        let path = prefixes.last().cloned().unwrap_or_default() + word;
        if piece.ends_with('{') {
            prefixes.push(if word.ends_with("::") { path.clone() } else { String::new() });
        } else if piece.ends_with('}') {
            prefixes.pop();
        }
        // Enough `super`s lead out of the room, to the root of the crate.
        let to_root =
            "super::".repeat(file.matches('/').count() + usize::from(!file.ends_with("mod.rs")));
        paths.push(
            path.strip_prefix(&to_root).map_or(path.clone(), |rest| format!("crate::{rest}")),
        );
    }
    paths
}

/// What a file uses that its room may not.
fn trespasses(file: &str, text: &str) -> Vec<String> {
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
    if file.starts_with("lesson/page/") {
        forbidden.push("crate::Solver".to_owned());
    }
    let paths = paths_in(file, text);
    forbidden.retain(|banned| paths.iter().any(|path| path.contains(banned)));
    forbidden
}

#[test]
fn each_room_uses_only_what_it_may() {
    for (file, text) in sources() {
        assert_eq!(trespasses(&file, &text), [""; 0], "{file}");
    }
}

#[test]
fn each_way_of_writing_a_bad_import_is_caught() {
    for (file, text, found) in [
        ("solver/a.rs", "use std::{io, fs};", "std::fs"),
        ("solver/a.rs", "use std::{io, time::{Duration, Instant}};", "std::time::Instant"),
        ("game/a.rs", "use crate::{Error, cli::args};", "crate::cli"),
        ("game/a.rs", "fn f() { super::super::judge::task() }", "crate::judge"),
        ("lesson/page/a.rs", "use crate::{Game, Solver};", "crate::Solver"),
        ("judge/a.rs", "#[cfg(unix)] fn f() {}", "cfg(unix"),
    ] {
        assert_eq!(trespasses(file, text), [found]);
    }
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
