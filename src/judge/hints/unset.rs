//! The local variables of a C or C++ file that are declared with no value.

use crate::judge::build::SourceFile;
use crate::judge::build::code::{self, regex};

const MOST_NAMED: usize = 3;

struct Unset {
    name: String,
    /// Where its name ends in the file.
    end: usize,
    is_array: bool,
}

/// A sentence that names them, unless they are too many to be a lead.
pub fn in_words(file: &SourceFile) -> String {
    let place = |Unset { name, end, .. }: Unset| {
        format!("`{name}` on line {}", code::line_at(&file.text, end))
    };
    let places = Vec::from_iter(find(file).into_iter().map(place));
    match places.len() {
        1..=MOST_NAMED => format!("Look at {}, declared with no value. ", places.join(" and ")),
        _ => String::new(),
    }
}

/// The file with a large value in each that may start a maximum, if it has any.
///
/// The compiler's own junk is a negative number, which a maximum would pass over.
pub fn with_large_junk(file: &SourceFile) -> Option<SourceFile> {
    let mut text = file.text.clone();
    for Unset { name, end, is_array } in find(file).into_iter().rev() {
        let in_maximum =
            regex(&format!(r"max\w*\s*\((?:[^;]*,)?\s*{name}\b|>=?\s*{name}\b|\b{name}\s*<"));
        if !is_array && in_maximum.is_match(&file.text) {
            text.insert_str(end, " = 1000000007");
        }
    }
    (text != file.text).then(|| file.with_text(text))
}

/// Leaves out those that are read from the input, and the counters of loops.
fn find(file: &SourceFile) -> Vec<Unset> {
    let code = code::without_prose(&file.text, file.language);
    let calls = regex(r"\([^(){};]*(?:\([^(){};]*\)[^(){};]*)*\)");
    let without_calls =
        code::blanked(&code, calls.find_iter(&code).map(|call| call.start() + 1..call.end() - 1));
    let declaration = regex(
        r"(?m)(?:^|[;{}])\s*(?:(?:int|long|short|ll|double|float|int64_t|unsigned)\s+)+([^;{}]*)",
    );
    let bare = regex(r"^\s*(\w+)\s*((?:\[[^\]]*\]\s*)*)$");
    let mut found = Vec::new();
    for names in declaration.captures_iter(&without_calls).filter_map(|found| found.get(1)) {
        let mut start = names.start();
        for declarator in
            names.as_str().split(',').filter(|_| is_in_function(&code[..names.start()]))
        {
            if let Some(parts) = bare.captures(declarator) {
                let name = parts.get(1).expect("the pattern has a name");
                let is_set =
                    regex(&format!(r"(?:>>|,\s*&)\s*{0}\b|for\s*\(\s*{0}\s*=", name.as_str()));
                let (end, is_array) = (start + name.end(), !parts[2].is_empty());
                found.extend((!is_set.is_match(&code)).then(|| Unset {
                    name: parts[1].to_owned(),
                    end,
                    is_array,
                }));
            }
            start += declarator.len() + 1;
        }
    }
    found
}

/// Whether the innermost open brace is that of a function or a block. Members may start at zero.
fn is_in_function(before: &str) -> bool {
    let mut open = Vec::new();
    for (place, brace) in before.match_indices(['{', '}']) {
        if brace == "{" {
            open.push(place);
        } else {
            open.pop();
        }
    }
    let heading = open.last().and_then(|&brace| before[..brace].rsplit([';', '{', '}']).next());
    heading.is_some_and(|heading| {
        !regex(r"\b(?:struct|class|union|namespace|extern)\b").is_match(heading)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::build::Language;

    #[test]
    fn only_locals_that_nothing_sets_are_named() {
        let text = "int global;\nstruct S { int member; int f(int a, int b) {\n  static int \
            kept;\n  int n, i, rest = g(a, b, 0), best, sum[9]; cin >> n;\n  \
                    for (i = 0; i < n; i++) best = max(best, sum[i]); } };";
        let path = "a.cpp".as_ref();
        let file = SourceFile::new(path, text.into(), Language::of_file(path).unwrap());
        assert_eq!(
            in_words(&file),
            "Look at `best` on line 4 and `sum` on line 4, declared with no value. "
        );
        assert_eq!(
            with_large_junk(&file).unwrap().text,
            text.replacen("best,", "best = 1000000007,", 1)
        );
    }
}
