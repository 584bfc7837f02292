//! All that differs between Linux, macOS and Windows.
//!
//! `unix.rs` and `windows.rs` offer the same items. What is only a matter of flags and words is
//! plain data in [`Os`], so it can be tested on any system.

#[cfg_attr(target_os = "linux", path = "landlock.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unconfined.rs")]
mod confine;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;
#[cfg(target_os = "linux")]
mod seccomp;
mod usage;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Child, Command};

use serde::{Deserialize, Serialize};

pub use self::confine::why_unconfined;

pub use self::native::{
    ProcessTree, allow_stack, fix_addresses, is_executable, make_private_folder, on_interrupt,
    shield_from_interrupts, signal_of, stdin_is_null,
};
pub use self::usage::Usage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Os {
    /// Other kinds of Unix count as this too.
    Linux,
    Mac,
    Windows,
}

/// The only files and folders that a confined program may use.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Access {
    pub readable: Vec<OsString>,
    pub writable: Vec<OsString>,
    /// A compiler may change modes and dates, as it must for what it makes.
    pub is_compiler: bool,
}

fn spawn(command: &mut Command, access: Option<&Access>) -> std::io::Result<Child> {
    match access {
        Some(access) => confine::spawn_confined(command, access),
        None => command.spawn(),
    }
}

/// Judges let the stack have all of the memory. Under a small limit it still gets this much.
pub const USUAL_STACK: u64 = 256 << 20;

impl Os {
    pub const HERE: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::Mac
    } else {
        Self::Linux
    };

    /// The one of three things that is meant for this system.
    pub fn pick<T>(self, [linux, mac, windows]: [T; 3]) -> T {
        match self {
            Self::Linux => linux,
            Self::Mac => mac,
            Self::Windows => windows,
        }
    }

    /// The flags with which `gcc` or `clang` links a program that has a judge's stack.
    ///
    /// On Linux, [`allow_stack`] is enough. On macOS it cannot go past 64 MB, so the size is
    /// written into the program, in hexadecimal as `man ld` asks. Windows has only that way, and a
    /// static program cannot pick up another compiler's libraries from the `PATH`.
    pub fn link_flags(self) -> Vec<String> {
        match self {
            Self::Linux => Vec::new(),
            Self::Mac => vec![format!("-Wl,-stack_size,{USUAL_STACK:#x}")],
            Self::Windows => vec![format!("-Wl,--stack,{USUAL_STACK}"), "-static".to_owned()],
        }
    }

    /// Whether a compiler can be given this path. On Windows many lose all but English letters.
    pub fn tools_can_open(self, path: &std::path::Path) -> bool {
        self != Self::Windows || path.as_os_str().is_ascii()
    }
}

/// The folder for temporary files. An empty `TMPDIR` counts as none, as it does for other tools.
pub fn temporary_folder() -> PathBuf {
    let named = std::env::temp_dir();
    if named.as_os_str().is_empty() { "/tmp".into() } else { named }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_is_asked_for_256_megabytes_in_its_own_way() {
        assert_eq!(Os::Mac.link_flags(), ["-Wl,-stack_size,0x10000000"]);
        assert_eq!(Os::Windows.link_flags()[0], "-Wl,--stack,268435456");
    }
}
