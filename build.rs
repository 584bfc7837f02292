//! Tells the command whether `web/build` has made the page.

use std::env;
use std::path::Path;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(has_page)");
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return;
    }
    // Cargo would build again every time if it were told to watch something that is not there.
    let page = "web/dist/index.html";
    let has_page = Path::new(page).is_file();
    println!("cargo::rerun-if-changed={}", if has_page { page } else { "web" });
    if has_page {
        println!("cargo::rustc-cfg=has_page");
    }
}
