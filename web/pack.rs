//! Packs the core and the page, and perhaps Python, into one file. `web/build` runs this.

#[path = "../src/web/assembly.rs"]
mod assembly;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MOST_BYTES: usize = 1_500_000;
const MOST_BYTES_WITH_PYTHON: usize = 12_000_000;

const PYTHON_MODULES: [(&str, &str); 3] = [
    ("xoinc_driver.py", include_str!("../src/judge/host/build/drivers/xoinc_driver.py")),
    ("xoinc_pairs.py", include_str!("../src/judge/host/build/drivers/xoinc_pairs.py")),
    ("xoinc_page.py", include_str!("python/xoinc_page.py")),
];

fn main() -> Result<()> {
    let arguments = Vec::from_iter(env::args());
    let [_, core, page, pyodide @ ..] = &arguments[..] else {
        return Err("usage: web-pack CORE.wasm PAGE.html [PYODIDE_FOLDER]".into());
    };
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(core).no_modules(true)?.remove_name_section(true);
    let mut bound = bindings.generate_output()?;

    let mut embedded = packed("core", &bound.wasm_mut().emit_wasm())?;
    embedded += &script("worker", &[bound.js(), include_str!("worker.js")].join("\n"))?;
    let (html, most_bytes) = match pyodide.first() {
        None => (assembly::page("small", &embedded), MOST_BYTES),
        Some(folder) => {
            embedded += &python(folder.as_ref())?;
            (assembly::page("python", &embedded), MOST_BYTES_WITH_PYTHON)
        }
    };
    if html.len() > most_bytes {
        return Err(format!("the page has {} bytes, and may have {most_bytes}", html.len()).into());
    }

    // A file that is written again makes Cargo build the command again.
    if fs::read_to_string(page).ok().as_ref() != Some(&html) {
        Path::new(page).parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(page, &html)?;
    }
    println!("wrote {page}, of {} kB", html.len() / 1_000);
    Ok(())
}

/// Pyodide as a classic script, since a page from disk cannot start a worker that is a module.
fn python(folder: &Path) -> Result<String> {
    let read = |name: &str| fs::read_to_string(folder.join(name));
    let runtime = read("pyodide.asm.mjs")?
        .replace("export default _createPyodideModule;", "")
        .replace("import.meta.url", "location.href");
    let mut lock: serde_json::Value = serde_json::from_str(&read("pyodide-lock.json")?)?;
    lock["packages"] = serde_json::json!({});
    let modules =
        serde_json::Map::from_iter(PYTHON_MODULES.map(|(name, text)| (name.into(), text.into())));
    let worker = [
        // The loader takes a worker in which this works for a classic one, and refuses it.
        "self.importScripts = () => { throw new Error('There is nothing to import.'); };",
        &runtime,
        &read("pyodide.js")?.replace("//# sourceMappingURL=", "// "),
        &format!("const PYODIDE_LOCK = {lock};"),
        &format!("const PYTHON_MODULES = {};", serde_json::Value::Object(modules)),
        include_str!("python/worker.js"),
    ];
    Ok([
        script("python-worker", &worker.join("\n"))?,
        packed("python-wasm", &fs::read(folder.join("pyodide.asm.wasm"))?)?,
        packed("python-library", &fs::read(folder.join("python_stdlib.zip"))?)?,
    ]
    .concat())
}

fn packed(id: &str, bytes: &[u8]) -> Result<String> {
    script(id, &STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 9)))
}

/// An element that holds a text for the page's own script to read.
fn script(id: &str, text: &str) -> Result<String> {
    if text.to_lowercase().contains("</script") || text.contains("<!--") {
        return Err(format!("{id} holds markup that would end its element").into());
    }
    Ok(format!("<script id=\"{id}\" type=\"text/plain\">{text}</script>\n"))
}
