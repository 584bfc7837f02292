//! Lists the edits of a file, the most natural first.

use std::collections::HashSet;
use std::ops::Range;

use super::operators::OPERATORS;
use super::spot::{Spot, Surroundings};
use super::variables;
use crate::judge::problem::mistakes::Slip;
use crate::judge::problem::task::Task;
use crate::judge::regex;
use crate::judge::source::SourceFile;
use crate::judge::source::syntax::{Form, Grammar, Piece};

/// A solution to this game has a few hundred pieces. Listing edits is quadratic in their number.
const MOST_PIECES: usize = 4_000;

#[derive(Clone)]
pub struct Edit {
    /// It is empty where a line is inserted.
    pub span: Range<usize>,
    pub text: String,
    pub slip: Slip,
    pub cost: u8,
    /// None if the edit needs a build of its own.
    pub switch: Option<Switch>,
}

/// The part of a program that is copied for an edit, so that one build can hold many of them.
#[derive(Clone, PartialEq, Eq)]
pub struct Switch {
    pub span: Range<usize>,
    /// Otherwise it is a statement, or the empty place between two.
    pub is_expression: bool,
    /// What a Java value must be cast to, so that the type of one copy cannot spoil the others.
    pub cast: String,
}

/// The numbers of one edit, or of two that are made together.
pub type EditNumbers = Vec<usize>;

/// The text with these edits made.
pub fn applied(edits: &[Edit], numbers: &[usize], text: &str) -> String {
    let mut chosen = Vec::from_iter(numbers.iter().map(|&number| &edits[number]));
    chosen.sort_by_key(|edit| edit.span.start);
    chosen.into_iter().rfold(text.to_owned(), |text, edit| edit.applied_to(&text))
}

impl Edit {
    fn applied_to(&self, text: &str) -> String {
        [&text[..self.span.start], &self.text, &text[self.span.end..]].concat()
    }

    /// Whether it undoes one of the most usual slips.
    pub fn is_plain(&self) -> bool {
        self.cost <= 1
    }

    /// Whether one build can make both. A copy at a switch holds no other switch.
    pub fn is_apart_from(&self, other: &Self) -> bool {
        let (Some(own), Some(others)) = (&self.switch, &other.switch) else { return false };
        own.span.end < others.span.start || others.span.end < own.span.start
    }

    /// Whether it brings in what no teacher would write, such as `n / 1`, `a + a` or `min(a, a - 1)`.
    fn is_roundabout(&self, text: &str) -> bool {
        let count = |code: &str| {
            let (term, steps) = (r"([A-Za-z0-9_.]+(?:\[[^\[\]]*\]|\(\))*)", r"(?: [+-] \d+)?");
            let pairs = [
                format!("{term} [+-] {term}"),
                format!(r"(?:min|max)\({term}{steps}, {term}{steps}\)"),
            ];
            let repeats = pairs
                .map(|pair| regex(&pair).captures_iter(code).filter(|it| it[1] == it[2]).count());
            repeats.iter().sum::<usize>() + regex(r"[*/] ?1\b|[+-] 0\b").find_iter(code).count()
        };
        let start = text[..self.span.start].rfind('\n').unwrap_or(0);
        let end = text[self.span.end..].find('\n').map_or(text.len(), |end| self.span.end + end);
        let edited =
            [&text[start..self.span.start], &self.text, &text[self.span.end..end]].concat();
        let found = count(&edited);
        found > 0 && found > count(&text[start..end])
    }
}

/// The pieces that may be edited.
fn live_pieces<'a>(root: Piece<'a>, file: &SourceFile) -> Vec<Piece<'a>> {
    let mut pieces = root.descendants();
    let unused = unused_functions(&pieces, file);
    pieces.retain(|piece| !unused.iter().any(|function| function.contains(&piece.span().start)));
    pieces
}

pub fn is_too_long(file: &SourceFile) -> bool {
    live_pieces(file.parse().root(), file).len() > MOST_PIECES
}

pub fn list(file: &SourceFile, task: &Task, is_wanted: impl Fn(Slip) -> bool) -> Vec<Edit> {
    let Some(grammar) = file.language.grammar else { return Vec::new() };
    let parsed = grammar.parse(&file.submitted);
    let pieces = live_pieces(parsed.root(), file);
    let variables = variables::find(&pieces, grammar);
    let all = Surroundings { file, grammar, task, pieces, variables };

    let mut edits = Vec::new();
    let mut results = HashSet::from([hash_of_code(&file.submitted, grammar)]);
    for operator in OPERATORS.iter().filter(|operator| is_wanted(operator.slip)) {
        for &piece in all.pieces.iter().filter(|piece| !piece.has_error()) {
            for (span, text) in (operator.changes)(Spot { piece, all: &all }).unwrap_or_default() {
                let mut edit =
                    Edit { span, text, slip: operator.slip, cost: operator.cost, switch: None };
                if !edit.is_roundabout(&file.submitted)
                    && results.insert(hash_of_code(&edit.applied_to(&file.submitted), grammar))
                {
                    edit.switch = switch_of(&edit, piece, grammar);
                    edits.push(edit);
                }
            }
        }
    }
    edits
}

