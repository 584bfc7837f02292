//! Edits that put one operator or function in place of another, or swap two parts.

use crate::judge::repair::spot::{Change, Spot};
use crate::judge::source::syntax::{Form, Piece};

/// Each operator, and those that it is mistaken for.
const MISTAKEN_FOR: [(&str, &[&str]); 20] = [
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

pub fn min_for_max(spot: Spot) -> Option<Vec<Change>> {
    let (name, _) = spot.call()?;
    let pairs = [("min", "max"), ("max", "min")];
    let (own, other) = pairs.into_iter().find(|(own, _)| name.text().contains(own))?;
    Some(vec![(name.span(), name.text().replace(own, other))])
}

/// The sides of `a - b`, two arguments, the indices of `dp[a][b]`, or the words for the two
/// winners.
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
        Form::Arguments => piece.parts().iter().map(|argument| argument.span()).collect(),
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
    let text = &spot.all.file.submitted;
    let swapped = |[first, second]: &[std::ops::Range<usize>; 2]| {
        let between = &text[first.end..second.start];
        (
            first.start..second.end,
            format!("{}{between}{}", &text[second.clone()], &text[first.clone()]),
        )
    };
    Some(spans.array_windows().map(swapped).collect())
}
