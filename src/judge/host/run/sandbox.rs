//! What a confined program and its compiler may read: the system, the toolchains, and its own
//! files.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::system::Access;

const SYSTEM: &str = "/bin /etc /lib /lib32 /lib64 /nix /proc /sbin /snap /sys /usr \
    /dev/random /dev/urandom /dev/zero";

/// Variables that name more parts of a toolchain.
const TOOLCHAIN_VARIABLES: &str = "CPATH CPLUS_INCLUDE_PATH C_INCLUDE_PATH GOROOT JAVA_HOME \
    LD_LIBRARY_PATH LIBRARY_PATH PYTHONHOME RUSTUP_HOME";

/// What else a tool needs in order to start, on any system.
const STARTING_VARIABLES: &str = "DEVELOPER_DIR HOME LANG LC_ALL LC_CTYPE LOCALAPPDATA PATH PATHEXT \
    RUSTUP_TOOLCHAIN SDKROOT SystemRoot USERPROFILE";

/// All the variables of ours that a student's program and its compiler get.
pub fn short_environment() -> impl Iterator<Item = (&'static str, OsString)> {
    let names = TOOLCHAIN_VARIABLES.split(' ').chain(STARTING_VARIABLES.split(' '));
    names.filter_map(|name| Some((name, env::var_os(name)?)))
}

/// The folders of a toolchain that shares its place with personal files.
const TOOLCHAIN_PARTS: [&str; 5] = ["bin", "include", "lib", "lib64", "libexec"];

#[derive(Clone)]
pub struct Sandbox {
    /// These stay unreadable even inside a folder that may be read.
    hidden: Vec<PathBuf>,
    access: Access,
}

impl Sandbox {
    /// `tools` are the compilers and interpreters, and `flags` are the user's own for them.
    pub fn new(tools: &[PathBuf], flags: &[String], hidden: &[&Path]) -> Self {
        let hidden = hidden.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let access = Access { writable: vec!["/dev/null".into()], ..Access::default() };
        let mut sandbox = Self { hidden, access };
        let listed = TOOLCHAIN_VARIABLES.split(' ').filter_map(env::var_os);
        let listed = listed.flat_map(|list| Vec::from_iter(env::split_paths(&list)));
        let in_flags =
            flags.iter().map(|flag| flag.trim_start_matches("-I").trim_start_matches("-L"));
        let paths = SYSTEM.split(' ').chain(in_flags).map(PathBuf::from);
        let paths = paths.chain(listed.filter(|path| path.is_absolute()));
        let paths = paths.chain(env::home_dir().map(|home| home.join(".rustup")));
        for path in paths.chain(tools.iter().flat_map(|tool| toolchain_of(tool))) {
            sandbox.allow_but_for_hidden(&path);
        }
        sandbox
    }

    /// The same, with one submission's own files, which may be among the hidden ones.
    pub fn with_own_files(&self, files: &[PathBuf]) -> Self {
        let mut sandbox = self.clone();
        let files = files.iter().filter_map(|file| file.canonicalize().ok());
        sandbox.access.readable.extend(files.map(OsString::from));
        sandbox
    }

    pub fn with_writable(&self, folder: &OsStr) -> Self {
        let mut sandbox = self.clone();
        sandbox.access.writable.push(folder.into());
        sandbox
    }

    pub fn can_read(&self, path: &Path) -> bool {
        let is_within =
            |path: PathBuf| self.access.readable.iter().any(|open| path.starts_with(open));
        path.canonicalize().is_ok_and(is_within)
    }

    /// The access for one run. Its program may be an interpreter that a version manager chose.
    pub fn access_for(&self, program: &Path) -> Access {
        let mut sandbox = self.clone();
        let is_hidden = |path: PathBuf| self.hidden.iter().any(|hidden| path.starts_with(hidden));
        if program.is_absolute() && !program.canonicalize().is_ok_and(is_hidden) {
            toolchain_of(program).iter().for_each(|path| sandbox.allow_but_for_hidden(path));
        }
        sandbox.access
    }

    /// Landlock can only allow. So a folder with something hidden in it is allowed part by part.
    fn allow_but_for_hidden(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        if self.can_read(&path) || self.hidden.iter().any(|hidden| path.starts_with(hidden)) {
            return;
        }
        if !self.hidden.iter().any(|hidden| hidden.starts_with(&path)) {
            return self.access.readable.push(path.into());
        }
        for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
            if !entry.path().is_symlink() {
                self.allow_but_for_hidden(&entry.path());
            }
        }
    }
}

/// The files that a tool needs: those around its `bin` folder, both before and after links.
fn toolchain_of(tool: &Path) -> Vec<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let is_personal = |root: &Path| {
        home.starts_with(root) || [".cargo", ".local"].iter().any(|name| root == home.join(name))
    };
    let mut paths = vec![tool.to_owned()];
    for place in [Some(tool.to_owned()), tool.canonicalize().ok()].into_iter().flatten() {
        let folder =
            place.parent().filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"));
        match folder.and_then(Path::parent) {
            Some(root) if is_personal(root) => {
                paths.extend(TOOLCHAIN_PARTS.map(|part| root.join(part)))
            }
            root => paths.extend(root.map(Path::to_owned)),
        }
    }
    paths
}
