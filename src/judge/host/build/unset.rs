//! The local variables of a C or C++ file that are declared with no value.

use super::SourceFile;
use super::syntax::{Form, Grammar, Piece};

/// The compiler's own junk is a negative number, which a maximum would pass over.
const LARGE_JUNK: &str = " = 1000000007";

pub struct Unset {
    pub name: String,
    pub line: usize,
    /// Where its name ends in the file, unless it is an array.
    number_end: Option<usize>,
}

/// Leaves out those that are first met where they are given a value.
pub fn find(file: &SourceFile) -> Vec<Unset> {
    let parsed = Grammar::C.parse(&file.submitted);
    let pieces = parsed.root().descendants();
    let mut found = Vec::new();
    for declarator in
        pieces.iter().filter(|piece| is_local_number(**piece)).flat_map(|it| it.parts())
    {
        let mut name = declarator;
        while name.kind() == "array_declarator" {
            name = name.parts()[0];
        }
        let is_array = name != declarator;
        let mut later = pieces.iter().filter(|other| other.span().start >= name.span().end);
        let first_use = later.find(|other| other.text() == name.text());
        if name.form() == Form::Name && (is_array || first_use.is_some_and(|it| !is_written(*it))) {
            let number_end = (!is_array).then_some(name.span().end);
            found.push(Unset { name: name.text().to_owned(), line: name.line(), number_end });
        }
    }
    found
}

fn is_local_number(declaration: Piece) -> bool {
    let is_number = |kind: &Piece| {
        ["primitive_type", "sized_type_specifier"].contains(&kind.kind())
            || ["ll", "LL"].contains(&kind.text())
    };
    declaration.form() == Form::Declaration
        && declaration.parent().is_some_and(|above| above.form() == Form::Block)
        && declaration.parts().first().is_some_and(is_number)
}

/// As in `x = 1`, `cin >> x` and `scanf("%d", &x)`, but not `x = max(x, 1)`.
fn is_written(name: Piece) -> bool {
    let Some(around) = name.parent() else { return false };
    let uses = around.descendants().iter().filter(|piece| piece.text() == name.text()).count();
    match around.operator().map(Piece::kind) {
        Some("=") => around.field("left") == Some(name) && uses == 1,
        Some(">>" | "&") => around.parts().last() == Some(&name),
        _ => false,
    }
}

/// The file with a large value in each such number, if it has any.
pub fn with_large_junk(file: &SourceFile) -> Option<SourceFile> {
    let mut ends = Vec::from_iter(find(file).into_iter().filter_map(|unset| unset.number_end));
    ends.sort_unstable();
    let mut text = file.text.clone();
    ends.iter().rev().for_each(|&end| text.insert_str(end, LARGE_JUNK));
    (!ends.is_empty()).then(|| file.with_text(text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::host::build::Language;

    #[test]
    fn only_locals_that_nothing_sets_are_found() {
        let text = "int global;\nstruct S { int member; int f(int a, int b) {\n  static int \
            kept;\n  int n, i, rest = g(a, b, 0), best, sum[9]; cin >> n;\n  \
            for (i = 0; i < n; i++) best = max(best, sum[i]); } };";
        let path = "a.cpp".as_ref();
        let file = SourceFile::new(path, text.into(), Language::of_file(path).unwrap());
        let found = Vec::from_iter(find(&file).into_iter().map(|unset| (unset.name, unset.line)));
        assert_eq!(found, [("best".to_owned(), 4), ("sum".to_owned(), 4)]);
        let with_junk = text.replacen("best,", "best = 1000000007,", 1);
        assert_eq!(with_large_junk(&file).unwrap().text, with_junk);
    }
}