/// Equal for two texts that are the same program.
fn hash_of_code(text: &str, grammar: Grammar) -> u64 {
    use std::hash::{Hash, Hasher};
    let mut hasher = std::hash::DefaultHasher::new();
    if grammar == Grammar::Python {
        text.hash(&mut hasher);
    } else {
        text.replace(' ', "").hash(&mut hasher);
    }
    hasher.finish()
}

/// Those that nothing names, as in the templates that people paste above their solutions.
fn unused_functions(pieces: &[Piece], file: &SourceFile) -> Vec<Range<usize>> {
    let code = file.code();
    let is_unused = |function: &&Piece| {
        let header = function.field("name").or(function.field("declarator"));
        let name = header.and_then(|it| {
            it.descendants().into_iter().find(|it| it.kind().ends_with("identifier"))
        });
        name.map(Piece::text).is_some_and(|name| {
            let is_called_by_others = ["main", "run", "__init__"].contains(&name)
                || file.method.as_ref().is_some_and(|method| method.name == name);
            !is_called_by_others && code.matches(name).count() == 1
        })
    };
    let functions = pieces.iter().filter(|piece| piece.form() == Form::Function);
    functions.filter(is_unused).map(|function| function.span()).collect()
}

fn switch_of(edit: &Edit, piece: Piece, grammar: Grammar) -> Option<Switch> {
    let switch = |span, is_expression| Some(Switch { span, is_expression, cast: String::new() });
    let is_in_header = |it: &Piece| {
        it.form() == Form::Declaration
            && it.parent().is_some_and(|above| above.kind() == "for_statement")
    };
    let holders = || [piece].into_iter().chain(piece.ancestors());
    let holder = holders()
        .find(|it| it.is_statement() || (it.form() == Form::Declaration && !is_in_header(it)));
    if grammar == Grammar::Python {
        // Its driver compiles each edited text.
        return switch(edit.span.clone(), false);
    }
    let is_macro_use = piece.kind().ends_with("identifier") && edit.span.end > piece.span().end;
    let can_be_copied = edit.slip != Slip::Type && !is_macro_use;
    let holder = holder.filter(|holder| can_be_copied && !holder.has_error())?;
    if edit.span.is_empty() {
        return switch(edit.span.clone(), false);
    }
    let covers_edit =
        |it: &Piece| it.span().start <= edit.span.start && edit.span.end <= it.span().end;
    let stays_one_statement = !edit.text.contains(';') || holder.is_statement();
    let is_block = |it: &Piece| it.form() == Form::Block && it.kind() != "constructor_body";
    let whole_block = || switch(holders().filter(is_block).find(covers_edit)?.span(), false);
    if !covers_edit(&holder) || !stays_one_statement {
        return whole_block();
    }
    if holder.is_statement() {
        return switch(holder.span(), false);
    }

    // A declaration cannot be copied, so its value is. But C needs some values to be constants.
    let inside = Vec::from_iter(holders().take_while(|above| *above != holder));
    let is_local = holder.ancestors().any(|above| above.form() == Form::Function);
    let has_call = holder.descendants().iter().any(|part| part.form() == Form::Call);
    let is_constant =
        holder.text().starts_with("static") || (holder.text().starts_with("const") && !has_call);
    let is_array_size = inside.iter().any(|above| above.kind() == "array_declarator");
    if grammar == Grammar::C && (!is_local || is_constant || is_array_size) {
        return None;
    }
    let is_list = |it: &&Piece| {
        it.kind().contains("declarator")
            || it.kind().ends_with("_list")
            || it.kind() == "array_initializer"
    };
    let value = inside.iter().rev().find(|it| !is_list(it))?;
    if !covers_edit(value) {
        return whole_block();
    }
    let declared = holder.field("type")?.text();
    let is_whole_value = value.parent()?.kind() == "variable_declarator"
        && value.parent()?.field("dimensions").is_none();
    let cast = if is_whole_value && ["int", "long", "short"].contains(&declared) {
        format!("({declared})")
    } else {
        String::new()
    };
    Some(Switch { cast, ..switch(value.span(), true)? })
}
