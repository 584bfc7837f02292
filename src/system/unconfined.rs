//! Stands in for `landlock.rs` on a system that cannot confine a program.

use std::io;
use std::process::{Child, Command};

use super::{Access, Confinement};

pub fn confinement() -> Confinement {
    Confinement::None
}

pub fn spawn_confined(command: &mut Command, _access: &Access) -> io::Result<Child> {
    command.spawn()
}
