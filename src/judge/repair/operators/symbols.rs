//! Edits that put one operator or function in place of another, or swap two parts.

use std::ops::Range;

use super::structure::swapped;
use crate::judge::regex;
use crate::judge::repair::spot::{Change, Spot};
use crate::judge::source::syntax::{Form, Piece};

/// Each operator, and those that it is mistaken for.
const MISTAKEN_FOR: [(&str, &[&str]); 21] = [
    ("<", &[">", ">="]),
    ("<=", &[">=", "=="]),
    (">", &["<", "<="]),
    (">=", &["<=", "=="]),
    ("==", &[">=", "<=", "!="]),
    ("!=", &["==", "<", ">"]),
    ("+", &["-", "*"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("/", &["//", "*"]),
    ("//", &["/"]),
    ("=", &["+=", "=="]),
    ("+=", &["=", "-="]),
    ("-=", &["+=", "="]),
    ("++", &["--"]),
    ("--", &["++"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("break", &["continue"]),
];

pub fn include_or_exclude_the_end(spot: Spot) -> Option<Vec<Change>> {
    let [_, symbol, _] = spot.operands()?;
    let pairs = [("<", "<="), ("<=", "<"), (">", ">="), (">=", ">")];
    let (_, other) = pairs.into_iter().find(|(own, _)| *own == symbol.kind())?;
    Some(vec![(symbol.span(), other.to_owned())])
}

pub fn other_operator(spot: Spot) -> Option<Vec<Change>> {
    let has_operator = matches!(spot.piece.form(), Form::Binary | Form::Assignment)
        || ["update_expression", "break_statement"].contains(&spot.piece.kind());
    let symbol = spot.piece.operator().filter(|_| has_operator)?;
    let (_, others) = MISTAKEN_FOR.iter().find(|(own, _)| *own == symbol.kind())?;
    // Elsewhere `//` would start a comment, and `a == b` is no statement.
    let is_statement = spot.piece.parent().is_some_and(Piece::is_statement);
    let fits = |other: &&&str| match **other {
        "//" => spot.is_python(),
        "==" => !is_statement || spot.piece.form() == Form::Binary,
        _ => true,
    };
    Some(others.iter().filter(fits).map(|other| (symbol.span(), (*other).to_owned())).collect())
}

pub fn other_function(spot: Spot) -> Option<Vec<Change>> {
    let (name, _) = spot.call()?;
    let pairs = [("min", "max"), ("max", "min"), ("sorted", "reversed"), ("sort", "reverse")];
    let (own, other) = pairs.into_iter().find(|(own, _)| name.text().contains(own))?;
    Some(vec![(name.span(), name.text().replace(own, other))])
}

/// The sides of `a - b`, two parts of a call or a tuple, the indices of `dp[a][b]`, or the words
/// for the two winners.
pub fn swap_two_parts(spot: Spot) -> Option<Vec<Change>> {
    let piece = spot.piece;
    let index_of = |cell: Piece<'_>| {
        let inside = *cell.parts().get(1)?;
        let span = inside.span();
        Some(if inside.kind() == "subscript_argument_list" {
            span.start + 1..span.end - 1
        } else {
            span
        })
    };
    let spans = match piece.form() {
        Form::Binary if piece.operator()?.kind() == "-" => {
            Vec::from_iter(piece.parts().iter().map(|it| it.span()))
        }
        _ if ["argument_list", "expression_list", "tuple"].contains(&piece.kind()) => {
            piece.parts().iter().map(|part| part.span()).collect()
        }
        Form::Subscript if piece.parts()[0].form() == Form::Subscript => {
            vec![index_of(piece.parts()[0])?, index_of(piece)?]
        }
        _ if piece.kind() == "return_statement" => {
            let [win, _, loss] = spot.all.task.problem.words?;
            let words = piece
                .descendants()
                .into_iter()
                .filter(|it| it.parts().is_empty() && [win, loss].contains(&it.text()));
            words.map(Piece::span).collect()
        }
        _ => return None,
    };
    let swap = |[first, second]: &[Range<usize>; 2]| swapped(spot, first.clone(), second.clone());
    Some(spans.array_windows().map(swap).collect())
}

/// The `&` that `scanf` needs before a number's name.
pub fn take_address(spot: Spot) -> Option<Vec<Change>> {
    let call = Spot { piece: spot.piece.parent()?.parent()?, ..spot };
    let is_read = call.call()?.0.text().ends_with("scanf") && spot.usage().is_some();
    (is_read && spot.piece.form() != Form::Binary)
        .then(|| spot.becomes([format!("&{}", spot.text())]))
}

pub fn other_truth(spot: Spot) -> Option<Vec<Change>> {
    let pairs = [["true", "false"], ["True", "False"]];
    let pair = pairs.into_iter().find(|pair| pair.contains(&spot.text()))?;
    Some(spot.becomes(pair.into_iter().filter(|word| *word != spot.text())))
}

/// `a + b / 2` as `(a + b) / 2`, `a - b + c` as `a - (b + c)`, or a sum without its brackets.
pub fn other_brackets(spot: Spot) -> Option<Vec<Change>> {
    let is_arithmetic = |piece| {
        Spot { piece, ..spot }
            .operands()
            .filter(|[_, symbol, _]| ["+", "-", "*", "/", "//", "<<"].contains(&symbol.kind()))
    };
    let [left, _, right] = is_arithmetic(spot.piece)?;
    let text = &spot.all.file.submitted;
    let enclosed = |span: Range<usize>| (span.clone(), format!("({})", &text[span]));
    let mut changes = Vec::new();
    changes.extend(
        is_arithmetic(left).map(|[.., near]| enclosed(near.span().start..right.span().end)),
    );
    changes.extend(
        is_arithmetic(right).map(|[near, ..]| enclosed(left.span().start..near.span().end)),
    );
    for side in [left, right].into_iter().filter(|side| side.form() == Form::Parentheses) {
        changes.push((side.span(), side.parts().first()?.text().to_owned()));
    }
    Some(changes)
}

/// The other way round for the comparison in a macro such as `MAX`.
pub fn turn_macro(spot: Spot) -> Option<Vec<Change>> {
    let value = spot.piece.field("value").filter(|_| spot.piece.kind().starts_with("preproc"))?;
    let symbol = regex(r"([<>])[^?]*\?").captures(value.text())?.get(1)?;
    let start = value.span().start + symbol.start();
    Some(vec![(start..start + 1, if symbol.as_str() == "<" { ">" } else { "<" }.to_owned())])
}

/// Brackets round the text of a macro, and round each use of a parameter in it.
pub fn bracket_macro(spot: Spot) -> Option<Vec<Change>> {
    let value = spot.piece.field("value").filter(|_| spot.piece.kind().starts_with("preproc"))?;
    let mut text = value.text().split("//").next()?.trim_end().to_owned();
    let span = value.span().start..value.span().start + text.len();
    for parameter in spot.piece.field("parameters").map(Piece::parts).unwrap_or_default() {
        text = regex(&format!(r"\b{}\b", parameter.text())).replace_all(&text, "($0)").into();
    }
    text.contains(['+', '-', '?', '*']).then(|| vec![(span, format!("({text})"))])
}
