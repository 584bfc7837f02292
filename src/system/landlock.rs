//! Confines a program with Landlock and a seccomp filter, which Linux offers to any user.

use std::process::{Child, Command};
use std::{io, thread};

use landlock::{
    ABI, Access as _, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use nix::sys::resource::{Resource, setrlimit};

use super::{Access, seccomp};

/// An older kernel enforces as much of this as it knows.
const NEWEST: ABI = ABI::V10;

/// A program's folder is measured only now and then, so this stops a file that grows in between.
const LARGEST_FILE: u64 = 1 << 30;

/// None if programs can be confined.
pub fn why_unconfined() -> Option<&'static str> {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if required.handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_err() {
        return Some("this kernel has no Landlock, which came with Linux 5.13");
    }
    let filtered = thread::spawn(|| seccomp::restrict_this_thread(false)).join();
    (!matches!(filtered, Ok(Ok(())))).then_some("this kernel cannot filter system calls")
}

/// Landlock binds the thread that asks for it, and its children. So a thread of its own asks.
pub fn spawn_confined(command: &mut Command, access: &Access) -> io::Result<Child> {
    let _ = setrlimit(Resource::RLIMIT_FSIZE, LARGEST_FILE, LARGEST_FILE);
    // The program could otherwise take that thread over as a debugger does.
    nix::sys::prctl::set_dumpable(false)?;
    let spawn = || {
        restrict_this_thread(access).map_err(io::Error::other)?;
        seccomp::restrict_this_thread(access.is_compiler)?;
        command.spawn()
    };
    thread::scope(|scope| scope.spawn(spawn).join().expect("it does not panic"))
}

fn restrict_this_thread(access: &Access) -> Result<(), RulesetError> {
    let making_devices = AccessFs::MakeBlock | AccessFs::MakeChar;
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(&access.readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(
            &access.writable,
            AccessFs::from_all(NEWEST) & !making_devices,
        ))?
        .restrict_self()?;
    Ok(())
}
