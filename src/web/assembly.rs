//! Joins the page's markup, styles and scripts into one text. `web/pack.rs` uses this file too.

const STYLES: [&str; 3] = [
    include_str!("../lesson/page/page.css"),
    include_str!("../../web/app.css"),
    include_str!("../../web/program.css"),
];

/// Each imports only from those before it, so that joined they are one module.
const MODULES: [&str; 10] = [
    include_str!("../lesson/page/page.js"),
    include_str!("../../web/channels.js"),
    include_str!("../../web/core.js"),
    include_str!("../../web/state.js"),
    include_str!("../../web/share.js"),
    include_str!("../../web/taps.js"),
    include_str!("../../web/boxes.js"),
    include_str!("../../web/editor.js"),
    include_str!("../../web/program.js"),
    include_str!("../../web/app.js"),
];

/// `kind` is `served`, `small` or `python`. `embedded` is the markup of what a single file holds.
pub fn page(kind: &str, embedded: &str) -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    include_str!("../../web/index.html")
        .replace("/* connections */", if kind == "served" { "'self'" } else { "'none'" })
        .replace("/* kind */", kind)
        .replace("/* styles */", &STYLES.concat())
        .replace("/* script */", &script)
        .replace("<!-- embedded -->", embedded)
}
