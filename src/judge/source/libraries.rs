//! The libraries that LeetCode adds to a language, and that we cannot supply.

use super::SourceFile;
use super::code::words;
use super::syntax::Piece;
use crate::failure::Failure;

pub struct SiteLibrary {
    pub name: &'static str,
    /// The names from it that the site's files may use without an import.
    names: &'static [&'static str],
}

pub(super) const OF_C: &[SiteLibrary] =
    &[SiteLibrary { name: "uthash", names: &["UT_hash_handle"] }];

pub(super) const OF_GO: &[SiteLibrary] = &[SiteLibrary {
    name: "gods",
    names: &["arraylist", "binaryheap", "hashmap", "priorityqueue", "redblacktree", "treemap"],
}];

pub(super) const OF_JAVASCRIPT: &[SiteLibrary] = &[
    SiteLibrary { name: "lodash", names: &["_"] },
    SiteLibrary {
        name: "datastructures-js",
        names: &["Deque", "MaxPriorityQueue", "MinPriorityQueue", "PriorityQueue", "Queue"],
    },
];

pub(super) const OF_PYTHON: &[SiteLibrary] = &[
    SiteLibrary { name: "numpy", names: &[] },
    SiteLibrary { name: "sortedcontainers", names: &["SortedDict", "SortedList", "SortedSet"] },
];

pub(super) const OF_RUST: &[SiteLibrary] = &[
    SiteLibrary { name: "itertools", names: &[] },
    SiteLibrary { name: "rand", names: &[] },
    SiteLibrary { name: "regex", names: &[] },
];

fn on_site_of(file: &SourceFile) -> impl Iterator<Item = &'static SiteLibrary> {
    file.language.site_libraries.iter().filter(|_| file.method.is_some())
}

/// The libraries whose own names are in some text, such as the file's code.
pub fn named_in(file: &SourceFile, text: &str) -> Vec<&'static str> {
    let is_named = |name: &&str| words(text).any(|word| word == *name);
    on_site_of(file).map(|library| library.name).filter(is_named).collect()
}

/// The library that a compiler's error is about.
pub fn blamed_by(file: &SourceFile, error: &str) -> Option<&'static str> {
    let is_blamed = |library: &&SiteLibrary| {
        words(error).any(|word| word == library.name || library.names.contains(&word))
    };
    on_site_of(file).find(is_blamed).map(|library| library.name)
}

/// The library that a script expects to be there. An interpreter would only find out as it runs.
pub fn expected_by(file: &SourceFile) -> Option<&'static str> {
    let parsed = file.parse();
    let tokens = parsed.root().tokens();
    let is_required = |library: &SiteLibrary| {
        let loads_it = |tokens: &[Piece]| {
            let is_load = tokens[0].text() == "require" || tokens[1].text() == "from";
            is_load && tokens[2].is_quoted() && tokens[2].text().contains(library.name)
        };
        tokens.windows(3).any(loads_it)
    };
    let is_expected = |library: &&SiteLibrary| {
        is_required(library) || library.names.iter().any(|name| is_undefined(name, &tokens))
    };
    on_site_of(file).find(is_expected).map(|library| library.name)
}

/// A file that needs a library of the site's gets no verdict, since any would be a guess.
pub fn refusal(file: &SourceFile, library: &str) -> Failure {
    let name = file.name();
    Failure::new(format!(
        "{name} needs the library {library}, which LeetCode supplies and xoinc does not"
    ))
    .help("write that part without the library, and check it again")
}

/// Whether a name is called somewhere, and nothing around that place could have defined it.
fn is_undefined(name: &str, tokens: &[Piece]) -> bool {
    let (mut uses, mut defined_in) = (Vec::new(), Vec::new());
    for window in tokens.windows(3).filter(|window| window[1].text() == name) {
        let (before, token, after) = (window[0].text(), window[1], window[2].text());
        let is_declared = ["class", "def", "function"].contains(&before);
        if is_declared || ![".", "("].contains(&after) {
            // A function's own name is seen outside it, and its parameters are not.
            let mut outside = token.ancestors().skip(usize::from(is_declared));
            let function =
                outside.find(|it| it.field("parameters").or(it.field("parameter")).is_some());
            defined_in.push(function.map_or(0..usize::MAX, Piece::span));
        } else if before != "." {
            uses.push(token.span().start);
        }
    }
    uses.iter().any(|place| !defined_in.iter().any(|span| span.contains(place)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::source::language::JAVASCRIPT;

    #[test]
    fn a_name_that_the_file_defines_is_no_library() {
        for (body, library) in [
            ("return _.max(p.map((_, i) => i));", Some("lodash")),
            ("const low = require('lodash');", Some("lodash")),
            ("return new MinPriorityQueue();", Some("datastructures-js")),
            ("return p.map(_ => _.length);", None),
            ("class Queue {} return new Queue();", None),
            ("function Queue() {} return new Queue(); // _.max(p)", None),
        ] {
            let text = format!("var stoneGameII = function (p) {{ {body} }};");
            let file = SourceFile::new("a.js".as_ref(), text, &JAVASCRIPT);
            assert_eq!(expected_by(&file), library, "{body}");
        }
    }
}
