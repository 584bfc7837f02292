//! A piece of a program, and what an edit there can be made of.

use std::ops::Range;

use super::variables::{Variable, indices_on};
use crate::judge::problem::task::Task;
use crate::judge::source::SourceFile;
use crate::judge::source::syntax::{Form, Grammar, Piece};

/// More would make too many edits to try.
const MOST_TERMS: usize = 12;

/// A span of the text, and what replaces it.
pub type Change = (Range<usize>, String);

/// What is known of the whole program.
pub struct Surroundings<'a> {
    pub file: &'a SourceFile,
    pub grammar: Grammar,
    pub task: &'a Task,
    pub pieces: Vec<Piece<'a>>,
    pub variables: Vec<Variable<'a>>,
}

#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub piece: Piece<'a>,
    pub all: &'a Surroundings<'a>,
}

/// What a number is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NumberUse {
    Index,
    /// It is compared, or is an end of a range.
    Bound,
    /// The length of an array.
    Length,
    Argument,
    /// It is stored or returned.
    Result,
    Operand,
}

impl<'a> Spot<'a> {
    pub fn text(self) -> &'a str {
        self.piece.text()
    }

    pub fn is_python(self) -> bool {
        self.all.grammar == Grammar::Python
    }

    /// The piece replaced by each of these texts in turn.
    pub fn becomes<Text: ToString>(self, texts: impl IntoIterator<Item = Text>) -> Vec<Change> {
        texts.into_iter().map(|text| (self.piece.span(), text.to_string())).collect()
    }

    /// The left operand, the operator and the right operand.
    pub fn operands(self) -> Option<[Piece<'a>; 3]> {
        let [left, right] = self.piece.parts()[..] else { return None };
        let is_binary = matches!(self.piece.form(), Form::Binary | Form::Assignment);
        Some([left, self.piece.operator()?, right]).filter(|_| is_binary)
    }

    /// The last name of the function that is called, and its arguments.
    pub fn call(self) -> Option<(Piece<'a>, Vec<Piece<'a>>)> {
        let callee = self.piece.field("function").or(self.piece.field("name"));
        let callee = callee.filter(|_| self.piece.form() == Form::Call)?;
        let name =
            callee.descendants().into_iter().rfind(|part| part.kind().ends_with("identifier"))?;
        Some((name, self.piece.field("arguments")?.parts()))
    }

    /// None unless the piece is a number, or a sum, a cell or a call that may be one.
    pub fn usage(self) -> Option<NumberUse> {
        let (piece, above) = (self.piece, self.piece.parent()?);
        if !self.may_be_number() {
            return None;
        }
        let is_first = above.span().start == piece.span().start;
        let called = above.parent().and_then(|call| Spot { piece: call, ..self }.call());
        Some(match (above.form(), above.kind()) {
            (Form::Subscript, _) | (_, "subscript_argument_list") if !is_first => NumberUse::Index,
            (_, "slice") => NumberUse::Bound,
            (_, "dimensions_expr") => NumberUse::Length,
            (_, "array_declarator") if !is_first => NumberUse::Length,
            (Form::Arguments, _) if called.is_some_and(|(name, _)| name.text() == "range") => {
                NumberUse::Bound
            }
            (Form::Arguments, _) | (_, "tuple" | "list" | "expression_list") => NumberUse::Argument,
            (Form::Assignment, _)
            | (
                _,
                "init_declarator"
                | "variable_declarator"
                | "field_declaration"
                | "keyword_argument",
            ) if !is_first => NumberUse::Result,
            (_, "return_statement") => NumberUse::Result,
            (_, "generator_expression" | "list_comprehension")
                if above.field("body") == Some(piece) =>
            {
                NumberUse::Result
            }
            (_, "conditional_expression" | "ternary_expression") => NumberUse::Result,
            (Form::Binary, _) => match above.operator()?.kind() {
                "<" | "<=" | ">" | ">=" | "==" | "!=" => NumberUse::Bound,
                "<<" if !is_first => NumberUse::Argument,
                "*" if above.parts()[0].kind() == "list" => NumberUse::Length,
                "+" | "-" | "*" | "/" | "//" | "%" => NumberUse::Operand,
                _ => return None,
            },
            (Form::Parentheses, _) => {
                return Spot { piece: above, ..self }.usage_inside_parentheses();
            }
            _ => return None,
        })
    }

    fn usage_inside_parentheses(self) -> Option<NumberUse> {
        let above = self.piece.parent()?;
        let repeats_list = above.form() == Form::Binary && above.parts()[0].kind() == "list";
        (!above.is_statement()).then_some(if repeats_list {
            NumberUse::Length
        } else {
            NumberUse::Argument
        })
    }

    /// Whether more can be added to the piece with no parentheses.
    pub fn stands_alone(self) -> bool {
        let is_repeat_count = self.piece.parent().is_some_and(|above| above.form() == Form::Binary);
        match self.usage() {
            None | Some(NumberUse::Operand) => false,
            Some(NumberUse::Length) => !is_repeat_count,
            Some(_) => true,
        }
    }

    fn may_be_number(self) -> bool {
        let piece = self.piece;
        let is_iterator = [".begin()", ".end()"].iter().any(|end| {
            piece.text().split_once(end).is_some_and(|(before, _)| !before.contains(['(', ' ']))
        });
        match piece.form() {
            _ if is_iterator => false,
            Form::Number => true,
            Form::Name | Form::Member if self.is_length() => true,
            Form::Name | Form::Member => {
                self.variable().is_none_or(|it| it.depth == 0) && self.is_known_or_constant()
            }
            Form::Binary => self.operands().is_some_and(|[left, symbol, _]| {
                ["+", "-", "*", "/", "//", "%"].contains(&symbol.kind()) && left.kind() != "list"
            }),
            Form::Call if self.is_text() => false,
            Form::Subscript | Form::Call => indices_on(piece) == 0,
            _ => {
                ["unary_expression", "unary_operator"].contains(&piece.kind())
                    && self.text().starts_with('-')
            }
        }
    }

    fn is_text(self) -> bool {
        let gives_text = ["next", "nextLine", "nextToken", "readLine", "split", "strip", "trim"];
        self.call().is_some_and(|(name, _)| gives_text.contains(&name.text()))
    }

    fn is_known_or_constant(self) -> bool {
        let is_constant =
            !self.text().rsplit('.').next().unwrap_or("").contains(char::is_lowercase);
        self.variable().is_some() || is_constant || self.text().ends_with("inf")
    }

    fn is_length(self) -> bool {
        let text = self.text();
        let is_length =
            text.starts_with("len(") || text.ends_with(".size()") || text.ends_with(".length");
        is_length && matches!(self.piece.form(), Form::Call | Form::Member)
    }

    /// The variable that the piece names.
    pub fn variable(self) -> Option<&'a Variable<'a>> {
        self.all.variables.iter().find(|variable| variable.name == self.text())
    }

    /// The variables that can be used here and take this many indices, the latest first.
    pub fn names(self, depth: usize) -> Vec<&'a str> {
        let visible = self
            .all
            .variables
            .iter()
            .rev()
            .filter(|it| it.scope.contains(&self.piece.span().start));
        distinct(visible.filter(|variable| variable.depth == depth).map(|variable| variable.name))
    }

    /// Whether each variable in the piece could be used at this place in the text.
    pub fn can_stand_at(self, place: usize) -> bool {
        self.piece.descendants().iter().all(|part| {
            let mut declared =
                self.all.variables.iter().filter(|it| it.name == part.text()).peekable();
            declared.peek().is_none() || declared.any(|variable| variable.scope.contains(&place))
        })
    }

    /// The program's pieces that pass `is_wanted` and could be written here too, the nearest first.
    pub fn borrowed(self, is_wanted: impl Fn(Spot<'a>) -> bool) -> Vec<Piece<'a>> {
        let here = self.piece.span().start;
        let mut found = self.all.pieces.clone();
        found.retain(|&piece| {
            let other = Spot { piece, ..self };
            is_wanted(other) && other.can_stand_at(here)
        });
        found.sort_by_key(|piece| piece.span().start.abs_diff(here));
        let texts = distinct(found.iter().map(|piece| piece.text()));
        texts
            .into_iter()
            .filter_map(|text| found.iter().copied().find(|it| it.text() == text))
            .collect()
    }

    /// Cells of tables that the program uses somewhere, such as `sum[i]`.
    pub fn cells(self) -> Vec<&'a str> {
        let is_cell =
            |spot: Spot| spot.piece.form() == Form::Subscript && indices_on(spot.piece) == 0;
        self.borrowed(|spot| is_cell(spot) && !spot.text().contains(':'))
            .into_iter()
            .map(Piece::text)
            .collect()
    }

    /// What the program calls the number of coins.
    pub fn counts(self) -> Vec<&'a str> {
        let mut counts = self.names(0);
        counts.retain(|name| {
            ["n", "size", "len", "length", "count", "sz"].contains(&&*name.to_lowercase())
        });
        if counts.is_empty() {
            counts.extend(self.borrowed(Spot::is_length).first().map(|piece| piece.text()));
        }
        counts
    }

    /// Calls `min` or `max` in the program's own language. C has neither.
    pub fn extreme(self, which: &str, first: &str, second: &str) -> String {
        let file = self.all.file;
        if self.all.grammar == Grammar::Java {
            return format!("Math.{which}({first}, {second})");
        }
        if file.language.name == "C" {
            let symbol = if which == "min" { '<' } else { '>' };
            return format!("({first} {symbol} {second} ? {first} : {second})");
        }
        let needs_namespace = !self.is_python()
            && file.method.is_none()
            && !file.submitted.contains("using namespace std");
        // Its two arguments must be of one type.
        let second =
            if second.contains(".size()") { format!("(int){second}") } else { second.to_owned() };
        format!("{}{which}({first}, {second})", if needs_namespace { "std::" } else { "" })
    }

    /// Values below and above every total, the most usual spelling first.
    pub fn infinities(self) -> [&'static [&'static str]; 2] {
        match self.all.grammar {
            Grammar::Python => [&["-10**18"], &["10**18"]],
            Grammar::Java => {
                [&["Integer.MIN_VALUE", "-1000000000"], &["Integer.MAX_VALUE", "Long.MAX_VALUE"]]
            }
            Grammar::C => [&["-1000000000"], &["1000000000", "1000000000000000000"]],
        }
    }
}

fn distinct<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut found = Vec::new();
    for text in texts {
        if found.len() < MOST_TERMS && !found.contains(&text) {
            found.push(text);
        }
    }
    found
}
