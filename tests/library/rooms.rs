//! Imports run one way between the rooms of `src`, as `ARCHITECTURE.md` says.

use std::fs;
use std::path::{Path, PathBuf};

/// Each room, and the rooms that it may use.
const ROOMS: [(&str, &[&str]); 7] = [
    ("game", &[]),
    ("solver", &["game"]),
    ("stacks", &["game"]),
    ("lesson", &["game", "solver", "stacks"]),
    ("judge", &["game", "solver", "stacks"]),
    ("web", &["game", "solver", "stacks", "lesson"]),
    ("cli", &["game", "solver", "stacks", "lesson", "judge"]),
];

/// Words for what only some rooms may touch, with those rooms.
const RESERVED: [(&str, &[&str]); 4] = [
    ("clap", &["cli"]),
    ("Instant", &["cli", "judge"]),
    ("std::fs", &["cli", "judge"]),
    ("std::process", &["cli", "judge"]),
];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn each_room_uses_only_what_it_may() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (room, allowed) in ROOMS {
        let others = ROOMS
            .iter()
            .map(|(other, _)| *other)
            .filter(|other| *other != room && !allowed.contains(other));
        let reserved = RESERVED.iter().filter(|(_, rooms)| !rooms.contains(&room));
        let mut forbidden = Vec::from_iter(others.map(|other| format!("crate::{other}")));
        forbidden.extend(reserved.map(|(word, _)| (*word).to_owned()));
        for file in files_in(&source.join(room)) {
            let text = fs::read_to_string(&file).unwrap();
            let is_renderer = file.starts_with(source.join("lesson/page"));
            assert!(
                !is_renderer || !text.contains("Solver"),
                "{} calls the solver",
                file.display()
            );
            for word in &forbidden {
                assert!(!text.contains(word), "{} uses {word}", file.display());
            }
        }
    }
}
