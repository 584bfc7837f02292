//! A program's syntax tree, with one set of words for the languages that get repairs.

use std::ops::Range;

use tree_sitter::{Node, Parser, Tree};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grammar {
    /// C++, which reads C too.
    C,
    Java,
    Python,
}

pub struct Parsed<'a> {
    tree: Tree,
    source: &'a str,
}

/// A node of the tree, with its text.
#[derive(Clone, Copy, PartialEq)]
pub struct Piece<'a> {
    node: Node<'a>,
    source: &'a str,
}

/// What a piece is, whatever its grammar calls it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Name,
    Number,
    /// Two operands and an operator, as in `a + b`, `a < b` and `a and b`.
    Binary,
    /// As in `a = b` and `a += b`.
    Assignment,
    Call,
    Arguments,
    /// As in `a[b]`.
    Subscript,
    /// As in `a.b`.
    Member,
    Parentheses,
    Declaration,
    Block,
    Function,
    Other,
}

/// A browser checks only Python, and its file has no room for the other grammars.
macro_rules! native_grammar {
    ($name:ident) => {
        cfg_select! {
            target_family = "wasm" => { unreachable!("a browser reads only Python") }
            _ => { $name::LANGUAGE.into() }
        }
    };
}
pub(super) use native_grammar;

impl Grammar {
    pub(super) fn parser(self) -> tree_sitter::Language {
        match self {
            Self::C => native_grammar!(tree_sitter_cpp),
            Self::Java => native_grammar!(tree_sitter_java),
            Self::Python => tree_sitter_python::LANGUAGE.into(),
        }
    }

    pub fn parse(self, source: &str) -> Parsed<'_> {
        Parsed::new(&self.parser(), source)
    }
}

impl<'a> Parsed<'a> {
    pub(super) fn new(language: &tree_sitter::Language, source: &'a str) -> Self {
        let mut parser = Parser::new();
        parser.set_language(language).expect("the grammar fits the parser");
        Self { tree: parser.parse(source, None).expect("parsing has no time limit"), source }
    }

    pub fn root(&self) -> Piece<'_> {
        Piece { node: self.tree.root_node(), source: self.source }
    }
}

impl<'a> Piece<'a> {
    fn with(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    /// The grammar's own name for it. For a mark such as `+`, that is the mark.
    pub fn kind(self) -> &'a str {
        self.node.kind()
    }

    pub fn form(self) -> Form {
        match self.kind() {
            "identifier" => Form::Name,
            "number_literal"
            | "decimal_integer_literal"
            | "hex_integer_literal"
            | "integer"
            | "float"
            | "decimal_floating_point_literal"
                if self.node.is_named() =>
            {
                Form::Number
            }
            "binary_expression"
            | "binary_operator"
            | "comparison_operator"
            | "boolean_operator" => Form::Binary,
            "assignment_expression" | "assignment" | "augmented_assignment" => Form::Assignment,
            "call_expression" | "method_invocation" | "call" => Form::Call,
            "argument_list" => Form::Arguments,
            "subscript_expression" | "array_access" | "subscript" => Form::Subscript,
            "field_expression" | "field_access" | "attribute" => Form::Member,
            "parenthesized_expression" => Form::Parentheses,
            "declaration" | "field_declaration" | "local_variable_declaration" => Form::Declaration,
            "compound_statement" | "block" | "module" | "constructor_body" => Form::Block,
            "function_definition"
            | "method_declaration"
            | "constructor_declaration"
            | "lambda_expression"
            | "lambda" => Form::Function,
            _ => Form::Other,
        }
    }

    pub fn is_statement(self) -> bool {
        self.kind().ends_with("_statement") || self.kind() == "for_range_loop"
    }

    pub fn is_comment(self) -> bool {
        self.kind().ends_with("comment")
    }

    /// Whether it is a string, a character or a pattern, or what a typo has left of one.
    pub fn is_quoted(self) -> bool {
        let is_string = self.kind().contains("string") && self.kind() != "system_lib_string";
        let others = ["char_literal", "character_literal", "rune_literal", "regex"];
        self.node.is_named() && (is_string || others.contains(&self.kind()))
    }

    pub fn span(self) -> Range<usize> {
        self.node.byte_range()
    }

    pub fn text(self) -> &'a str {
        &self.source[self.span()]
    }

    /// The line on which it starts, counted from 1.
    pub fn line(self) -> usize {
        self.node.start_position().row + 1
    }

    /// Whether the parser met something in it that it could not read.
    pub fn has_error(self) -> bool {
        self.node.has_error()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.node.child_by_field_name(name).map(|node| self.with(node))
    }

    /// Its children, without marks, keywords and comments.
    pub fn parts(self) -> Vec<Self> {
        let mut cursor = self.node.walk();
        let named = self.node.named_children(&mut cursor).filter(|node| !node.is_extra());
        named.map(|node| self.with(node)).collect()
    }

    /// The first mark or keyword among its children, such as the `+` of `a + b`.
    pub fn operator(self) -> Option<Self> {
        let mut cursor = self.node.walk();
        let mark = self.node.children(&mut cursor).find(|node| !node.is_named());
        mark.map(|node| self.with(node))
    }

    pub fn parent(self) -> Option<Self> {
        self.node.parent().map(|node| self.with(node))
    }

    /// Its parent, that one's parent, and so on.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |piece| piece.parent())
    }

    /// Itself and all the parts below it, in the order of the text.
    pub fn descendants(self) -> Vec<Self> {
        let mut found = Vec::new();
        let mut waiting = vec![self];
        while let Some(piece) = waiting.pop() {
            found.push(piece);
            waiting.extend(piece.parts().into_iter().rev());
        }
        found
    }

    /// Its words and marks in order, each string as one. A typo breaks a tree, but not these.
    pub fn tokens(self) -> Vec<Self> {
        self.tokens_and_comments().into_iter().filter(|token| !token.is_comment()).collect()
    }

    pub(super) fn tokens_and_comments(self) -> Vec<Self> {
        let is_token = |piece: &Self| !piece.has_tokens_in_it() && !piece.span().is_empty();
        self.everything().into_iter().filter(is_token).collect()
    }

    /// As [`Self::descendants`], but with marks, comments and what the parser could not place.
    pub(super) fn everything(self) -> Vec<Self> {
        let mut found = Vec::new();
        let mut waiting = vec![self];
        while let Some(piece) = waiting.pop() {
            found.push(piece);
            if piece.has_tokens_in_it() {
                let children = Vec::from_iter(piece.node.children(&mut piece.node.walk()));
                waiting.extend(children.into_iter().rev().map(|node| self.with(node)));
            }
        }
        found
    }

    fn has_tokens_in_it(self) -> bool {
        self.node.child_count() > 0 && !self.is_comment() && !self.is_quoted()
    }
}
