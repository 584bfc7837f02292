//! The classes and the functions of a file, in any of our languages.

use std::ops::Range;

use super::syntax::Piece;

/// What the grammars call the things that have methods, and those that only group names.
const CLASSES: [&str; 8] = [
    "class_declaration",
    "class_definition",
    "class_specifier",
    "enum_declaration",
    "impl_item",
    "interface_declaration",
    "record_declaration",
    "struct_specifier",
];
const NAMESPACES: [&str; 2] = ["mod_item", "namespace_definition"];

/// Where JavaScript gives a name to a function that has none, as in `var f = x => x`.
const NAMINGS: [&str; 3] = ["assignment_expression", "field_definition", "variable_declarator"];

pub struct Outline<'a> {
    /// Each list is in the order of the text.
    pub scopes: Vec<Scope<'a>>,
    pub functions: Vec<Function<'a>>,
}

/// A class or a namespace.
pub struct Scope<'a> {
    pub name: &'a str,
    pub is_class: bool,
    /// Whether more of the same class may stand elsewhere, as with Rust's `impl` blocks.
    pub is_partial: bool,
    pub span: Range<usize>,
}

pub struct Function<'a> {
    /// With its class in front, if C++ defines it outside that.
    pub path: Piece<'a>,
    /// None if a typo hides them.
    pub parameters: Option<Vec<Piece<'a>>>,
    pub span: Range<usize>,
}

impl<'a> Outline<'a> {
    pub fn of(root: Piece<'a>) -> Self {
        let pieces = root.everything();
        let mut scopes = Vec::from_iter(pieces.iter().filter_map(|piece| Scope::of(*piece)));
        let functions = pieces.iter().filter_map(|piece| Function::of(*piece)).collect();
        if root.has_error() {
            let hidden = Scope::hidden_by_typos(root, &scopes);
            scopes.extend(hidden);
            scopes.sort_by_key(|scope| scope.span.start);
        }
        Self { scopes, functions }
    }

    /// The scopes around a place, outermost first.
    pub fn around(&self, place: usize) -> Vec<&Scope<'a>> {
        self.scopes.iter().filter(|scope| scope.span.contains(&place)).collect()
    }

    /// The names of a function's namespaces and classes, outermost first.
    pub fn owners(&self, function: &Function<'a>) -> Vec<&'a str> {
        let around = self.around(function.path.span().start).into_iter().map(|scope| scope.name);
        let mut owners =
            Vec::from_iter(around.chain(function.path.text().split("::").map(str::trim)));
        owners.pop();
        owners
    }

    pub fn mains(&self) -> impl Iterator<Item = &Function<'a>> {
        self.functions.iter().filter(|function| function.name() == "main")
    }
}

impl<'a> Scope<'a> {
    fn of(piece: Piece<'a>) -> Option<Self> {
        let is_class = CLASSES.contains(&piece.kind());
        piece.field("body").filter(|_| is_class || NAMESPACES.contains(&piece.kind()))?;
        let name = piece.field("name").or(piece.field("type"))?.text();
        Some(Self { name, is_class, is_partial: piece.kind() == "impl_item", span: piece.span() })
    }

    /// The classes whose end the parser did not find. Each counts as the rest of the file.
    fn hidden_by_typos(root: Piece<'a>, found: &[Self]) -> Vec<Self> {
        let hidden = |tokens: &[Piece<'a>]| {
            let [keyword, name, opening] = [0, 1, 2].map(|index| tokens[index].text());
            let opens_class =
                ["class", "struct", "impl"].contains(&keyword) && ["{", ":"].contains(&opening);
            let start = tokens[0].span().start;
            let is_found = |scope: &Self| scope.name == name && scope.span.contains(&start);
            let span = start..root.span().end;
            (opens_class && !found.iter().any(is_found)).then_some(Self {
                name,
                is_class: true,
                is_partial: true,
                span,
            })
        };
        root.tokens().windows(3).filter_map(hidden).collect()
    }
}

impl<'a> Function<'a> {
    fn of(piece: Piece<'a>) -> Option<Self> {
        // A method of Go has a receiver, and no site calls one.
        piece.field("body").filter(|_| piece.field("receiver").is_none())?;
        // C wraps the name and the parameters in a declarator for each `*` of the type.
        let declarators = piece.field("declarator").map(Piece::descendants).unwrap_or_default();
        let heading = declarators.into_iter().find(|it| it.kind() == "function_declarator");
        let heading = heading.unwrap_or(piece);
        let parameters = match heading.field("parameters") {
            Some(list) => (!list.has_error()).then(|| list.parts()),
            None => Some(vec![heading.field("parameter")?]),
        };
        let naming = piece.parent().filter(|above| NAMINGS.contains(&above.kind()));
        let given_name = naming.and_then(|naming| naming.parts().first().copied());
        let path = given_name.or(heading.field("name")).or(heading.field("declarator"))?;
        Some(Self { path, parameters, span: piece.span() })
    }

    pub fn name(&self) -> &'a str {
        self.path.text().rsplit("::").next().unwrap_or_default().trim()
    }
}
