//! The local variables of a C or C++ file that are declared with no value.

use tree_sitter::{Node, Parser};

use super::SourceFile;

/// The compiler's own junk is a negative number, which a maximum would pass over.
const LARGE_JUNK: &str = " = 1000000007";

pub struct Unset {
    pub name: String,
    pub line: usize,
    /// Where its name ends in the file, unless it is an array or of a class.
    number_end: Option<usize>,
}

/// Leaves out those that are first met where they are given a value.
pub fn find(file: &SourceFile) -> Vec<Unset> {
    let text = &file.submitted;
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_cpp::LANGUAGE.into()).expect("the grammar fits the parser");
    let tree = parser.parse(text, None).expect("parsing has no time limit");
    let nodes = descendants(tree.root_node());
    let mut found = Vec::new();
    for declaration in nodes.iter().filter(|node| node.kind() == "declaration") {
        let is_local = declaration.parent().is_some_and(|up| up.kind() == "compound_statement");
        let Some(kind) = declaration.child(0).filter(|_| is_local) else { continue };
        let is_number = ["primitive_type", "sized_type_specifier"].contains(&kind.kind());
        if !is_number && !["ll", "LL"].contains(&&text[kind.byte_range()]) {
            continue;
        }
        for declarator in declaration.children_by_field_name("declarator", &mut declaration.walk())
        {
            let mut name = declarator;
            while name.kind() == "array_declarator" {
                name = name.child(0).expect("an array has a name");
            }
            let is_same = |other: &&Node| text[other.byte_range()] == text[name.byte_range()];
            let mut later = nodes.iter().filter(|other| other.start_byte() >= name.end_byte());
            let is_set = later.find(is_same).is_none_or(|first_use| is_written(*first_use, text));
            if name.kind() == "identifier" && (name != declarator || !is_set) {
                found.push(Unset {
                    name: text[name.byte_range()].to_owned(),
                    line: name.start_position().row + 1,
                    number_end: (name == declarator).then_some(name.end_byte()),
                });
            }
        }
    }
    found
}

/// As in `x = 1`, `cin >> x` and `scanf("%d", &x)`, but not `x = max(x, 1)`.
fn is_written(name: Node, text: &str) -> bool {
    let follows = |mark| name.prev_sibling().is_some_and(|before| before.kind() == mark);
    let is_assigned = name.next_sibling().is_some_and(|after| after.kind() == "=");
    let statement = name.parent().map(descendants).unwrap_or_default();
    let uses = statement.iter().filter(|node| text[node.byte_range()] == text[name.byte_range()]);
    follows(">>") || follows("&") || (is_assigned && uses.count() == 1)
}

fn descendants(root: Node) -> Vec<Node> {
    let (mut found, mut waiting) = (Vec::new(), vec![root]);
    while let Some(node) = waiting.pop() {
        found.push(node);
        waiting.extend(Vec::from_iter(node.named_children(&mut node.walk())).into_iter().rev());
    }
    found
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
    use crate::judge::build::Language;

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
