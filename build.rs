//! Tells the command whether `web/build` has made the page, and chooses how it is linked.

use std::env;
use std::path::Path;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(has_page)");
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return;
    }
    // A command that may be loaded anywhere must patch its own tables each time that it starts.
    // That takes more time and memory than solving 2,000 coins does.
    if env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    // Cargo would build again every time if it were told to watch something that is not there.
    let watched = if Path::new("web/dist").is_dir() { "web/dist" } else { "web" };
    println!("cargo::rerun-if-changed={watched}");
    if Path::new("web/dist/index.html").is_file() {
        println!("cargo::rustc-cfg=has_page");
    }
}
