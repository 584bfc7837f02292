//! Packs the core, the scripts and the styles into one page. `web/build` runs this.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

const MOST_BYTES: usize = 1_500_000;

const STYLES: [&str; 2] = [include_str!("../src/lesson/page/page.css"), include_str!("app.css")];

/// Each imports only from those before it, so that joined they are one module.
const MODULES: [&str; 6] = [
    include_str!("../src/lesson/page/page.js"),
    include_str!("core.js"),
    include_str!("state.js"),
    include_str!("share.js"),
    include_str!("taps.js"),
    include_str!("app.js"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let [_, core, page] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: web-pack CORE.wasm PAGE.html".into());
    };
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(core).no_modules(true)?.remove_name_section(true);
    let mut bound = bindings.generate_output()?;

    let packed_core = miniz_oxide::deflate::compress_to_vec_zlib(&bound.wasm_mut().emit_wasm(), 9);
    let imports = regex::Regex::new(r"(?m)^import [^;]*;$")?;
    let script = imports.replace_all(&MODULES.concat(), "").into_owned();
    let html = include_str!("index.html")
        .replace("/* styles */", &STYLES.concat())
        .replace("/* worker */", &[bound.js(), include_str!("worker.js")].join("\n"))
        .replace("/* script */", &script)
        .replace("/* core */", &STANDARD.encode(packed_core));
    if html.len() > MOST_BYTES {
        return Err(format!("the page has {} bytes, and may have {MOST_BYTES}", html.len()).into());
    }

    Path::new(page).parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(page, &html)?;
    println!("wrote {page}, of {} kB", html.len() / 1_000);
    Ok(())
}
