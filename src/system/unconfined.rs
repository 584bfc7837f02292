//! Stands in for `landlock.rs` on a system that cannot confine a program.

use std::io;
use std::process::{Child, Command};

use super::Access;

pub fn why_unconfined() -> Option<&'static str> {
    Some("only Linux has the means")
}

pub fn spawn_confined(command: &mut Command, _access: &Access) -> io::Result<Child> {
    command.spawn()
}
