//! Fits a Java file to the name of our copy, and to what a site supplies. No line moves.

use std::ops::Range;

use crate::judge::source::code::blanked;
use crate::judge::source::outline::Outline;
use crate::judge::source::syntax::Piece;
use crate::judge::source::{COPY_STEM, SourceFile};

/// A class of the user's own wins over any of these.
const SITE_PACKAGES: &str = "java.io java.math java.util java.util.concurrent \
    java.util.concurrent.atomic java.util.function java.util.stream javafx.util";

pub fn to_compile(file: &SourceFile) -> String {
    let parsed = file.parse();
    let of_kind = |kind| parsed.root().parts().into_iter().filter(move |it| it.kind() == kind);
    // Only a public class must be named as its file is, and only a package must be in its folder.
    let package = of_kind("package_declaration").map(Piece::span);
    let text = blanked(&file.submitted, package.chain(outermost_publics(parsed.root())));
    let Some(method) = &file.method else { return text };

    // The site has none of the user's own projects.
    let is_own = |import: &Piece| {
        let name = import.parts().first().map_or("", |name| name.text());
        !name.starts_with("java.") && !name.starts_with("javafx.util")
    };
    let mut text = blanked(&text, of_kind("import_declaration").filter(is_own).map(Piece::span));
    if method.owners.is_empty() {
        let last_import = of_kind("import_declaration").next_back();
        text.insert_str(last_import.map_or(0, |import| import.span().end), "class Solution { ");
        text += "\n}";
    }
    let imports = SITE_PACKAGES.split(' ').map(|package| format!("import {package}.*; "));
    String::from_iter(imports) + &text
}

fn outermost_publics(root: Piece) -> Vec<Range<usize>> {
    let (mut found, mut depth) = (Vec::new(), 0);
    for token in root.tokens() {
        match token.text() {
            "{" => depth += 1,
            "}" => depth -= 1,
            "public" if depth == 0 => found.push(token.span()),
            _ => {}
        }
    }
    found
}

/// From JDK 25 on, `main` need not be in a class. Such a file is a class of its own name.
pub fn main_class(file: &SourceFile) -> Option<String> {
    let parsed = file.parse();
    let outline = Outline::of(parsed.root());
    let classes = outline.mains().map(|main| outline.owners(main).join("$"));
    let class = classes.min_by_key(|class| (!class.is_empty(), class != "Main"))?;
    Some(if class.is_empty() { COPY_STEM.to_owned() } else { class })
}
